"""Something that goes along with a solo game, such as its sound or its recording."""

from __future__ import annotations

from typing import TYPE_CHECKING

from termcast.game.command import Command
from termcast.game.events import Event
from termcast.game.world import World

if TYPE_CHECKING:
    from termcast.play.solo import Solo


class Companion:
    def open(self, solo: Solo) -> None: ...

    def poll(self, solo: Solo, now: float) -> None:
        """Sixty times a second, paused or not."""

    def ticked(self, world: World, command: Command, events: list[Event]) -> None: ...

    def pause(self) -> None:
        """The player has gone away."""

    def close(self, solo: Solo) -> None: ...
