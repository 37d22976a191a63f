"""Decides when a frame may go and how large it may be, so that none waits in a queue.

This is model-based congestion control, like TCP's BBR: estimate the link's rate and its round trip,
and send no faster than the one drains. Every frame ends with a numbered mark, a cursor position
query, whose reply acknowledges it. A reply takes the round trip, plus the time that the bytes
before it need.

With a round trip of 80 ms, a frame of 7,000 bytes is answered after 108 ms. So the link spent 28 ms
on it, and carries 250,000 bytes a second. At that rate we aim for 32 frames a second, so the budget
is 7,812 bytes, and each frame may go 31 ms after the last without waiting for its reply.

A terminal may itself take long to draw sixel, however few the bytes. Smaller frames would be no
quicker then, so that time is measured on blank frames, and left out when the budget is set.

There is no I/O and no clock here: callers pass the time, in seconds.
"""

from collections import deque
from math import log2
from statistics import median
from typing import NamedTuple

CAREFUL_RATE = 100_000  # bytes a second, until and unless the terminal answers

_SLOWEST, _FASTEST = 2_000, 500_000_000  # bytes a second: outside these, a measurement is wrong

# The frame rate to aim for is 21 at half a megabit, and rises with each doubling of the link. Under
# 10 there is no play, and over 46 better frames are worth more than more of them.
_SLOW_RATE, _SLOW_FPS, _FPS_A_DOUBLING = 62_500, 21, 5.5
_FEWEST_FPS, _MOST_FPS = 10.0, 46.0

_WINDOW, _FEWEST_IN_WINDOW = 0.3, 3  # the seconds, and replies, that the rate is measured over
_LEAST_TO_TIME = 1000  # bytes; fewer fit in one packet, which arrives all at once
_CLOCK_GRAIN = 0.001  # the event loop wakes no more exactly than this
_MOST_GROWTH = 2  # of the rate in one round trip, as in TCP's slow start
_PROBING_GROWTH = 1.005  # a frame, while there is no queue: about a sixth more each second
_QUEUE_ALLOWED = 0.008  # seconds, which keep the link busy between frames
_MOST_JITTER = 0.1  # anything later is a stall
_JITTER_SMOOTHING = 16  # replies, as in RTP's estimate (RFC 3550)
_PING_AFTER = 0.4  # seconds of silence, in case a reply was lost
_PING_BACKOFF = 4  # in a long silence, pings are apart by at least its length over this
_PING_BYTES = 16  # a mark with no frame before it
_SUSPICIOUS_FALL = 3  # a rate that falls so many times over may be a longer round trip instead
_REMEASURE_EVERY = 1.5  # seconds at least, since finding out costs a pause of one round trip
_DRAWING_MARGIN = 1.5  # a real frame takes longer to draw than a blank one
_LONGEST_DRAWING = 0.25  # seconds; a blank frame that takes longer has met a stall
_LEAST_LINK_SHARE = 1 / 64  # of the time that a frame takes, however slow the terminal
_LOCAL_ROUND_TRIP = 0.0015  # seconds; no slow link answers so soon
_MAX_UNANSWERED = 256  # so that a terminal that never answers fills no memory


class Drawing(NamedTuple):
    """What a frame gives the terminal to draw, besides text."""

    pixels: int = 0
    is_blank: bool = False  # it has so few bytes that its time is all drawing


ONLY_TEXT = Drawing()


class _Sent(NamedTuple):
    """A frame or a ping whose reply has not come."""

    mark: int
    at: float
    size: int
    rate: float  # as believed then
    alone: bool  # nothing was in flight before it
    drawing: Drawing


class _Delivery(NamedTuple):
    """A frame whose reply has come."""

    at: float
    size: int
    rate: float
    busy: float  # how long the link spent on it
    delay: float  # beyond the round trip
    pixels: int


def budget_at(rate: float) -> int:
    """Return the bytes for one frame, on a link of so many bytes a second."""
    fps = _SLOW_FPS + _FPS_A_DOUBLING * log2(rate / _SLOW_RATE)
    return int(rate / max(_FEWEST_FPS, min(_MOST_FPS, fps)))


class Pacer:
    """Estimates one link's rate and round trip from the replies to its marks."""

    def __init__(self) -> None:
        self.rate = float(CAREFUL_RATE)
        self.round_trip: float | None = None  # of a bare mark on an idle link
        self._flying: deque[_Sent] = deque(maxlen=_MAX_UNANSWERED)
        self._delivered: deque[_Delivery] = deque()
        self.heard_at = self._sent_at = self._careful_until = self._measured_at = float("-inf")
        self._rate_when_measured = 0.0
        self._jitter = 0.0  # how late a reply may be with nothing queued
        self._remeasuring = False
        self._next_mark = 0
        self._seconds_a_pixel: list[float] = []  # of each blank frame
        self._is_local = False
        self._link_share = 1.0  # of the time that frames take; the rest is the terminal's

    @property
    def budget(self) -> int:
        return budget_at(self.rate / self._link_share)

    def silence(self, now: float) -> float:
        """Return how long a terminal that used to answer has kept us waiting."""
        if self.round_trip is None or not self._flying:
            return 0.0
        return now - max(self.heard_at, self._flying[0].at)

    def free_at(self, now: float) -> float:
        """Return when the link will have room for a frame, unless a reply says otherwise."""
        if self.round_trip is None:
            return self._careful_until
        if not self._flying:
            return now
        if self._remeasuring or self.silence(now) > self._patience:
            return float("inf")
        # A frame whose reply is overdue was still on the link a round trip ago, whatever the rate.
        done = self.heard_at - self.round_trip
        for sent in self._flying:
            done = max(done, sent.at) + sent.size / self.rate
            done = max(done, now - self.round_trip - self._jitter)
        return done - _QUEUE_ALLOWED

    def wants_ping(self, now: float, idle: bool) -> bool:
        """Should a bare mark go now? An `idle` link is a free chance to time the round trip."""
        if self.round_trip is None:
            return False
        if not self._flying:
            untimed = (
                self._sent_at > self._measured_at and now > self._measured_at + _PING_AFTER / 2
            )
            return self._remeasuring or (idle and untimed)
        patience = max(self._patience, self.silence(now) / _PING_BACKOFF)
        return now - max(self._sent_at, self.heard_at) > patience

    def send(self, now: float, size: int, marks: int, drawing: Drawing = ONLY_TEXT) -> int:
        """Note that `size` bytes are going, and return their mark, from 1 to `marks`."""
        self._next_mark = self._next_mark % marks + 1
        alone = not self._flying
        self._flying.append(_Sent(self._next_mark, now, size, self.rate, alone, drawing))
        self._sent_at = now
        self._careful_until = max(now, self._careful_until) + size / CAREFUL_RATE
        return self._next_mark

    def answer(self, now: float, mark: int) -> None:
        """Note the reply to a mark. It also stands for any before it that were lost."""
        if all(sent.mark != mark for sent in self._flying):
            return
        arrived = [self._flying.popleft()]
        while arrived[-1].mark != mark:
            arrived.append(self._flying.popleft())
        sent = arrived[-1]
        took = now - sent.at
        if self.round_trip is None or (sent.alone and sent.size <= _PING_BYTES):
            # Jitter may have held this reply up, but that is no reason to go below the last figure.
            # A round trip that is too short is never corrected, and makes the link look slow.
            shortest = min(took, self.round_trip or took)
            self.round_trip = max(shortest, took - self._jitter / 2)
            self._remeasuring = False
            self._measured_at = now
            self._rate_when_measured = 0.0
            self._delivered.clear()
        self.round_trip = min(self.round_trip, took)
        self._is_local = self._is_local or took < _LOCAL_ROUND_TRIP
        if sent.size > _PING_BYTES:
            busy = now - max(self.heard_at, sent.at + self.round_trip)
            pixels, is_blank = sent.drawing
            if is_blank:
                self._seconds_a_pixel.append(min(busy, _LONGEST_DRAWING) / pixels)
            elif len(arrived) == 1:  # or else there is no telling when the link began on it
                delay = took - self.round_trip
                self._measure(_Delivery(now, sent.size, sent.rate, busy, delay, pixels))
        self.heard_at = now

    @property
    def _patience(self) -> float:
        return max(_PING_AFTER, 2 * (self.round_trip or 0))

    def _measure(self, delivery: _Delivery) -> None:
        """Estimate the rate and the jitter again, from the latest deliveries."""
        window = self._delivered
        window.append(delivery)
        while len(window) > _FEWEST_IN_WINDOW and window[0].at < delivery.at - _WINDOW:
            window.popleft()
        size, busy = sum(each.size for each in window), sum(each.busy for each in window)
        if size < _LEAST_TO_TIME:
            return
        self._link_share = self._share_of_link(busy, sum(each.pixels for each in window))
        waits = [each.delay - each.size / self.rate for each in window]
        if len(waits) > 2:  # a queue grows and drains smoothly, so what zigzags is jitter
            zigzag = abs(waits[-1] - 2 * waits[-2] + waits[-3])
            self._jitter += (min(2 * zigzag, _MOST_JITTER) - self._jitter) / _JITTER_SMOOTHING
        measured = size / (busy + _CLOCK_GRAIN)
        if measured > self.rate:  # replies that come in a bunch flatter the link, so go gently
            surely = size / (busy + _CLOCK_GRAIN + self._jitter)
            measured = max(self.rate, min(surely, _MOST_GROWTH * delivery.rate))
        if min(waits) <= self._jitter / 4 and delivery.size > self.budget / 2:
            # A full frame met no queue, so try more.
            measured = max(measured, self.rate * _PROBING_GROWTH)
        self.rate = max(_SLOWEST, min(_FASTEST, measured))
        # A longer round trip looks just like a slower link. Only a bare mark tells them apart.
        self._rate_when_measured = max(self._rate_when_measured, self.rate)
        if self.rate < self._rate_when_measured / _SUSPICIOUS_FALL:
            self._remeasuring = delivery.at > self._measured_at + _REMEASURE_EVERY

    def _share_of_link(self, busy: float, pixels: int) -> float:
        """Estimate how much of the time that some frames took was spent on the link."""
        if not (pixels and self._seconds_a_pixel):
            return 1.0
        if self._is_local:
            return _LEAST_LINK_SHARE
        drawing = _DRAWING_MARGIN * median(self._seconds_a_pixel) * pixels
        return max(_LEAST_LINK_SHARE, 1 - drawing / (busy + _CLOCK_GRAIN))
