"""Tunes asyncssh for a stream of small frames: quick zlib, a quick cipher, and one packet each.

All of it goes through names that asyncssh does not document. If a release changes them, the game is
still served, at more cost, and is compressed for those who ask with `ssh -C`.
"""

import asyncio
import struct
import zlib
from contextlib import suppress
from typing import Any, cast

from asyncssh import SSHServerConnection

ZLIB = "zlib@openssh.com"
# By the list in which a connection keeps its offer. OpenSSH would choose no compression, and
# ChaCha20, which asyncssh sets up twice for every packet.
PREFERRED = {"_cmp_algs": ZLIB.encode(), "_enc_algs": b"aes128-gcm@openssh.com"}

_MSG_IGNORE = 2  # RFC 4253
_PATIENCE = 1.0  # seconds, for a client that waits to hear the server's algorithms first
_MOST_HELD = 40_000


class QuickZlib:
    """zlib's usual level took a fifth of a busy server's time, for little smaller frames."""

    def __init__(self) -> None:
        self._stream = zlib.compressobj(level=2)

    def compress(self, data: bytes) -> bytes:
        return self._stream.compress(data) + self._stream.flush(zlib.Z_SYNC_FLUSH)


def use_quick_zlib() -> None:
    with suppress(ImportError):
        from asyncssh.compression import _cmp_compressors

        _cmp_compressors[ZLIB.encode()] = QuickZlib  # type: ignore[assignment]


def tune(connection: SSHServerConnection) -> None:
    """Have a new connection use the preferred algorithms if its client can, and no empty packets.

    asyncssh sends one before each real packet, to guard CBC ciphers. It offers none of those.
    """
    if hasattr(connection, "_transport"):
        _AlgorithmChoice(connection)
    if send := getattr(connection, "send_packet", None):

        def send_packet(kind: int, *parts: bytes, **options: Any) -> None:
            if kind != _MSG_IGNORE:
                send(kind, *parts, **options)

        vars(connection)["send_packet"] = send_packet


class _AlgorithmChoice(asyncio.Protocol):
    """Hears a client's version and lists of algorithms before asyncssh does.

    The client's order decides. So if a preferred one is in its list, nothing else is offered.
    """

    def __init__(self, connection: SSHServerConnection) -> None:
        self._connection = connection
        self._held = b""
        self._transport = cast(asyncio.Transport, connection._transport)
        self._transport.set_protocol(self)
        self._timer = asyncio.get_running_loop().call_later(_PATIENCE, self._hand_back)

    def data_received(self, data: bytes) -> None:
        self._held += data
        _version, _, packet = self._held.partition(b"\n")
        whole = len(packet) >= 4 and len(packet) >= 4 + struct.unpack_from(">I", packet)[0]
        if whole:
            offers = {name: [best] for name, best in PREFERRED.items() if best in packet}
            vars(self._connection).update(offers)
        if whole or len(self._held) > _MOST_HELD or not b"SSH-".startswith(self._held[:4]):
            self._hand_back()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        self._connection.connection_lost(exc)

    def _hand_back(self) -> None:
        self._timer.cancel()
        self._transport.set_protocol(self._connection)
        self._connection.data_received(self._held)
