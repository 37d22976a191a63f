"""A visit that starts at the title screen, and may go to a shared game and come back."""

import asyncio
from collections.abc import Callable
from functools import partial
from time import monotonic

from termcast.errors import UsageError
from termcast.files import reason
from termcast.play.modes.summary import share_line
from termcast.play.settings import Preferences
from termcast.play.storage.profile import Profile
from termcast.play.storage.stores import MemoryStore
from termcast.serve.games.relay import Relay
from termcast.serve.identity import Login, Visitor
from termcast.serve.log import log
from termcast.serve.storage.boards import Boards
from termcast.serve.storage.visitor_store import VisitorStore
from termcast.serve.visitor_terminal import TAKEN_OVER, Terminal, Window, new_session
from termcast.serve.visits.offerings import Offerings
from termcast.serve.visits.ranking import Ranking
from termcast.serve.visits.served_app import ServedApp
from termcast.serve.visits.title_menu import ServerTitleScreen
from termcast.terminal import mode_sequences
from termcast.terminal.image_capabilities import ENOUGH_REGISTERS, ImageCapabilities, set_registers
from termcast.terminal.output import kitty_graphics
from termcast.text import printable

_GUEST = "You are a guest, so nothing is kept."
_MAKE_A_KEY = f"{_GUEST} To keep your progress, make a key with ssh-keygen, and join again."
_SEND_A_KEY = f"{_GUEST} To keep your progress, ask the host to list your public SSH key."
_NO_ROOM = f"{_GUEST} The server cannot store more just now."
_FENCE_SECONDS = 2
_STORE_POLL_SECONDS = 1


class TitleScreens:
    """The Destination of a server that gives each visitor the title screen."""

    def __init__(self, offerings: Offerings) -> None:
        self._offerings = offerings

    async def make_room(self, login: Login) -> str:
        return ""

    def open(self, terminal: Terminal) -> "TitleVisit":
        return TitleVisit(self._offerings, terminal)


class TitleVisit:
    """The Activity of one visitor. Their terminal is with their own app, or else with a relay."""

    def __init__(self, offerings: Offerings, terminal: Terminal) -> None:
        self._offerings = offerings
        self._context = offerings.context
        self._terminal = terminal
        self._relay: Relay | None = None
        self._has_relayed_bytes = False  # so the terminal's modes are not the session's own
        self._changed: dict[str, object] = {}  # settings, in a shared game
        self._fence: _Fence | None = None
        self._store_poll: asyncio.TimerHandle | None = None
        visitor = terminal.visitor
        store, note = _store_for(visitor, offerings)
        profile = Profile(store or MemoryStore())
        key = visitor.login.key
        ranking = Ranking(Boards(offerings.database), visitor, key) if store and key else None
        self._title_screen = partial(
            ServerTitleScreen,
            offerings=offerings,
            visitor=visitor,
            ranking=ranking,
            note=note,
            join=self._join,
        )
        hooks = [ranking] if ranking else []
        self._app = ServedApp(self._context, terminal, profile, self._title_screen, hooks)
        preferences = _preferences_in(profile, self._context.preferences)
        self._session = new_session(self._app, terminal, preferences)
        self._app.open(self._session)
        self._session.start(monotonic())
        self._app.take_turns()
        if store:
            self._poll_store(store)

    @property
    def has_answered(self) -> bool:
        return self._session.screen.has_answered

    def receive(self, data: bytes) -> None:
        if self._fence:
            self._fence.hear(data)
        elif self._relay:
            self._relay.game.receive(data)
        else:
            self._app.receive(data)

    def resize(self, window: Window) -> None:
        self._session.screen.resize(*window)
        self._session.dirty = True
        self._app.wake()
        if self._relay:
            self._relay.game.resize(window)

    def tell(self, text: str, ink: int) -> None:
        if self._relay:
            self._relay.game.tell(text, ink)
        else:
            self._app.tell(text, ink)

    def close(self) -> bytes:
        self._app.set_aside()
        for pending in (self._fence, self._store_poll):
            if pending:
                pending.cancel()
        if self._relay:
            self._relay.close()
        try:
            self._keep_changed_preferences()
            self._app.close()
        finally:
            self._app.stop()
            self._app.sessions.clear()  # so that no later key or frame is acted on
        last_run = self._app.last_run
        last_words = [*self._app.profile.warnings, *([share_line(last_run)] if last_run else [])]
        text = "".join(f"{printable(line)}\r\n" for line in last_words)
        return self._restore_sequence() + text.encode()

    def _join(self, game: str) -> None:
        """Lend the terminal to a shared game."""

        def relay() -> None:
            self._relay = Relay(
                self._offerings.doors[game],
                self._terminal,
                self._session.preferences,
                self._restore_sequence(),
                self._changed.__setitem__,
                self._come_back,
            )
            self._has_relayed_bytes = True
            self._context.hub.move(self._terminal.visitor.number, game)

        self._app.set_aside()
        self._session.menus.clear()  # so that keys which came with this one choose nothing more
        self._after_fence(relay)

    def _come_back(self, message: str) -> None:
        def resume() -> None:
            self._terminal.write(self._restore_sequence())
            self._has_relayed_bytes = False
            self._keep_changed_preferences()
            self._app.show(self._title_screen(self._app))
            self._session.start(monotonic())
            self._app.take_turns()
            if message:
                self._app.tell(message)

        self._relay = None
        self._context.hub.move(self._terminal.visitor.number, "")
        self._after_fence(resume)

    def _keep_changed_preferences(self) -> None:
        while self._changed:
            self._session.prefer(*self._changed.popitem())

    def _after_fence(self, action: Callable[[], None]) -> None:
        """Act once the terminal has answered all that one session asked, lest the next hear it."""

        def passed() -> None:
            self._fence = None
            with self._app.guarding(self._session):
                action()

        if not self._fence:
            self._terminal.write(mode_sequences.FENCE)
            self._fence = _Fence(passed, _FENCE_SECONDS if self.has_answered else 0)

    def _restore_sequence(self) -> bytes:
        """Give the bytes that undo the session's modes, or any that a shared game may have set."""
        if not self._has_relayed_bytes:
            return self._session.restore_sequence()
        capabilities = self._session.screen.capabilities
        may_have_kitty_keys = capabilities.knows_kitty_keys or not self.has_answered
        return _erase_any_images(capabilities.images) + mode_sequences.leave(may_have_kitty_keys)

    def _poll_store(self, store: VisitorStore) -> None:
        """Keep retrying the store's removals, and end the visit once another has taken over."""
        store.finish_removals()
        if store.is_taken_over():
            self._terminal.end(TAKEN_OVER)
        else:
            self._store_poll = asyncio.get_running_loop().call_later(
                _STORE_POLL_SECONDS, self._poll_store, store
            )


class _Fence:
    """Swallows a terminal's input up to its reply to `FENCE`, or for so many seconds at most."""

    def __init__(self, on_passed: Callable[[], None], seconds: float) -> None:
        self._on_passed = on_passed
        self._heard = b""
        self._timer = asyncio.get_running_loop().call_later(seconds, on_passed)

    def hear(self, data: bytes) -> None:
        self._heard = self._heard[-len(mode_sequences.FENCE_REPLY) :] + data
        if mode_sequences.FENCE_REPLY in self._heard:
            self.cancel()
            self._on_passed()

    def cancel(self) -> None:
        self._timer.cancel()


def _erase_any_images(support: ImageCapabilities) -> bytes:
    """Give the bytes that undo whatever another session may have done with images."""
    return b"".join(
        [
            kitty_graphics.DELETE_SHOWN if support.answers_kitty else b"",
            set_registers(support.registers) if support.registers < ENOUGH_REGISTERS else b"",
        ]
    )


def _store_for(visitor: Visitor, offerings: Offerings) -> tuple[VisitorStore | None, str]:
    """Give the store of a visitor's key, or else what to tell them of being a guest."""
    if not visitor.login.key:
        return None, _MAKE_A_KEY if offerings.context.admission.keys is None else _SEND_A_KEY
    store = VisitorStore(offerings.database, visitor, offerings.context.limits.stored_bytes_each)
    try:
        fault = "" if store.claim() else offerings.database.why_full()
    except OSError as error:
        fault = reason(error)
    if fault:
        log.warning("%s is a guest, since %s", visitor.name, fault)
        return None, _NO_ROOM
    return store, ""


def _preferences_in(profile: Profile, usual: Preferences) -> Preferences:
    try:
        return profile.preferences(usual)
    except UsageError as error:
        profile.warn(f"Your settings cannot be used: {error}")
        return usual
