"""The panel titled Controls. It shows the keys as they are bound."""

from termcast.play.session.menu import Menu
from termcast.render.hud import theme
from termcast.render.hud.panel import Line
from termcast.terminal.input.bindings import Keymap

_ROWS = (
    ("Walk (Shift sprints)", ("forward", "back")),
    ("Keep walking, or stop", ("keep-walking",)),
    ("Step sideways", ("strafe-left", "strafe-right")),
    ("Dodge left, right", ("dodge-left", "dodge-right")),
    ("Turn", ("turn-left", "turn-right")),
    ("Turn 45°", ("snap-left", "snap-right")),
    ("Turn about", ("turn-about",)),
    ("Face your attacker, or the nearest enemy", ("face-enemy",)),
    ("Fire, or use the item", ("use",)),
    ("Doors, switches, lifts and the exit", ("interact",)),
    ("Choose an item", ("slot-1", "slot-9")),
    ("Previous, next item", ("previous-item", "next-item")),
    ("Drop the item", ("drop",)),
    ("Map", ("map",)),
    ("Sharper or plainer picture", ("picture",)),
    ("Menu, this help", ("menu", "help")),
)
_IN_A_SHARED_GAME = (("Chat, scores", ("chat", "scores")),)
_CHEATS = (
    ("Invulnerable, walk through walls", ("invulnerable", "walk-through-walls")),
    ("Take over the target", ("take-over",)),
)
_IF_GARBLED = (
    "If a lost connection garbles your keys, choose Reset",
    "in the terminal's menu (kitty: Ctrl-Shift-Delete).",
)


def help_menu(keymap: Keymap, is_shared: bool, cheats: bool) -> Menu:
    rows = [*_ROWS, *(_IN_A_SHARED_GAME if is_shared else ()), *(_CHEATS if cheats else ())]
    lines = [Line(f"{_keys(keymap, actions):<10} {what}") for what, actions in rows]
    lines += [Line(f"{'Ctrl-C':<10} Quit"), *(Line(text, theme.FAINT) for text in _IF_GARBLED)]
    return Menu("Controls", lines)


def _keys(keymap: Keymap, actions: tuple[str, ...]) -> str:
    """Name each action's first key, and for moving its second too."""
    ranks = (0, 1) if actions[0] in ("forward", "dodge-left", "turn-left") else (0,)
    gap = "-" if actions[0] == "slot-1" else " "
    sets = ([keymap.name_of(action, rank) for action in actions] for rank in ranks)
    return "  ".join(gap.join(filter(None, keys)) for keys in sets)
