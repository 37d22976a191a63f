"""Hosts the game for ssh clients, for `termcast --serve`."""

import asyncio
import os
import random
import re
import socket
from argparse import Namespace
from collections.abc import Callable, Iterator
from pathlib import Path

from termcast.commands.game_setup import GameSetup, deathmatch_of
from termcast.errors import UsageError
from termcast.game.coop import Coop
from termcast.play.modes import mode_table
from termcast.play.modes.added_episodes import added_episodes
from termcast.play.settings import Preferences
from termcast.play.storage.stores import data_store
from termcast.serve.access.admission import Admission
from termcast.serve.access.authorized_keys import AuthorizedKeys, own_keys, own_public_keys
from termcast.serve.access.bans import Bans
from termcast.serve.access.host_key import host_key
from termcast.serve.access.invite import Invite
from termcast.serve.games.multiplayer import SharedGame
from termcast.serve.limits import MEGABYTE, VISITORS_A_WORKER, Limits
from termcast.serve.log import start_log, warn
from termcast.serve.startup import ServerSetup, serve_one_game, serve_title_screen
from termcast.shipped import ARENAS, EPISODES
from termcast.text import counted, printable

_LOOPBACK = "127.0.0.1"
_MOST_USUAL_WORKERS = 8


def run(flags: Namespace) -> int:
    host, port = _address(flags.serve)
    names_a_game = bool(flags.maps or flags.episode or flags.deathmatch)
    _refuse_clashes(flags, names_a_game)
    log_writer = start_log()
    folder = _data_folder()
    games = [] if names_a_game and not flags.deathmatch else [_deathmatch(flags)]
    games += [] if flags.deathmatch else [_coop(flags)]
    workers = 0 if names_a_game else flags.workers or min(_cores(), _MOST_USUAL_WORKERS)
    admission = _admission(flags, folder / "server")
    key = host_key(folder)

    def on_listening(port: int) -> None:
        what = games[0].match.world.level.title if names_a_game else "the whole game"
        for line in _banner(host, port, what, admission, key.get_fingerprint()):
            log_writer.write(line)

    preferences = Preferences(
        fps=flags.fps or Preferences.fps, picture=flags.picture or Preferences.picture
    )
    limits = _limits(flags, workers)
    setup = ServerSetup(
        host, port, folder / "server", admission, key, limits, preferences, on_listening
    )
    if names_a_game:
        asyncio.run(serve_one_game(setup, games[0]))
    else:
        modes = mode_table.title_modes(added_episodes(warn))
        asyncio.run(serve_title_screen(setup, modes, games, workers))
    return 0


def _refuse_clashes(flags: Namespace, names_a_game: bool) -> None:
    if flags.public and (flags.authorized_keys or flags.invite):
        other = "--invite" if flags.invite else "--authorized-keys"
        raise UsageError(f"give --public or {other}, not both")
    if flags.episode and (flags.maps or flags.deathmatch):
        raise UsageError("--episode does not go with a MAP or --deathmatch")
    if names_a_game and (flags.workers or 1) > 1:
        raise UsageError("one named game is one process, so --workers does not go with it")
    if names_a_game and flags.max_storage:
        raise UsageError("one named game keeps no saves, so --max-storage does not go with it")
    if not names_a_game and (flags.define or flags.allow or flags.strict):
        raise UsageError("--define, --allow and --strict need a MAP, --episode or --deathmatch")


def _data_folder() -> Path:
    """Find termcast's folder. A service may have no home, and then asyncssh needs one made up."""
    if os.path.expanduser("~") == "~":
        if not os.path.isabs(data_home := os.environ.get("XDG_DATA_HOME", "")):
            raise UsageError("there is nowhere for the server's files: set HOME or XDG_DATA_HOME")
        os.environ["HOME"] = os.path.join(data_home, "termcast")
    return data_store().folder


def _cores() -> int:
    """Count the cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _limits(flags: Namespace, workers: int) -> Limits:
    """Make the limits of a server with so many workers, or with none, of one named game."""
    usual = Limits()
    players = flags.max_players or usual.players
    watchers = usual.watchers if flags.max_watchers is None else flags.max_watchers
    return Limits(
        visitors=flags.max_visitors or VISITORS_A_WORKER * workers or players + watchers,
        players=players,
        watchers=watchers,
        per_address=flags.per_address,
        stored_bytes=(flags.max_storage or 0) * MEGABYTE or usual.stored_bytes,
    )


def _game_setup(flags: Namespace, usual_map: Path) -> GameSetup:
    setup = GameSetup.of(flags, random.getrandbits(31), usual_map=usual_map)
    for warning in (*setup.assumed, *setup.warnings):
        warn(warning)
    return setup


def _deathmatch(flags: Namespace) -> SharedGame:
    return SharedGame(deathmatch_of(flags, _game_setup(flags, ARENAS[0])))


def _coop(flags: Namespace) -> SharedGame:
    setup = _game_setup(flags, EPISODES[flags.episode == "2"].first)
    mode = _coop_mode(flags, setup)
    return SharedGame(Coop(lambda: mode.new_levels(flags.seed), setup.rules), mode)


def _coop_mode(flags: Namespace, setup: GameSetup) -> mode_table.Mode:
    if flags.episode == "endless":
        return mode_table.ENDLESS
    for episode in EPISODES:
        if setup.path.resolve() == episode.first and not flags.define:
            return mode_table.episode(episode, setup.maps)
    return mode_table.own_map(setup.maps)


def _admission(flags: Namespace, folder: Path) -> Admission:
    def keys_in(given: Path | None, usual: Callable[[], list[Path]]) -> AuthorizedKeys:
        return AuthorizedKeys((lambda: [given]) if given else usual, warn)

    keys = None if flags.public else keys_in(flags.authorized_keys, own_keys)
    if keys is not None and not len(keys) and not flags.invite:
        where = flags.authorized_keys or Path.home() / ".ssh"
        raise UsageError(
            f"nobody could join: there is no usable key in {where}. Put your friends' public keys "
            "in a file and pass --authorized-keys FILE, give them a code with --invite, or admit "
            "all with --public"
        )
    admins = keys_in(flags.admins, own_public_keys)
    return Admission(keys, admins, Invite() if flags.invite else None, Bans(folder))


def _banner(
    host: str, port: int, what: str, admission: Admission, fingerprint: str
) -> Iterator[str]:
    name = socket.gethostname() if host in ("0.0.0.0", "::") else host
    keys = admission.keys
    who = "Anyone" if keys is None else f"The holders of {counted(len(keys), 'listed key')}"
    yield f"Serving {printable(what)}. {who} may join with:"
    yield f"\n    ssh -p {port} NAME@{printable(name)}\n"
    if admission.invite:
        yield f"Invite code, to give as the password: {admission.invite.code}"
    if not len(admission.admins):
        yield "This server has no admin. Put your public key in a file, and pass --admins FILE"
    yield f"Host key: ED25519 {fingerprint}"
    if host == _LOOPBACK:
        yield f"Only this machine can connect. For others, use --serve 0.0.0.0:{port}"


def _address(text: str) -> tuple[str, int]:
    found = re.fullmatch(r"(?:\[?(.*?)\]?:)?([0-9]{1,5})", text)
    if not found or int(found[2]) > 65535:
        raise UsageError("--serve takes PORT or HOST:PORT, such as 2222 or 0.0.0.0:2222")
    return found[1] or _LOOPBACK, int(found[2])
