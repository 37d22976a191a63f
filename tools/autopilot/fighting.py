"""Aiming, firing and footwork."""

from termcast.game.angles import DEGREE, direction
from termcast.game.character import Character
from termcast.game.collision.terrain import gap_squared
from termcast.game.command import Command
from termcast.game.projectiles import weapon_of
from termcast.game.world import World
from termcast.level.symbol_types import WeaponType
from tools.autopilot import arms
from tools.autopilot.bearings import HOLD, angle_off, gap, turn_by

_ARMS_LENGTH = 3.5  # cells
_PROBES = 0.35, 0.75  # cells along a step, at which the floor is tried

_FORESIGHT = 0.1, 0.2, 0.3, 0.4, 0.5  # seconds
_GRAZE = 0.55  # cells

Footwork = tuple[int, int]  # forward and strafe

_MOVES = [(forward, strafe) for forward in (0, -1, 1) for strafe in (-1, 0, 1) if forward or strafe]


def attack(world: World, mark: arms.Mark, slot: int, weapon: WeaponType, side: int) -> Command:
    """It is in range. `side` is the way to dodge."""
    me = world.player
    distance, off = gap(me, mark), angle_off(me, mark.x, mark.y)
    turn = turn_by(off)
    is_parried = arms.is_shielded(world, mark) and not weapon.blast
    is_unsafe = arms.would_backfire(world, weapon, mark, [me.angle + turn, me.angle + turn * HOLD])
    moves: list[Footwork] = []
    if is_unsafe or (distance < min(_ARMS_LENGTH, weapon.range * 0.8) and not is_parried):
        moves = [(-1, 0), (-1, side), (-1, -side), (0, side), (0, -side)]
    elif is_parried:
        moves = [(1, 0)] if distance > 1.2 else []  # to draw its blow
    elif isinstance(mark, Character) and _shoots(world, mark):
        moves = [(0, side), (0, -side)]
    moves = [move for move in (*moves, (0, 0), *_MOVES) if not any(move) or can_step(world, move)]
    forward, strafe = min(moves, key=lambda move: _danger(world, move))
    is_aimed = abs(off) < max(3, 22 / max(distance, 0.5)) * DEGREE
    return Command(
        forward=forward,
        strafe=strafe,
        turn=turn,
        slot=slot if slot != me.slot else None,
        use=is_aimed and not (is_parried or is_unsafe),
    )


def flee(world: World, bomb: Character) -> Command | None:
    """The step that leads furthest from it, if any leads away."""
    me = world.player

    def gain(move: Footwork) -> float:
        dx, dy = _heading(me, move)
        return dx * (me.x - bomb.x) + dy * (me.y - bomb.y)

    moves = [move for move in _MOVES if gain(move) > -0.1 and can_step(world, move)]
    return Command(*max(moves, key=gain), sprint=True) if moves else None


def can_step(world: World, move: Footwork) -> bool:
    """Without meeting a wall, a drop, a lift or a floor that hurts."""
    me, terrain, relief = world.player, world.terrain, world.terrain.relief
    dx, dy = _heading(me, move)
    here = terrain.grid.index(me.x, me.y)
    for reach in _PROBES:
        x, y = me.x + dx * reach, me.y + dy * reach
        there = terrain.grid.index(x, y)
        if terrain.stops(here, there) or terrain.in_prop(x, y):
            return False
        for cell in (there, terrain.grid.index(x, me.y), terrain.grid.index(me.x, y)):
            if relief and cell != here and not terrain.solid[cell]:
                boards = relief.sector(cell).zone.is_lift and not relief.sector(here).zone.is_lift
                if boards or relief.is_risky(here, cell):
                    return False
    return True


def _danger(world: World, move: Footwork) -> int:
    """The damage of the projectiles that a short dash this way would meet."""
    me, damage = world.player, 0
    dx, dy = _heading(me, move)
    for shot in world.projectiles:
        if shot.owner == me.number or gap(me, shot) > 6:
            continue
        weapon, (shot_dx, shot_dy) = weapon_of(world, shot), direction(shot.angle)
        for time in _FORESIGHT:
            run, flight = min(me.speed * time, 1), weapon.projectile_speed * time
            at = shot.x + shot_dx * flight, shot.y + shot_dy * flight
            if gap_squared(me.x + dx * run, me.y + dy * run, *at) < _GRAZE * _GRAZE:
                damage += weapon.damage
                break
    return damage


def _heading(me: Character, move: Footwork) -> tuple[float, float]:
    (forward, strafe), (dx, dy) = move, direction(me.angle)
    scale = 0.71 if forward and strafe else 1
    return (dx * forward - dy * strafe) * scale, (dy * forward + dx * strafe) * scale


def _shoots(world: World, who: Character) -> bool:
    weapons = (world.items[symbol] for symbol in who.inventory if symbol)
    return any(isinstance(each, WeaponType) and each.range > _ARMS_LENGTH for each in weapons)
