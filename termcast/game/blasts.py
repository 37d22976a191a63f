"""Explosions, and the barrels and monsters that wait to make one."""

from collections.abc import Collection, Iterable

from termcast.game.ai import senses
from termcast.game.angles import HALF_TURN, from_degrees, turn_between
from termcast.game.character import Character
from termcast.game.collision.terrain import Point
from termcast.game.command import ticks_in
from termcast.game.damage import hurt, wound
from termcast.game.entities import Barrel, Spark
from termcast.game.events import Event, EventKind
from termcast.game.world import World
from termcast.level.sectors import EYE

SWELL_TICKS = ticks_in(0.9)  # time enough to back away, over a slow link

_FUSE_TICKS = 8  # so that a row of barrels goes up one after another


def strike(world: World, target: Character | Barrel, damage: int, by: Character) -> None:
    if isinstance(target, Character):
        hurt(world, target, damage, by)
    elif target.health:
        target.health = max(0, target.health - damage)
        if not target.health:
            target.lit_by, target.explodes_at = by.number, world.ticks + _FUSE_TICKS


def glances_off(world: World, target: Character | Barrel, angle: int, by: Character) -> bool:
    """Does a shield turn a shot that flies at that angle? It is down from each blow to the next."""
    if not (isinstance(target, Character) and target.kind.shield) or world.ticks < target.ready_at:
        return False
    if 2 * abs(turn_between(target.angle, angle + HALF_TURN)) > from_degrees(target.kind.shield):
        return False
    if not any(e.kind is EventKind.BLOCK and e.who == target.number for e in world.events):
        world.events.append(Event(EventKind.BLOCK, target.x, target.y, target.number, by.number))
    senses.notice(world, target, by)
    return True


def light_fuse(world: World, who: Character) -> None:
    """Of a monster whose only weapon is itself."""
    who.last_use, who.using_until = world.ticks, world.ticks + SWELL_TICKS
    who.ready_at = who.using_until + 1


def explode(
    world: World,
    centre: Point,
    radius: float,
    damage: int,
    by: Character,
    victims: Iterable[Character],
    struck: Collection[Character | Barrel] = (),
) -> None:
    """Full damage if struck or in the blast's inner half, and half in the outer."""
    x, y, z = centre
    world.sparks.append(Spark("blast", x, y, z, world.ticks))
    world.events.append(Event(EventKind.BLAST, x, y, by.number))
    reach = radius * radius
    targets: list[Character | Barrel] = [*victims, *world.barrels.values()]
    for other in targets:
        dx, dy, dz = x - other.x, y - other.y, z - (other.z + EYE)
        gap = 0 if other in struck else dx * dx + dy * dy + dz * dz
        if gap <= reach and world.terrain.exposed(centre, other.x, other.y, other.z) is not None:
            strike(world, other, damage // (1 if 4 * gap <= reach else 2), by)


def burn_fuses(world: World) -> None:
    """These spare nobody."""
    for who in (who for who in world.monsters if who.kind.blast):
        if not who.dead and who.using_until == world.ticks and who.held is None:
            wound(world, who, who.health, who)
        elif who.dead and world.ticks == who.died_at + _FUSE_TICKS:
            by = who if who.last_hit_by is None else world.characters[who.last_hit_by]
            explode(world, who.eye, who.kind.blast, who.kind.blast_damage, by, world.characters)
    for cell, barrel in list(world.barrels.items()):
        if barrel.lit_by is not None and world.ticks >= barrel.explodes_at:
            remove_barrel(world, cell)
            kind, by = barrel.kind, world.characters[barrel.lit_by]
            centre = barrel.x, barrel.y, barrel.z + EYE * min(1, kind.scale)
            explode(world, centre, kind.blast, kind.damage, by, world.characters)


def remove_barrel(world: World, cell: int) -> None:
    del world.barrels[cell]
    world.terrain.props[cell] = False
    world.pathfinder.unlock(cell)
