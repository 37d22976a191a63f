"""Plays on this process's own terminal, and gives it back on every way out."""

import asyncio
import locale
import os
import re
import signal
import termios
from collections.abc import Callable
from contextlib import ExitStack, suppress
from time import monotonic

from termcast.play.local.tty import Tty
from termcast.play.modes.local_game import LocalGame
from termcast.play.session.session import Session
from termcast.play.storage.config import Preferences

_ENDING_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)
# Seconds to wait for a terminal's last replies. One that has just sent a key is still there, so
# its replies will come after any stall.
_PATIENCE_IF_MUTE, _PATIENCE, _PATIENCE_AFTER_A_KEY = 0.5, 3.0, 30.0


def speaks_utf8() -> bool:
    """The locale's name counts even if this machine lacks it, since it describes the terminal."""
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "")
    return bool(re.search("utf-?8", f"{name} {locale.getencoding()}", re.IGNORECASE))


def play_locally(game: LocalGame, preferences: Preferences, insisted_picture: str | None) -> None:
    local = _Local(game, preferences)
    local.session.screen.capabilities.insisted_picture = insisted_picture
    asyncio.run(local.play())


class _Local:
    def __init__(self, game: LocalGame, preferences: Preferences) -> None:
        self._first, self._tty = game, Tty()
        self.session = Session(game, self, self._tty.size, os.environ, preferences, speaks_utf8())
        self._failure: BaseException | None = None

    @property
    def _game(self) -> LocalGame:
        """The one that has the terminal now."""
        while self._first.successor:
            self._first = self._first.successor
        return self._first

    @property
    def is_backed_up(self) -> bool:
        return self._tty.is_backed_up

    def write(self, data: bytes) -> None:
        self._tty.write(data, lambda: self._game.wake())

    def quit(self) -> None:
        self._game.stop()

    def suspend(self) -> None:
        self._game.pause()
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
            on_exit.callback(self._close)  # first, since the terminal may keep us waiting
            self._open()
            self._take()
            self._tty.listen(self._receive, self.quit)
            while self._game.is_running:
                await self._game.run()
        if self._failure:
            raise self._failure

    def _open(self) -> None:
        sitting = self._game.sitting
        sitting.session = self.session
        for text in sitting.warnings:
            sitting.show_warning(text)
        self._game.open(self.session)
        for hook in sitting.hooks:
            hook.open(self._game)

    def _close(self) -> None:
        self._game.close()
        for hook in self._game.sitting.hooks:
            hook.close(self._game)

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
        """SIGSTOP gives no warning, and the shell may have had the terminal meanwhile."""
        with suppress(termios.error):
            if self._tty.is_held:
                self._tty.hold()
                self._resize()

    def _resize(self) -> None:
        self.session.screen.resize(self._tty.size)
        self._game.wake()

    def _receive(self, data: bytes) -> None:
        self.session.receive(data, monotonic())
        self._game.wake()

    def _fail(self, _: asyncio.AbstractEventLoop, context: dict[str, object]) -> None:
        """asyncio would print an error in a callback over the picture, and carry on."""
        error = context.get("exception")
        self._failure = (
            error if isinstance(error, BaseException) else RuntimeError(context["message"])
        )
        self.quit()
