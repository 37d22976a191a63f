"""Wall textures. Each covers one face of a cell and tiles sideways."""

from . import animated, doors, furnished, plain, secret, structure

WALLS = (*plain.WALLS, *furnished.WALLS, *doors.WALLS, *secret.WALLS, *structure.WALLS)
ANIMATED_WALLS = animated.WALLS
