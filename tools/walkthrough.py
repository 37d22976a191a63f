"""Plays the campaign without cheats, and writes what it did to maps/walkthrough.txt.

Run `python -m tools.walkthrough` after any change to the maps, the cast or the rules.
"""

import sys
from collections import Counter
from math import hypot

from termcast.game import doors, items, senses
from termcast.game.angles import DEGREE, bearing, turn_between
from termcast.game.character import Character
from termcast.game.command import TURN_RATE, Command, ticks_in
from termcast.game.drops import Drop
from termcast.game.events import Happening
from termcast.game.journey import Journey
from termcast.game.routes import Field
from termcast.game.rules import Rules
from termcast.game.script import Script
from termcast.game.targets import elevator_at
from termcast.game.world import World
from termcast.level.chain import check_chain
from termcast.level.options import Options
from termcast.level.shape import WALL
from termcast.level.types import CollectibleType, WeaponType
from termcast.shipped import CAMPAIGN, ROOT

HOLD = 6  # ticks for each decision, which keeps the script short
GIVE_UP = ticks_in(3600)


class Autopilot:
    """Fights what it sees, fetches what it can use, and then takes the elevator."""

    def __init__(self, world: World) -> None:
        self.world, self.me = world, world.player
        self._shape = world.level.shape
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
            return self._walk(self._ways_to(self._shape.index(foe.x, foe.y)), foe.x, foe.y)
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
        world, shape = self.world, self._shape
        from_here = self._ways_to(shape.index(self.me.x, self.me.y))
        goals = [(drop.x, drop.y) for drop in world.drops if self._wants(drop)]
        goals += [(m.x, m.y) for m in world.monsters if not m.dead]
        steps = {goal: from_here.steps_from(shape.index(*goal)) for goal in goals}
        if reachable := [(count, goal) for goal, count in steps.items() if count is not None]:
            x, y = min(reachable)[1]
        else:
            x, y = shape.centre(next(c for c in range(len(shape.cells)) if elevator_at(world, c)))
        return self._walk(self._ways_to(shape.index(x, y)), x, y)

    def _wants(self, drop: Drop) -> bool:
        item = self.world.items[drop.item]
        if not isinstance(item, CollectibleType):
            return drop.item not in self.me.inventory
        return (
            drop.auto_use
            and items.would_help(self.me, item)
            and (not item.health or self.me.health < 80)
        )

    def _walk(self, ways: Field, x: float, y: float) -> Command:
        me, shape = self.me, self._shape
        ahead = next(ways.nearer(shape.index(me.x, me.y), self.world.terrain.solid), None)
        if ahead is not None and ways.steps_from(ahead):
            x, y = shape.centre(ahead)
        off = self._off(x, y)
        if ahead is not None and self.world.terrain.solid[ahead]:
            return Command(
                turn=_turn(off), interact=abs(off) < 30 * DEGREE and not me.last_command.interact
            )
        beside_prop = self.world.routes.barred[shape.index(me.x, me.y)]
        return Command(
            forward=int(abs(off) < 50 * DEGREE), strafe=self._side * beside_prop, turn=_turn(off)
        )

    def _ways_to(self, goal: int) -> Field:
        """It knows no secrets, so the walkthrough shows that none is needed."""
        world = self.world
        barred = bytearray(world.routes.barred)
        for cell in (self._shape.cells > WALL).nonzero()[0].tolist():
            kind = doors.kind_of(world, cell)
            locked = kind.key is not None and kind.key not in self.me.inventory
            barred[cell] = locked or kind.secret
        barred[self._shape.index(self.me.x, self.me.y)] = False
        return Field(barred, self._shape.stride, goal)

    def _gap(self, other: Character) -> float:
        return hypot(other.x - self.me.x, other.y - self.me.y)

    def _off(self, x: float, y: float) -> int:
        return turn_between(self.me.angle, bearing(x - self.me.x, y - self.me.y))


def _turn(off: int) -> int:
    """No faster than the keys turn."""
    return max(-TURN_RATE, min(TURN_RATE, round(off / HOLD / 10) * 10))


def play(rules: Rules) -> Script:
    chain = check_chain(CAMPAIGN, Options())
    journey = Journey(chain.first, chain.levels, rules)
    script = Script(map=CAMPAIGN.stem, seed=rules.seed, difficulty=rules.difficulty)
    pilot, hits = Autopilot(journey.world), Counter[Happening]()
    while not journey.finished:
        if journey.ticks > GIVE_UP:
            raise SystemExit(
                f"stuck in {journey.world.level.name} at {pilot.me.x:.1f},{pilot.me.y:.1f}"
            )
        command = pilot.decide()
        for _ in range(HOLD):
            script.append(command)
            hits.update(event.kind for event in journey.tick(command) if event.who == 0)
        if journey.world is not pilot.world or journey.finished:
            me, outcome = pilot.me, "died" if pilot.me.dead else "done"
            print(
                f"{pilot.world.level.name:<10} {outcome} in {pilot.world.ticks // 60} s, hit "
                f"{hits.pop(Happening.HIT, 0)} times, with {me.health} health and {me.ammo} ammo"
            )
            pilot = Autopilot(journey.world)
    return script


if __name__ == "__main__":
    if sys.argv[1:]:  # a difficulty, to try the balance
        play(Rules(difficulty=sys.argv[1]))
    else:
        heading = "# Wins the campaign. Written by `python -m tools.walkthrough`.\n"
        (ROOT / "maps" / "walkthrough.txt").write_text(heading + play(Rules()).text())
