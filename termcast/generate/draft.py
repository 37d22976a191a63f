"""Holds a level while the generator's stages build it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from termcast.generate.cells import Cell, around, border_of, right_of, step
from termcast.generate.depths import Depth
from termcast.generate.dice import Dice
from termcast.generate.monster_kinds import Boss
from termcast.generate.room import Opening, Room
from termcast.generate.runs import Run
from termcast.generate.themes import Theme
from termcast.generate.zones import Zone

WALLS, LAMPS, ORNAMENTS, PILLAR = "128", "469", "57|", "3"  # one of each for each wall set
START, RELICS = "N", "<>;"


class DoesNotFitError(Exception):
    """Something does not fit, so the level must be started again."""


class Gate(NamedTuple):
    """A door that needs a key or a switch."""

    cell: Cell
    room: Room  # on its near side


class Closet(NamedTuple):
    """A hidden room of monsters, which opens on a signal."""

    cells: list[Cell]
    signal: str


@dataclass
class LevelDraft:
    """A level that is being built."""

    run: Run
    depth: Depth
    dice: Dice
    rooms: list[Room] = field(default_factory=list)  # from the start to the exit
    zones: dict[Cell, Zone] = field(default_factory=dict)  # of every open cell
    walls: dict[Cell, str] = field(default_factory=dict)
    wall_tops: dict[Cell, int] = field(default_factory=dict)  # of those under the sky
    things: dict[Cell, str] = field(default_factory=dict)
    kept_clear: set[Cell] = field(default_factory=set)  # of props
    gates: list[Gate] = field(default_factory=list)
    closets: list[Closet] = field(default_factory=list)
    secrets: list[list[Cell]] = field(default_factory=list)  # behind secret doors
    declarations: dict[str, str] = field(default_factory=dict)  # header lines, by their subject
    monsters: list[str] = field(default_factory=list)  # by their symbols
    threat: int = 0  # of all its monsters
    carried_keys: list[tuple[Room, str]] = field(default_factory=list)  # for monsters to drop
    hints: list[str] = field(default_factory=list)

    @property
    def theme(self) -> Theme:
        return self.run.theme_at(self.depth.number)

    @property
    def boss(self) -> Boss | None:
        return self.run.boss_at(self.depth.number)

    def add_room(self, room: Room) -> None:
        self.rooms.append(room)
        self.zones |= room.zones
        self.walls |= dict.fromkeys(room.border, WALLS[room.wall_set])
        self.things |= room.things | dict.fromkeys(room.pillars, PILLAR)
        self.kept_clear.add(room.focus)

    def can_dig(self, cells: Iterable[Cell], *openings: Opening) -> bool:
        """Can these cells be dug without touching any open cell, except at these openings?"""
        allowed = {
            step(cell, right_of(opening.heading), aside)
            for opening in openings
            for cell in opening.cells
            for aside in (-1, 0, 1)
        }
        dug = self.zones
        return not any(
            cell in dug or any(near in dug and near not in allowed for near in around(cell))
            for cell in cells
        )

    def dig(self, zones: dict[Cell, Zone], wall_set: int) -> None:
        """Open these cells, and wall them in."""
        self.zones |= zones
        for cell in zones:
            self.walls.pop(cell, None)
        for cell in border_of(zones):
            if cell not in self.zones:
                self.walls.setdefault(cell, WALLS[wall_set])

    def keep_clear(self, opening: Opening) -> None:
        """Keep props away from the floor in front of an opening."""
        self.kept_clear.update(opening.row(0), opening.row(-1), opening.row(-2))

    def free_cells(self, room: Room) -> list[Cell]:
        """Return the room's cells in which a monster or an item could be put."""
        return [c for c in room.floor if c not in self.things and room.zones[c].is_safe_ground]
