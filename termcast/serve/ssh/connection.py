"""One client's connection: whether it may log in, and what it may ask for."""

import asyncio
from collections.abc import Callable

import asyncssh

from termcast.serve.hub_protocol import Ticket
from termcast.serve.identity import GUEST, Login
from termcast.serve.limits import cleaned_name
from termcast.serve.log import log
from termcast.serve.ssh.session import PARTING_SECONDS, SshSession
from termcast.serve.ssh.tuning import tune
from termcast.serve.visitor_terminal import Destination
from termcast.serve.worker_context import WorkerContext

_REFUSAL_SECONDS = 1  # for a client to stop talking; closing sooner might lose the reason


def accept_any_text() -> None:
    """Stop asyncssh from dropping a name or password with a character newer than Unicode 3.2.

    It applies SASLprep, so that accounts compare equal. Here no name is an account.
    """
    for module in (asyncssh.connection, asyncssh.auth):
        vars(module)["saslprep"] = str


class SshConnection(asyncssh.SSHServer):
    """One connection, which carries one visit at a time. What it does not grant is refused."""

    def __init__(self, context: WorkerContext, destination: Destination, ticket: Ticket) -> None:
        self.session: SshSession | None = None
        self._context = context
        self._destination = destination
        self._admission = context.admission
        self._limits = context.limits
        self._ticket = ticket
        self._connection: asyncssh.SSHServerConnection | None = None
        self._name = ""
        self._key: str | None = None
        self._is_in = False
        self._timer: asyncio.TimerHandle | None = None
        self._denial = ticket.refusal  # why it is not in yet, for the log if it gives up

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        loop = asyncio.get_running_loop()
        if refusal := self._ticket.refusal:
            self._timer = loop.call_later(_REFUSAL_SECONDS, self.disconnect, refusal)
        else:
            self._timer = loop.call_later(self._limits.login_seconds, self._time_out)
            tune(conn)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._timer:
            self._timer.cancel()
        if isinstance(exc, asyncssh.PermissionDenied):
            most = self._limits.keys_offered
            self._denial = f"It reached the limit of {most} keys or passwords in one login."
        elif isinstance(exc, asyncssh.IllegalUserName):
            self._denial = f"Its name cannot be used: {exc.reason}"
        if self._denial:
            address = self._ticket.origin.address
            log.info("Refused %s from %s: %s", self._name or "someone", address, self._denial)

    def disconnect(self, reason: str) -> None:
        """End the visit if there is one, or else the connection."""
        if self.session and self.session.has_begun and not self.session.is_over:
            self.session.end(reason)
        elif self._connection:
            if not (self.session and self.session.has_begun):
                self._denial = reason
            self._connection.disconnect(asyncssh.DISC_BY_APPLICATION, reason)

    def begin_auth(self, username: str) -> bool:
        """Note the name. asyncssh skips this for one that is empty."""
        self._name = cleaned_name(username)
        if self._ticket.refusal:
            self.disconnect(self._ticket.refusal)
        return True  # never the method `none`, which ssh tries first, and would hide every key

    def auth_completed(self) -> None:
        self._denial = ""
        self._is_in = True

    def public_key_auth_supported(self) -> bool:
        self._denial = self._denial or "No key was offered."
        return not self._ticket.refusal

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Is this key admitted? asyncssh then checks its signature, so the last one seen got in."""
        if self._is_in:
            return False
        self._key = key.get_fingerprint()
        refusal = self._admission.refusal_of_key(self._key, self._ticket.origin.address)
        self._denial = f"The key {self._key} {refusal or 'was offered, but not proven'}."
        return refusal is None

    def kbdint_auth_supported(self) -> bool:
        return self._admission.keys is None and not self._ticket.refusal

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """Admit someone with no key to a public server, asking nothing."""
        self._key = None  # any key offered so far was not proven
        return self.kbdint_auth_supported()

    def password_auth_supported(self) -> bool:
        takes_one = self._admission.keys is None or self._admission.invite is not None
        return takes_one and not self._ticket.refusal

    def validate_password(self, username: str, password: str) -> bool:
        """Is this the invite code? A public server takes any password."""
        self._key = None
        self._denial = "The invite code was wrong."
        invite = self._admission.invite
        return self.password_auth_supported() and (invite is None or invite.admits(password))

    def session_requested(self) -> SshSession | bool:
        if self.session and not self.session.is_over:
            self._denial = "It asked for a second session."
            return False
        login = Login(self._name or GUEST, self._ticket.origin, self._key)
        self.session = SshSession(
            self._ticket.number, login, self._context, self._destination, self._linger
        )
        self._set_timer(self._limits.login_seconds, self._time_out)
        return self.session

    def _refuse_forwarding(self, *_: object) -> bool:
        self._denial = "It asked for forwarding."
        return False

    connection_requested = server_requested = _refuse_forwarding  # type: ignore[assignment]
    unix_connection_requested = unix_server_requested = _refuse_forwarding  # type: ignore[assignment]

    def _linger(self, may_return: bool) -> None:
        """Close the connection a while after a visit. ssh's ControlMaster may start another."""
        if self._connection and not self._connection.is_closed():
            seconds = self._limits.login_seconds if may_return else PARTING_SECONDS
            self._set_timer(seconds, self._connection.abort)

    def _set_timer(self, seconds: float, action: Callable[[], None]) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, action)

    def _time_out(self) -> None:
        if not (self.session and self.session.has_begun):
            self.disconnect(f"Logging in took over {self._limits.login_seconds:g} seconds.")
