"""What happened during a tick, for sound and the HUD."""

from enum import StrEnum, auto
from typing import NamedTuple

from termcast.art.sounds import Sound


class EventKind(StrEnum):
    """The kinds of thing that can happen during a tick."""

    WINDUP = auto()
    SHOT = auto()
    EVADE = auto()  # a windup `by` another has missed
    DODGE = auto()
    USE = auto()  # of anything but a weapon
    NO_AMMO = auto()
    BLAST = auto()
    HIT = auto()
    DEATH = auto()
    BLOCK = auto()  # by a shield
    CHANGE = auto()  # into its next phase; the item is the symbol that it was
    RESPAWN = auto()
    PICKUP = auto()
    NO_ROOM = auto()
    DROP = auto()
    DOOR_OPEN = auto()
    DOOR_CLOSE = auto()
    LOCKED = auto()
    EXIT = auto()
    SWITCH = auto()
    SIGNAL = auto()
    FLOOR_MOVE = auto()


class Event(NamedTuple):
    """One thing that happened during a tick, and where."""

    kind: EventKind
    x: float
    y: float
    who: int | None = None  # the number of the character that it happened to, or who did it
    by: int | None = None  # who dealt a hit or a death, unless it was the floor
    item: str | None = None  # its symbol; or the name of a signal
    sound: Sound | None = None  # the one that the map declares for it
