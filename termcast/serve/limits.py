"""What a client may cost."""

import unicodedata
from dataclasses import dataclass

from termcast.render.frame import Size
from termcast.text import fit, is_safe

CHAT_CELLS, TERM_CELLS = 100, 40
_MOST_MARKS = 3  # on one letter: enough for any script, too few to pile over other lines


@dataclass(frozen=True)
class Limits:
    players: int = 16
    watchers: int = 8
    per_address: int | None = None  # 8, but from loopback enough to fill the server
    connections: int = 256
    window: Size = Size(250, 80)  # noqa: RUF009 (it is immutable)
    input_rate: int = 32_000  # bytes a second
    input_burst: int = 256_000
    login_seconds: float = 120  # from connecting to playing, as OpenSSH allows
    keys_offered: int = 32  # in one login; an agent may hold many
    idle_seconds: float = 600  # with no key
    watcher_idle_seconds: float = 3600
    dead_seconds: float = 45  # with no answer
    seat_kept_seconds: float = 300
    seats_kept: int = 256
    chat_gap_seconds: float = 0.5

    def connections_from(self, is_loopback: bool) -> int:
        return self.per_address or (8 + self.players + self.watchers if is_loopback else 8)


def cleaned(text: str, cells: int) -> str:
    """Only what is visible, with single spaces, and no longer than `cells`."""
    kept, marks = "", 0
    for char in filter(is_safe, unicodedata.normalize("NFC", text[: 4 * cells])):
        marks = marks + 1 if unicodedata.category(char)[0] == "M" else 0
        kept += char if marks <= _MOST_MARKS and (kept or not marks) else ""
    return fit(" ".join(kept.split()), cells).strip()


class TokenBucket:
    """An allowance that refills at a steady rate, up to a limit."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst = rate, burst
        self._left, self._at = burst, 0.0

    def holds(self, amount: float, now: float) -> bool:
        self._left = min(self._burst, self._left + (now - self._at) * self._rate)
        self._at = now
        return self._left >= amount

    def spend(self, amount: float, now: float) -> bool:
        """Is it within the allowance?"""
        is_allowed = self.holds(amount, now)
        self._left -= amount
        return is_allowed
