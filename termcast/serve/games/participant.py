"""Someone who is in a shared game, and what they are doing there."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from termcast.game.match import Seat
from termcast.serve.identity import Visitor
from termcast.serve.text_field import TextField
from termcast.serve.visitor_terminal import Terminal


class Entrance(NamedTuple):
    """What depends on how someone came to a game: straight from ssh, or from the title screen."""

    leave: Callable[[], None]
    keep_preference: Callable[[str, object], None]
    knows_pictures: bool  # so they need not be told that there are sharper ones


@dataclass(eq=False)
class Participant:
    """A player or a watcher. Everyone starts as a watcher who is queued for a place."""

    terminal: Terminal
    entrance: Entrance
    is_admin: Callable[[], bool]
    seat: Seat = field(init=False)  # which is out of the match while they watch
    is_watching: bool = True
    is_queued: bool = True
    watched: Seat | None = None
    draft: TextField | None = None  # while a message is being typed
    playing_since: float = 0.0
    spoke_at: float = 0.0
    shows_scores: bool = False

    @property
    def visitor(self) -> Visitor:
        return self.terminal.visitor

    @property
    def name(self) -> str:
        return self.visitor.name
