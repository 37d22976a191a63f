"""Listens on the server's port, and passes on each connection before a byte of it is read."""

import asyncio
import socket
from collections.abc import Callable
from functools import partial

from termcast.errors import UsageError
from termcast.files import reason

_OnConnection = Callable[[socket.socket, str], None]  # takes it, and the address that it is from


async def listen(host: str, port: int, backlog: int, accept: _OnConnection) -> asyncio.Server:
    """Start listening. Raises UsageError."""
    try:
        loop = asyncio.get_running_loop()
        return await loop.create_server(partial(_HandOver, accept), host, port, backlog=backlog)
    except (OSError, UnicodeError) as error:
        raise UsageError(f"cannot listen on {host} port {port}: {reason(error)}") from None


class _HandOver(asyncio.Protocol):
    """Takes a new connection's socket away from the event loop."""

    def __init__(self, accept: _OnConnection) -> None:
        self._accept = accept

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        try:
            if peer := transport.get_extra_info("peername"):  # or it has gone already
                self._accept(transport.get_extra_info("socket").dup(), peer[0])
        finally:
            transport.close()
