"""The panel titled Controls. It shows the keys as they are bound."""

from termcast.play.menu import Menu
from termcast.render.hud import theme
from termcast.render.hud.panel import Line
from termcast.terminal.bindings import Bindings

_ARROWS = {"up": "↑", "down": "↓", "left": "←", "right": "→"}

_ROWS = (
    ("Walk (Shift sprints)", ("forward", "back")),
    ("Step sideways", ("strafe-left", "strafe-right")),
    ("Turn", ("turn-left", "turn-right")),
    ("Fire, or use the item", ("use",)),
    ("Open a door, or leave", ("interact",)),
    ("Choose an item", ("slot-1", "slot-9")),
    ("Previous, next item", ("previous-item", "next-item")),
    ("Drop the item", ("drop",)),
    ("Map", ("map",)),
    ("Menu", ("menu",)),
    ("Close this help", ("help",)),
)
_TOGETHER = (("Chat", ("chat",)), ("Scores", ("scores",)))
_CHEATS = (
    ("Invulnerable", ("invulnerable",)),
    ("Walk through walls", ("walk-through-walls",)),
    ("Take over the target", ("take-over",)),
)


def help_menu(bindings: Bindings, together: bool, cheats: bool) -> Menu:
    rows = [*_ROWS, *(_TOGETHER if together else ()), *(_CHEATS if cheats else ())]
    lines = [Line(f"{_keys(bindings, actions):<11}{what}") for what, actions in rows]
    return Menu("Controls", [*lines, Line(f"{'Ctrl-C':<11}Quit", theme.FAINT)])


def _keys(bindings: Bindings, actions: tuple[str, ...]) -> str:
    """Each action's first key, and for moving its second too."""
    ranks = (0, 1) if actions[0] in ("forward", "turn-left") else (0,)
    gap = "-" if actions[0] == "slot-1" else " "
    sets = (
        [key for action in actions for key in bindings[action][rank : rank + 1]] for rank in ranks
    )
    return "  ".join(
        gap.join(_ARROWS.get(k, k.title() if len(k) > 1 else k) for k in keys) for keys in sets
    )
