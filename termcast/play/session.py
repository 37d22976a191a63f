"""One player at one terminal. It knows only bytes in, bytes out and a size."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from math import inf
from time import monotonic
from typing import TYPE_CHECKING, Any, Protocol

from termcast.game.character import Character
from termcast.game.command import IDLE, Command
from termcast.game.events import Event as GameEvent
from termcast.game.world import World
from termcast.play.assists import QuickTurns, WeaponSwitch
from termcast.play.help import help_menu
from termcast.play.menu import Choice, Menu
from termcast.play.preferences import Preferences
from termcast.play.settings import settings_menu
from termcast.play.tips import Tips
from termcast.render.frame import Size
from termcast.render.hud.overlay import Hud
from termcast.terminal import modes
from termcast.terminal.bindings import Keymap
from termcast.terminal.controls import QUICK_TURNS, Controls
from termcast.terminal.events import Event, Focus, Key, Pointer, Stroke
from termcast.terminal.parser import Parser
from termcast.terminal.probe import Capabilities
from termcast.terminal.screen import Screen

if TYPE_CHECKING:
    from termcast.play.stage import Stage

_ONE_SHOTS = ("help", "menu", "map", "scores", "keep-walking", *QUICK_TURNS)
_REPEAT_GAP = 0.12  # seconds; nobody taps a key this fast twice running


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
        self.keymap = Keymap(preferences.keys)
        self.hud = Hud(stage.world, self.keymap.name_of)
        self.menus: list[Menu] = []
        self.dirty = True  # the last frame is out of date
        self.drawn_at = self.key_at = -inf
        self.has_played = False  # has a key or the mouse reached the game since this was reset?
        self._parser, self._controls, self._tips = Parser(), Controls(), Tips(self.keymap)
        self._turns, self._weapons = QuickTurns(), WeaponSwitch()
        self._one_shots = ("", -inf), ("", -inf)  # the last two such keys, and when
        self._modes = modes.InputModes()
        self._apply_preferences()

    def start(self, now: float) -> None:
        """Take over the terminal, at first or after a suspension."""
        self._controls.release_all()
        self.key_at = now
        probe, self._modes = self.screen.probe(now), modes.InputModes()
        self.link.write(modes.ENTER + self._switch_modes() + probe)

    def farewell(self) -> bytes:
        """What gives the terminal back."""
        return modes.leave(self._modes.kitty_keys)

    def receive(self, data: bytes, now: float) -> None:
        for event in self._parser.feed(data, now):
            if self in self.stage.sessions:  # which an earlier key may have ended
                self._handle(event, now)

    def command(self) -> Command:
        """Call it once a tick."""
        if self.menus:
            return IDLE
        me = self._body
        command = self._turns.apply(self._controls.command(), me)
        return self._weapons.apply(command, self.stage.world, me)

    def observe(self, world: World, me: Character, events: list[GameEvent]) -> None:
        """Call it after each tick."""
        self.hud.news.observe(world, me, events)
        self._tips.observe(world, me, events)
        self.hud.tip, self.dirty = self._tips.text, True
        if me.dead or world.exit:
            self._controls.keeps_walking = False
            self._turns.stop()

    def due_at(self, now: float) -> float:
        """When a frame should be drawn. Keeps the link's pulse in the meantime."""
        wanted = self.dirty or not self.screen.is_exact
        if self.link.is_backed_up:
            return inf
        if data := self._switch_modes() + self.screen.ping(now, idle=not wanted):
            self.link.write(data)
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
        menu = help_menu(self.keymap, self.stage.is_shared, self.stage.world.rules.cheats)
        menu.backdrop = self.menus[-1].backdrop if self.menus else None
        self.open_menu(menu)

    def prefer(self, name: str, value: Any) -> None:
        self.preferences = replace(self.preferences, **{name: value})
        self._apply_preferences()
        self.stage.preference_changed(self, name)

    @property
    def _body(self) -> Character:
        return self.stage.world.body_of(self.stage.player_of(self))

    @property
    def _has_releases(self) -> bool:
        return self._modes.kitty_keys and self.screen.capabilities.releases

    def _switch_modes(self) -> bytes:
        """Menus need no releases, and without them ssh can see its own escape, Enter `~.`.

        With releases the mouse is reported too, or its wheel would send arrows that never end.
        """
        may_know_them = self.screen.capabilities.knows_kitty_keys or not self.screen.has_answered
        kitty_keys = may_know_them and self.preferences.keyboard != "legacy" and not self.menus
        mouse = modes.Mouse.BUTTONS if kitty_keys else modes.Mouse.NOTHING
        old = self._modes
        self._modes = modes.InputModes(
            kitty_keys, modes.Mouse.MOTION if self.preferences.mouse else mouse
        )
        if not kitty_keys:
            self.screen.capabilities.releases = False
        return modes.switch(old, self._modes)

    def _apply_preferences(self) -> None:
        self.screen.capabilities.chosen_colours = self.preferences.color
        self.screen.always_exact = self.preferences.quality == "exact"
        self.screen.max_fps = self.preferences.fps
        self._controls.mouse.sensitivity = self.preferences.mouse_sensitivity

    def _handle(self, event: Event, now: float) -> None:
        if isinstance(event, Key):
            self.key_at = now
            self.keymap.learn_layout(event)
            action = self.keymap.action_of(event)
            if self.stage.is_typing(self) or not self._is_repeating(event, action, now):
                self._key(event, action)
        elif isinstance(event, Pointer):
            if self.preferences.mouse and not self.menus:
                self.has_played = True
                self._controls.mouse.move(event.column, self.screen.size.columns)
        elif isinstance(event, Focus):
            self._controls.release_all()
        else:
            had_releases = self._has_releases
            self.screen.hear(event, now)
            if had_releases and not self._has_releases:  # so those that are due will never come
                self._controls.release_all()

    def _is_repeating(self, key: Key, action: str | None, now: float) -> bool:
        """Where repeats look like presses, a held key would flash its panel or spin the player.

        The first repeat cannot be told from a second tap. So the next counts too, and undoes it.
        """
        if key.stroke is not Stroke.PRESS or action not in _ONE_SHOTS:
            return False
        (first, first_at), (second, second_at) = self._one_shots
        self._one_shots = (second, second_at), (key.name, now)
        return (
            first == second == key.name and max(now - second_at, second_at - first_at) < _REPEAT_GAP
        )

    def _key(self, key: Key, action: str | None) -> None:
        pressed = key.stroke is Stroke.PRESS
        self.dirty |= pressed and (bool(self.menus) or action in ("map", "chat", "scores"))
        if key.name.endswith("click") and not self.preferences.mouse:
            return  # it is meant for the window
        if key.name in ("ctrl-c", "ctrl-z", "ctrl-l"):
            self._control_key(key.name if pressed else "")
        elif self.menus:
            if pressed:
                self._menu_key(key, action)
        elif key.stroke is not Stroke.RELEASE and self.stage.intercept(self, key, action):
            self._controls.release_all()
            self.dirty = True
        elif pressed and action == "help":
            self.open_help()
        elif pressed and action == "menu":
            self.open_menu(self.stage.menu_for(self))
        elif pressed and action == "map":
            self.hud.shows_map ^= True
        else:
            self._play_key(key, action)

    def _play_key(self, key: Key, action: str | None) -> None:
        self._controls.feed(key, action, self._has_releases)
        self.has_played |= key.stroke is not Stroke.RELEASE
        if key.stroke is not Stroke.PRESS:
            return
        self._tips.pressed(action, self._has_releases)
        if action in QUICK_TURNS and not self._turns.start(action, self.stage.world, self._body):
            self.hud.news.say("No enemy in sight")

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
