"""Wall textures. Each covers one face of a cell and tiles sideways."""

from . import animated, doors, furnished, plain, secret, spire, structure

WALLS = (
    *(*plain.WALLS, *furnished.WALLS, *doors.WALLS, *secret.WALLS),
    *(*structure.WALLS, *spire.WALLS),
)
ANIMATED_WALLS = (*animated.WALLS, spire.gears)
