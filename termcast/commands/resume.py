"""`--continue`: finds which of the player's own maps a save is of, and the flags that it needs."""

from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from termcast.formats import save
from termcast.play.modes.courses import DailyCourse, EndlessCourse, MapCourse
from termcast.play.storage.stored_file import StoredFile, data_path
from termcast.shipped import EPISODES, find_map


def name_the_saved_map(flags: Namespace, warn: Callable[[str], None]) -> None:
    """With no MAP, the latest save of all decides. If that is an episode's, none is named."""
    if flags.maps:
        paths = [data_path(MapCourse.name_for(find_map(flags.maps[0])))]
    else:
        shipped = [*(episode.name for episode in EPISODES), EndlessCourse.name, DailyCourse.name]
        own = data_path("maps/*").parent.glob(f"*-{'[0-9a-f]' * MapCourse.DIGITS}.json")
        paths = [*map(data_path, shipped), *own]
    for path in sorted(filter(Path.is_file, paths), key=lambda path: -path.stat().st_mtime):
        data = StoredFile(path, save.VERSION, "the save", warn).load(lambda data, _: data)
        if data and not data["finished"]:
            if stored := data.get("map"):
                if not (flags.maps or Path(stored["path"]).is_file()):
                    warn(f"the latest save is passed over, since {stored['path']} is gone")
                    continue
                flags.maps, flags.strict = (
                    flags.maps or [stored["path"]],
                    flags.strict or stored["strict"],
                )
                flags.allow = [*stored["allow"], *(flags.allow or ())]
                flags.define = [*stored["define"], *(flags.define or ())]
            return
