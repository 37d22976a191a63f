"""One room: its floor, what is built on it, and where a passage may leave it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from termcast.generate.cells import HEADINGS, Cell, around, beside, border_of, right_of, step
from termcast.generate.zones import Zone

_NO_DOORWAY = "step", "stack", "basin"  # parts that a passage cannot open on
_TURNED = {"N": "E", "E": "S", "S": "W", "W": "N"}  # the symbols of the player's start


class Opening(NamedTuple):
    """A level stretch of a room's edge, where a passage could start."""

    cells: tuple[Cell, ...]  # from left to right, for one who looks out
    heading: Cell
    floor: int

    @property
    def middle(self) -> Cell:
        return self.cells[len(self.cells) // 2]

    def row(self, count: int) -> list[Cell]:
        """Return the cells that lie `count` cells out from the opening."""
        return [step(cell, self.heading, count) for cell in self.cells]


@dataclass(eq=False)
class Room:
    """A room's cells and what stands in them, with its links to other rooms."""

    name: str
    zones: dict[Cell, Zone]
    wall_set: int  # an index into the theme's
    things: dict[Cell, str] = field(default_factory=dict)  # props, by their symbols
    pillars: dict[Cell, int] = field(default_factory=dict)  # walls within it, and their heights
    perches: list[Cell] = field(default_factory=list)  # for marksmen
    exits: list[Cell] = field(default_factory=list)  # where a first room's passages must start
    focus: Cell = (0, 0)  # the place for a prize
    centre: Cell = (0, 0)
    parapet: int | None = None  # the height of its walls, if it is open to the sky
    region: int = 0  # how many gates lie between it and the start
    neighbours: list["Room"] = field(default_factory=list)
    doorways: list[Opening] = field(default_factory=list)

    @cached_property
    def insets(self) -> dict[Cell, int]:
        """The distance of each cell from the walls. Those that touch one are at 0."""
        insets = dict.fromkeys(self.border, -1)
        for cell in (queue := list(insets)):  # it grows as it is read
            for near in around(cell):
                if near in self.zones and near not in insets:
                    insets[near] = insets[cell] + 1
                    queue.append(near)
        return {cell: insets[cell] for cell in self.zones}

    @cached_property
    def border(self) -> list[Cell]:
        return border_of(self.zones)

    @property
    def floor(self) -> list[Cell]:
        """The cells that can be walked on."""
        return [
            c for c, zone in self.zones.items() if c not in self.pillars and zone.part != "stack"
        ]

    @cached_property
    def openings(self) -> dict[int, list[Opening]]:
        """The room's openings, by their width. It is cached, so ask only of a finished room."""
        sills = {
            cell: zone.floor
            for cell in self.floor
            if (zone := self.zones[cell]).is_safe_ground and zone.part not in _NO_DOORWAY
            if cell not in self.things
        }
        openings: dict[int, list[Opening]] = {1: [], 2: [], 3: []}
        for heading in HEADINGS:
            edge = {c: z for c, z in sills.items() if step(c, heading) not in self.zones}
            for first, floor in edge.items():
                cells: tuple[Cell, ...] = ()
                for width in openings:
                    cells += (step(first, right_of(heading), width - 1),)
                    if edge.get(cells[-1]) != floor:
                        break
                    openings[width].append(Opening(cells, heading, floor))
        return openings

    def where(self, test: Callable[[int, int, int], bool]) -> list[Cell]:
        """Return the cells whose x, y and inset pass the test."""
        return [(x, y) for (x, y), inset in self.insets.items() if test(x, y, inset)]

    def extend(self, cells: list[Cell]) -> None:
        """Add floor outside the room's outline, like the floor at its south end."""
        model = self.zones[0, max(y for x, y in self.zones if x == 0)]
        self.zones = dict.fromkeys(cells, model) | self.zones
        for cached in ("insets", "border"):
            self.__dict__.pop(cached, None)

    def alter(self, cells: Iterable[Cell], part: str | None, **changes: int | str) -> None:
        """Change the cells' zones, and make them another part of the room if one is named."""
        altered: dict[Zone, Zone] = {}
        for cell in cells:
            if (zone := self.zones[cell]) not in altered:
                altered[zone] = zone._replace(part=part or zone.part, **changes)  # type: ignore[arg-type]
            self.zones[cell] = altered[zone]

    def is_connected(self) -> bool:
        """Can a body get from every part of the room to every other, by safe floors alone?"""
        taken = {cell for cell, symbol in self.things.items() if symbol not in _TURNED}
        floor = {cell: self.zones[cell] for cell in self.floor if cell not in taken}
        if self.focus not in floor or not floor[self.focus].is_safe_ground:
            return False
        safe = {cell: zone for cell, zone in floor.items() if not zone.damage}
        return (
            _reaches_all(self.focus, safe, Zone.leads_to)
            and _reaches_all(self.focus, safe, _leads_from)
            and _reaches_all(self.focus, floor, _leads_from)
        )

    def turned(self) -> "Room":
        """Return the room given a quarter turn about 0,0."""
        room = self._mapped(right_of, 0)
        room.things = {cell: _TURNED.get(symbol, symbol) for cell, symbol in room.things.items()}
        return room

    def moved(self, offset: Cell, rise: int) -> "Room":
        """Return the room shifted by `offset`, and raised by `rise`."""
        return self._mapped(lambda cell: step(cell, offset), rise)

    def _mapped(self, to: Callable[[Cell], Cell], rise: int) -> "Room":
        raised = {zone: zone.raised(rise) for zone in dict.fromkeys(self.zones.values())}
        return replace(
            self,
            zones={to(cell): raised[zone] for cell, zone in self.zones.items()},
            things={to(cell): symbol for cell, symbol in self.things.items()},
            pillars={to(cell): top + rise for cell, top in self.pillars.items()},
            exits=[to(cell) for cell in self.exits],
            perches=[to(cell) for cell in self.perches],
            focus=to(self.focus),
            centre=to(self.centre),
            parapet=None if self.parapet is None else self.parapet + rise,
        )


def _leads_from(zone: Zone, other: Zone) -> bool:
    return other.leads_to(zone)


def _reaches_all(start: Cell, floor: dict[Cell, Zone], leads: Callable[[Zone, Zone], bool]) -> bool:
    """Does a flood fill from `start` reach the whole floor?"""
    seen, frontier = {start}, [start]
    while frontier:
        zone = floor[cell := frontier.pop()]
        for near in beside(cell):
            if (
                near in floor
                and near not in seen
                and (floor[near] == zone or leads(zone, floor[near]))
            ):
                seen.add(near)
                frontier.append(near)
    return len(seen) == len(floor)
