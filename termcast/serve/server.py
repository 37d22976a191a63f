"""Listens, lets in those who may come, and keeps count."""

import asyncio
import gc
import signal
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from ipaddress import ip_address, ip_network

import asyncssh

from termcast.play.preferences import Preferences
from termcast.serve.gathering import Gathering
from termcast.serve.keys import GuestList
from termcast.serve.limits import NAME_CELLS, cleaned
from termcast.serve.transport import ZLIB, Greeting
from termcast.serve.visit import PARTING_SECONDS, Visit

_RECEIVE_WINDOW = 16_384  # bounds what one client can have us parse at a time
_SWEEP_SECONDS = 3


@dataclass
class Server:
    stage: Gathering
    host_key: asyncssh.SSHKey
    guest_list: GuestList | None  # None admits anyone
    preferences: Preferences
    doors: set["_Door"] = field(default_factory=set)
    by_address: Counter[str] = field(default_factory=Counter)
    _sweep_is_due: bool = False

    async def serve(self, host: str, port: int, on_listening: Callable[[int], None]) -> None:
        """Until a signal ends it, and then every player gets their terminal back."""
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
                asyncio.get_running_loop().add_signal_handler(number, self.stage.stop)
        listener = await asyncssh.listen(
            host,
            port,
            server_factory=lambda: _Door(self),
            server_host_keys=[self.host_key],
            config=None,
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            x11_forwarding=False,
            gss_host=None,
            compression_algs=[ZLIB, "none"],
            window=_RECEIVE_WINDOW,
            login_timeout=0,  # _Door times the whole way in
            keepalive_interval=self.stage.limits.dead_seconds / 3,
            keepalive_count_max=2,
        )
        try:
            on_listening(listener.get_port())
            await self.stage.run()
        finally:
            listener.close()
            for door in tuple(self.doors):
                door.show_out("The server has shut down.")
            for _ in range(int(100 * (PARTING_SECONDS + 0.5))):
                await asyncio.sleep(0.01 * bool(self.doors))

    def sweep_soon(self) -> None:
        """asyncssh leaves a closed connection, zlib's buffers and all, in a reference cycle.
        Python goes by the number of objects and not their size, so it would let them pile up.
        """
        if not self._sweep_is_due:
            self._sweep_is_due = True
            asyncio.get_running_loop().call_later(_SWEEP_SECONDS, self._sweep)

    def _sweep(self) -> None:
        self._sweep_is_due = False
        gc.collect()


class _Door(asyncssh.SSHServer):
    """One connection. What it does not override, such as forwarding, asyncssh refuses."""

    def __init__(self, server: Server) -> None:
        self._server, self._limits = server, server.stage.limits
        self._key: str | None = None
        self._visit: Visit | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        server, loop = self._server, asyncio.get_running_loop()
        self._connection = conn
        self._address = (conn.get_extra_info("peername") or ("::",))[0]
        address = ip_address(self._address.partition("%")[0])
        # One IPv6 subscriber has a whole /64.
        self._origin = str(ip_network((address, 32 if address.version == 4 else 64), strict=False))
        server.doors.add(self)
        server.by_address[self._origin] += 1
        most = self._limits.connections_from(address.is_loopback)
        seconds = self._limits.login_seconds
        self._timer = loop.call_later(seconds, self._time_out)
        refusal = None
        if server.by_address[self._origin] > most:
            refusal = f"Too many connections from your address: the limit is {most}."
        elif len(server.doors) > self._limits.connections:
            refusal = "The server has too many connections."
        Greeting(conn, refusal)

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        self._server.doors.discard(self)
        self._server.by_address -= Counter([self._origin])
        self._server.sweep_soon()

    def show_out(self, reason: str) -> None:
        if self._visit and self._visit.has_begun:
            self._visit.end(reason)
        else:
            self._connection.disconnect(asyncssh.DISC_BY_APPLICATION, reason)

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """asyncssh goes on to check the signature, so the last key seen is the one that got in."""
        guest_list = self._server.guest_list
        self._key = key.get_fingerprint()
        return guest_list is None or guest_list.admits(key, self._address)

    def kbdint_auth_supported(self) -> bool:
        return self._server.guest_list is None

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """A public server admits those with no key, asking nothing."""
        self._key = None  # any key offered so far was not proven
        return self._server.guest_list is None

    def session_requested(self) -> Visit | bool:
        if self._visit:
            return False
        name = cleaned(self._connection.get_extra_info("username"), NAME_CELLS) or "Guest"
        self._visit = Visit(
            self._server.stage, self._connection, name, self._key, self._server.preferences
        )
        return self._visit

    def _time_out(self) -> None:
        if not (self._visit and self._visit.has_begun):
            self.show_out(f"Logging in took over {self._limits.login_seconds:g} seconds.")
