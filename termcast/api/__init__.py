"""The Python API: check a map, play it, and look at its world and its frames."""

from termcast.api.game import Game
from termcast.api.level_info import LevelInfo
from termcast.api.maps import Diagnostic, MapError, generate_map, load, loads, validate
from termcast.game.command import Command
from termcast.game.events import Event
from termcast.screenshot import Screenshot

__all__ = [
    "Command",
    "Diagnostic",
    "Event",
    "Game",
    "LevelInfo",
    "MapError",
    "Screenshot",
    "generate_map",
    "load",
    "loads",
    "validate",
]
