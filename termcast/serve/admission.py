"""Who may come in, and who may give commands."""

from dataclasses import dataclass

import asyncssh

from termcast.serve.authorized_keys import AuthorizedKeys
from termcast.serve.bans import Bans
from termcast.serve.invite import Invite

BANNED = "You are banned from this server."


@dataclass(frozen=True)
class Admission:
    keys: AuthorizedKeys | None  # None admits anyone
    admins: AuthorizedKeys
    invite: Invite | None
    bans: Bans

    def refusal_of(self, key: asyncssh.SSHKey, address: str) -> str | None:
        """Why a key may not log in, as the end of a sentence about it."""
        return None if self.keys is None else self.keys.refusal_of(key, address)

    def is_admin(self, key: asyncssh.SSHKey | None, address: str) -> bool:
        return key is not None and self.admins.refusal_of(key, address) is None

    def is_banned(self, key: asyncssh.SSHKey | None, address: str, origin: str) -> bool:
        """An admin never is."""
        is_listed = key is not None and self.keys is not None
        fingerprint = key.get_fingerprint() if key else None
        return not self.is_admin(key, address) and self.bans.bars(fingerprint, origin, is_listed)
