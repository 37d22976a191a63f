"""Who may come in, and who may give commands."""

from dataclasses import dataclass

from termcast.serve.access.authorized_keys import AuthorizedKeys
from termcast.serve.access.bans import Ban, Bans
from termcast.serve.access.invite import Invite
from termcast.serve.identity import Login

BANNED = "You are banned from this server."


@dataclass(frozen=True)
class Admission:
    """A server's lists of keys and bans, and its invite code."""

    keys: AuthorizedKeys | None  # None admits anyone
    admins: AuthorizedKeys
    invite: Invite | None
    bans: Bans

    def refusal_of_key(self, fingerprint: str, address: str) -> str | None:
        """Say why a key may not log in, if so, as the end of a sentence about it."""
        return None if self.keys is None else self.keys.refusal_of(fingerprint, address)

    def refusal_of(self, login: Login) -> str:
        """Say why someone who has logged in may not stay, if so."""
        if login.key and self.refusal_of_key(login.key, login.origin.address):
            return "Your key is no longer admitted."
        return BANNED if any(self.is_barred_by(ban, login) for ban in self.bans) else ""

    def is_admin(self, login: Login) -> bool:
        return bool(login.key and not self.admins.refusal_of(login.key, login.origin.address))

    def is_barred_by(self, ban: Ban, login: Login) -> bool:
        """Does a ban fall on someone? None falls on an admin."""
        is_listed = bool(login.key) and self.keys is not None
        return ban.bars(login, is_listed) and not self.is_admin(login)
