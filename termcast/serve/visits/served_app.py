"""The app of one visitor, among the many that a worker runs."""

import re
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from math import inf
from time import monotonic, thread_time

from termcast.play.modes.app import App, Hook, Scene
from termcast.play.modes.replay import Replay
from termcast.play.session.session import Session
from termcast.play.storage.profile import Profile
from termcast.render.frame import Frame
from termcast.render.hud import theme
from termcast.serve.log import log
from termcast.serve.visitor_terminal import FAILED, MESSAGE_SECONDS, Terminal
from termcast.serve.worker_context import WorkerContext
from termcast.text import wrap

_NOTICE_SECONDS = 30
_INPUT_SECONDS = 0.01  # of one turn
_MOST_UNREAD = 10_000  # pieces
# Input is not cut within plain text, since the parser knows a paste by its length.
_BEFORE_ESCAPES = re.compile(b"(?=\x1b)")


class ServedApp(App):
    """An App that takes its turns from the scheduler, keeps the limits, and fails alone."""

    def __init__(
        self,
        context: WorkerContext,
        terminal: Terminal,
        profile: Profile,
        title_screen: Callable[[App], Scene],
        hooks: Sequence[Hook],
    ) -> None:
        super().__init__(profile, title_screen, title_screen, hooks)
        self._context = context
        self._terminal = terminal
        self._unread: deque[tuple[bytes, float]] = deque()  # with the times that they came
        self._notice = ""  # for someone at a menu, where the HUD's messages may not show
        self._notice_until = inf
        self._crowds = context.crowds
        self._is_set_aside = True

    def receive(self, data: bytes) -> None:
        """Keep input for this app's next turn. A key can start a game, so keys must queue too."""
        now = monotonic()
        self._unread += ((piece, now) for piece in _BEFORE_ESCAPES.split(data) if piece)
        if len(self._unread) > _MOST_UNREAD:
            self._terminal.end("You sent keys faster than the game could take them.")
        self.wake()

    def take_turns(self) -> None:
        """Have the scheduler step this app, until it is set aside."""
        self._is_set_aside = False
        self._context.scheduler.add(self)

    def set_aside(self) -> None:
        """Stop reading, ticking and drawing, at once, until `take_turns` is called."""
        self._is_set_aside = True
        self._context.scheduler.remove(self)
        self._unread.clear()

    def tell(self, text: str, ink: int = theme.GOLD) -> None:
        """Show a message, whether the visitor is playing or at a menu."""
        if self.session.menus:
            self._notice = text
            self._notice_until = monotonic() + _NOTICE_SECONDS
            self.session.dirty = True
            self.wake()
        else:
            self.session.hud.messages.say(text, ink, MESSAGE_SECONDS)

    def wake(self) -> None:
        self._context.scheduler.wake(self)

    def step(self, now: float) -> float:
        with self.guarding(self.session):
            self._read_input()
            if self._is_set_aside:  # by one of those keys
                return inf
            return now if self._unread else super().step(now)
        return inf

    def is_idle(self, now: float) -> bool:
        return self.is_running and super().is_idle(now)

    def tick(self, now: float) -> None:
        session = self.session
        is_watching = isinstance(self.scene, Replay)
        if why := self._context.limits.reason_to_eject(
            session, now - session.key_at, is_watching, now
        ):
            self._terminal.end(why)
            return
        super().tick(now)
        if now > self._notice_until or (self._notice and not session.menus):
            self._notice = ""
            self._notice_until = inf
            session.dirty = True
        if self._crowds is not self._context.crowds:  # the title screen shows them
            self._crowds = self._context.crowds
            session.dirty = True

    def is_news(self, session: Session, topic: str) -> bool:
        """Give no tips in a replay, since noting one would store a file for a mere onlooker."""
        return not isinstance(self.scene, Replay) and super().is_news(session, topic)

    def is_typing(self, session: Session) -> bool:
        return bool(session.menus and session.menus[-1].on_key)

    def frame_for(self, session: Session) -> Frame:
        frame = super().frame_for(session)
        if self._notice:
            for row, line in enumerate(wrap(self._notice, frame.size.columns - 2)):
                frame.write(0, row, f" {line} ", theme.GOLD, theme.PAPER)
        return frame

    def _read_input(self) -> None:
        end = thread_time() + _INPUT_SECONDS
        while self._unread and thread_time() < end:
            self.session.receive(*self._unread.popleft())

    @contextmanager
    def guarding(self, session: Session) -> Iterator[None]:
        try:
            yield
        except Exception:
            log.exception("a session failed")
            self._terminal.end(FAILED)
