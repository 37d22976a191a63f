"""A player for any map. It gives the same Commands as a keyboard, and does not cheat."""

from tools.autopilot.bearings import HOLD
from tools.autopilot.pilot import Autopilot

__all__ = ["HOLD", "Autopilot"]
