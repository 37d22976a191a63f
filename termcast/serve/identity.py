"""Who someone is: as they logged in, and as the server knows them."""

from typing import NamedTuple

GUEST = "Guest"  # the name of someone who gives none


class Origin(NamedTuple):
    """Where a connection comes from."""

    address: str
    network: str  # the address, or for IPv6 its /64, which one subscriber has


class Login(NamedTuple):
    """What SSH has established about someone."""

    name: str  # as asked for
    origin: Origin
    key: str | None  # the fingerprint of one that has been proven

    @property
    def owner(self) -> str:
        """Whose character this is in a shared game, on any day. It is empty without a key."""
        return f"{self.key} {self.name}" if self.key else ""


class Visitor(NamedTuple):
    """Someone who has been let in."""

    number: int  # of their connection
    name: str  # which nobody else on the server has
    login: Login
