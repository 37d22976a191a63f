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
from termcast.serve.journal import log
from termcast.serve.keys import GuestList
from termcast.serve.limits import NAME_CELLS, cleaned
from termcast.serve.transport import ZLIB, force_compression, use_quick_zlib
from termcast.serve.visit import PARTING_SECONDS, Visit, Visitor

_RECEIVE_WINDOW = 16_384  # bounds what one client can have us parse at a time
_SWEEP_SECONDS = 3
_REFUSAL_SECONDS = 1  # for a client to stop talking; closing sooner might lose the reason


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
        use_quick_zlib()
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
            max_startups=None,  # and counts connections; this would drop some at random
            max_auth_tries=self.stage.limits.keys_offered,
            backlog=self.stage.limits.connections,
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
    """One connection. Whatever it does not grant, asyncssh refuses."""

    def __init__(self, server: Server) -> None:
        self._server, self._limits = server, server.stage.limits
        self._address = self._name = ""
        self._key: str | None = None
        self._visit: Visit | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._over_limit: str | None = None
        self._denial: str | None = None  # why it is not in yet, for the log if it gives up

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        server, loop = self._server, asyncio.get_running_loop()
        self._connection = conn
        if not (peer := conn.get_extra_info("peername")):  # it has gone already
            loop.call_soon(conn.abort)
            return
        self._address = peer[0]
        address = ip_address(self._address.partition("%")[0])
        # One IPv6 subscriber has a whole /64.
        self._origin = str(ip_network((address, 32 if address.version == 4 else 64), strict=False))
        most = self._limits.connections_from(address.is_loopback)
        if server.by_address[self._origin] >= most:
            self._over_limit = f"Too many connections from your address: the limit is {most}."
        elif len(server.doors) >= self._limits.connections:
            self._over_limit = "The server has too many connections."
        if self._over_limit:
            self._denial = self._over_limit
            self._timer = loop.call_later(_REFUSAL_SECONDS, self.show_out, self._over_limit)
            return
        server.doors.add(self)
        server.by_address[self._origin] += 1
        self._timer = loop.call_later(self._limits.login_seconds, self._time_out)
        force_compression(conn)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._timer:
            self._timer.cancel()
        if self in self._server.doors:
            self._server.doors.remove(self)
            self._server.by_address -= Counter([self._origin])
        if self._denial:
            log.info("Refused %s from %s: %s", self._name or "someone", self._address, self._denial)
        self._server.sweep_soon()

    def show_out(self, reason: str) -> None:
        if self._visit and self._visit.has_begun:
            self._visit.end(reason)
        else:
            self._denial = reason
            self._connection.disconnect(asyncssh.DISC_BY_APPLICATION, reason)

    def begin_auth(self, username: str) -> bool:
        self._name = cleaned(username, NAME_CELLS) or "Guest"
        self._denial = "No key was offered."
        if self._over_limit:
            self.show_out(self._over_limit)
        return True

    def auth_completed(self) -> None:
        self._denial = None

    def public_key_auth_supported(self) -> bool:
        return not self._over_limit

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """asyncssh goes on to check the signature, so the last key seen is the one that got in."""
        guest_list = self._server.guest_list
        self._key = key.get_fingerprint()
        refusal = None if guest_list is None else guest_list.refusal_of(key, self._address)
        self._denial = f"The key {self._key} {refusal or 'was offered, but not proven'}."
        return refusal is None

    def kbdint_auth_supported(self) -> bool:
        return self._server.guest_list is None and not self._over_limit

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """A public server admits those with no key, asking nothing."""
        self._key = None  # any key offered so far was not proven
        return self.kbdint_auth_supported()

    def session_requested(self) -> Visit | bool:
        if self._visit:
            self._denial = "It asked for a second session."
            return False
        server = self._server
        visitor = Visitor(self._name, self._address, self._key)
        self._visit = Visit(server.stage, self._connection, visitor, server.preferences)
        return self._visit

    def _refuse_forwarding(self, *_: object) -> bool:
        self._denial = "It asked for forwarding."
        return False

    connection_requested = server_requested = _refuse_forwarding  # type: ignore[assignment]
    unix_connection_requested = unix_server_requested = _refuse_forwarding  # type: ignore[assignment]

    def _time_out(self) -> None:
        if not (self._visit and self._visit.has_begun):
            self.show_out(f"Logging in took over {self._limits.login_seconds:g} seconds.")
