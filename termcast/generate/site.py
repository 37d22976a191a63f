"""The level as it is being built."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from termcast.generate.depths import Depth
from termcast.generate.dice import Dice
from termcast.generate.geometry import Cell, around, border_of, right_of, step
from termcast.generate.room import Mouth, Room
from termcast.generate.themes import Theme
from termcast.generate.zones import Zone

WALLS, LAMPS, ORNAMENTS, PILLAR = "128", "469", "57|", "3"  # one of each for each masonry


class NoRoomError(Exception):
    """Something does not fit, so the level must be started again."""


class Gate(NamedTuple):
    cell: Cell
    room: Room  # on its near side


class Closet(NamedTuple):
    cells: list[Cell]
    signal: str


@dataclass
class Site:
    theme: Theme
    depth: Depth
    dice: Dice
    rooms: list[Room] = field(default_factory=list)  # from the start to the exit
    hollow: dict[Cell, Zone] = field(default_factory=dict)  # all but plain walls
    walls: dict[Cell, str] = field(default_factory=dict)
    wall_tops: dict[Cell, int] = field(default_factory=dict)  # of those under the sky
    things: dict[Cell, str] = field(default_factory=dict)
    kept_clear: set[Cell] = field(default_factory=set)  # of props
    gates: list[Gate] = field(default_factory=list)
    closets: list[Closet] = field(default_factory=list)
    caches: list[list[Cell]] = field(default_factory=list)  # behind secret doors
    declared: dict[str, str] = field(default_factory=dict)  # lines for the header, by symbol
    monsters: list[str] = field(default_factory=list)  # by their usual symbols
    hint: str = ""

    def add_room(self, room: Room) -> None:
        self.rooms.append(room)
        self.hollow |= room.zones
        self.walls |= dict.fromkeys(room.border, WALLS[room.masonry])
        self.things |= room.things | dict.fromkeys(room.piers, PILLAR)
        self.kept_clear.add(room.focus)

    def can_dig(self, cells: Iterable[Cell], *mouths: Mouth) -> bool:
        """Would they touch nothing that is already hollow, but at these mouths?"""
        allowed = {
            step(cell, right_of(mouth.heading), aside)
            for mouth in mouths
            for cell in mouth.cells
            for aside in (-1, 0, 1)
        }
        hollow = self.hollow
        return not any(
            cell in hollow or any(near in hollow and near not in allowed for near in around(cell))
            for cell in cells
        )

    def dig(self, zones: dict[Cell, Zone], masonry: int) -> None:
        self.hollow |= zones
        for cell in zones:
            self.walls.pop(cell, None)
        for cell in border_of(zones):
            if cell not in self.hollow:
                self.walls.setdefault(cell, WALLS[masonry])

    def keep_clear(self, mouth: Mouth) -> None:
        self.kept_clear.update(mouth.row(0), mouth.row(-1), mouth.row(-2))

    def vacancies(self, room: Room) -> list[Cell]:
        """Where a monster or an item could be put."""
        return [c for c in room.floor if c not in self.things and room.zones[c].is_firm]
