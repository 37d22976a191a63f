"""Which weapon suits a target, and whether it is safe to fire."""

from math import ceil

from termcast.game.aiming import aimed_at
from termcast.game.angles import HALF_TURN, bearing, from_degrees
from termcast.game.blasts import SWELL_TICKS
from termcast.game.character import Character
from termcast.game.entities import Barrel
from termcast.game.world import World
from termcast.level.symbol_types import WeaponType
from tools.autopilot.bearings import gap

Mark = Character | Barrel

MARGIN = 0.5  # cells, beyond the edge of a blast

_HALF_WIDTH = 0.45  # of a target, with the slack that a player's aim is given
_AMMO_PRICE = 12  # seconds that the last round is worth
_MELEE_RANGE, _MELEE_RISK = 2.5, 1.5


def best_weapon(world: World, mark: Mark) -> tuple[int, WeaponType] | None:
    """The slot and the weapon that would kill it at the least cost in time and ammo."""
    me = world.player
    carried = ((slot, world.items[s]) for slot, s in enumerate(me.inventory) if s)
    loaded = [(s, w) for s, w in carried if isinstance(w, WeaponType) and w.ammo_usage <= me.ammo]
    return min(loaded, key=lambda each: _cost(world, each[1], mark), default=None)


def is_shielded(world: World, mark: Mark) -> bool:
    if not (isinstance(mark, Character) and mark.kind.shield) or world.ticks < mark.ready_at:
        return False
    me = world.player
    behind = (bearing(mark.x - me.x, mark.y - me.y) - mark.angle) % (2 * HALF_TURN)
    return 2 * abs(behind - HALF_TURN) <= from_degrees(mark.kind.shield)


def is_swelling(world: World, who: Character) -> bool:
    is_lit = world.ticks - who.last_use <= SWELL_TICKS and who.held is None
    return bool(who.kind.blast) and (is_lit or (who.dead and world.ticks - who.died_at < 10))


def hazards(world: World) -> list[Mark]:
    """All that would hurt the player by exploding, at once or by setting off another."""
    bombs: list[Mark] = [m for m in world.monsters if m.kind.blast and not m.dead]
    bombs += world.barrels.values()
    chain: list[Mark] = [world.player]
    for victim in chain:  # it grows as it is read
        chain += [b for b in bombs if b not in chain and gap(b, victim) < b.kind.blast + MARGIN]
    return chain[1:]


def would_backfire(world: World, weapon: WeaponType, mark: Mark, angles: list[int]) -> bool:
    """Might a shot at one of these angles set off a hazard?"""
    me, near = world.player, hazards(world)
    if weapon.blast and any(gap(hazard, mark) < weapon.blast + MARGIN for hazard in near):
        return True
    spread = from_degrees(weapon.spread) // 2
    reach = weapon.range if spread or weapon.projectile else gap(me, mark) + MARGIN
    fatal = [h for h in near if h.health <= 2 * weapon.damage * weapon.pellets]
    lines = (angle + side * spread for angle in angles for side in (-1, 0, 1))
    return any(aimed_at(world, me, fatal, line, reach) for line in lines)


def _cost(world: World, weapon: WeaponType, mark: Mark) -> float:
    """In seconds."""
    me = world.player
    distance = max(0.5, gap(me, mark))
    share = 2 * bearing(_HALF_WIDTH, -distance) / max(1, from_degrees(weapon.spread))
    hits = max(1, int(weapon.pellets * min(1, share)))
    shots = ceil(mark.health / max(1, weapon.damage * hits))
    cost = shots * (weapon.use_delay + weapon.ammo_usage * _AMMO_PRICE / (me.ammo + 10))
    cost += max(0, distance - weapon.range)
    if weapon.projectile:
        cost += distance / weapon.projectile_speed
    if weapon.range < _MELEE_RANGE:
        cost = cost * _MELEE_RISK + 1 + 20 * bool(mark.kind.blast)
    return cost + 4 * (is_shielded(world, mark) and not weapon.blast)
