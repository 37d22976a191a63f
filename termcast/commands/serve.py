"""`termcast --serve`."""

import asyncio
import logging
import random
import re
import socket
from argparse import Namespace
from dataclasses import replace

from termcast.commands.game_setup import GameSetup
from termcast.errors import UsageError
from termcast.files import reason
from termcast.game.match import Match
from termcast.play.config import Preferences
from termcast.serve.authorized_keys import AuthorizedKeys
from termcast.serve.host_key import host_key
from termcast.serve.limits import Limits
from termcast.serve.log import LogWriter, log
from termcast.serve.multiplayer import Multiplayer
from termcast.serve.server import Server
from termcast.serve.ssh_connection import ServerState
from termcast.shipped import CAMPAIGN, DEATHMATCH
from termcast.text import printable

_LOOPBACK = "127.0.0.1"


def run(flags: Namespace) -> int:
    host, port = _address(flags.serve)
    if flags.public and flags.authorized_keys:
        raise UsageError("give --public or --authorized-keys, not both")
    log.addHandler(log_writer := LogWriter())
    log.setLevel(logging.INFO)
    setup = GameSetup.of(
        flags, random.getrandbits(31), usual_map=DEATHMATCH if flags.deathmatch else CAMPAIGN
    )
    for warning in setup.warnings:
        log.warning(warning)
    authorized_keys = (
        None
        if flags.public
        else AuthorizedKeys(flags.authorized_keys, lambda text: log.warning(printable(text)))
    )
    key = host_key()
    match = Match(
        setup.maps.first, setup.maps.levels, replace(setup.rules, deathmatch=flags.deathmatch)
    )
    limits = Limits(players=flags.max_players or Limits.players, per_address=flags.per_address)
    preferences = Preferences(
        fps=flags.fps or Preferences.fps, picture=flags.picture or Preferences.picture
    )
    server = Server(ServerState(Multiplayer(match, limits), authorized_keys, preferences), key)

    def announce(port: int) -> None:
        name = socket.gethostname() if host in ("0.0.0.0", "::") else host
        who = "anyone" if authorized_keys is None else f"{len(authorized_keys)} of the keys listed"
        log_writer.write(f"Serving {printable(setup.maps.first.title)} to {who}. To join:")
        log_writer.write(f"\n    ssh -p {port} NAME@{printable(name)}\n")
        log_writer.write(f"Host key: ED25519 {key.get_fingerprint()}")
        if host == _LOOPBACK:
            log_writer.write(
                f"Only this machine can connect. For others, use --serve 0.0.0.0:{port}"
            )

    try:
        asyncio.run(server.serve(host, port, announce))
    except (OSError, UnicodeError) as error:
        raise UsageError(f"cannot listen on {host} port {port}: {reason(error)}") from None
    return 0


def _address(text: str) -> tuple[str, int]:
    found = re.fullmatch(r"(?:\[?(.*?)\]?:)?([0-9]{1,5})", text)
    if not found or int(found[2]) > 65535:
        raise UsageError("--serve takes PORT or HOST:PORT, such as 2222 or 0.0.0.0:2222")
    return found[1] or _LOOPBACK, int(found[2])
