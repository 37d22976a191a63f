"""The menu that asks how hard a new game should be."""

from collections.abc import Callable
from functools import partial

from termcast.play.session.menu import Choice, Menu
from termcast.play.session.session import Session

_DESCRIPTIONS = {
    "easy": "monsters dither, and hit softly",
    "normal": "a fair fight",
    "hard": "quick, and they hurt",
}


def ask_difficulty(session: Session, then: Callable[[str], None]) -> None:
    """Open the menu at the player's usual difficulty, and give `then` the one that is chosen."""
    choices = [
        Choice(f"{name.title():<8}{description}", partial(then, name))
        for name, description in _DESCRIPTIONS.items()
    ]
    usual = list(_DESCRIPTIONS).index(session.preferences.difficulty)
    session.open_submenu(Menu("Difficulty", (), choices, cursor=usual))
