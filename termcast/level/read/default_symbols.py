"""What symbols are when nothing says otherwise."""

import string
from functools import cache

from termcast.art.sprites import Sprite, shipped_sprite
from termcast.level.symbol_types import (
    TYPES,
    BillboardType,
    CharacterType,
    CollectibleType,
    DoorType,
    DropType,
    ElevatorType,
    SwitchType,
    SymbolType,
    WallType,
)

EXIT = "[exit]"  # what a symbol may be `LIKE`, to win the game

_DOORS = "AD"
_PICKUPS = {  # the name, the sprite, and the health, ammo, armour and score
    "*": ("Potion", "potion", 25, 0, 0, 0),
    "@": ("Ammo", "ammo", 0, 12, 0, 0),
    ")": ("Armour", "armour", 0, 0, 25, 0),
    "/": ("Treasure", "treasure", 0, 0, 0, 100),
}
_PICKUP_WORDS = {f"[{name.lower()}]": symbol for symbol, (name, *_) in _PICKUPS.items()}
_ASSUMED_WALLS = "23456789" + string.ascii_lowercase + string.punctuation
_WALL_TEXTURES = ("stone", "sandstone", "moss", "wood", "metal", "banner", "shelf", "brick")
_SCENERY = ("plant", "candles", "bones", "mushrooms", "barrel", "crate", "coral")
_STAND_INS = {
    "WALL": "walls/missing",
    "DOOR": "walls/door",
    "ELEVATOR": "walls/elevator",
    "SWITCH": "walls/switch",
}


def stand_in(type_name: str) -> Sprite:
    """Give the shipped picture for a thing of this type that has none."""
    return shipped_sprite(_STAND_INS.get(type_name, "props/missing") + ".png")


def blank(type_name: str, door_sprite: Sprite | None) -> SymbolType:
    """Make a type as it is before any of its keys are set."""
    cls = TYPES[type_name]
    if cls is CharacterType:
        return CharacterType()
    if cls is DropType:
        return DropType()
    if cls is SwitchType:
        return SwitchType(stand_in(type_name), on_sprite=shipped_sprite("walls/switch_on.png"))
    sprite = (cls is DoorType and door_sprite) or stand_in(type_name)
    return cls(sprite)  # type: ignore[arg-type]


def undeclared(symbol: str, door_sprite: Sprite | None) -> SymbolType | None:
    """Give a symbol's type when no line declares it, or None if it must be declared."""
    if symbol == EXIT:
        return ElevatorType(stand_in("ELEVATOR"), light=3)
    if len(symbol) != 1:
        return _pickup(_PICKUP_WORDS[symbol]) if symbol in _PICKUP_WORDS else None
    if symbol in _DOORS:
        return blank("DOOR", door_sprite)
    if symbol in _PICKUPS:
        return _pickup(symbol)
    return _wall(symbol) if symbol in _ASSUMED_WALLS else None


def _wall(symbol: str) -> WallType:
    texture = _WALL_TEXTURES[_ASSUMED_WALLS.find(symbol) % len(_WALL_TEXTURES)]
    return WallType(shipped_sprite(f"walls/{texture}.png"))


@cache
def _pickup(symbol: str) -> CollectibleType:
    name, image, health, ammo, armour, score = _PICKUPS[symbol]
    sprite = shipped_sprite(f"items/{image}.png")
    return CollectibleType(
        sprite, name, auto_use=True, health=health, ammo=ammo, armour=armour, score=score
    )


def guessed(symbol: str, type_name: str, door_sprite: Sprite | None) -> SymbolType:
    """Make a type, with shipped art, for a symbol that is only guessed to be of it."""
    if type_name == "BILLBOARD":
        picture = _SCENERY[ord(symbol) % len(_SCENERY)]
        return BillboardType(shipped_sprite(f"props/{picture}.png"), hard=False)
    return blank("DOOR", door_sprite) if type_name == "DOOR" else _wall(symbol)
