"""What a symbol can be. Each field is the declaration key of the same name.

Delays are in seconds and distances in cells. A symbol is one character, or else a word in brackets,
which can be named by other declarations but cannot stand in the grid.
"""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from math import inf
from pathlib import Path
from typing import Literal

from termcast.art.sounds import Sound
from termcast.art.sprites import Colour, Sprite
from termcast.level.relic import Relic

SLOT_COUNT = 9
MELEE_RANGE = 2.5
DIFFICULTY_NAMES = ("easy", "normal", "hard")


@dataclass(frozen=True)
class WallType:
    sprite: Sprite
    no: Sprite | None = None  # the face seen when looking north
    so: Sprite | None = None
    we: Sprite | None = None
    ea: Sprite | None = None
    above: Sprite | None = None  # in a tall room, all but its lowest cell
    light: float = 0  # how far it shines
    light_colour: Colour | None = None


@dataclass(frozen=True)
class ElevatorType(WallType):
    map_path: Path | None = None  # None: the game is won
    takes_keys: bool = False
    awaits: str = ""  # a signal


@dataclass(frozen=True)
class SwitchType(WallType):
    on_sprite: Sprite | None = None
    sends: str = ""  # a signal


@dataclass(frozen=True)
class DoorType:
    sprite: Sprite
    key: str | None = None
    auto_close_delay: float = 0  # never
    open_sound: Sound | None = None
    close_sound: Sound | None = None
    secret: bool = False  # it looks like a wall
    awaits: str = ""


@dataclass(frozen=True)
class BillboardType:
    sprite: Sprite
    hard: bool = True
    scale: float = 1.0
    light: float = 0
    light_colour: Colour | None = None
    clear_black: bool = False  # if its picture has no clear pixel
    facing: str = "S"  # the side from which its first view is seen
    hang: bool = False  # from the ceiling
    difficulty: str = "easy"  # the lowest at which it appears
    max_health: int = 0  # with none, it cannot be harmed
    damage: int = 80  # that it deals when it explodes
    blast: float = 2


@dataclass(frozen=True)
class CharacterType:
    sprite: Sprite | None = None  # idle
    walking: Sprite | None = None
    winding_up: Sprite | None = None
    using: Sprite | None = None
    hit: Sprite | None = None
    death: Sprite | None = None
    hit_sound: Sound | None = None
    death_sound: Sound | None = None
    name: str = ""
    scale: float = 1.0
    max_health: int = 100
    ammo: int = 0
    score: int = 0
    fov: float | None = None  # degrees
    rays: int | None = None  # one a column
    inventory: tuple[str | None, ...] = (None,) * SLOT_COUNT
    relics: tuple[Relic, ...] = ()  # those named in its inventory, where they take no slot
    drop_items: bool = False
    drop: str | None = None
    controller: str = "ENEMY"
    speed: float | None = None  # cells a second
    weight: float = 1  # divides the knockback that it suffers
    facing: str = "S"
    respawn_delay: float | None = None  # never
    shield: float = 0  # the degrees in front of it from which shots glance off
    blast: float = 0  # it explodes when it dies
    blast_damage: int = 80
    boss: bool = False  # its name and health are shown across the top of the view
    becomes: str | None = None  # another character, in place of dying
    difficulty: str = "easy"
    sends: str = ""
    awaits: str = ""


@dataclass(frozen=True)
class ItemType:
    sprite: Sprite
    name: str = ""
    screen_sprite: Sprite | None = None
    use_delay: float = 0.5
    use_sound: Sound | None = None
    auto_use: bool = False
    difficulty: str = "easy"
    sends: str = ""


@dataclass(frozen=True)
class WeaponType(ItemType):
    damage: int = 10
    range: float = inf
    ammo_usage: int = 0
    ammo: int | None = None  # that a second copy gives; by default, six shots' worth
    pellets: int = 1  # each deals the damage
    spread: float = 0  # degrees that the pellets fan over
    projectile: Sprite | None = None  # None: it hits at once
    projectile_speed: float = 8
    blast: float = 0  # the radius of a projectile's explosion
    windup: float = 0  # for which its user stands and holds one aim, before it strikes
    windup_sound: Sound | None = None
    charge: float = 0  # cells a second at which its user rushes over its range
    slam: float = 0  # the radius round its user in which it strikes everyone
    knockback: float = 0
    slow: float = 0  # for how long a victim walks at half speed
    pierce: int = 0  # how many bodies a shot goes through
    ricochet: int = 0  # how many times a hit jumps on to another victim

    @property
    def is_melee(self) -> bool:
        return self.range <= MELEE_RANGE


@dataclass(frozen=True)
class CollectibleType(ItemType):
    health: int = 0
    ammo: int = 0
    armour: int = 0
    score: int = 0


@dataclass(frozen=True)
class RelicType(Relic, ItemType):
    """A relic as a map declares it: what it does, and how it looks and sounds on the floor."""

    @property
    def relic(self) -> Relic:
        """The plain values of the relic, which are all that its holder keeps."""
        return Relic(**{field.name: getattr(self, field.name) for field in fields(Relic)})


@dataclass(frozen=True)
class DropType:
    item: str = ""
    auto_use: bool = False
    difficulty: str = "easy"


@dataclass(frozen=True)
class ZoneType:
    """What a symbol of the second grid says of its cells. A None leaves the map's own value."""

    floor: float = 0.0
    ceiling: float | None = None  # 1 above the floor at its highest
    f: Sprite | None = None
    c: Sprite | Literal["SKY"] | None = None
    side: Sprite | None = None
    light: float | None = None
    light_colour: Colour | None = None
    damage: int = 0  # each second
    floor_to: float | None = None  # it does not move
    sends: str = ""
    awaits: str = ""

    @property
    def floors(self) -> tuple[float, ...]:
        """The heights at which its floor rests."""
        return (self.floor,) if self.floor_to is None else (self.floor, self.floor_to)

    @property
    def top(self) -> float:
        """The height of its ceiling."""
        return max(self.floors) + 1 if self.ceiling is None else self.ceiling

    @property
    def is_lift(self) -> bool:
        return self.floor_to not in (None, self.floor) and not self.awaits


@dataclass(frozen=True)
class LevelSettings:
    """The keys that belong to the level itself."""

    title: str = ""
    hint: str = ""  # shown at the start
    par: int = 0  # a good time, in seconds
    epilogue: str = ""  # shown with the summary
    background_sound: Sound | None = None
    friendly_fire: bool = False
    sky: Sprite | None = None  # in place of the ceiling
    sky_to: Sprite | None = None  # in place of the sky, after the signal `sky_awaits`
    sky_awaits: str = ""
    ambient: float = 1.0  # the brightness away from any light
    light_colour: Colour | None = None  # in zones that have none of their own
    spaces: str = "VOID"  # or FLOOR, for those inside the walls
    tab_width: int = 0  # with none, a tab in the grid is an error


SymbolType = WallType | DoorType | BillboardType | CharacterType | ItemType | DropType

TYPES: dict[str, type[SymbolType]] = {
    "WALL": WallType,
    "DOOR": DoorType,
    "ELEVATOR": ElevatorType,
    "SWITCH": SwitchType,
    "BILLBOARD": BillboardType,
    "CHARACTER": CharacterType,
    "WEAPON": WeaponType,
    "COLLECTIBLE": CollectibleType,
    "ITEM": ItemType,
    "RELIC": RelicType,
    "DROP": DropType,
}
_NOT_KEYS: dict[type, tuple[str, ...]] = {
    CharacterType: ("inventory", "relics"),
    RelicType: ("screen_sprite", "use_delay", "auto_use"),
}


def keys_of(cls: type[SymbolType | ZoneType | LevelSettings]) -> list[str]:
    """List the declaration keys of a type."""
    keys = [field.name.upper() for field in fields(cls) if field.name not in _NOT_KEYS.get(cls, ())]
    return keys + [f"{slot}_INVENTORY" for slot in range(SLOT_COUNT) if cls is CharacterType]


TYPE_KEYS = {name: keys_of(cls) for name, cls in TYPES.items()}


def appears_on(kind: SymbolType, difficulty: str) -> bool:
    """Does a thing of this kind appear at this difficulty?"""
    lowest = getattr(kind, "difficulty", "easy")
    return DIFFICULTY_NAMES.index(lowest) <= DIFFICULTY_NAMES.index(difficulty)


def phases_of(symbol: str, types: Mapping[str, SymbolType]) -> list[str]:
    """List a symbol, and then those that it becomes in turn."""
    phases = [symbol]
    while (
        following := getattr(types.get(phases[-1]), "becomes", None)
    ) and following not in phases:
        phases.append(following)
    return phases


def items_from(symbol: str | None, types: Mapping[str, SymbolType]) -> set[str]:
    """Give the items that a player can get from a cell with this symbol."""
    kind = types.get(symbol or "")
    if isinstance(kind, CharacterType):
        last = types[phases_of(symbol or "", types)[-1]]
        assert isinstance(last, CharacterType)
        left = [last.drop, *(last.inventory if last.drop_items else ())]
        return {item for each in left for item in items_from(each, types)}
    if isinstance(kind, DropType):
        return {kind.item}
    return {symbol} if symbol and isinstance(kind, ItemType) else set()
