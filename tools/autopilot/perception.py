"""Tracks what the screen has shown the player, and whether they have had time to react to it."""

from collections.abc import Hashable, Iterator

from termcast.game.ai import senses
from termcast.game.angles import DEGREE
from termcast.game.character import Character
from termcast.game.command import ticks_in
from termcast.game.threats import threats_to
from termcast.game.world import World
from tools.autopilot.geometry import Thing, angle_off, gap
from tools.autopilot.weapons import is_shielded

REACTION = ticks_in(1 / 3)
GLANCE = 4  # ticks between one look at the screen and the next

_HALF_VIEW = 34 * DEGREE
_FURTHEST = 16  # cells; beyond that, a monster is a few pixels
_MEMORY = ticks_in(3)  # of a monster that has left the screen


class Perception:
    """The facts that the player has noticed.

    A fact is a monster, an attack, a projectile's id, or a pair such as ("open", knight).
    """

    def __init__(self, world: World) -> None:
        self._world = world
        self._first_noticed: dict[Hashable, int] = {}
        self._forgotten_at: dict[Hashable, int] = {}

    def look(self) -> None:
        """Take in the screen. Call it once every GLANCE ticks."""
        now = self._world.ticks
        for fact in self._facts():
            self._first_noticed.setdefault(fact, now)
            self._forgotten_at[fact] = now + (_MEMORY if isinstance(fact, Character) else GLANCE)
        for fact in [fact for fact, end in self._forgotten_at.items() if end <= now]:
            del self._first_noticed[fact], self._forgotten_at[fact]

    def knows(self, fact: Hashable) -> bool:
        """Has the player had time to react to this fact?"""
        now = self._world.ticks
        return now - self._first_noticed.get(fact, now) >= REACTION

    def monsters(self) -> list[Character]:
        """List the living monsters that the player knows of."""
        noticed = (fact for fact in self._first_noticed if isinstance(fact, Character))
        return [who for who in noticed if not who.dead and self.knows(who)]

    def _facts(self) -> Iterator[Hashable]:
        world = self._world
        me = world.player
        if world.ticks - me.last_hit < GLANCE:
            yield from (who for who in world.monsters if who.number == me.last_hit_by)
        for who in world.monsters:
            if not who.dead and self._is_in_view(who) and senses.in_sight(world, me, who):
                yield who
                if who.kind.shield and not is_shielded(world, who):
                    yield "open", who
        yield from (threat.attacker.attack for threat in threats_to(world, me))  # the HUD warns
        yield from (id(shot) for shot in world.projectiles if self._is_in_view(shot))

    def _is_in_view(self, thing: Thing) -> bool:
        me = self._world.player
        return gap(me, thing) < _FURTHEST and abs(angle_off(me, thing)) < _HALF_VIEW
