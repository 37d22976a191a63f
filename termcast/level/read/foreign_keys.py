"""The one table of other projects' header keys, with what each is called here."""

import re
from functools import lru_cache
from typing import NamedTuple

BILLBOARD, NOTHING = "a billboard", ""

# From a pattern to our key. `x_` stands for any symbol, and a group is the number of a view.
_COMMON = {
    "FT|FL|FLOOR": "F",
    "CT|CE|CEILING": "C",
    "SKYBOX": "SKY",
    "D|DO|DR|DOOR|DOOR_CLOSED": "DOORS",
    "S|SP|[2-9]": BILLBOARD,
    "R": NOTHING,
}
# Those of afonsopc/cub3d and its forks, which declare symbols much as termcast does.
_DECLARATIVE = {
    ".+_(?:UPDATE_DELAY|LOOP|VOLUME)|(?:[A-Z]+_)?HUD(?:_.+)?": NOTHING,
    "COLLISION_SOUND|BACKGROUND_SPRITE": NOTHING,
    "x_(?:TARGETABLE|DESCRIPTION|SINGLE_USE|AUTO_PICKUP|OPTIMAL_PROXIMITY)": NOTHING,
    "x_(?:CANT_USE_SOUND|GET_SOUND|SIDES_SPRITE|DIRECTION|ANIMATION_DELAY)": NOTHING,
    "(?:x_)?(?:STILL_)?([1-8])_SPRITE|x_(?:STILL|DOOR|ICON)_SPRITE": "SPRITE",
    "(?:x_)?WALKING_(?:([1-8])_)?SPRITE": "WALKING",
    "(?:x_)?USING_._(?:([1-8])_)?SPRITE": "USING",
    "(?:x_)?HIT_(?:([1-8])_)?SPRITE": "HIT",
    "(?:x_)?DEATH_(?:([1-8])_)?SPRITE": "DEATH",
    "x_SCREEN_USE_SPRITE": "SCREEN_SPRITE",
    "x_AMOUNT": "AMMO",
    "x_CLOSEABLE": "SECRET",
}


class Foreign(NamedTuple):
    ours: str
    view: int  # counted as in a folder of views, from 0 for the front
    is_declarative: bool


@lru_cache(maxsize=1024)
def foreign(has_symbol: bool, name: str) -> Foreign | None:
    for table in (_COMMON, _DECLARATIVE):
        for pattern, ours in table.items():
            if found := re.fullmatch(pattern, f"x_{name}" if has_symbol else name):
                view = int(found[1] or 8) % 8 if found.groups() else 0
                return Foreign(ours, view, table is _DECLARATIVE)
    return None
