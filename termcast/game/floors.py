"""What floors do to those who stand on them: carry them, hurt them, and send signals."""

from termcast.game import signals
from termcast.game.character import Character
from termcast.game.collision.heights import Relief
from termcast.game.command import TICKS_PER_SECOND, ticks_in
from termcast.game.damage import wound
from termcast.game.entities import MovingFloor
from termcast.game.events import Event, EventKind
from termcast.game.world import World
from termcast.level.sectors import EYE, STEP, Opening

RETURN_TICKS = ticks_in(2)  # after which an empty lift goes home

_HARM_TICKS = ticks_in(1 / 3)  # harm is counted every tick, but felt only this often
_CLEAR_OF_CEILING = EYE + 0.1


def act(world: World) -> None:
    """Advance the floors by one tick: send their signals, hurt those on them, and move them."""
    if not (sectors := world.level.sectors):
        return
    index = world.level.collision.index
    relief = world.terrain.relief
    for who in world.players:
        if not who.dead:
            signals.send(world, sectors.at(index(who.x, who.y)).zone.sends, who)
    if not relief:
        return
    occupied = set()
    can_act = world.floors or relief.can_hurt
    for who in world.characters:
        if who.z_lag:
            _ease(who, relief.opening(index(who.x, who.y)))
        if can_act and not (who.dead or who.ghostly):
            sector = relief.sector(index(who.x, who.y))
            occupied.add(sector.platform)
            if sector.zone.damage or who.harm_owed >= TICKS_PER_SECOND:
                _harm(world, who, sector.zone.damage)
    moved = [
        platform
        for platform, floor in world.floors.items()
        if _move(world, floor, platform in occupied)
    ]
    if moved:
        set_terrain(world, relief, moved)


def call(world: World, who: Character, cell: int) -> None:
    """Bring a lift to the caller's level, or send it off with whoever is aboard."""
    relief = world.terrain.relief
    assert relief
    platform = relief.sector(cell).platform
    lift = world.floors[platform]
    if relief.sector(world.level.collision.index(who.x, who.y)).platform == platform:
        if lift.is_at_rest:
            lift.outward = not lift.outward
    elif who.ai is None or (lift.is_at_rest and not lift.occupied):  # monsters wait their turn
        lift.outward = lift.is_nearer_outward(who.z)
        lift.empty_for = 0


def set_terrain(world: World, relief: Relief, platforms: list[int]) -> None:
    """Carry all that is on these floors, and push aside any body that one has grown into."""
    for platform in platforms:
        relief.move(platform, world.floors[platform].height)
    terrain = world.terrain
    for who in world.characters:
        who.z = terrain.floor_at(who.x, who.y)
        if not (who.dead or who.ghostly or terrain.in_prop(*(at := terrain.settle(who.x, who.y)))):
            world.bodies.put(who, *at)
    for barrel in world.barrels.values():
        barrel.z = world.foot_of(barrel.kind, barrel.x, barrel.y)


def _move(world: World, floor: MovingFloor, occupied: bool) -> bool:
    """Move a floor by one tick if it has somewhere to go. Return whether it moved."""
    zone = floor.zone
    if zone.awaits:
        floor.outward = zone.awaits in world.signals
    elif occupied and not floor.occupied:
        floor.outward = not floor.is_nearer_outward(floor.height)
    elif floor.outward and floor.is_at_rest and not occupied:
        floor.empty_for += 1
        floor.outward = floor.empty_for <= RETURN_TICKS
    if occupied or not floor.outward:
        floor.empty_for = 0
    floor.occupied = occupied
    if occupied and not floor.sector.openings[floor.outward].has_headroom:
        floor.outward = zone.floors[1] < zone.floor  # it stays down until they leave
    if floor.is_at_rest:
        return False
    if floor.travelled in (0, floor.journey):
        world.events.append(Event(EventKind.FLOOR_MOVE, *floor.position))
    floor.travelled += 1 if floor.outward else -1
    return True


def _harm(world: World, who: Character, damage: int) -> None:
    who.harm_owed += damage
    if world.ticks % _HARM_TICKS == 0 and who.harm_owed >= TICKS_PER_SECOND:
        amount, who.harm_owed = divmod(who.harm_owed, TICKS_PER_SECOND)
        wound(world, who, amount, None)


def _ease(who: Character, opening: Opening) -> None:
    """Ease the height at which a character appears towards its true one, after a step or fall."""
    if who.z_lag < 0:
        who.z_lag = min(0.0, max(who.z_lag, -1.2 * STEP) * 0.8 + 0.006)
    else:
        highest = opening.ceiling - opening.floor - _CLEAR_OF_CEILING
        who.z_lag = max(0.0, min(who.z_lag * 0.93 - 0.025, highest))
