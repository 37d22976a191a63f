"""Checks a caller's numbers and commands, and turns numpy's values into Python's own."""

import operator
from typing import Any, SupportsIndex

from termcast.game.angles import FULL_TURN
from termcast.game.command import CHEATS, FULL_SPEED, SWITCHES, Command
from termcast.level.symbol_types import SLOT_COUNT

_RANGES = {
    **dict.fromkeys(("forward", "strafe", "scroll"), range(-1, 2)),
    "speed": range(FULL_SPEED + 1),
    "turn": range(-2 * FULL_TURN, 2 * FULL_TURN),
    "slot": range(SLOT_COUNT),
}


def checked_command(command: Command) -> Command:
    """Return the command in plain Python values, which the game needs. Raises ValueError."""
    fields: dict[str, Any] = {switch: bool(getattr(command, switch)) for switch in SWITCHES}
    for field, allowed in _RANGES.items():
        if (value := getattr(command, field)) is not None or field != "slot":
            is_plain = type(value) is int
            fields[field] = value if is_plain else checked_int(f"a command's {field}", value)
            if fields[field] not in allowed:
                raise ValueError(f"a command's {field} cannot be {value!r}")
    if command.cheat and command.cheat not in CHEATS:
        raise ValueError(f"a command's cheat is one of {', '.join(CHEATS)}, not {command.cheat!r}")
    return Command(**fields, cheat=str(command.cheat or ""))


def checked_int(name: str, value: SupportsIndex) -> int:
    """Return any kind of integer as an int. Raises ValueError, which calls it `name`."""
    try:
        return int(operator.index(value))
    except TypeError:
        raise ValueError(f"{name} must be an integer, not {value!r}") from None
