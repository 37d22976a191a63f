"""Explosions, and the barrels that wait to make one."""

from collections.abc import Collection, Iterable

from termcast.game.character import Character
from termcast.game.collision.terrain import Point
from termcast.game.damage import hurt
from termcast.game.entities import Barrel, Spark
from termcast.game.events import Event, EventKind
from termcast.game.world import World
from termcast.level.sectors import EYE

_FUSE_TICKS = 8  # so that a row of barrels goes up one after another


def strike(world: World, target: Character | Barrel, damage: int, by: Character) -> None:
    if isinstance(target, Character):
        hurt(world, target, damage, by)
    elif target.health:
        target.health = max(0, target.health - damage)
        if not target.health:
            target.lit_by, target.explodes_at = by.number, world.ticks + _FUSE_TICKS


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
    """A barrel spares nobody."""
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
