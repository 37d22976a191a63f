"""What a visitor may cost."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import dropwhile

from termcast.play.modes.match_display import NAME_CELLS
from termcast.play.session.session import Session
from termcast.render.frame import Size
from termcast.text import fit, graphemes, is_safe

CHAT_CELLS = 100
TERM_CELLS = 40
VISITORS_A_WORKER = 16
MEGABYTE = 2**20

_MOST_MARKS = 3  # on one letter: enough for any script, too few to pile over other lines


@dataclass(frozen=True)
class Limits:
    """The limits of a whole server, however many workers it has."""

    visitors: int = 24
    players: int = 16  # in each shared game, as are the watchers
    watchers: int = 8
    per_address: int | None = None  # 8, but from loopback enough to fill the server
    least_connections: int = 256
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
    stored_bytes: int = 1024 * MEGABYTE
    stored_bytes_each: int = 4 * MEGABYTE

    @property
    def connections(self) -> int:
        return max(self.least_connections, 2 * self.visitors)

    def connections_from(self, is_loopback: bool) -> int:
        return self.per_address or (8 + self.visitors if is_loopback else 8)

    def reason_to_eject(
        self, session: Session, idle_for: float, is_watching: bool, now: float
    ) -> str:
        """Say why a visitor has lost their place by doing nothing, if they have."""
        most = self.watcher_idle_seconds if is_watching else self.idle_seconds
        if idle_for > most:
            return f"You pressed no key for {most:g} seconds."
        if session.screen.pacer.silence(now) > self.dead_seconds:
            return f"Your terminal did not answer for {self.dead_seconds:g} seconds."
        return ""


def cleaned(text: str, cells: int) -> str:
    """Keep only what is visible, with single spaces, and no longer than `cells`."""
    kept = ""
    marks = 0
    for char in filter(is_safe, unicodedata.normalize("NFC", text[: 4 * cells])):
        marks = marks + 1 if unicodedata.category(char)[0] == "M" else 0
        kept += char if marks <= _MOST_MARKS and (kept or not marks) else ""
    return fit(" ".join(kept.split()), cells).strip()


def cleaned_name(text: str) -> str:
    """Make text into a name that cannot pass for a visitor's `#` number, or for an `(admin)`."""
    shown = graphemes(re.sub(r"(?i)\(+(admin)\)+", r"\1", cleaned(text, NAME_CELLS)))
    return "".join(dropwhile(lambda grapheme: grapheme[0] in "# ", shown))


class TokenBucket:
    """An allowance that refills at a steady rate, up to a limit."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate = rate
        self._burst = burst
        self._left = burst
        self._at = 0.0

    def spend(self, amount: float, now: float) -> bool:
        """Take an amount from the allowance, and say whether it was within it."""
        self._left = min(self._burst, self._left + (now - self._at) * self._rate) - amount
        self._at = now
        return self._left >= 0
