"""What the hub and its workers ask of each other, within a process or over a Channel."""

from typing import NamedTuple, Protocol

from termcast.serve.identity import Login, Origin, Visitor

Crowds = dict[str, list[str]]  # the names of those in each shared game


class Ticket(NamedTuple):
    """What the hub hands to a worker with a new connection."""

    number: int  # by which both sides know the connection, and its visitor
    origin: Origin
    refusal: str = ""  # if it is over a limit


class HubCalls(Protocol):
    """What a worker may ask of the hub."""

    async def arrive(self, number: int, login: Login) -> Visitor | str:
        """Let someone in, or give the reason for refusing them."""

    def move(self, number: int, game: str) -> None:
        """Note that a visitor is now in this shared game, or with no name, in none."""

    def say(self, number: int, text: str, ink: int) -> None:
        """Send a visitor's line of chat to all who are in their game."""

    def command(self, number: int, line: str) -> None:
        """Run a visitor's command that is for the whole server, and tell them the answer."""

    def leave(self, number: int, reason: str) -> None:
        """Note that a visitor has gone, and that their game is saved."""

    def disconnect(self, number: int) -> None:
        """Note that a connection is closed."""


class WorkerCalls(Protocol):
    """What the hub may ask of a worker."""

    def eject(self, number: int, reason: str) -> None:
        """End a visit, and tell the visitor why."""

    def tell(self, number: int, text: str, ink: int) -> None:
        """Show a visitor a message."""

    def note_crowds(self, crowds: Crowds) -> None:
        """Note who is in the shared games."""

    def read_keys(self) -> None:
        """Read the lists of keys again, since they have changed."""
