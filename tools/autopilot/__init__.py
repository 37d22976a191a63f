"""A player for any map, held to the means of a person on SSH whose terminal has no key releases.

It presses one key at a time, through the game's own input code and a slow link. It knows the
floor plan, but no secrets, and it fights only what it has seen or felt.
"""

from tools.autopilot.pilot import Autopilot

__all__ = ["Autopilot"]
