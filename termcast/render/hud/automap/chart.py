"""Works out what one player's map shows: the ground that they have seen, and the marks on it."""

from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from termcast.arrays import Floats, Mask
from termcast.art.sprites import Bitmap
from termcast.game.character import Character
from termcast.game.inventory import is_key
from termcast.game.world import World
from termcast.level.collision_grid import SECRET_DOOR, WALL
from termcast.level.sectors import STEP
from termcast.level.symbol_types import DoorType, ElevatorType, SwitchType
from termcast.render.entity_sprites import ink_of
from termcast.render.hud import theme
from termcast.render.hud.signal_effects import set_off_by
from termcast.render.hud.status_bar import item_name
from termcast.render.pixels import pack

PINK = 0xF050F0  # of what the last signals changed

_MACHINE = 0x50D8E8
_KEY_BRIGHTNESS = 224  # short of white, which is the player's

_Value = TypeVar("_Value", bound=np.generic)


class Ground(IntEnum):
    """What a cell is, as far as the map tells."""

    UNSEEN = 0
    FLOOR = 1
    WALL = 2
    DOOR = 3
    LEDGE = 4  # the edge of a floor that is too high to step onto
    STEP = 5  # the edge of one that is not
    LIFT = 6
    HURTS = 7
    CHANGED = 8


class Badge(NamedTuple):
    """A letter that stands for something, on the map and in its legend."""

    letter: str
    ink: int
    paper: int
    meaning: str


_OPENED = Badge("+", theme.PAPER, PINK, "Door last opened")


class Mark(NamedTuple):
    """A badge, and the cell that it stands on."""

    column: int
    row: int
    badge: Badge


class Chart(NamedTuple):
    """What a player knows of a level. Its arrays have the shape of the level's grid."""

    ground: NDArray[np.uint8]  # of Ground; steps, and ledges seen from above, follow from heights
    heights: Floats  # of floors; NaN where there is none to be seen
    marks: list[Mark]  # the more important come later


def chart_of(world: World, player: Character) -> Chart:
    """Chart the cells that the player has seen, and what the last signals changed."""
    level = world.level
    ground, heights = _ground_of(world)
    is_wall = ground == Ground.WALL
    is_door = ground == Ground.DOOR
    seen = _unpadded(world, world.explored[player])
    # Whatever stands beside a floor that was seen is shown too, or it would look like a way on.
    lowest = _lowest_around(np.where(seen & ~is_wall, heights, np.inf))
    is_upright = is_wall | is_door | ((heights - lowest).round(6) > STEP)
    changed = _last_changes(world)
    exits = changed & level.where(ElevatorType)
    is_shown = seen | exits | (is_upright & (lowest < np.inf))
    ground[~seen & (ground == Ground.FLOOR)] = Ground.LEDGE  # its top is unknown, steps and all
    ground[~is_shown] = Ground.UNSEEN
    heights[~is_shown | is_wall] = np.nan
    ground[changed & ~exits] = Ground.CHANGED

    fixtures = (level.where(SwitchType | ElevatorType) | level.gates & ~level.sealed) & is_shown
    marks = [
        Mark(column, row, badge)
        for row, column in np.argwhere(fixtures).tolist()
        if (badge := _badge_of_fixture(world, player, level.collision.index(column, row)))
    ]
    opened = changed & is_door
    marks += [Mark(column, row, _OPENED) for row, column in np.argwhere(opened).tolist()]
    marks += [*_keys(world, is_shown), *_friends(world, player)]
    return Chart(ground, heights, marks)


def _ground_of(world: World) -> tuple[NDArray[np.uint8], Floats]:
    """Sort every cell into a kind of ground, and give the height of its floor now."""
    level, cells = world.level, world.level.collision.cells
    ground = np.full(len(cells), Ground.FLOOR, np.uint8)
    heights = np.zeros(len(cells))
    if sectors := level.sectors:
        floors, kinds = [], []
        for sector in sectors.all:
            moving = world.floors.get(sector.platform)
            floors.append(moving.height if moving else sector.zone.floor)
            if sector.zone.is_lift:
                kinds.append(Ground.LIFT)
            elif not sector.opening(floors[-1]).has_headroom:
                kinds.append(Ground.WALL)
            else:
                kinds.append(Ground.HURTS if sector.zone.damage else Ground.FLOOR)
        ground = np.array(kinds, np.uint8)[sectors.numbers]
        heights = np.array(floors, np.float64)[sectors.numbers]
    ground[cells > WALL] = Ground.DOOR
    ground[(cells == WALL) | (cells == SECRET_DOOR)] = Ground.WALL
    ground[list(world.doors)] = Ground.DOOR  # a secret one too, once it is found
    return _unpadded(world, ground), _unpadded(world, heights)


def _unpadded(world: World, by_cell: NDArray[_Value]) -> NDArray[_Value]:
    """Give an array over the CollisionGrid the shape of the level's grid."""
    return by_cell.reshape(-1, world.level.collision.stride)[1:-1, 1:-1]


def _lowest_around(heights: Floats) -> Floats:
    """Give the least height among each cell and the eight that touch it."""
    wide = np.pad(heights, 1, constant_values=np.inf)
    across = np.minimum(np.minimum(wide[:, :-2], wide[:, 1:-1]), wide[:, 2:])
    return np.asarray(np.minimum(np.minimum(across[:-2], across[1:-1]), across[2:]))


def _last_changes(world: World) -> Mask:
    """Find what the last switch set off, and what any later signal last did, seen or not."""
    level = world.level
    of_switches = {kind.sends for kind in level.legend.values() if isinstance(kind, SwitchType)}
    changed = np.zeros(level.cells.shape, np.bool_)
    for signal in reversed(world.signals):
        if signal in of_switches:
            return changed | set_off_by(level, signal).cells
        if not changed.any():
            changed = set_off_by(level, signal).cells
    return changed


def _badge_of_fixture(world: World, player: Character, cell: int) -> Badge | None:
    """Choose the badge of an exit, a switch or a locked door. One that has been opened has none."""
    match world.level.kind_at(cell):
        case ElevatorType(awaits=signal) if signal and signal not in world.signals:
            return Badge("X", theme.GREEN, theme.PAPER, "Exit, not working yet")
        case ElevatorType():
            return Badge("X", theme.PAPER, theme.GREEN, "Exit")
        case SwitchType(sends=signal) if signal in world.signals:
            return Badge("/", _MACHINE, theme.PAPER, "Switch, pressed")
        case SwitchType():
            return Badge("!", theme.PAPER, _MACHINE, "Switch")
        case DoorType(secret=False, key=key, awaits=signal) if cell not in world.doors:
            if signal or not key:
                return Badge("?", theme.PAPER, _MACHINE, "Opens from elsewhere")
            letter, colour = _look_of_key(world, key)
            verb = "Use your" if key in world.body_of(player).inventory else "Needs"
            return Badge(letter.upper(), theme.PAPER, colour, f"{verb} {item_name(world, key)}")
    return None


def _keys(world: World, is_shown: Mask) -> Iterator[Mark]:
    keys = {symbol for symbol in world.items if is_key(world, symbol)}
    for drop in world.drops:
        column, row = int(drop.x), int(drop.y)
        if drop.item in keys and is_shown[row, column]:
            letter, colour = _look_of_key(world, drop.item)
            yield Mark(column, row, Badge(letter, theme.PAPER, colour, item_name(world, drop.item)))


def _friends(world: World, player: Character) -> Iterator[Mark]:
    for other in () if world.rules.deathmatch else world.players:
        if other is not player and other.present and not other.dead:
            badge = Badge("&", theme.PAPER, ink_of(other.colour), other.name)
            yield Mark(int(other.x), int(other.y), badge)


def _look_of_key(world: World, symbol: str) -> tuple[str, int]:
    """Give a key's letter, which begins its name, and its colour."""
    initial = item_name(world, symbol)[0].lower()
    is_usable = initial.isascii() and initial.isalpha() and initial != "x"
    return initial if is_usable else "k", _main_colour(world.items[symbol].sprite.frames[0])


@lru_cache(maxsize=64)
def _main_colour(bitmap: Bitmap) -> int:
    """Average the brighter half of a picture, and make that bright enough to be read on black."""
    colours = bitmap.pixels[bitmap.pixels[..., 3] > 0][:, :3] + 1.0
    if not len(colours):
        return theme.TEXT
    brightness = colours.max(axis=1)
    mean = colours[brightness >= np.median(brightness)].mean(axis=0)
    return int(pack((mean * _KEY_BRIGHTNESS / mean.max()).astype(np.uint8)))
