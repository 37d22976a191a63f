"""All that a keyboard, a script or an AI may say to the game, and the names of its parts."""

from functools import lru_cache
from typing import NamedTuple

from termcast.game.angles import DEGREE

TICKS_PER_SECOND = 60
FULL_SPEED = 1000
CHEATS = ("invulnerable", "walk-through-walls", "take-over")
TURN_RATE = 180 * DEGREE // TICKS_PER_SECOND


class Command(NamedTuple):
    """What one character does during one tick."""

    forward: int = 0  # 1 forward, −1 back
    strafe: int = 0  # 1 right, −1 left
    speed: int = FULL_SPEED  # in thousandths of the character's pace
    sprint: bool = False
    turn: int = 0  # clockwise, in hundredths of a degree
    use: bool = False
    interact: bool = False
    drop: bool = False
    slot: int | None = None  # 0 to 8
    scroll: int = 0  # 1 next item, −1 previous
    cheat: str = ""  # one of CHEATS


IDLE = Command()


def ticks_in(seconds: float) -> int:
    return round(seconds * TICKS_PER_SECOND)


def clock_text(ticks: int) -> str:
    minutes, seconds = divmod(ticks // TICKS_PER_SECOND, 60)
    return f"{minutes}:{seconds:02}"


AXES = {  # each field's actions for −1 and 1
    "forward": ("back", "forward"),
    "strafe": ("strafe-left", "strafe-right"),
    "turn": ("turn-left", "turn-right"),
    "scroll": ("previous-item", "next-item"),
}
SWITCHES = ("sprint", "use", "interact", "drop")
SLOT_ACTIONS = tuple(f"slot-{number}" for number in range(1, 10))
ACTIONS = (
    *(action for pair in AXES.values() for action in pair),
    *SWITCHES,
    *SLOT_ACTIONS,
    *CHEATS,
)


@lru_cache(maxsize=256)
def command_for(held: frozenset[str]) -> Command:
    """Make the command for these held actions, among which opposites cancel."""
    axes = {field: (plus in held) - (minus in held) for field, (minus, plus) in AXES.items()}
    return Command(
        forward=axes["forward"],
        strafe=axes["strafe"],
        sprint="sprint" in held and bool(axes["forward"] or axes["strafe"]),
        turn=axes["turn"] * TURN_RATE,
        use="use" in held,
        interact="interact" in held,
        drop="drop" in held,
        slot=next((slot for slot, action in enumerate(SLOT_ACTIONS) if action in held), None),
        scroll=axes["scroll"],
        cheat=next((cheat for cheat in CHEATS if cheat in held), ""),
    )


def actions_in(command: Command) -> list[str]:
    """Name the actions of a command, leaving out any exact turn or speed."""
    named = [
        pair[amount > 0]
        for field, pair in AXES.items()
        if (amount := getattr(command, field)) and (field != "turn" or abs(amount) == TURN_RATE)
    ]
    named += [switch for switch in SWITCHES if getattr(command, switch)]
    if command.slot is not None:
        named.append(SLOT_ACTIONS[command.slot])
    if command.cheat:
        named.append(command.cheat)
    return named
