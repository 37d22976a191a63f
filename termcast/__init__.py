"""A first-person raycaster for the terminal.

game = termcast.load("arena").run("30 forward")
game.frame().save("view.png", scale=6)
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from termcast.api import (
        Command,
        Diagnostic,
        Event,
        Game,
        LevelInfo,
        MapError,
        Screenshot,
        generate_map,
        load,
        loads,
        validate,
    )

__version__ = "0.3.0"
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


def __getattr__(name: str) -> object:
    """Import on first use, so that `termcast --validate` never loads the renderer."""
    if name not in __all__:
        raise AttributeError(f"module 'termcast' has no attribute {name!r}")
    return getattr(import_module("termcast.api"), name)
