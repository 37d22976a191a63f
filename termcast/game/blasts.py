"""Explosions, and the barrels and monsters that wait to make one."""

from collections.abc import Collection, Iterable

from termcast.game.aiming import Victim
from termcast.game.angles import FULL_TURN, bearing, direction
from termcast.game.character import Character
from termcast.game.collision.terrain import Point
from termcast.game.command import ticks_in
from termcast.game.damage import wound
from termcast.game.entities import Spark
from termcast.game.events import Event, EventKind
from termcast.game.hit_effects import FUSE_TICKS, strike
from termcast.game.world import World
from termcast.level.sectors import EYE
from termcast.level.symbol_types import WeaponType

SWELL_TICKS = ticks_in(0.9)  # time enough to back away, over a slow link

_PUFFS_IN_A_RING = 12


def light_fuse(world: World, who: Character) -> None:
    """Start the fuse of a monster that blows itself up."""
    who.last_use = world.ticks
    who.using_until = world.ticks + SWELL_TICKS
    who.ready_at = who.using_until + 1


def explode(
    world: World,
    centre: Point,
    radius: float,
    damage: int,
    by: Character,
    victims: Iterable[Character],
    struck: Collection[Victim] = (),
    weapon: WeaponType | None = None,
) -> None:
    """Set off a blast. Those `struck` or in its inner half take full damage, and the rest half."""
    x, y, z = centre
    world.sparks.append(Spark("blast", x, y, z, world.ticks))
    world.events.append(Event(EventKind.BLAST, x, y, by.number))
    reach = radius * radius
    targets: list[Victim] = [*victims, *world.barrels.values()]
    for other in targets:
        dx, dy, dz = x - other.x, y - other.y, z - (other.z + EYE)
        gap = 0 if other in struck else dx * dx + dy * dy + dz * dz
        if gap <= reach and world.terrain.exposed(centre, other.x, other.y, other.z) is not None:
            outward = bearing(-dx, -dy) if dx or dy else None
            strike(world, other, damage // (1 if 4 * gap <= reach else 2), by, weapon, outward)


def raise_dust(world: World, who: Character, radius: float) -> None:
    """Mark the edge of a blow that falls all round someone, who cannot see its middle."""
    for puff in range(_PUFFS_IN_A_RING):
        dx, dy = direction(who.angle + FULL_TURN * puff // _PUFFS_IN_A_RING)
        distance = world.terrain.trace(who.eye, (dx, dy, 0), radius)[0] * 0.9
        at = who.x + dx * distance, who.y + dy * distance, who.z + EYE / 2
        world.sparks.append(Spark("dust", *at, world.ticks))


def burn_fuses(world: World) -> None:
    """Blow up each barrel and monster whose fuse has run out. Their blasts spare nobody."""
    for who in [who for who in world.monsters if who.kind.blast]:
        if not who.dead and who.using_until == world.ticks and who.held is None:
            wound(world, who, who.health, who)
        elif who.dead and world.ticks == who.died_at + FUSE_TICKS:
            by = who if who.last_hit_by is None else world.characters[who.last_hit_by]
            explode(world, who.eye, who.kind.blast, who.kind.blast_damage, by, world.characters)
    for cell, barrel in list(world.barrels.items()):
        if barrel.lit_by is not None and world.ticks >= barrel.explodes_at:
            remove_barrel(world, cell)
            kind = barrel.kind
            by = world.characters[barrel.lit_by]
            centre = barrel.x, barrel.y, barrel.z + EYE * min(1, kind.scale)
            explode(world, centre, kind.blast, kind.damage, by, world.characters)


def remove_barrel(world: World, cell: int) -> None:
    """Take a barrel out of the world, and open its cell to walkers."""
    del world.barrels[cell]
    world.terrain.props[cell] = False
    world.pathfinder.unlock(cell)
