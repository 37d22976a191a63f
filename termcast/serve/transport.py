"""The few things that asyncssh has no public way to do. Tests with a real client cover them."""

import asyncio
import struct
import zlib
from typing import cast

from asyncssh import DISC_TOO_MANY_CONNECTIONS, SSHServerConnection, compression

ZLIB = "zlib@openssh.com"

_PATIENCE = 1.0  # seconds, for a client that waits to hear the server's algorithms first
_MOST_HELD = 40_000


def unsent_bytes(connection: SSHServerConnection) -> int:
    """asyncssh ignores a full socket, so a client that stops reading would fill our memory."""
    transport = connection._transport
    return transport.get_write_buffer_size() if transport else 0


class _QuickZlib(compression.Compressor):
    """zlib's usual level took a fifth of a busy server's time, for little smaller frames."""

    def __init__(self) -> None:
        self._stream = zlib.compressobj(level=2)

    def compress(self, data: bytes) -> bytes:
        return self._stream.compress(data) + self._stream.flush(zlib.Z_SYNC_FLUSH)


compression._cmp_compressors[ZLIB.encode()] = _QuickZlib


class Greeting(asyncio.Protocol):
    """Hears a client's version and list of algorithms before asyncssh does.

    If zlib is in the list, nothing else is offered: the client's order decides, and OpenSSH puts
    `none` first unless it is given -C. This is also the moment for a `refusal`. The client has
    stopped talking, so closing cannot reset the connection and lose the reason.
    """

    def __init__(self, connection: SSHServerConnection, refusal: str | None) -> None:
        self._connection, self._refusal, self._held = connection, refusal, b""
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
        if self._refusal:
            self._connection.disconnect(DISC_TOO_MANY_CONNECTIONS, self._refusal)
        else:
            self._connection.data_received(self._held)
