"""Plays the campaign without cheats, and writes what it did to maps/walkthrough.txt.

Run `python -m tools.walkthrough` after any change to the maps, the cast or the rules.
"""

import sys
from collections import Counter
from math import hypot

import numpy as np

from termcast.formats.script import Script
from termcast.game import doors, inventory
from termcast.game.ai import senses
from termcast.game.angles import DEGREE, bearing, turn_between
from termcast.game.character import Character
from termcast.game.command import TURN_RATE, Command, ticks_in
from termcast.game.entities import Drop
from termcast.game.events import EventKind
from termcast.game.pathfinding import DistanceField
from termcast.game.progression import Playthrough
from termcast.game.rules import GameRules
from termcast.game.world import World
from termcast.level.collision_grid import WALL
from termcast.level.linked_maps import check_linked_maps
from termcast.level.options import ValidationOptions
from termcast.level.symbol_types import CollectibleType, ElevatorType, WeaponType
from termcast.shipped import CAMPAIGN, ROOT

HOLD = 6  # ticks for each decision, which keeps the script short
GIVE_UP = ticks_in(3600)


class Autopilot:
    """Fights what it sees, fetches what it can use, and then takes the elevator."""

    def __init__(self, world: World) -> None:
        self.world, self.me = world, world.player
        self._grid = world.level.collision
        self._was_at = 0.0, 0.0
        self._side = 1

    def decide(self) -> Command:
        me, world = self.me, self.world
        if hypot(me.x - self._was_at[0], me.y - self._was_at[1]) < 0.1 or world.ticks % 90 < HOLD:
            self._side = -self._side
        self._was_at = me.x, me.y
        if me.health < 45 and "h" in me.inventory:
            return Command(slot=me.inventory.index("h"), use=True)
        foes = [
            m
            for m in world.monsters
            if not m.dead and self._gap(m) < 11 and senses.in_sight(world, me, m)
        ]
        return self._fight(min(foes, key=self._gap)) if foes else self._explore()

    def _fight(self, foe: Character) -> Command:
        gap, off = self._gap(foe), self._off(foe.x, foe.y)
        slot, weapon = self._weapon_for(foe)
        if gap > weapon.range * 0.9:
            return self._walk(self._ways_to(self._grid.index(foe.x, foe.y)), foe.x, foe.y)
        return Command(
            forward=-1 if gap < min(3, weapon.range * 0.85) else 0,
            strafe=self._side if gap > 2 else 0,
            turn=_turn(off),
            slot=slot if slot != self.me.slot else None,
            use=abs(off) < max(3, 20 / gap) * DEGREE,
        )

    def _weapon_for(self, foe: Character) -> tuple[int, WeaponType]:
        weapons = {s: t for s, t in self.world.items.items() if isinstance(t, WeaponType)}
        order = "usgpw" if foe.health > 150 else "sgpw" if self._gap(foe) < 4 else "pgsw"
        for symbol in order:
            weapon = weapons[symbol]
            if symbol in self.me.inventory and self.me.ammo >= weapon.ammo_usage:
                break
        return self.me.inventory.index(symbol) if symbol in self.me.inventory else 0, weapon

    def _explore(self) -> Command:
        world, grid = self.world, self._grid
        from_here = self._ways_to(grid.index(self.me.x, self.me.y))
        goals = [(drop.x, drop.y) for drop in world.drops if self._wants(drop)]
        goals += [(m.x, m.y) for m in world.monsters if not m.dead]
        steps = {goal: from_here.steps_from(grid.index(*goal)) for goal in goals}
        if reachable := [(count, goal) for goal, count in steps.items() if count is not None]:
            x, y = min(reachable)[1]
        else:
            x, y = grid.centre(int(np.pad(world.level.where(ElevatorType), 1).argmax()))
        return self._walk(self._ways_to(grid.index(x, y)), x, y)

    def _wants(self, drop: Drop) -> bool:
        item = self.world.items[drop.item]
        if not isinstance(item, CollectibleType):
            return drop.item not in self.me.inventory
        return (
            drop.auto_use
            and inventory.would_help(self.me, item)
            and (not item.health or self.me.health < 80)
        )

    def _walk(self, ways: DistanceField, x: float, y: float) -> Command:
        me, grid = self.me, self._grid
        ahead = next(ways.nearer(grid.index(me.x, me.y), self.world.terrain), None)
        if ahead is not None and ways.steps_from(ahead):
            x, y = grid.centre(ahead)
        off = self._off(x, y)
        if ahead is not None and self.world.terrain.solid[ahead]:
            return Command(
                turn=_turn(off), interact=abs(off) < 30 * DEGREE and not me.last_command.interact
            )
        beside_prop = self.world.pathfinder.barred[grid.index(me.x, me.y)]
        return Command(
            forward=int(abs(off) < 50 * DEGREE), strafe=self._side * beside_prop, turn=_turn(off)
        )

    def _ways_to(self, goal: int) -> DistanceField:
        """It knows no secrets, so the walkthrough shows that none is needed."""
        world = self.world
        barred = bytearray(world.pathfinder.barred)
        for cell in (self._grid.cells > WALL).nonzero()[0].tolist():
            kind = doors.kind_of(world, cell)
            locked = kind.key is not None and kind.key not in self.me.inventory
            barred[cell] = locked or kind.secret
        barred[self._grid.index(self.me.x, self.me.y)] = False
        return DistanceField(barred, self._grid.stride, goal)

    def _gap(self, other: Character) -> float:
        return hypot(other.x - self.me.x, other.y - self.me.y)

    def _off(self, x: float, y: float) -> int:
        return turn_between(self.me.angle, bearing(x - self.me.x, y - self.me.y))


def _turn(off: int) -> int:
    """No faster than the keys turn."""
    return max(-TURN_RATE, min(TURN_RATE, round(off / HOLD / 10) * 10))


def play(rules: GameRules) -> Script:
    maps = check_linked_maps(CAMPAIGN, ValidationOptions())
    playthrough = Playthrough(maps.first, maps.levels, rules)
    script = Script(map=CAMPAIGN.stem, seed=rules.seed, difficulty=rules.difficulty)
    pilot, hits = Autopilot(playthrough.world), Counter[EventKind]()
    while not playthrough.finished:
        if playthrough.ticks > GIVE_UP:
            raise SystemExit(
                f"stuck in {playthrough.world.level.name} at {pilot.me.x:.1f},{pilot.me.y:.1f}"
            )
        command = pilot.decide()
        for _ in range(HOLD):
            script.append(command)
            hits.update(event.kind for event in playthrough.tick(command) if event.who == 0)
        if playthrough.world is not pilot.world or playthrough.finished:
            me, outcome = pilot.me, "died" if pilot.me.dead else "done"
            print(
                f"{pilot.world.level.name:<10} {outcome} in {pilot.world.ticks // 60} s, hit "
                f"{hits.pop(EventKind.HIT, 0)} times, with {me.health} health and {me.ammo} ammo"
            )
            pilot = Autopilot(playthrough.world)
    return script


if __name__ == "__main__":
    if sys.argv[1:]:  # a difficulty, to try the balance
        play(GameRules(difficulty=sys.argv[1]))
    else:
        heading = "# Wins the campaign. Written by `python -m tools.walkthrough`.\n"
        (ROOT / "maps" / "walkthrough.txt").write_text(heading + play(GameRules()).text())
