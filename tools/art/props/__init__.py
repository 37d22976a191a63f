"""Draws the props that stand in a level. A canvas is one cell square, and rests on the floor."""

from . import furniture, graves, lights, plants, spire

PROPS = (*furniture.PROPS, *graves.PROPS, *lights.PROPS, *plants.PROPS, *spire.PROPS)
ANIMATED_PROPS = (lights.fire, spire.beacon)
