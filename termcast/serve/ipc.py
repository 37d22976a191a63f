"""How a server's processes reach each other: calls over a Channel, and sockets through a Door."""

import asyncio
import inspect
import pickle
import socket
import struct
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from itertools import count
from types import SimpleNamespace
from typing import Any, cast

from termcast.serve.log import log
from termcast.serve.tasks import start_task

_LENGTH = struct.Struct("!I")
_LONGEST_NOTE = 4096


class Channel(asyncio.Protocol):
    """One end of a socket pair, over which each side calls the methods of an object at the other.

    A call is pickled, which is safe since both ends are this server's own. A plain method is sent
    and forgotten. An `async` one gives a future, which is cancelled if the other side goes.
    """

    def __init__(self, end: socket.socket, callee: object, on_lost: Callable[[], None]) -> None:
        self.callee = callee
        self._on_lost = on_lost
        self._transport: asyncio.Transport | None = None
        self._is_closed = False
        self._unsent = b""  # until there is a transport
        self._received = bytearray()
        self._awaited: dict[int, asyncio.Future[Any]] = {}
        self._call_numbers = count(1)
        start_task(asyncio.get_running_loop().create_unix_connection(lambda: self, sock=end))

    @property
    def is_backed_up(self) -> bool:
        return bool(self._transport and self._transport.get_write_buffer_size())

    def peer(self, calls: type) -> Any:
        """Make an object with the methods of a protocol, each of which calls the other side."""
        methods = {
            name: partial(self._ask if inspect.iscoroutinefunction(method) else self._tell, name)
            for name, method in vars(calls).items()
            if not name.startswith("_")
        }
        return SimpleNamespace(**methods)

    def close(self) -> None:
        """Send what is waiting, and hear no more, not even of the loss."""
        self._is_closed = True
        if self._transport:
            self._transport.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.write(self._unsent)
        if self._is_closed:
            self._transport.close()

    def connection_lost(self, exc: Exception | None) -> None:
        for future in self._awaited.values():
            future.cancel()
        if not self._is_closed:
            self._is_closed = True
            self._on_lost()

    def data_received(self, data: bytes) -> None:
        self._received += data
        while len(self._received) >= _LENGTH.size and not self._is_closed:
            end = _LENGTH.size + _LENGTH.unpack_from(self._received)[0]
            if len(self._received) < end:
                return
            message = pickle.loads(self._received[_LENGTH.size : end])
            del self._received[:end]
            try:
                self._handle(*message)
            except Exception:
                log.exception("a call between processes failed")

    def _handle(self, method: str | None, arguments: tuple[Any, ...], number: int) -> None:
        """Make a call, or with no method, take the answer to one of our own."""
        if method is None:
            if not (future := self._awaited.pop(number)).done():
                future.set_result(*arguments)
        elif number:
            start_task(self._answer(getattr(self.callee, method)(*arguments), number))
        else:
            getattr(self.callee, method)(*arguments)

    async def _answer(self, result: Awaitable[object], number: int) -> None:
        self._send(None, (await result,), number)

    def _tell(self, method: str, *arguments: object) -> None:
        self._send(method, arguments, 0)

    def _ask(self, method: str, *arguments: object) -> asyncio.Future[Any]:
        number = next(self._call_numbers)
        future = asyncio.get_running_loop().create_future()
        if self._is_closed:
            future.cancel()
        else:
            self._awaited[number] = future
            self._send(method, arguments, number)
        return future

    def _send(self, *message: object) -> None:
        body = pickle.dumps(message)
        data = _LENGTH.pack(len(body)) + body
        if self._transport is None:
            self._unsent += data
        elif not self._transport.is_closing():
            self._transport.write(data)


class Door:
    """Passes open sockets, each with a note, from any process to the one that listens."""

    def __init__(self) -> None:
        self._ends = socket.socketpair(socket.AF_UNIX, socket.SOCK_DGRAM)
        for end in self._ends:
            end.setblocking(False)

    @property
    def descriptors(self) -> list[int]:
        return [end.fileno() for end in self._ends]

    def send(self, passed: socket.socket, note: object = None) -> bool:
        """Pass a socket on, and close it here. False if too many are waiting."""
        with passed, suppress(OSError):
            socket.send_fds(self._ends[0], [pickle.dumps(note)], [passed.fileno()])
            return True
        return False

    def listen(self, on_arrival: Callable[[socket.socket, Any], object]) -> None:
        def receive() -> None:
            note, descriptors, _, _ = socket.recv_fds(self._ends[1], _LONGEST_NOTE, 1)
            for descriptor in descriptors:
                on_arrival(socket.socket(fileno=descriptor), pickle.loads(note))

        asyncio.get_running_loop().add_reader(self._ends[1], receive)

    def close(self) -> None:
        for end in self._ends:
            end.close()
