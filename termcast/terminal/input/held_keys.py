"""Tracks which actions are being held, and how strongly, tick by tick."""

from collections import deque
from collections.abc import Collection
from dataclasses import dataclass

from termcast.game.command import AXES
from termcast.terminal.input.events import Key

WALKS = frozenset(AXES["forward"] + AXES["strafe"])
TURNS = frozenset(AXES["turn"])
_OPPOSITES = {pair[side]: pair[1 - side] for pair in AXES.values() for side in (0, 1)}

_TURN_EASE = 12  # ticks from still to the full rate


def _eased(action: str, age: int) -> float:
    return min(1.0, (age + 1) / _TURN_EASE) if action in TURNS else 1.0


def _aliases(key: Key) -> set[str]:
    return {key.name, key.text.lower()} - {""}


class RealHolds:
    """Tracks held keys from their releases. It tells keys apart, as two may share an action."""

    def __init__(self) -> None:
        self._down: dict[str, tuple[Key, str]] = {}  # by name, with its action
        self._ages: dict[str, int] = {}

    def press(self, key: Key, action: str) -> None:
        self._down[key.name] = key, action
        self._ages.setdefault(action, 0)  # so that even the quickest tap lasts a tick

    def release(self, key: Key, action: str | None) -> None:
        """End a key's hold. Under Shift, a terminal may have named its press differently."""
        aliases = _aliases(key)
        ended = [name for name, (down, _) in self._down.items() if _aliases(down) & aliases]
        for name in ended or [name for name, (_, held) in self._down.items() if held == action]:
            del self._down[name]

    def clear(self) -> None:
        self._down.clear()
        self._ages.clear()

    def tick(self) -> dict[str, float]:
        """Return the strength of each held action, from 0 to 1, and move on a tick."""
        down = [action for _, action in self._down.values()]
        held = {action: age for action, age in self._ages.items() if action in down or age == 0}
        self._ages = {action: age + 1 for action, age in held.items()}
        return {action: _eased(action, age) for action, age in held.items()}


# All times are in ticks.
_LONGEST_DELAY = 40  # before a key first repeats: X11's 660 ms
_SHORTEST_DELAY = 9
_LONGEST_GAP = 8  # between repeats; a hold ends at most this long after its last
_LATENESS = 8  # that a first repeat may have, on a link that delivers in bunches
_BURST = 4  # the brisk start of a tap
_WALK_TAP, _TURN_TAP = (1.0, 4.2), (0.25, 0.5)  # strength in the burst; total of the creep after
_FASTEST_CREEP = 0.35


@dataclass
class _Hold:
    """A key that may be down. It is confirmed once it repeats."""

    last_at: int
    since: int  # when it was pressed, or confirmed
    delay: int = 0  # the pause before `last_at`, which may prove to be the repeat delay
    confirmed: bool = False
    carried: bool = False  # a walk whose repeats a newer key has cut off


class EmulatedHolds:
    """Guesses which keys are held, in a terminal that reports no releases.

    Such a terminal sends one press, pauses, and then repeats only the newest key. A tap and a hold
    look alike until the repeats begin, so a press bursts and then creeps for as long as they still
    might. A walk whose repeats another key cuts off is carried on.
    """

    def __init__(self) -> None:
        self._now = 0
        self._holds: dict[str, _Hold] = {}
        self._newest: tuple[str, _Hold] | None = None
        self._delays: deque[int] = deque(maxlen=3)
        self._gaps: deque[int] = deque(maxlen=30)

    def press(self, action: str) -> None:
        previous = self._newest[1] if self._newest and self._newest[0] == action else None
        gap = self._now - previous.last_at if previous else 0
        if previous and gap <= _LONGEST_GAP:
            hold = self._repeat(previous, gap)
        else:
            after_tap = previous is not None and not previous.confirmed
            hold = _Hold(self._now, self._now, delay=gap if after_tap else 0)
        self._holds.pop(_OPPOSITES.get(action, ""), None)
        for other, held in self._holds.items():
            held.carried = other in WALKS and held.confirmed and action not in WALKS
        self._holds[action] = hold
        self._newest = action, hold

    def end(self, actions: Collection[str]) -> None:
        self._holds = {
            action: hold for action, hold in self._holds.items() if action not in actions
        }

    def clear(self) -> None:
        self._holds.clear()
        self._newest = None

    def tick(self) -> dict[str, float]:
        """Return the strength of each held action, from 0 to 1, and move on a tick."""
        carrying = self._newest is not None and self._may_be_down(self._newest[1])
        self._holds = {
            action: hold
            for action, hold in self._holds.items()
            if self._may_be_down(hold) or (hold.carried and carrying)
        }
        strengths = {action: self._strength(action, hold) for action, hold in self._holds.items()}
        self._now += 1
        return {action: strength for action, strength in strengths.items() if strength}

    def _repeat(self, hold: _Hold, gap: int) -> _Hold:
        if not hold.confirmed:
            if _SHORTEST_DELAY <= hold.delay <= 2 * _LONGEST_DELAY:
                self._delays.append(hold.delay)
            hold.confirmed = True
            hold.since = self._now - _BURST // 2
        self._gaps.append(gap)
        hold.last_at = self._now
        return hold

    @property
    def _patience(self) -> int:
        """The ticks for which a lone press may yet turn out to be a hold."""
        return max(self._delays, default=_LONGEST_DELAY) + _LATENESS

    def _may_be_down(self, hold: _Hold) -> bool:
        silence = self._now - hold.last_at
        if not hold.confirmed:
            return silence < self._patience
        learnt = len(self._gaps) == self._gaps.maxlen
        return silence < (min(max(self._gaps) + 3, _LONGEST_GAP) if learnt else _LONGEST_GAP)

    def _strength(self, action: str, hold: _Hold) -> float:
        age = self._now - hold.since
        if hold.confirmed:
            return _eased(action, age)
        if action not in WALKS | TURNS:
            return float(age == 0)
        burst, creep = _WALK_TAP if action in WALKS else _TURN_TAP
        return burst if age < _BURST else min(_FASTEST_CREEP, creep / (self._patience - _BURST))
