"""One player at one terminal. It knows only bytes in, bytes out and a size."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from math import inf
from time import monotonic
from typing import TYPE_CHECKING, Any, Protocol

from termcast.game.command import IDLE, Command
from termcast.play.help import help_menu
from termcast.play.menu import Choice, Menu
from termcast.play.preferences import Preferences
from termcast.play.settings import settings_menu
from termcast.render.frame import Size
from termcast.render.hud.overlay import Hud
from termcast.terminal import modes
from termcast.terminal.bindings import rebound
from termcast.terminal.controls import Controls
from termcast.terminal.events import Event, Focus, Key, Pointer, Stroke
from termcast.terminal.parser import Parser
from termcast.terminal.probe import Capabilities
from termcast.terminal.screen import Screen

if TYPE_CHECKING:
    from termcast.play.stage import Stage

_TOGGLES = ("help", "menu", "map", "scores")


class Link(Protocol):
    """The way to a terminal: the local tty, or an SSH channel."""

    @property
    def is_backed_up(self) -> bool:
        """Is some of what was written still waiting on this side?"""

    def write(self, data: bytes) -> None:
        """Never blocks."""

    def quit(self) -> None: ...

    def suspend(self) -> None: ...


class Session:
    def __init__(
        self,
        stage: Stage,
        link: Link,
        size: Size,
        env: Mapping[str, str],
        preferences: Preferences,
        utf8: bool = True,
    ) -> None:
        self.stage, self.link, self.preferences = stage, link, preferences
        self.screen = Screen(Capabilities.guess(env, utf8), size)
        self.bindings = rebound(preferences.keys)
        self.hud = Hud(stage.world)
        self.menus: list[Menu] = []
        self.dirty = True  # the last frame is out of date
        self.drawn_at = self.key_at = -inf
        self._parser, self._controls = Parser(), Controls(self.bindings)
        self._toggled = ("", -inf), ("", -inf)  # the last two such keys, and when
        self._kitty_keys = preferences.keyboard != "legacy"
        self._apply_preferences()

    def start(self, now: float) -> None:
        """Take over the terminal, at first or after a suspension."""
        self._controls.release_all()
        self.key_at = now
        mouse = modes.mouse(True) if self.preferences.mouse else b""
        self.link.write(modes.enter(self._kitty_keys) + mouse + self.screen.probe(now))

    def farewell(self) -> bytes:
        """What gives the terminal back."""
        return modes.leave(self._kitty_keys)

    def receive(self, data: bytes, now: float) -> None:
        for event in self._parser.feed(data, now):
            if self in self.stage.sessions:  # which an earlier key may have ended
                self._handle(event, now)

    def command(self) -> Command:
        """Call it once a tick."""
        return IDLE if self.menus else self._controls.command()

    def due_at(self, now: float) -> float:
        """When a frame should be drawn. Keeps the link's pulse in the meantime."""
        wanted = self.dirty or not self.screen.is_exact
        if self.link.is_backed_up:
            return inf
        if ping := self.screen.ping(now, idle=not wanted):
            self.link.write(ping)
        return self.screen.ready_at(now) if wanted else inf

    def draw(self, now: float) -> None:
        frame = self.stage.frame_for(self)
        if self.menus:
            self.menus[-1].draw(frame)
        self.dirty, self.drawn_at = False, now
        if data := self.screen.show(frame, now):
            # Not `now`, or the pacer would blame the link for the time that drawing took.
            self.link.write(data + self.screen.mark(monotonic(), len(data)))

    def open_menu(self, menu: Menu) -> None:
        self._controls.release_all()
        self.menus.append(menu)
        self.dirty = True

    def close_menu(self) -> None:
        self.menus.pop()

    def usual_choices(self) -> list[Choice]:
        """What every main menu offers between its first choices and its way out."""
        settings = Choice("Settings", lambda: self.open_menu(settings_menu(self)))
        return [settings, Choice("Controls", self.open_help)]

    def open_help(self) -> None:
        menu = help_menu(self.bindings, self.stage.is_shared, self.stage.world.rules.cheats)
        menu.backdrop = self.menus[-1].backdrop if self.menus else None
        self.open_menu(menu)

    def prefer(self, name: str, value: Any) -> None:
        self.preferences = replace(self.preferences, **{name: value})
        self._apply_preferences()
        if name == "mouse":
            self.link.write(modes.mouse(value))
        self.stage.preference_changed(self, name)

    def _apply_preferences(self) -> None:
        self.screen.capabilities.chosen_colours = self.preferences.color
        self.screen.always_exact = self.preferences.quality == "exact"
        self.screen.max_fps = self.preferences.fps
        self._controls.mouse.sensitivity = self.preferences.mouse_sensitivity

    def _handle(self, event: Event, now: float) -> None:
        if isinstance(event, Key):
            self.key_at = now
            if not self._is_toggle_repeating(event, now):
                self._key(event)
        elif isinstance(event, Pointer):
            if not self.menus:
                self._controls.mouse.move(event.column, self.screen.size.columns)
        elif isinstance(event, Focus):
            self._controls.release_all()
        else:
            self.screen.hear(event, now)

    def _is_toggle_repeating(self, key: Key, now: float) -> bool:
        """Held down where repeats look like presses, it would flash its panel on and off."""
        if key.stroke is not Stroke.PRESS or self._controls.action_of(key) not in _TOGGLES:
            return False
        (first, first_at), (second, second_at) = self._toggled
        self._toggled = (second, second_at), (key.name, now)
        return first == second == key.name and now - second_at < 0.12 and second_at - first_at < 1

    def _key(self, key: Key) -> None:
        action = self._controls.action_of(key)
        pressed = key.stroke is Stroke.PRESS
        self.dirty |= pressed and (bool(self.menus) or action in ("map", "chat", "scores"))
        if key.name.startswith("ctrl-"):
            self._control_key(key.name if pressed else "")
        elif (
            key.stroke is not Stroke.RELEASE
            and not self.menus
            and self.stage.intercept(self, key, action)
        ):
            self._controls.release_all()
            self.dirty = True
        elif self.menus:
            if pressed:
                self._menu_key(key, action)
        elif pressed and action == "help":
            self.open_help()
        elif pressed and action == "menu":
            self.open_menu(self.stage.menu_for(self))
        elif pressed and action == "map":
            self.hud.shows_map ^= True
        else:
            self._controls.feed(key, self._kitty_keys and self.screen.capabilities.releases)

    def _control_key(self, name: str) -> None:
        if name == "ctrl-c":
            self.link.quit()
        elif name == "ctrl-z":
            self.link.suspend()
        elif name == "ctrl-l":
            self.screen.wipe()

    def _menu_key(self, key: Key, action: str | None) -> None:
        menu = self.menus[-1]
        dismissed = not menu.choices and (action in ("help", "use") or key.name == "enter")
        if menu.closable and (
            dismissed or key.name == "esc" or (action == "menu" and key.name != "enter")
        ):
            self.close_menu()
        elif action == "help" and menu.choices:
            self.open_help()
        else:
            menu.press(key.name, action)
