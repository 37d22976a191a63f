"""All that a keyboard, a script or an AI may say to the game."""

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
