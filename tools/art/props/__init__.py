"""Things that stand about. The canvas is one cell tall and wide, and its bottom is the floor."""

from . import furniture, graves, lights, plants

PROPS = (*furniture.PROPS, *graves.PROPS, *lights.PROPS, *plants.PROPS)
ANIMATED_PROPS = (lights.fire,)
