"""Lists what there is to do in a level, and chooses what to do next."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np

from termcast.game import inventory
from termcast.game.character import Character
from termcast.game.collision.terrain import gap_squared
from termcast.game.entities import Drop
from termcast.game.relics import is_offered
from termcast.game.world import World
from termcast.level.sectors import EYE
from termcast.level.symbol_types import (
    CollectibleType,
    ElevatorType,
    RelicType,
    SwitchType,
    WeaponType,
    items_from,
    phases_of,
)
from tools.autopilot.geometry import cell_of
from tools.autopilot.routes import HARM, Costs, Routes

Subject = Character | Drop | int  # a switch, an elevator or a zone goes by its cell

_SHOOTING_DISTANCE = 9
_SPARE_SLOTS = 2  # kept free for keys and weapons


class Errand(NamedTuple):
    """Something to take, press or kill, and where to stand to do it."""

    subject: Subject
    cells: tuple[int, ...]  # any of which will do to stand in


class Planner:
    """Chooses the autopilot's next errand in one level."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._me = world.player
        level = world.level
        self._exits = np.flatnonzero(np.pad(level.where(ElevatorType), 1)).tolist()
        self._switches = np.flatnonzero(np.pad(level.where(SwitchType), 1)).tolist()
        self._tripwires: dict[str, list[int]] = {}
        for cell in range(len(level.collision.cells)):
            if level.sectors and (signal := level.sectors.at(cell).zone.sends):
                self._tripwires.setdefault(signal, []).append(cell)

    def choose(self, routes: Routes, put_off: Collection[Subject]) -> Errand | None:
        """Return the nearest errand that does not spoil the way out, or else the way out."""
        here = cell_of(self._world, self._me)
        costs = routes.costs_from(here)

        def cost(errand: Errand) -> int:
            return min(costs[cell] for cell in errand.cells if cell in costs)

        def feasible(errands: Iterator[Errand]) -> list[Errand]:
            found = (e for e in errands if any(cell in costs for cell in e.cells))
            return sorted((e for e in found if e.subject not in put_off), key=cost)

        exits = feasible(self._ways_out(routes))
        duties = feasible(self._duties(routes, costs))
        main = exits[0] if exits else self._safest(routes, here, duties)
        goals = main.cells if main else (here,)
        harm = (routes.cost(here, goals) or 0) // HARM
        for errand in sorted(feasible(self._extras(routes)) + duties, key=cost):
            rest = routes.cost(errand.cells[0], goals)
            if rest is not None and (cost(errand) + rest) // HARM <= harm:
                return errand
        return main

    def _safest(self, routes: Routes, here: int, duties: list[Errand]) -> Errand | None:
        """Choose the first duty with a way back from it, or else the one that forfeits least."""
        if len(duties) < 2:
            return duties[0] if duties else None
        for duty in duties:
            if all(routes.cost(cell, (here,)) is not None for cell in duty.cells):
                return duty
        hopeful = Routes(self._world, hopeful=True)

        def prospects(duty: Errand) -> tuple[bool, int]:
            reach = hopeful.costs_from(duty.cells[0])
            can_leave = any(c in reach for cell in self._exits for c in hopeful.beside(cell))
            return can_leave, sum(any(c in reach for c in other.cells) for other in duties)

        return max(duties, key=prospects)

    def _ways_out(self, routes: Routes) -> Iterator[Errand]:
        for cell in self._exits:
            if not self._is_unsent(getattr(self._world.level.kind_at(cell), "awaits", "")):
                yield Errand(cell, routes.beside(cell))

    def _duties(self, routes: Routes, costs: Costs) -> Iterator[Errand]:
        """Yield whatever may open the way: every sender of a signal, and every key."""
        world = self._world
        for cell in self._switches:
            if self._is_unsent(getattr(world.level.kind_at(cell), "sends", "")):
                yield Errand(cell, tuple(near for near in routes.beside(cell) if near in costs))
        for signal, zone in self._tripwires.items():
            if self._is_unsent(signal):
                yield Errand(zone[0], tuple(cell for cell in zone if cell in costs))
        for drop in world.drops:
            item = world.items[drop.item]
            is_used_at_once = drop.auto_use and isinstance(item, CollectibleType)
            is_refused = is_used_at_once and not inventory.would_help(self._me, item)
            if not is_refused and self._opens_the_way(drop.item):
                yield Errand(drop, routes.footing(drop.x, drop.y))
        for monster in world.monsters:
            if not monster.dead and self._must_die(monster):
                cells = routes.footing(monster.x, monster.y)
                is_on_foot = any(cell in costs for cell in cells)
                yield Errand(monster, cells if is_on_foot else self._vantages(monster, costs))

    def _extras(self, routes: Routes) -> Iterator[Errand]:
        """Yield the supplies that are worth having, and the monsters that still live."""
        for drop in self._world.drops:
            if self._wants(drop):
                yield Errand(drop, routes.footing(drop.x, drop.y))
        for monster in self._world.monsters:
            if not monster.dead:
                yield Errand(monster, routes.footing(monster.x, monster.y))

    def _vantages(self, monster: Character, costs: Costs) -> tuple[int, ...]:
        """Return the cells from which a monster can be shot."""
        terrain = self._world.terrain
        found = []
        for cell in sorted(costs):
            x, y = terrain.grid.centre(cell)
            if gap_squared(x, y, monster.x, monster.y) < _SHOOTING_DISTANCE**2:
                eye = x, y, terrain.floor_at(x, y) + EYE
                if terrain.exposed(eye, monster.x, monster.y, monster.z) is not None:
                    found.append(cell)
        return tuple(found)

    def _must_die(self, monster: Character) -> bool:
        legend = self._world.level.legend
        signals = (
            getattr(legend[phase], "sends", "") for phase in phases_of(monster.symbol, legend)
        )
        spoils = items_from(monster.symbol, legend)
        return any(map(self._is_unsent, signals)) or any(map(self._opens_the_way, spoils))

    def _opens_the_way(self, symbol: str) -> bool:
        is_new_key = symbol not in self._me.inventory and inventory.is_key(self._world, symbol)
        return is_new_key or self._is_unsent(self._world.items[symbol].sends)

    def _is_unsent(self, signal: str) -> bool:
        return bool(signal) and signal not in self._world.signals

    def _wants(self, drop: Drop) -> bool:
        me = self._me
        item = self._world.items[drop.item]
        if isinstance(item, RelicType):
            return is_offered(self._world, me, drop)
        if isinstance(item, WeaponType) and drop.item in me.inventory:
            return item.ammo_usage > 0 and item.ammo != 0 and me.ammo < inventory.MAX_AMMO
        if not isinstance(item, CollectibleType):
            return isinstance(item, WeaponType) and None in me.inventory
        if not drop.auto_use:
            return me.inventory.count(None) > _SPARE_SLOTS
        is_wasted = me.health + item.health // 2 > me.kind.max_health
        is_treasure = not (item.health or item.ammo or item.armour)
        return inventory.would_help(me, item) and not (is_wasted or is_treasure)
