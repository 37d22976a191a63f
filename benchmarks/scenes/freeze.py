"""Replaces the scene `level` with a copy of today's Harbour, its art and its walkthrough.

Run `python -m benchmarks.scenes.freeze`. Figures from before and after cannot be compared.
"""

import os
import re
import shutil
from pathlib import Path

from benchmarks.scenes import LEVEL, LEVEL_WALKTHROUGH, playthrough_on
from termcast.files import read_lines
from termcast.formats.script import Script, parse_script
from termcast.level.options import ValidationOptions
from termcast.level.validate import check
from termcast.shipped import ROOT

_HARBOUR = ROOT / "maps" / "harbour.cub"
_WALKTHROUGH = ROOT / "maps" / "walkthrough-2.txt"

# Sounds change no frame, and without a next map the exit ends the game.
_LINES_LEFT_OUT = re.compile(r"^(.*\.wav|._MAP_PATH .*)\n", re.MULTILINE)


def freeze() -> None:
    shutil.rmtree(LEVEL.parent, ignore_errors=True)
    _copy(_HARBOUR, LEVEL)
    for name in check(_HARBOUR, ValidationOptions()).files:
        path = Path(os.path.abspath(name))
        if path.is_relative_to(ROOT / "assets") and path.is_file() and path.suffix != ".wav":
            _copy(path, LEVEL.parent / path.relative_to(ROOT))
    LEVEL_WALKTHROUGH.write_text(_walk_to_the_exit().text())


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    if source.suffix in (".cub", ".legend"):
        target.write_text(_LINES_LEFT_OUT.sub("", source.read_text()))
    else:
        shutil.copyfile(source, target)


def _walk_to_the_exit() -> Script:
    """Return the part of the episode's walkthrough that wins the copy."""
    playthrough = playthrough_on(LEVEL)
    script = Script(map=f"./{LEVEL.name}", seed=0)
    for command in parse_script(read_lines(_WALKTHROUGH)).commands():
        script.append(command)
        playthrough.tick(command)
        if playthrough.finished:
            return script
    raise SystemExit(f"{_WALKTHROUGH.name} no longer wins the level")


if __name__ == "__main__":
    freeze()
