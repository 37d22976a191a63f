"""Chooses how many colours and pixels a moving image may have, as a video player picks a stream.

It steps down as soon as images overrun the budget. It steps up only after they have had room to
spare for a while, and waits twice as long each time that this proves wrong, so it does not pump.
"""

from typing import NamedTuple

from termcast.render.frame import CellGeometry, Size


class Rung(NamedTuple):
    """One level of quality for moving images."""

    cell: CellGeometry
    colour_step: int  # see Quantiser
    cost: float  # its bytes, in proportion to the other rungs'
    allowance: float = 1.0  # of the budget; more lowers the frame rate, to stay on this rung


def square_cell(across: int) -> CellGeometry:
    return CellGeometry(across, 2 * across)


Ladder = tuple[Rung, ...]

# Best first. Colours go before pixels, but only so far: coarser ones save little, and look bad.
PNG_LADDER = (
    Rung(square_cell(4), 14, 1.0),
    Rung(square_cell(4), 20, 0.89),
    Rung(square_cell(4), 28, 0.79),
    Rung(square_cell(4), 36, 0.75),
    Rung(square_cell(3), 20, 0.68),
    Rung(square_cell(3), 28, 0.6),
    Rung(square_cell(2), 20, 0.48),
    Rung(square_cell(2), 28, 0.42),
    Rung(square_cell(2), 36, 0.37),
    Rung(CellGeometry(2, 2, stretch=2), 28, 0.27),  # walls stand upright, so width matters more
    Rung(square_cell(1), 28, 0.18),
)
# Sixel is sent at the screen's size, so fewer pixels save less. Three to a cell divide it unevenly
# and save nothing, but a large window needs them. The last rungs save least for what they lose.
SIXEL_LADDER = (
    Rung(square_cell(4), 14, 1.0),
    Rung(square_cell(4), 20, 0.88),
    Rung(square_cell(4), 28, 0.79),
    Rung(square_cell(4), 36, 0.67),
    Rung(square_cell(3), 28, 0.74),
    Rung(square_cell(2), 20, 0.61),
    Rung(square_cell(2), 28, 0.54),
    Rung(square_cell(2), 36, 0.46, allowance=1.7),
    Rung(CellGeometry(2, 2, stretch=2), 36, 0.34, allowance=1.7),
    Rung(square_cell(1), 36, 0.27, allowance=1.7),
)
_MOST_MOVING_PIXELS = 160_000  # more could not be drawn and packed 60 times a second

_SMOOTHING = 24  # frames: a short peak costs only a little of the frame rate
_OVER, _FAR_OVER = 1.05, 2.0  # of the budget: on average, and in one frame
_ROOM, _AMPLE_ROOM = 0.93, 0.5  # of the budget, for a better rung: after a wait, and at once
_FIRST_WAIT, _LONGEST_WAIT = 45, 1500  # frames


def most_across(size: Size, pixels: int) -> int:
    """Return how many pixels wide a cell can be, up to 4, with at most so many on screen."""
    return max(1, min(4, int((pixels / (2 * size.columns * size.rows)) ** 0.5)))


class QualityControl:
    """Moves up and down the ladder of qualities, by the bytes that images take."""

    def __init__(self, ladder: Ladder, size: Size) -> None:
        finest = most_across(size, _MOST_MOVING_PIXELS)
        self._ladder = [rung for rung in ladder if rung.cell.across <= finest]
        self._index = 0
        self._bytes: float | None = None  # of an image on the best rung, on average
        self._frames_with_room = 0
        self._wait = _FIRST_WAIT
        self._frames_since_rise = _LONGEST_WAIT

    @property
    def rung(self) -> Rung:
        return self._ladder[self._index]

    def note(self, sent: int, budget: float) -> None:
        """Note the bytes of an image on the present rung, and choose the next rung."""
        index = self._index
        latest = sent / self.rung.cost
        if self._bytes is None or sent > _FAR_OVER * budget:
            self._bytes = latest
        self._bytes += (latest - self._bytes) / _SMOOTHING
        self._frames_since_rise += 1
        shares = [self._bytes * rung.cost / (rung.allowance * budget) for rung in self._ladder]

        def first_within(share: float) -> int:
            fitting = (n for n, needed in enumerate(shares) if needed <= share)
            return next(fitting, len(shares) - 1)

        has_room = first_within(_ROOM) < index
        self._frames_with_room = self._frames_with_room + 1 if has_room else 0
        if shares[index] > _OVER:
            self._index = first_within(1)
            if self._frames_since_rise < 2 * self._wait:
                self._wait = min(2 * self._wait, _LONGEST_WAIT)
                self._frames_since_rise = _LONGEST_WAIT
        elif self._frames_with_room >= self._wait:
            self._index = first_within(_ROOM)
            self._frames_since_rise = 0
        elif first_within(_AMPLE_ROOM) < index:  # the link has proved far faster than was thought
            self._index = first_within(_AMPLE_ROOM)
