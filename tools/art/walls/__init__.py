"""Wall textures. Each covers one face of a cell and tiles sideways."""

from . import animated, doors, furnished, plain, secret, signs, spire, spire_levels, structure

WALLS = (
    *(*plain.WALLS, *furnished.WALLS, *doors.WALLS, *secret.WALLS),
    *(*structure.WALLS, *signs.WALLS, *spire.WALLS, *spire_levels.WALLS),
)
ANIMATED_WALLS = (*animated.WALLS, spire.gears)
