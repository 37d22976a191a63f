"""Shipped art that is most like a missing file, to judge by its name."""

import re

# For each use, the first pattern that is found in the path wins.
_FIGURES = {"dog|hound": "hound", "": "guard"}
_WALLS = {
    "lever|elevator|exit": "elevator",
    "cage|grate": "grate",
    "door": "door",
    "wood": "wood",
    "blue": "slate",
    "eagle|flag|banner": "banner",
    "brick": "brick",
    "": "stone",
}
_PROPS = {
    "chandelier": "chandelier",
    "ceiling": "lamp",
    "lamp|light": "candles",
    "plant|tree": "plant",
    "table": "table",
    "bone|skeleton": "bones",
    "armou?r|statue|flag": "statue",
    "barrel|pot|well": "barrel",
    "": "crate",
}
_WEAPONS = {
    "knife|axe|sword": "axe",
    "gatling|machine": "repeater",
    "shotgun": "shotgun",
    "": "pistol",
}
_ITEMS = {"food|potion": "potion", "med": "medkit", "ammo": "ammo", "key": "key", "": "treasure"}
_SOUNDS = {
    "opendoor|pushwall": "door_open",
    "closedoor": "door_close",
    "dog": "hound_hit",
    "scream": "guard_hit",
    "health": "heal",
    "knife": "axe",
    "gatling|machine": "repeater",
    "pistol|fire": "pistol",
    "": "pickup",
}
_ANIMATIONS = {"SPRITE": "idle", "WALKING": "walk", "USING": "use", "HIT": "hit", "DEATH": "death"}


def stand_in_by_name(path: str, key: str, type_name: str) -> list[str]:
    """Choose shipped art for a missing file, and give its path in a list, or an empty list.

    A player has no `type_name`.
    """

    def like(table: dict[str, str]) -> str:
        tail = "/".join(
            path.lower().split("/")[-3 if table is _WEAPONS or table is _FIGURES else -1 :]
        )
        return next(name for pattern, name in table.items() if re.search(pattern, tail))

    if key.endswith("SOUND"):
        return [f"assets/sounds/{'music' if key == 'BACKGROUND_SOUND' else like(_SOUNDS)}.wav"]
    if type_name in ("CHARACTER", "") and key in _ANIMATIONS:
        return [f"assets/sprites/{like(_FIGURES) if type_name else 'hero'}/{_ANIMATIONS[key]}"]
    if type_name in ("WALL", "DOOR", "ELEVATOR"):
        return [f"assets/walls/{like(_WALLS)}.png"]
    if type_name == "BILLBOARD":
        return [f"assets/props/{like(_PROPS)}.png"]
    if type_name == "WEAPON":
        return [
            f"assets/items/{like(_WEAPONS)}.png"
            if key == "SPRITE"
            else f"assets/hands/{like(_WEAPONS)}"
        ]
    return [f"assets/items/{like(_ITEMS)}.png"] if type_name else []
