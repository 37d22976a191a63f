"""`termcast --serve`."""

import asyncio
import random
import re
import socket
from argparse import Namespace
from collections.abc import Callable, Iterator
from pathlib import Path

from termcast.commands.game_setup import GameSetup, deathmatch_of
from termcast.errors import UsageError
from termcast.files import reason
from termcast.game.coop import Coop
from termcast.play.modes import table
from termcast.play.settings import Preferences
from termcast.serve.admission import Admission
from termcast.serve.authorized_keys import AuthorizedKeys, own_keys, own_public_keys
from termcast.serve.bans import Bans
from termcast.serve.host_key import host_key
from termcast.serve.invite import Invite
from termcast.serve.limits import Limits
from termcast.serve.log import start_log, warn
from termcast.serve.multiplayer import Multiplayer
from termcast.serve.progress_file import ProgressFile
from termcast.serve.server import Server
from termcast.serve.ssh_connection import ServerState
from termcast.shipped import ARENAS, EPISODES
from termcast.text import counted, printable

_LOOPBACK = "127.0.0.1"


def run(flags: Namespace) -> int:
    host, port = _address(flags.serve)
    if flags.public and (flags.authorized_keys or flags.invite):
        raise UsageError(
            f"give --public or {'--invite' if flags.invite else '--authorized-keys'}, not both"
        )
    if flags.episode and (flags.maps or flags.deathmatch):
        raise UsageError("--episode does not go with a MAP or --deathmatch")
    log_writer = start_log()
    episode = EPISODES[flags.episode == "2"]
    setup = GameSetup.of(
        flags, random.getrandbits(31), usual_map=ARENAS[0] if flags.deathmatch else episode.first
    )
    for warning in (*setup.assumed, *setup.warnings):
        warn(warning)
    admission, key, mode = _admission(flags), host_key(), _mode(flags, setup)
    match = (
        deathmatch_of(flags, setup)
        if flags.deathmatch
        else Coop(lambda: mode.new_levels(flags.seed), setup.rules)
    )
    limits = Limits(
        players=flags.max_players or Limits.players,
        watchers=Limits.watchers if flags.max_watchers is None else flags.max_watchers,
        per_address=flags.per_address,
    )
    game = Multiplayer(match, limits, admission.bans)
    preferences = Preferences(
        fps=flags.fps or Preferences.fps, picture=flags.picture or Preferences.picture
    )

    def on_listening(port: int) -> None:
        if isinstance(match, Coop):
            game.progress_file = ProgressFile(match, mode, port)
        for line in _banner(host, port, match.world.level.title, admission, key.get_fingerprint()):
            log_writer.write(line)

    try:
        asyncio.run(
            Server(ServerState(game, admission, preferences), key).serve(host, port, on_listening)
        )
    except (OSError, UnicodeError) as error:
        raise UsageError(f"cannot listen on {host} port {port}: {reason(error)}") from None
    return 0


def _mode(flags: Namespace, setup: GameSetup) -> table.Mode:
    if flags.episode == "endless":
        return table.ENDLESS
    for episode in EPISODES:
        if setup.path.resolve() == episode.first and not flags.define:
            return table.episode(episode, setup.maps)
    return table.own_map(setup.maps)


def _admission(flags: Namespace) -> Admission:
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
    return Admission(
        keys, keys_in(flags.admins, own_public_keys), Invite() if flags.invite else None, Bans()
    )


def _banner(
    host: str, port: int, title: str, admission: Admission, fingerprint: str
) -> Iterator[str]:
    name = socket.gethostname() if host in ("0.0.0.0", "::") else host
    keys = admission.keys
    who = "Anyone" if keys is None else f"The holders of {counted(len(keys), 'listed key')}"
    yield f"Serving {printable(title)}. {who} may join with:"
    yield f"\n    ssh -p {port} NAME@{printable(name)}\n"
    if admission.invite:
        yield f"Invite code, to give as the password: {admission.invite.code}"
    yield f"Host key: ED25519 {fingerprint}"
    if host == _LOOPBACK:
        yield f"Only this machine can connect. For others, use --serve 0.0.0.0:{port}"


def _address(text: str) -> tuple[str, int]:
    found = re.fullmatch(r"(?:\[?(.*?)\]?:)?([0-9]{1,5})", text)
    if not found or int(found[2]) > 65535:
        raise UsageError("--serve takes PORT or HOST:PORT, such as 2222 or 0.0.0.0:2222")
    return found[1] or _LOOPBACK, int(found[2])
