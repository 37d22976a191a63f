"""What the player holds. Frame 0 is at rest, and any others play when the thing is used."""

from .endless import crossbow, wand
from .guns import pistol, repeater, shotgun
from .tools import axe, key, key_red, key_silver, medkit, staff

HANDS = (axe, pistol, shotgun, repeater, staff, crossbow, wand, medkit, key, key_silver, key_red)
