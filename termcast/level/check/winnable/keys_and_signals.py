"""The keys and signals that matter in a level, and where each can be had."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from termcast.arrays import Mask
from termcast.level.check.winnable.floor_stretches import Places
from termcast.level.grid import where
from termcast.level.model import Level
from termcast.level.symbol_types import (
    CharacterType,
    DoorType,
    DropType,
    ElevatorType,
    ItemType,
    SwitchType,
    appears_on,
    items_from,
    phases_of,
)
from termcast.text import quoted

Gains = int  # a set of keys and signals, with one bit for each


class Act(Enum):
    """How a prize is won."""

    PRESS = auto()  # a switch, from one of its places
    TAKE = auto()  # an item, which whoever enters its place cannot help taking
    REACH_DOWN = auto()  # an item in a shallow pit, from the rim
    STEP = auto()  # into a zone that sends a signal
    LOOT = auto()  # what one monster leaves, wherever it can walk to
    KILL = auto()  # all the monsters of one symbol, from wherever a shot can reach them


class Prize(NamedTuple):
    """A switch, an item, a zone or a monster that gives a key or sends a signal."""

    act: Act
    gains: Gains
    cell: int  # a flat index into the grid
    places: frozenset[int]


class Exit(NamedTuple):
    """An elevator, and the signal that it awaits."""

    needs: Gains
    cell: int
    places: frozenset[int]  # from which it can be worked


class Needs:
    """Gives a bit to each key that a door needs, and to each signal that something awaits."""

    def __init__(self, level: Level) -> None:
        self._level = level
        zones = [sector.zone for sector in level.sectors.all] if level.sectors else []
        fixtures = [t for t in level.legend.values() if isinstance(t, DoorType | ElevatorType)]
        signals = {each.awaits for each in (*zones, *fixtures)} - {""}
        keys = {kind.key for kind in fixtures if isinstance(kind, DoorType) and kind.key}
        self._signals = {name: 1 << bit for bit, name in enumerate(sorted(signals))}
        self._keys = {key: 1 << bit for bit, key in enumerate(sorted(keys), len(signals))}
        self.floor_signals = union(self.signal(zone.awaits) for zone in zones)

    def signal(self, name: str) -> Gains:
        return self._signals.get(name, 0)

    def key(self, symbol: str | None) -> Gains:
        return self._keys.get(symbol or "", 0)

    def to_open(self, door: DoorType | None) -> Gains:
        return (self.signal(door.awaits) or self.key(door.key)) if door else 0

    def items_in(self, symbol: str) -> Gains:
        """What is gained with the items that a cell with this symbol yields."""
        legend = self._level.legend
        return union(
            self.key(item) | self.signal(getattr(legend[item], "sends", ""))
            for item in items_from(symbol, legend)
        )

    def describe(self, gains: Gains) -> str:
        """Name them, as in "the key `k` and the signal `gate`"."""
        names = [f"the key {quoted(key)}" for key, bit in self._keys.items() if bit & gains]
        names += [f"the signal {quoted(n)}" for n, bit in self._signals.items() if bit & gains]
        return " and ".join(names)

    def item_cells(self, difficulty: str) -> Mask:
        """The cells of the items that give any of them."""
        symbols = (
            symbol
            for symbol, kind in self._level.legend.items()
            if isinstance(kind, ItemType | DropType)
            and appears_on(kind, difficulty)
            and self.items_in(symbol)
        )
        return where(self._level.cells, symbols)


class Survey:
    """Lists a level's prizes and exits, and what the player has from the start."""

    def __init__(self, level: Level, places: Places, needs: Needs, difficulty: str) -> None:
        self._level = level
        self._places = places
        self._needs = needs
        self.exits: list[Exit] = []
        prizes = list(self._zone_prizes())
        monsters: dict[str, list[int]] = defaultdict(list)
        left_out = 0  # the signals of things that do not appear
        things = level.where(CharacterType | ItemType | DropType | SwitchType | ElevatorType)
        for cell in np.flatnonzero(things).tolist():
            symbol = chr(level.cells.flat[cell])
            kind = level.legend[symbol]
            if isinstance(kind, ElevatorType):
                self.exits.append(
                    Exit(needs.signal(kind.awaits), cell, places.within_reach_of(cell))
                )
            elif isinstance(kind, SwitchType):
                gains = needs.signal(kind.sends)
                prizes.append(Prize(Act.PRESS, gains, cell, places.within_reach_of(cell)))
            elif not appears_on(kind, difficulty):
                left_out |= needs.signal(getattr(kind, "sends", ""))
            elif isinstance(kind, CharacterType):
                monsters[symbol].append(cell)
            elif gains := needs.items_in(symbol):
                prizes.append(Prize(Act.TAKE, gains, cell, places.at(cell)))
                prizes.append(Prize(Act.REACH_DOWN, gains, cell, places.rims_of(cell)))
        for symbol, cells in monsters.items():
            prizes += self._monster_prizes(symbol, cells)
        self.prizes = [prize for prize in prizes if prize.gains and prize.places]
        self.at_start = union(map(needs.key, level.player.inventory))
        self.at_start |= left_out & ~union(prize.gains for prize in prizes)

    def _zone_prizes(self) -> Iterator[Prize]:
        for number, place in enumerate(self._places.all):
            if gains := self._needs.signal(place.sector.zone.sends):
                yield Prize(Act.STEP, gains, place.first_cell, frozenset({number}))

    def _monster_prizes(self, symbol: str, cells: list[int]) -> Iterator[Prize]:
        legend = self._level.legend
        phases = (legend[phase] for phase in phases_of(symbol, legend))
        signals = union(self._needs.signal(getattr(phase, "sends", "")) for phase in phases)
        loot = self._needs.items_in(symbol)
        if signals or loot:
            posts = {self._places.at(cell): cell for cell in reversed(cells)}
            yield Prize(Act.KILL, signals, cells[0], frozenset().union(*posts))
            yield from (Prize(Act.LOOT, loot, cell, post) for post, cell in posts.items())


def union(sets: Iterable[Gains]) -> Gains:
    total = 0
    for gains in sets:
        total |= gains
    return total
