"""Things that stand about. The canvas is one cell tall and wide, and its bottom is the floor."""

from . import furniture, graves, lights, plants, spire

PROPS = (*furniture.PROPS, *graves.PROPS, *lights.PROPS, *plants.PROPS, *spire.PROPS)
ANIMATED_PROPS = (lights.fire, spire.beacon)
