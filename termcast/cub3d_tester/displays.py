"""The display that the program is given in place of the student's own, and what it shows."""

import os
import secrets
import select
import shutil
import socket
import struct
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from enum import IntEnum
from typing import Protocol

from Xlib import X, xauth
from Xlib.display import Display as Connection
from Xlib.error import ConnectionClosedError, DisplayError, XError
from Xlib.protocol.event import ClientMessage
from Xlib.xobject.drawable import Window

from termcast.errors import UsageError

_FIRST_X_PORT = 6000
_MINILIBX_LOADING_MASK = 0xFFFFFF


class Stage(IntEnum):
    """How far a program has been seen to get."""

    STARTED = 0
    CONNECTED = 1  # to the decoy, which never answers, so it gets no further
    WINDOW = 2
    LOOP = 3  # nothing shows that it is still loading


class Display(Protocol):
    """An X display on which the program is run and watched."""

    environment: dict[str, str]  # leads a program to this display
    last_stage: Stage
    server_pid: int | None

    def stage(self) -> Stage:
        """Find how far the running program has got."""

    def clear(self) -> None:
        """Drop whatever the last program left behind."""


@contextmanager
def private_display() -> Iterator[Display]:
    """Start an Xvfb if it is installed, and otherwise a decoy."""
    with _xvfb() if shutil.which("Xvfb") else _decoy() as display:
        yield display


class VirtualDisplay:
    """An X server with no screen, whose windows show whether their program is in its event loop.

    MiniLibX asks for every event when it makes a window, and `mlx_loop` narrows that to the events
    with hooks. GLFW, which MLX42 uses, answers a window manager's ping only from its loop.
    """

    last_stage = Stage.LOOP

    def __init__(self, connection: Connection, environment: dict[str, str], pid: int) -> None:
        self.environment = environment
        self.server_pid: int | None = pid
        self._connection = connection
        self._root = connection.screen().root
        self._protocols = connection.intern_atom("WM_PROTOCOLS")
        self._ping = connection.intern_atom("_NET_WM_PING")
        self._pinged: set[int] = set()
        self._answered = False
        self._root.change_attributes(event_mask=X.SubstructureNotifyMask)  # where answers go
        connection.set_error_handler(lambda *_: None)  # a window may go at any moment

    def stage(self) -> Stage:
        try:
            return max(map(self._stage_of, self._root.query_tree().children), default=Stage.STARTED)
        except XError:
            return Stage.STARTED

    def clear(self) -> None:
        for window in self._root.query_tree().children:
            window.kill_client()
        self._connection.sync()
        self._read_answers()
        self._answered = False
        self._pinged.clear()

    def _stage_of(self, window: Window) -> Stage:
        attributes = window.get_attributes()
        if attributes.map_state != X.IsViewable:
            return Stage.STARTED
        if attributes.all_event_masks == _MINILIBX_LOADING_MASK:
            return Stage.WINDOW
        if self._ping not in window.get_wm_protocols():
            return Stage.LOOP
        if window.id not in self._pinged:
            self._pinged.add(window.id)
            data = 32, [self._ping, X.CurrentTime, window.id, 0, 0]
            window.send_event(ClientMessage(window=window, client_type=self._protocols, data=data))
            self._connection.sync()
        self._read_answers()
        return Stage.LOOP if self._answered else Stage.WINDOW

    def _read_answers(self) -> None:
        while self._connection.pending_events():
            event = self._connection.next_event()
            if event.type == X.ClientMessage and event.client_type == self._protocols:
                self._answered = True


@contextmanager
def _xvfb() -> Iterator[Display]:
    with ExitStack() as stack:
        authority = stack.enter_context(tempfile.NamedTemporaryFile(buffering=0))
        authority.write(_authority_entry())
        # Xvfb resets when its last client leaves, and refuses the next meanwhile. Our own
        # connection prevents that, and `-terminate` ends Xvfb even if termcast is killed.
        flags = "-displayfd 1 -screen 0 1920x1080x24 -nolisten tcp -terminate"
        server = stack.enter_context(
            subprocess.Popen(
                ["Xvfb", *flags.split(), "-auth", authority.name],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                text=True,
                start_new_session=True,
            )
        )
        stack.callback(server.terminate)
        if not (number := server.stdout and server.stdout.readline().strip()):
            raise UsageError("Xvfb did not start: run `Xvfb -displayfd 1` to see why")
        environment = {"DISPLAY": f":{number}", "XAUTHORITY": authority.name}
        try:
            with closing(_connect(environment)) as connection:
                yield VirtualDisplay(connection, environment, server.pid)
        except (ConnectionClosedError, DisplayError):
            raise UsageError("Xvfb stopped in the middle of the test") from None


def _connect(environment: dict[str, str]) -> Connection:
    """Connect to an X server. Xlib takes its cookie only from this process's environment."""
    before = dict(os.environ)
    os.environ.update(environment)
    try:
        return Connection()
    finally:
        os.environ.clear()
        os.environ.update(before)


def _authority_entry() -> bytes:
    """Make an Xauthority entry with a new cookie, so that the machine's other users stay out."""
    any_display = b""
    host = socket.gethostname().encode()
    cookie = secrets.token_bytes(16)
    fields = host, any_display, b"MIT-MAGIC-COOKIE-1", cookie
    counted = (struct.pack(">H", len(field)) + field for field in fields)
    return struct.pack(">H", xauth.FamilyLocal) + b"".join(counted)


class Decoy:
    """A socket that passes for an X server, and only notes that a program has called it."""

    last_stage = Stage.CONNECTED
    server_pid: int | None = None

    def __init__(self, listener: socket.socket) -> None:
        host, port = listener.getsockname()
        self.environment = {"DISPLAY": f"{host}:{port - _FIRST_X_PORT}"}
        self._listener = listener

    def stage(self) -> Stage:
        is_called = select.select([self._listener], [], [], 0)[0]
        return Stage.CONNECTED if is_called else Stage.STARTED

    def clear(self) -> None:
        while self.stage() is Stage.CONNECTED:
            self._listener.accept()[0].close()


@contextmanager
def _decoy() -> Iterator[Display]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield Decoy(listener)
