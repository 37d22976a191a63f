"""Judges which weapon suits a target, and whether it is safe to fire."""

from math import ceil

from termcast.game.aiming import aimed_at
from termcast.game.angles import FULL_TURN, HALF_TURN, bearing, from_degrees
from termcast.game.character import Character
from termcast.game.entities import Barrel
from termcast.game.world import World
from termcast.level.symbol_types import WeaponType
from tools.autopilot.geometry import gap

Target = Character | Barrel

_MARGIN = 0.5  # cells, beyond the edge of a blast

_HALF_WIDTH = 0.45  # of a target, with the slack that a player's aim is given
_AMMO_PRICE = 12  # seconds that the last round is worth
_MELEE_RISK = 1.5


def best_weapon(world: World, target: Target) -> tuple[int, WeaponType] | None:
    """Return the slot and the weapon that would kill at the least cost in time and ammo."""
    me = world.player
    carried = ((slot, world.items[s]) for slot, s in enumerate(me.inventory) if s)
    loaded = [(s, w) for s, w in carried if isinstance(w, WeaponType) and w.ammo_usage <= me.ammo]
    return min(loaded, key=lambda each: _cost(world, each[1], target), default=None)


def is_shielded(world: World, target: Target) -> bool:
    """Would the target's shield turn a shot from the player just now?"""
    if not (isinstance(target, Character) and target.kind.shield) or world.ticks < target.ready_at:
        return False
    me = world.player
    behind = (bearing(target.x - me.x, target.y - me.y) - target.angle) % FULL_TURN
    return 2 * abs(behind - HALF_TURN) <= from_degrees(target.kind.shield)


def _hazards(world: World) -> list[Target]:
    """List all that would hurt the player by exploding, at once or by setting off another."""
    bombs: list[Target] = [m for m in world.monsters if m.kind.blast and not m.dead]
    bombs += world.barrels.values()
    chain: list[Target] = [world.player]
    for victim in chain:  # it grows as it is read
        chain += [b for b in bombs if b not in chain and gap(b, victim) < b.kind.blast + _MARGIN]
    return chain[1:]


def would_backfire(world: World, weapon: WeaponType, target: Target) -> bool:
    """Might a shot fired now set off something that would hurt the player?"""
    me = world.player
    near = _hazards(world)
    if weapon.blast and any(gap(hazard, target) < weapon.blast + _MARGIN for hazard in near):
        return True
    spread = from_degrees(weapon.spread) // 2
    reach = weapon.range if spread or weapon.projectile else gap(me, target) + _MARGIN
    fatal = [h for h in near if h.health <= 2 * weapon.damage * weapon.pellets]
    lines = (me.angle + side * spread for side in (-1, 0, 1))
    return any(aimed_at(world, me, fatal, line, reach) for line in lines)


def _cost(world: World, weapon: WeaponType, target: Target) -> float:
    """Estimate the cost of a kill in seconds, with ammo counted as time."""
    me = world.player
    distance = max(0.5, gap(me, target))
    share = 2 * bearing(_HALF_WIDTH, -distance) / max(1, from_degrees(weapon.spread))
    hits = max(1, int(weapon.pellets * min(1, share)))
    shots = ceil(target.health / max(1, weapon.damage * hits))
    cost = shots * (weapon.use_delay + weapon.ammo_usage * _AMMO_PRICE / (me.ammo + 10))
    cost += max(0, distance - weapon.range)
    if weapon.projectile:
        cost += distance / weapon.projectile_speed
    if weapon.is_melee:
        has_relic = any(relic.condition == "MELEE" for relic in me.relics)
        is_favoured = has_relic and distance < weapon.range + 1
        cost = cost / _MELEE_RISK if is_favoured else cost * _MELEE_RISK + 1
        cost += 20 * bool(target.kind.blast)
    return cost + 4 * (is_shielded(world, target) and not weapon.blast)
