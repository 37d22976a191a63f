"""Someone who is connected: who they have proven to be, and what they are doing."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from termcast.game.match import Seat
from termcast.serve.chat import ChatLine


class Login(NamedTuple):
    name: str  # as asked for
    address: str
    origin: str  # the address, or for IPv6 its /64, which one subscriber has
    key: str | None  # the fingerprint of one that has been proven

    @property
    def owner(self) -> str:
        """Who this is on any day. Without a key, that cannot be known."""
        return f"{self.key} {self.name}" if self.key else ""


@dataclass(eq=False)
class Client:
    login: Login
    seat: Seat  # which is out of the match while they watch
    eject: Callable[[str], None]
    is_admin: Callable[[], bool]
    is_watching: bool = False
    is_queued: bool = False  # for the next place that is free
    watched: Seat | None = None
    draft: ChatLine | None = None  # while a message is being typed
    playing_since: float = 0.0
    spoke_at: float = 0.0
    shows_scores: bool = False

    @property
    def name(self) -> str:
        return self.seat.name
