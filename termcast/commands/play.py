"""`termcast` and `termcast MAP`: chooses the first scene, and plays on this terminal."""

import random
import sys
from argparse import Namespace
from contextlib import suppress
from dataclasses import replace
from functools import partial

from termcast.commands import ask_to_play
from termcast.commands.common import check_suffix, writing
from termcast.commands.game_setup import GameSetup, deathmatch_of
from termcast.errors import UsageError
from termcast.level.episode_folder import find_start
from termcast.play.local.hot_reload import Reloader
from termcast.play.local.local_session import play_locally
from termcast.play.local.recording import CastRecorder, ScriptRecorder
from termcast.play.local.sound import Soundtrack
from termcast.play.local.tty_io import require_tty
from termcast.play.modes import mode_table
from termcast.play.modes.added_episodes import added_episodes
from termcast.play.modes.app import App, Scene
from termcast.play.modes.latest_save import latest_save, saved_map
from termcast.play.modes.local_match import LocalMatch, deathmatch_choices
from termcast.play.modes.solo_game import SoloGame
from termcast.play.modes.summary import share_line
from termcast.play.modes.title_screen import TitleScreen
from termcast.play.settings import SETTINGS, Preferences
from termcast.play.storage.profile import Profile
from termcast.play.storage.save_slot import SavedGame
from termcast.shipped import ARENAS, CAMPAIGN
from termcast.terminal.pictures import PICTURES
from termcast.text import printable


def run(flags: Namespace) -> int:
    _check_flags(flags)
    profile = Profile.local()
    preferences = preferences_from(flags, profile)
    added = [] if flags.maps or flags.deathmatch else added_episodes(profile.warn)
    if flags.resume:
        _name_the_saved_map(flags, profile, added)
    defaults = (0, "normal") if flags.script else (random.getrandbits(31), preferences.difficulty)
    usual_map = ARENAS[0] if flags.deathmatch else CAMPAIGN
    asking = ask_to_play.accepts if ask_to_play.can_ask() else None
    lazy = _is_plain(flags) and not flags.record
    setup = GameSetup.of(flags, *defaults, usual_map, asking, lazy)
    for text in (*setup.assumed, *setup.warnings):
        profile.warn(text)
    app = _app(flags, setup, profile, added)
    app.shows_hud = not flags.no_hud
    app.has_speakers = True
    require_tty()

    app.hooks.append(Soundtrack())
    if flags.record:
        with writing(flags.record, setup.inputs):
            if _records_script(flags):
                app.hooks.append(ScriptRecorder(flags.record, setup.blank_recording(flags.record)))
            else:
                app.hooks.append(CastRecorder(flags.record))
    play_locally(app, preferences, insisted_picture=flags.picture)
    with suppress(OSError):  # the terminal may be gone
        for text in profile.warnings:
            print(f"termcast: {printable(text)}", file=sys.stderr)
        if app.last_run:
            print(printable(share_line(app.last_run)))
    return 0


def preferences_from(flags: Namespace, profile: Profile) -> Preferences:
    """Give the player's stored settings, overridden by the flags."""
    given = {name: value for name in SETTINGS if (value := getattr(flags, name, None))}
    if flags.mute:
        given["sound"] = "off"
    return replace(profile.preferences(), **given)


def _records_script(flags: Namespace) -> bool:
    return bool(flags.record) and flags.record.suffix.lower() == ".txt"


def _is_plain(flags: Namespace) -> bool:
    """Is the game neither scripted, recorded as a script nor tampered with, so it may be saved?"""
    return not (flags.script or _records_script(flags) or flags.watch or flags.cheats)


def _check_flags(flags: Namespace) -> None:
    check_suffix("--record", flags.record, [".txt", ".cast", ".gif"])
    if _records_script(flags) and flags.watch:
        raise UsageError("a script cannot be recorded under --watch, since the map would change")
    is_image = flags.picture and PICTURES[flags.picture].is_image
    if is_image and flags.record and not _records_script(flags):
        raise UsageError("an asciicast cannot hold images, so choose another --picture")
    if (flags.resume or flags.deathmatch) and (flags.at or not _is_plain(flags)):
        name = "--continue" if flags.resume else "--deathmatch"
        raise UsageError(
            f"{name} does not go with --script, --record FILE.txt, --watch, --cheats or --at"
        )


def _name_the_saved_map(flags: Namespace, profile: Profile, added: list[mode_table.Mode]) -> None:
    """Add the map and the flags of the save to continue, if it is on the player's own map."""
    if flags.maps:
        summary = profile.slot(mode_table.own_map_save_name(find_start(flags.maps[0]))).summary()
    else:
        latest = latest_save(profile, mode_table.title_modes(added), profile.warn)
        is_own = latest and latest.mode.saving is mode_table.Saving.ONCE_ASKED
        summary = latest.summary if latest and is_own else None
    if summary:
        path, options = saved_map(summary.origin)
        flags.maps = flags.maps or [str(path)]
        flags.strict = flags.strict or options.strict
        flags.allow = [*options.allow, *(flags.allow or ())]
        flags.define = [*options.define, *(flags.define or ())]


def _app(flags: Namespace, setup: GameSetup, profile: Profile, added: list[mode_table.Mode]) -> App:
    """Make the app, at the scene that the flags ask for."""
    if flags.deathmatch:
        return App(profile, partial(LocalMatch, match=deathmatch_of(flags, setup)))
    if flags.maps or flags.at or flags.define or not _is_plain(flags):
        return App(profile, partial(_game_on_map, flags=flags, setup=setup))
    modes = mode_table.title_modes(added, setup.maps)
    title_screen = partial(
        TitleScreen,
        modes=modes,
        rules=setup.rules,
        more_choices=partial(deathmatch_choices, rules=setup.rules),
        seed=flags.seed,
    )
    if not flags.resume:
        return App(profile, title_screen, title_screen)
    latest = latest_save(profile, modes)
    return App(profile, partial(_continued, mode=latest and latest.mode), title_screen)


def _game_on_map(app: App, flags: Namespace, setup: GameSetup) -> Scene:
    mode = mode_table.own_map(setup.maps) if _is_plain(flags) else mode_table.replayable(setup.maps)
    if flags.resume:
        return _continued(app, mode)
    game = SoloGame(app, mode, SavedGame(setup.playthrough()))
    if flags.watch:
        app.hooks.append(Reloader(game, setup.path, setup.options, setup.maps))
    game.script = setup.script.commands() if flags.script else None
    return game


def _continued(app: App, mode: mode_table.Mode | None) -> Scene:
    if not (game := mode and SoloGame.continued(app, mode)):
        raise UsageError(". ".join(["there is no saved game to continue", *app.profile.warnings]))
    return game
