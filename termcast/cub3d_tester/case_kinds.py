"""What a test case is, and what the cub3D subject asks of each kind."""

from dataclasses import dataclass
from enum import Enum, StrEnum


class Expected(StrEnum):
    """What a correct program does with a map."""

    ACCEPTED = "accepted"
    REJECTED = "rejected"
    OPEN = "open"  # the subject does not say, so only a crash is wrong


class Kind(Enum):
    """A group of cases that one part of a parser decides."""

    GOOD_HEADER = (
        "a valid header",
        "the six elements may come in any order, with any number of spaces and empty lines",
    )
    GOOD_COLOUR = "a valid colour", "each of red, green and blue may be anything from 0 to 255"
    GOOD_GRID = "a valid grid", "any grid that keeps the rules must be read, whatever its shape"
    GOOD_MAP = "a valid map of your own", "any map that keeps the rules must be read"
    FILE = "a bad map file", "the argument is a scene file, whose name ends in .cub"
    MISSING_KEY = "a missing element", "NO, SO, WE, EA, F and C are all needed"
    REPEATED_KEY = "a repeated element", "any misconfiguration is an error"
    UNKNOWN_KEY = "an unknown element", "an element starts with NO, SO, WE, EA, F or C"
    TEXTURE = "a bad texture", "NO, SO, WE and EA are each followed by the path of a texture"
    COLOUR_FORM = "a malformed colour", "a colour is three numbers, written R,G,B"
    COLOUR_RANGE = "a colour out of range", "red, green and blue are each from 0 to 255"
    GRID_PLACE = "a missing or misplaced grid", "the grid is the last thing in the file"
    SPLIT_GRID = "a grid in pieces", "empty lines may part the elements, but not the grid's rows"
    SYMBOL = "an unknown character", "the grid holds only 0, 1, N, S, E, W and spaces"
    SPAWN = "no player, or several", "one N, S, E or W gives the player's start"
    LEAK = "a gap in the walls", "the grid must be closed by walls"
    OPEN = "a case that is left open", "a program may refuse a map, but must never crash"

    def __init__(self, title: str, subject_asks: str) -> None:
        self.title = title
        self.subject_asks = subject_asks

    @property
    def expected(self) -> Expected:
        if self in (Kind.GOOD_HEADER, Kind.GOOD_COLOUR, Kind.GOOD_GRID, Kind.GOOD_MAP):
            return Expected.ACCEPTED
        return Expected.OPEN if self is Kind.OPEN else Expected.REJECTED


@dataclass(frozen=True)
class Case:
    """A built-in map. In its text, `$north` and the like stand for the paths of textures."""

    name: str
    kind: Kind
    about: str
    text: str | None  # None: there is no file, or a folder if the suffix ends in a slash
    suffix: str = ".cub"
