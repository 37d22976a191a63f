"""`termcast` and `termcast MAP`."""

import random
import sys
from argparse import Namespace
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from termcast.commands import offer
from termcast.commands.common import check_suffix, writing
from termcast.commands.game_setup import GameSetup, deathmatch_of
from termcast.commands.resume import name_the_saved_map
from termcast.errors import UsageError
from termcast.play.local.hot_reload import Reloader
from termcast.play.local.local_terminal import play_locally
from termcast.play.local.recording import CastRecorder, ScriptRecorder
from termcast.play.local.sound import Soundtrack
from termcast.play.local.tty import require_tty
from termcast.play.modes.courses import DailyCourse, EndlessCourse, EpisodeCourse, MapCourse
from termcast.play.modes.local_game import LocalGame, Sitting
from termcast.play.modes.saved_play import SavedPlay
from termcast.play.modes.saves import SavedGame, SaveSlot, latest_in
from termcast.play.modes.single_player import SinglePlayer
from termcast.play.modes.skirmish import Skirmish
from termcast.play.modes.title_screen import TitleScreen, play_for
from termcast.play.storage.config import Preferences, config_path, config_warnings, read_preferences
from termcast.shipped import ARENAS, CAMPAIGN, EPISODES
from termcast.terminal.pictures import PICTURES
from termcast.text import printable


def run(flags: Namespace) -> int:
    check_suffix("--record", flags.record, [".txt", ".cast", ".gif"])
    records_script = bool(flags.record) and flags.record.suffix.lower() == ".txt"
    if records_script and flags.watch:
        raise UsageError("a script cannot be recorded under --watch, since the map would change")
    if flags.picture and PICTURES[flags.picture].is_image and flags.record and not records_script:
        raise UsageError("an asciicast cannot hold images, so choose another --picture")
    # A game that is scripted, recorded or tampered with is not saved, and sets no record.
    is_plain = not (flags.script or records_script or flags.watch or flags.cheats)
    if (flags.resume or flags.deathmatch) and (flags.at or not is_plain):
        name = "--continue" if flags.resume else "--deathmatch"
        raise UsageError(
            f"{name} does not go with --script, --record FILE.txt, --watch, --cheats or --at"
        )
    preferences = preferences_from(flags)
    sitting = Sitting(
        config_path(), not flags.no_hud, [Soundtrack()], config_warnings(config_path())
    )
    if flags.resume:
        name_the_saved_map(flags, sitting.warn)
    defaults = (0, "normal") if flags.script else (random.getrandbits(31), preferences.difficulty)
    usual_map = ARENAS[0] if flags.deathmatch else CAMPAIGN
    asking = offer.accepts if offer.can_ask() else None
    setup = GameSetup.of(
        flags, *defaults, usual_map, asking, in_haste=is_plain and not flags.record
    )
    sitting.warnings += [*setup.assumed, *setup.warnings]
    game = _first_game(flags, setup, sitting, is_plain)
    require_tty()

    if flags.watch:
        sitting.hooks.append(Reloader(setup.path, setup.options, setup.maps))
    if flags.record:
        with writing(flags.record, setup.inputs):
            blank = setup.blank_recording(flags.record)
            recorder = (
                ScriptRecorder(flags.record, blank)
                if records_script
                else CastRecorder(flags.record)
            )
            sitting.hooks.append(recorder)
    play_locally(game, preferences, insisted_picture=flags.picture)
    with suppress(OSError):  # the terminal may be gone
        for text in sitting.warnings:
            print(f"termcast: {printable(text)}", file=sys.stderr)
    return 0


def _first_game(flags: Namespace, setup: GameSetup, sitting: Sitting, is_plain: bool) -> LocalGame:
    if flags.deathmatch:
        return Skirmish(sitting, deathmatch_of(flags, setup))
    if not is_plain:
        scripted = SinglePlayer(sitting, setup.playthrough())
        scripted.script = setup.script.commands() if flags.script else None
        return scripted
    if flags.maps or flags.at or flags.define:
        slot = SaveSlot(MapCourse(setup.path, setup.options, setup.maps), sitting.warn)
        game = _saved_in([slot], sitting)[1] if flags.resume else SavedGame(setup.playthrough())
        return SavedPlay(sitting, game, slot, is_saving=flags.resume)
    courses = [EpisodeCourse(EPISODES[0], setup.maps), *map(EpisodeCourse, EPISODES[1:])]
    slots = [
        SaveSlot(each, sitting.warn)
        for each in (*courses, EndlessCourse(flags.seed), DailyCourse())
    ]
    sitting.title_screen = partial(TitleScreen, sitting, slots, setup.rules)
    return play_for(sitting, *_saved_in(slots, sitting)) if flags.resume else sitting.title_screen()


def _saved_in(slots: list[SaveSlot], sitting: Sitting) -> tuple[SaveSlot, SavedGame]:
    if not (found := latest_in(slots)):
        raise UsageError(". ".join(["there is no saved game to continue", *sitting.warnings]))
    return found


def preferences_from(flags: Namespace) -> Preferences:
    names = ("color", "picture", "quality", "fps", "keyboard", "mouse", "difficulty")
    given: dict[str, Any] = {name: getattr(flags, name) for name in names} | {
        "sound": flags.mute and "off"
    }
    return replace(
        read_preferences(config_path()), **{name: value for name, value in given.items() if value}
    )
