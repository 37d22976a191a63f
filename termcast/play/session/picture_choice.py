"""Steps through the pictures, and tells the player what their terminal can do."""

from termcast.game.command import ticks_in
from termcast.terminal.pictures import DEFAULT_PICTURE, PICTURES
from termcast.terminal.screen import Screen

_OFFER_AFTER = ticks_in(7)  # of play, when a level's own hint has gone
_MUTE_AFTER = 2.0  # seconds with no answer to the probes


class PictureChoice:
    """One player's choice of picture, and what they have been told about it."""

    def __init__(self, screen: Screen, started: float) -> None:
        self._screen = screen
        self._started = started
        self._explained: str | None = None
        self._ticks = 0

    def available(self) -> list[str]:
        return [picture for picture in PICTURES if not self._screen.why_not(picture)]

    def following(self) -> str:
        """Return the picture after the one shown. A player who asks gets no `offer` later."""
        self._ticks = _OFFER_AFTER
        pictures = self.available()
        return pictures[(pictures.index(self._screen.shown_picture) + 1) % len(pictures)]

    def complaint(self, now: float) -> str | None:
        """Say, once, why the picture that is wanted is not the one shown."""
        wanted = self._screen.picture
        is_known = self._screen.has_answered or now > self._started + _MUTE_AFTER
        if wanted == self._explained or not is_known or not (why := self._screen.why_not(wanted)):
            return None
        self._explained = wanted
        return f"Showing {DEFAULT_PICTURE}, not {wanted}: {why}"

    def offer(self) -> str | None:
        """Count a tick. At one moment, return the best picture if it is not the one shown."""
        self._ticks += 1
        if (
            self._ticks == _OFFER_AFTER
            and (best := self.available()[-1]) != self._screen.shown_picture
        ):
            return best
        return None
