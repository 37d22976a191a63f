"""The one table of other projects' header keys, with what each is called here."""

import re
from functools import lru_cache
from typing import NamedTuple

from termcast.art.sprites import MAX_VIEWS

BILLBOARD = "a billboard"
NOTHING = ""

# From a pattern to our key. `x_` stands for any symbol, and `#` for the number of a view.
_COMMON = {
    "FT|FL|FLOOR": "F",
    "CT|CE|CEILING": "C",
    "SKYBOX": "SKY",
    "D|DO|DR|DOOR|DOOR_CLOSED": "DOORS",
    "S|SP|[2-9]": BILLBOARD,
    "R": NOTHING,
}
# The rest are those of afonsopc/cub3d and its forks, which declare symbols much as termcast does.
# Anyone might write one of these, so they are no sign that a map is for that engine.
_GUESSABLE = {
    ".+_(?:UPDATE_DELAY|LOOP|VOLUME)|(?:[A-Z]+_)?HUD(?:_.+)?": NOTHING,
    "COLLISION_SOUND|BACKGROUND_SPRITE|x_DESCRIPTION": NOTHING,
    "(?:x_)?WALKING_SPRITE": "WALKING",
    "(?:x_)?HIT_SPRITE": "HIT",
    "(?:x_)?DEATH_SPRITE": "DEATH",
}
_TELLTALE = {
    "x_(?:TARGETABLE|SINGLE_USE|AUTO_PICKUP|OPTIMAL_PROXIMITY)": NOTHING,
    "x_(?:CANT_USE_SOUND|GET_SOUND|SIDES_SPRITE|DIRECTION|ANIMATION_DELAY)": NOTHING,
    "x_(?:(?:ULTRA_MEGA_)?TRANSPARENT|NO_TRANSPARENCY_FOR_BILL)": NOTHING,
    "(?:x_)?(?:STILL_)?#_SPRITE|x_(?:STILL|DOOR|ICON)_SPRITE": "SPRITE",
    "(?:x_)?WALKING_#_SPRITE": "WALKING",
    "(?:x_)?USING_._(?:#_)?SPRITE": "USING",
    "(?:x_)?HIT_#_SPRITE": "HIT",
    "(?:x_)?DEATH_#_SPRITE": "DEATH",
    "x_SCREEN_USE_SPRITE": "SCREEN_SPRITE",
    "x_AMOUNT": "AMMO",
    "x_CLOSEABLE": "SECRET",
}
# The keys of termcast's that the same engine has too.
SHARED_KEYS = re.compile(
    r"NO|SO|WE|EA|F|C|TITLE|FRIENDLY_FIRE|TYPE|NAME|SPRITE|SCREEN_SPRITE|HARD|KEY|MAP_PATH|ITEM"
    r"|AUTO_CLOSE_DELAY|AUTO_USE|USE_DELAY|DAMAGE|RANGE|AMMO|AMMO_USAGE|HEALTH|MAX_HEALTH|SCORE"
    r"|CONTROLLER|FOV|RAYS|DROP|DROP_ITEMS|\d+_INVENTORY|(?:BACKGROUND|OPEN|CLOSE|USE|HIT|DEATH)_SOUND"
)


class Foreign(NamedTuple):
    """What another project's key means."""

    ours: str
    view: int  # as that engine numbers them, from 1; 0 if the key is not of one view
    needs_dialect: bool  # it means something only in a map for afonsopc/cub3d
    is_telltale: bool  # it is a sign of such a map


@lru_cache(maxsize=4096)
def foreign(has_symbol: bool, name: str) -> Foreign | None:
    """Look up what another project means by a key, if it is a known one."""
    for table in (_COMMON, _GUESSABLE, _TELLTALE):
        for pattern, ours in table.items():
            numbered = pattern.replace("#", "([1-9][0-9]{0,2})")
            if found := re.fullmatch(numbered, f"x_{name}" if has_symbol else name):
                view = int(found[1] or 0) if found.groups() else 0
                meaning = Foreign(ours, view, table is not _COMMON, table is _TELLTALE)
                return meaning if view <= MAX_VIEWS else None
    return None
