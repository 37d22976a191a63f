"""`termcast --serve`."""

import asyncio
import logging
import random
import re
import socket
from argparse import Namespace
from dataclasses import replace

from termcast.commands.setup import Setup
from termcast.disk import reason
from termcast.errors import UsageError
from termcast.game.party import Party
from termcast.play.preferences import Preferences
from termcast.serve.gathering import Gathering
from termcast.serve.host_key import host_key
from termcast.serve.journal import Journal, log
from termcast.serve.keys import GuestList
from termcast.serve.limits import Limits
from termcast.serve.server import Server
from termcast.shipped import CAMPAIGN, DEATHMATCH
from termcast.text import printable

_LOOPBACK = "127.0.0.1"


def run(flags: Namespace) -> int:
    host, port = _address(flags.serve)
    if flags.public and flags.authorized_keys:
        raise UsageError("give --public or --authorized-keys, not both")
    log.addHandler(journal := Journal())
    log.setLevel(logging.INFO)
    setup = Setup.of(
        flags, random.getrandbits(31), usual_map=DEATHMATCH if flags.deathmatch else CAMPAIGN
    )
    for warning in setup.warnings:
        log.warning(warning)
    guest_list = (
        None
        if flags.public
        else GuestList(flags.authorized_keys, lambda text: log.warning(printable(text)))
    )
    key = host_key()
    party = Party(
        setup.chain.first, setup.chain.levels, replace(setup.rules, deathmatch=flags.deathmatch)
    )
    limits = Limits(players=flags.max_players or Limits.players, per_address=flags.per_address)
    server = Server(
        Gathering(party, limits), key, guest_list, Preferences(fps=flags.fps or Preferences.fps)
    )

    def announce(port: int) -> None:
        name = socket.gethostname() if host in ("0.0.0.0", "::") else host
        who = "anyone" if guest_list is None else f"{len(guest_list)} of the keys listed"
        journal.write(f"Serving {printable(setup.chain.first.title)} to {who}. To join:")
        journal.write(f"\n    ssh -p {port} NAME@{printable(name)}\n")
        journal.write(f"Host key: ED25519 {key.get_fingerprint()}")
        if host == _LOOPBACK:
            journal.write(f"Only this machine can connect. For others, use --serve 0.0.0.0:{port}")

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
