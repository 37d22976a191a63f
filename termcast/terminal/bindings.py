"""Which key does what."""

from collections.abc import Mapping, Sequence

from termcast.game.actions import SLOTS

Bindings = Mapping[str, Sequence[str]]  # action to keys

# `z`, `q` and the unshifted number row make an AZERTY keyboard work as it is.
DEFAULT_BINDINGS: Bindings = {
    "forward": ("w", "up", "z"),
    "back": ("s", "down"),
    "strafe-left": ("a", "q"),
    "strafe-right": ("d",),
    "turn-left": ("left", "j"),
    "turn-right": ("right", "l"),
    "use": ("space", "click"),
    "interact": ("e", "right-click"),
    "drop": ("g",),
    "previous-item": ("[", "wheel-up"),
    "next-item": ("]", "wheel-down"),
    **{slot: (slot[-1], azerty) for slot, azerty in zip(SLOTS, "&é\"'(-è_ç", strict=True)},
    "map": ("m",),
    "help": ("h", "?"),
    "menu": ("esc",),
    "chat": ("enter",),
    "scores": ("tab",),
    "invulnerable": ("i",),
    "walk-through-walls": ("n",),
    "take-over": ("t",),
}
NAMED_KEYS = (
    *("up", "down", "left", "right", "space", "enter", "tab", "backspace", "esc"),
    *("click", "right-click", "wheel-up", "wheel-down"),
)


def rebound(changes: Bindings) -> Bindings:
    """The defaults, less any key that `changes` gives to something else."""
    taken = {key for keys in changes.values() for key in keys}
    kept = {
        action: [k for k in keys if k not in taken] for action, keys in DEFAULT_BINDINGS.items()
    }
    return {**kept, **changes}
