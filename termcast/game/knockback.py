"""Throws back a character who has been struck, over the next few ticks."""

from termcast.game import relics
from termcast.game.angles import bearing, direction
from termcast.game.character import Character, Knockback
from termcast.game.world import World
from termcast.level.symbol_types import WeaponType

_STEP = 0.15  # cells a tick


def start(
    world: World, target: Character, by: Character, weapon: WeaponType | None, angle: int | None
) -> None:
    """Set a target sliding along `angle`, or else straight away from whoever struck it."""
    cells = (weapon.knockback if weapon else 0) + relics.bonus(world, by, "knockback")
    if cells and not target.attack:  # one who winds up stands firm, so its warning holds
        angle = bearing(target.x - by.x, target.y - by.y) if angle is None else angle
        target.knockback = Knockback(angle, cells / target.kind.weight)


def slide(world: World, who: Character, knockback: Knockback) -> None:
    """Move someone who has been knocked back by one tick's worth, over a ledge if one is there."""
    step = min(knockback.cells, _STEP)
    dx, dy = direction(knockback.angle)
    world.bodies.move(who, who.x + dx * step, who.y + dy * step, is_willing=False)
    cells_left = knockback.cells - step
    who.knockback = knockback._replace(cells=cells_left) if cells_left > 0 else None
