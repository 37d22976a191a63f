"""One client's connection: whether it is within the limits, and whether it may log in."""

import asyncio
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from ipaddress import ip_address, ip_network
from time import monotonic

import asyncssh

from termcast.play.modes.match_display import NAME_CELLS
from termcast.play.settings import Preferences
from termcast.serve.admission import Admission
from termcast.serve.client import Login
from termcast.serve.compression import force_compression
from termcast.serve.limits import cleaned
from termcast.serve.log import log
from termcast.serve.multiplayer import Multiplayer
from termcast.serve.ssh_session import SshSession

_REFUSAL_SECONDS = 1  # for a client to stop talking; closing sooner might lose the reason


@dataclass
class ServerState:
    """What all connections share."""

    game: Multiplayer
    admission: Admission
    preferences: Preferences
    connections: set["SshConnection"] = field(default_factory=set)
    by_address: Counter[str] = field(default_factory=Counter)


class SshConnection(asyncssh.SSHServer):
    """One connection. Whatever it does not grant, asyncssh refuses."""

    def __init__(self, server: ServerState, on_closed: Callable[[], None]) -> None:
        self._on_closed = on_closed
        self._server, self._limits = server, server.game.limits
        self._admission, self._is_in = server.admission, False
        self._address = self._name = ""
        self._key: asyncssh.SSHKey | None = None
        self._ssh_session: SshSession | None = None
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
        elif len(server.connections) >= self._limits.connections:
            self._over_limit = "The server has too many connections."
        if self._over_limit:
            self._denial = self._over_limit
            self._timer = loop.call_later(_REFUSAL_SECONDS, self.disconnect, self._over_limit)
            return
        server.connections.add(self)
        server.by_address[self._origin] += 1
        self._timer = loop.call_later(self._limits.login_seconds, self._time_out)
        force_compression(conn)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._timer:
            self._timer.cancel()
        if self in self._server.connections:
            self._server.connections.remove(self)
            self._server.by_address -= Counter([self._origin])
        if self._denial:
            log.info("Refused %s from %s: %s", self._name or "someone", self._address, self._denial)
        self._on_closed()

    def disconnect(self, reason: str) -> None:
        if self._ssh_session and self._ssh_session.has_begun:
            self._ssh_session.end(reason)
        else:
            self._denial = reason
            self._connection.disconnect(asyncssh.DISC_BY_APPLICATION, reason)

    def check_key(self) -> None:
        """Call it when the list of keys has changed."""
        if self._is_in and self._key and self._admission.refusal_of(self._key, self._address):
            self.disconnect("Your key is no longer admitted.")

    def begin_auth(self, username: str) -> bool:
        self._name = cleaned(username, NAME_CELLS) or "Guest"
        self._denial = "No key was offered."
        if self._over_limit:
            self.disconnect(self._over_limit)
        return True

    def auth_completed(self) -> None:
        self._denial, self._is_in = None, True

    def public_key_auth_supported(self) -> bool:
        return not self._over_limit

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """asyncssh goes on to check the signature, so the last key seen is the one that got in."""
        if self._is_in:
            return False
        self._key, refusal = key, self._admission.refusal_of(key, self._address)
        self._denial = (
            f"The key {key.get_fingerprint()} {refusal or 'was offered, but not proven'}."
        )
        return refusal is None

    def kbdint_auth_supported(self) -> bool:
        return self._admission.keys is None and not self._over_limit

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """A public server admits those with no key, asking nothing."""
        self._key = None  # any key offered so far was not proven
        return self.kbdint_auth_supported()

    def password_auth_supported(self) -> bool:
        return self._admission.invite is not None and not self._over_limit

    def validate_password(self, username: str, password: str) -> bool:
        self._key, invite = None, self._admission.invite
        if invite is None or self._over_limit:
            return False
        self._denial = invite.refusal_of(password, self._origin, monotonic())
        return self._denial is None

    def session_requested(self) -> SshSession | bool:
        if self._ssh_session:
            self._denial = "It asked for a second session."
            return False
        admission, key, address = self._admission, self._key, self._address
        self._ssh_session = SshSession(
            self._server.game,
            self._connection,
            Login(self._name, address, self._origin, key.get_fingerprint() if key else None),
            self._server.preferences,
            is_admin=lambda: admission.is_admin(key, address),
            is_banned=lambda: admission.is_banned(key, address, self._origin),
        )
        return self._ssh_session

    def _refuse_forwarding(self, *_: object) -> bool:
        self._denial = "It asked for forwarding."
        return False

    connection_requested = server_requested = _refuse_forwarding  # type: ignore[assignment]
    unix_connection_requested = unix_server_requested = _refuse_forwarding  # type: ignore[assignment]

    def _time_out(self) -> None:
        if not (self._ssh_session and self._ssh_session.has_begun):
            self.disconnect(f"Logging in took over {self._limits.login_seconds:g} seconds.")
