"""Plays on this process's own terminal, and gives it back on every way out."""

import asyncio
import gc
import locale
import os
import re
import signal
import termios
from collections.abc import Callable
from contextlib import ExitStack, suppress
from time import monotonic

from termcast.play.local.tty_io import Tty
from termcast.play.modes.app import App
from termcast.play.session.session import Session
from termcast.play.settings import Preferences

_ENDING_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)
# Seconds to wait for a terminal's last replies. One that has just sent a key is still there, so
# its replies will come after any stall.
_PATIENCE_IF_MUTE = 0.5
_PATIENCE = 3.0
_PATIENCE_AFTER_A_KEY = 30.0


def speaks_utf8() -> bool:
    """Does the terminal use UTF-8? The locale's name tells, even if this machine lacks it."""
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "")
    return bool(re.search("utf-?8", f"{name} {locale.getencoding()}", re.IGNORECASE))


def play_locally(app: App, preferences: Preferences, insisted_picture: str | None) -> None:
    """Run an app on this process's terminal until it ends."""
    terminal = _LocalTerminal(app, preferences)
    terminal.session.screen.capabilities.insisted_picture = insisted_picture
    gc.freeze()  # all that is loaded stays, so collections need never walk it again
    asyncio.run(terminal.play())


class _LocalTerminal:
    """A session's Link to the tty, which also answers the signals that a terminal sends."""

    def __init__(self, app: App, preferences: Preferences) -> None:
        self._app = app
        self._tty = Tty()
        self._failure: BaseException | None = None
        self.session = Session(app, self, self._tty.size, os.environ, preferences, speaks_utf8())

    @property
    def is_backed_up(self) -> bool:
        return self._tty.is_backed_up

    def write(self, data: bytes) -> None:
        self._tty.write(data, self._app.wake)

    def quit(self) -> None:
        self._app.stop()

    def suspend(self) -> None:
        self._app.pause()
        self._give_back()
        # All is saved and restored, so until the terminal is ours again a signal may simply kill.
        ours = {
            number: signal.signal(number, signal.SIG_DFL)
            for number in (*_ENDING_SIGNALS, signal.SIGTSTP)
        }
        os.killpg(0, signal.SIGTSTP)  # the whole job, as the terminal would: `make` may lead it
        try:
            self._take()
        except termios.error:
            self.quit()
        for number, handler in ours.items():
            signal.signal(number, handler)

    async def play(self) -> None:
        loop = asyncio.get_running_loop()
        loop.set_exception_handler(self._fail)
        handlers: dict[int, Callable[[], None]] = dict.fromkeys(_ENDING_SIGNALS, self.quit)
        handlers |= {
            signal.SIGTSTP: self.suspend,
            signal.SIGWINCH: self._resize,
            signal.SIGCONT: self._resume,
        }
        for number, handler in handlers.items():
            loop.add_signal_handler(number, handler)
        with ExitStack() as on_exit:
            on_exit.callback(self._give_back)
            on_exit.callback(self._app.close)  # first, since the terminal may keep us waiting
            self._app.open(self.session)
            self._take()
            self._tty.listen(self._receive, self.quit)
            await self._app.run()
        if self._failure:
            raise self._failure

    def _take(self) -> None:
        self._tty.hold()
        self._resize()
        self.session.start(monotonic())

    def _give_back(self) -> None:
        session = self.session
        patience = _PATIENCE_AFTER_A_KEY if monotonic() - session.key_at < 1 else _PATIENCE
        self._tty.release(
            session.restore_sequence(),
            patience if session.screen.has_answered else _PATIENCE_IF_MUTE,
        )

    def _resume(self) -> None:
        """Set the terminal up again after SIGSTOP, since the shell may have had it meanwhile."""
        with suppress(termios.error):
            if self._tty.is_held:
                self._tty.hold()
                self._resize()

    def _resize(self) -> None:
        self.session.screen.resize(self._tty.size, self._tty.pixels)
        self._app.wake()

    def _receive(self, data: bytes) -> None:
        self.session.receive(data, monotonic())
        self._app.wake()

    def _fail(self, _: asyncio.AbstractEventLoop, context: dict[str, object]) -> None:
        """End the game on an error in a callback, which asyncio would print over the picture."""
        error = context.get("exception")
        self._failure = (
            error if isinstance(error, BaseException) else RuntimeError(context["message"])
        )
        self.quit()
