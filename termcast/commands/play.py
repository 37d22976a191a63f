"""`termcast` and `termcast MAP`."""

import random
import sys
from argparse import Namespace
from contextlib import suppress
from dataclasses import replace
from typing import Any

from termcast.commands import offer
from termcast.commands.common import check_suffix, writing
from termcast.commands.game_setup import GameSetup
from termcast.errors import UsageError
from termcast.play.campaign import Campaign
from termcast.play.config import Preferences, config_path, config_warnings, read_preferences
from termcast.play.hot_reload import Reloader
from termcast.play.local_terminal import play_locally
from termcast.play.recording import CastRecorder, ScriptRecorder
from termcast.play.saves import SaveFile, save_path
from termcast.play.single_player import SinglePlayer
from termcast.play.sound import Soundtrack
from termcast.play.tty import require_tty
from termcast.text import printable


def run(flags: Namespace) -> int:
    check_suffix("--record", flags.record, [".txt", ".cast"])
    records_script = bool(flags.record) and flags.record.suffix.lower() == ".txt"
    if records_script and flags.watch:
        raise UsageError("a script cannot be recorded under --watch, since the map would change")
    if flags.picture == "pixels" and flags.record and not records_script:
        raise UsageError("an asciicast cannot hold images, so choose another --picture")
    preferences = preferences_from(flags)
    defaults = (0, "normal") if flags.script else (random.getrandbits(31), preferences.difficulty)
    setup = GameSetup.of(flags, *defaults, offer=offer.accepts if offer.can_ask() else None)
    playthrough = setup.playthrough()
    require_tty()

    # Only the campaign as it is shipped, played from its start by hand, touches the save.
    amended = flags.maps or flags.script or flags.at or flags.define or flags.watch or flags.cheats
    if amended or records_script:
        game = SinglePlayer(playthrough, config_path())
    else:
        game = Campaign(playthrough, config_path(), SaveFile(save_path()))
    game.warnings += [*setup.assumed, *setup.warnings, *config_warnings(config_path())]
    game.shows_hud = not flags.no_hud
    game.script = setup.script.commands() if flags.script else None
    game.hooks.append(Soundtrack())
    if flags.watch:
        game.hooks.append(Reloader(setup.path, setup.options, setup.maps))
    if flags.record:
        with writing(flags.record, setup.inputs):
            blank = setup.blank_recording(flags.record)
            game.hooks.append(
                ScriptRecorder(flags.record, blank)
                if records_script
                else CastRecorder(flags.record)
            )
    play_locally(game, preferences, trusts_octants=flags.picture == "octants")
    with suppress(OSError):  # the terminal may be gone
        for text in game.warnings:
            print(f"termcast: {printable(text)}", file=sys.stderr)
    return 0


def preferences_from(flags: Namespace) -> Preferences:
    names = ("color", "picture", "quality", "fps", "keyboard", "mouse", "difficulty")
    given: dict[str, Any] = {name: getattr(flags, name) for name in names} | {
        "sound": flags.mute and "off"
    }
    return replace(
        read_preferences(config_path()), **{name: value for name, value in given.items() if value}
    )
