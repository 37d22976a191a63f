"""Makes clients use zlib unasked, and at a level that costs the server little.

Both go through private names of asyncssh. If a release changes them, the game is
still served, and is compressed for those who ask with `ssh -C`.
"""

import asyncio
import struct
import zlib
from contextlib import suppress
from typing import cast

from asyncssh import SSHServerConnection

ZLIB = "zlib@openssh.com"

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


def force_compression(connection: SSHServerConnection) -> None:
    """Have a new connection use zlib if its client can."""
    if hasattr(connection, "_transport") and hasattr(connection, "_cmp_algs"):
        _CompressionChoice(connection)


class _CompressionChoice(asyncio.Protocol):
    """Hears a client's version and list of algorithms before asyncssh does.

    If zlib is in the list, nothing else is offered: the client's order decides, and OpenSSH puts
    `none` first unless it is given -C.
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
        if whole and ZLIB.encode() in packet:
            self._connection._cmp_algs = [ZLIB.encode()]
        if whole or len(self._held) > _MOST_HELD or not b"SSH-".startswith(self._held[:4]):
            self._hand_back()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        self._connection.connection_lost(exc)

    def _hand_back(self) -> None:
        self._timer.cancel()
        self._transport.set_protocol(self._connection)
        self._connection.data_received(self._held)
