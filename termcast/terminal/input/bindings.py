"""Maps keys to actions, on any keyboard layout."""

from collections.abc import Mapping, Sequence

from termcast.game.command import SLOT_ACTIONS
from termcast.terminal.input.events import Key
from termcast.terminal.input.layouts import HEBREW_LETTERS, HEBREW_W

Bindings = Mapping[str, Sequence[str]]  # action to keys

# `z`, `q` and the unshifted number row make an AZERTY keyboard work as it is.
DEFAULT_BINDINGS: Bindings = {
    "forward": ("w", "up", "z"),
    "back": ("s", "down"),
    "strafe-left": ("a", "q"),
    "strafe-right": ("d",),
    "dodge-left": (",", "c"),
    "dodge-right": (".", "b"),
    "turn-left": ("left", "j"),
    "turn-right": ("right", "l"),
    "snap-left": ("u", "home"),
    "snap-right": ("o", "end"),
    "turn-about": ("x",),
    "face-enemy": ("f", "k"),
    "keep-walking": ("r",),
    "use": ("space", "click"),
    "interact": ("e", "right-click"),
    "drop": ("g",),
    "previous-item": ("[", "wheel-up"),
    "next-item": ("]", "wheel-down"),
    **{slot: (slot[-1], azerty) for slot, azerty in zip(SLOT_ACTIONS, "&é\"'(-è_ç", strict=True)},
    "map": ("m",),
    "picture": ("v",),
    "help": ("h", "?"),
    "menu": ("esc",),
    "chat": ("enter",),
    "scores": ("tab",),
    "ready": ("y",),
    "invulnerable": ("i",),
    "walk-through-walls": ("n",),
    "take-over": ("t",),
}
NAMED_KEYS = (
    *("up", "down", "left", "right", "home", "end", "delete"),
    *("space", "enter", "tab", "backspace", "esc"),
    *("click", "right-click", "wheel-up", "wheel-down"),
)

_WALKING_PLACES = ("w", "a", "s", "d")
_ARROWS = {"up": "↑", "down": "↓", "left": "←", "right": "→"}


def rebound(changes: Bindings, action: str, key: str) -> Bindings:
    """Return a player's own bindings, with this key in place of the action's first."""
    others = {name: [each for each in keys if each != key] for name, keys in changes.items()}
    taken = {key, *(each for name, keys in others.items() if name != action for each in keys)}
    rest = changes.get(action, DEFAULT_BINDINGS[action])[1:]
    return others | {action: [key, *(each for each in rest if each not in taken)]}


class Keymap:
    """Finds each key's action. The walking keys go by their places, and the rest by letter."""

    def __init__(self, changes: Bindings) -> None:
        self._letters: dict[str, str] = {}  # by place, for a Latin layout, as far as it is known
        self._is_hebrew = False
        self.bind(changes)

    def bind(self, changes: Bindings) -> None:
        """Apply a player's own bindings, which take their keys from any other action."""
        self._own = {key: action for action, keys in changes.items() for key in keys}
        self._bindings = {
            action: changes.get(action, [key for key in keys if key not in self._own])
            for action, keys in DEFAULT_BINDINGS.items()
        }
        self._actions = {key: action for action, keys in self._bindings.items() for key in keys}

    def action_of(self, key: Key) -> str | None:
        if key.name.startswith("ctrl-"):
            return None
        place = "w" if self._is_hebrew and key.name == HEBREW_W else key.place
        if own := self._own.get(key.name) or self._own.get(key.text):
            return own
        goes_by_place = place in _WALKING_PLACES or self._letters.get(place) == key.name
        if goes_by_place and place in self._actions and place not in self._own:
            return self._actions[place]
        return (
            self._actions.get(key.name) or self._actions.get(key.text) or self._actions.get(place)
        )

    def learn_layout(self, key: Key) -> None:
        """Learn what a key shows about the keyboard's layout."""
        if len(key.name) != 1:
            return
        if key.name.isalpha():
            self._is_hebrew = key.name in HEBREW_LETTERS
        if key.place in _WALKING_PLACES and key.name.isascii():
            self._letters[key.place] = key.name
        if (key.place, key.name) == ("w", ","):  # Dvorak, whose `e` is a walking key
            self._letters |= dict(zip("asde", "aoe.", strict=True))

    def name_of(self, action: str, rank: int = 0) -> str:
        """Name an action's first key, or a later one, for the player. Empty if it has none."""
        keys = self._bindings.get(action, ())
        if self._letters:
            displaced = set(self._letters.values()) - self._letters.keys() - self._own.keys()
            keys = [key for key in keys if key not in displaced]
        for key in keys[rank : rank + 1]:
            key = key if key in self._own else self._letters.get(key, key)
            return _ARROWS.get(key, key.title() if len(key) > 1 else key)
        return ""
