"""One player at one terminal. It knows only bytes in, bytes out and a size."""

from collections.abc import Mapping
from dataclasses import replace
from math import inf
from time import monotonic
from typing import Any, Protocol

from termcast.game.character import Character
from termcast.game.command import IDLE, TURN_RATE, Command
from termcast.game.events import Event
from termcast.game.world import World
from termcast.play.session.help_menu import help_menu
from termcast.play.session.map_menu import MapMenu
from termcast.play.session.menu import Choice, Menu
from termcast.play.session.picture_choice import PictureChoice
from termcast.play.session.player_input import PlayerInput
from termcast.play.session.relics_menu import relics_menu
from termcast.play.session.settings_menu import settings_menu
from termcast.play.settings import SETTINGS, Preferences
from termcast.render.frame import Frame, Size
from termcast.render.hud import theme
from termcast.render.hud.automap.screen import MapScreen
from termcast.render.hud.hud import Hud
from termcast.terminal import mode_sequences
from termcast.terminal.capabilities import Capabilities
from termcast.terminal.input.bindings import Keymap
from termcast.terminal.input.controls import QUICK_TURNS
from termcast.terminal.input.events import Focus, InputEvent, Key, KeyPhase, Pointer
from termcast.terminal.input.parser import Parser
from termcast.terminal.screen import Screen

_ONE_SHOTS = ("help", "menu", "map", "scores", "ready", "picture", "keep-walking", *QUICK_TURNS)
_REPEAT_GAP = 0.12  # seconds; nobody taps a key this fast twice running


class Link(Protocol):
    """The way to a terminal: the local tty, or an SSH channel."""

    @property
    def is_backed_up(self) -> bool:
        """Is some of what was written still waiting on this side?"""

    def write(self, data: bytes) -> None:
        """Send bytes to the terminal, without blocking."""

    def quit(self) -> None: ...

    def suspend(self) -> None: ...


class Host(Protocol):
    """The game that a session plays in."""

    is_shared: bool
    has_speakers: bool
    sessions: list["Session"]

    @property
    def world(self) -> World: ...

    def player_of(self, session: "Session") -> Character: ...

    def frame_for(self, session: "Session") -> Frame: ...

    def menu_for(self, session: "Session") -> Menu: ...

    def is_typing(self, session: "Session") -> bool: ...

    def intercept(self, session: "Session", key: Key, action: str | None) -> bool:
        """Take a key before the controls do, and say whether it was taken."""

    def preference_changed(self, session: "Session", name: str) -> None: ...

    def is_news(self, session: "Session", topic: str) -> bool:
        """Has this player yet to be told of a topic? Asking marks it as told."""


class Session:
    """One terminal's keys, menus and screen, in whichever game it is playing."""

    def __init__(
        self,
        game: Host,
        link: Link,
        size: Size,
        env: Mapping[str, str],
        preferences: Preferences,
        utf8: bool = True,
    ) -> None:
        self.game = game
        self.link = link
        self.preferences = preferences
        self.screen = Screen(Capabilities.guess(env, utf8), size)
        self.keymap = Keymap(preferences.keys)
        self.hud = Hud(self.keymap.name_of)
        self.menus: list[Menu] = []
        self.dirty = True  # the last frame is out of date
        self.key_at = -inf
        self.served_until = 0.0  # in its game's FairQueue
        self.input = PlayerInput(self.keymap)
        self._parser = Parser()
        self._pictures = PictureChoice(self.screen, monotonic())
        self._one_shots = ("", -inf), ("", -inf)  # the last two such keys, and when
        self._modes = mode_sequences.InputModes()
        self._apply_preferences()

    def start(self, now: float) -> None:
        """Take over the terminal, at first or after a suspension."""
        self.input.controls.release_all()
        self.key_at = now
        probe = self.screen.probe(now)
        self._modes = mode_sequences.InputModes()
        self.link.write(mode_sequences.ENTER + self._switch_modes() + probe)

    def move_to(self, game: Host) -> None:
        """Start afresh in a game: no menu open, no key held, and waiting for a first key."""
        self.game = game
        self.dirty = True
        self.menus.clear()
        self.hud = Hud(self.keymap.name_of)
        self.input.controls.release_all()
        self.input.has_played = False

    def restore_sequence(self) -> bytes:
        """Give the bytes that put the terminal back as it was."""
        return self.screen.erase() + mode_sequences.leave(self._modes.kitty_keys)

    def receive(self, data: bytes, now: float) -> None:
        for event in self._parser.feed(data, now):
            if self in self.game.sessions:  # which an earlier key may have ended
                self._handle(event, now)

    def command(self) -> Command:
        """Give what the player's keys ask for in this tick. Call it once a tick."""
        if self.menus:
            return IDLE
        world = self.game.world
        return self.input.command(world, world.body_of(self.game.player_of(self)))

    def observe(self, world: World, me: Character, events: list[Event]) -> None:
        """Tell the HUD and the tips what happened. Call it after each tick."""
        self.hud.messages.observe(world, me, events)
        self.input.observe(world, me, events)
        if self._map and me.last_hit == world.ticks:  # in a match, which does not pause
            self.close_menu()
        self._show_tip()
        best = self._pictures.offer()
        key = self.keymap.name_of("picture")
        if best and key and self.game.is_news(self, f"picture-{best}"):
            text = f"This terminal can show sharper pictures: {key} steps through them"
            self.hud.messages.say(text, theme.BLUE, seconds=6)

    def due_at(self, now: float) -> float:
        """Give the time at which a frame should be drawn, and ping the terminal meanwhile."""
        if complaint := self._pictures.complaint(now):
            self.hud.messages.say(complaint, theme.GOLD, seconds=8)
            self.dirty = True
        wanted = self.dirty or not self.screen.is_exact
        if self.link.is_backed_up:
            return inf
        if data := self._switch_modes() + self.screen.ping(now, idle=not wanted):
            self.link.write(data)
        return self.screen.ready_at(now) if wanted else inf

    def draw(self, now: float) -> None:
        self.hud.map = self._map
        frame = self.game.frame_for(self)
        if self.menus:
            self.menus[-1].draw(frame)
        self.dirty = False
        if data := self.screen.show(frame, now):
            # Not `now`, or the pacer would blame the link for the time that drawing took.
            self.link.write(data + self.screen.mark(monotonic(), len(data)))

    @property
    def _map(self) -> MapScreen | None:
        """The map, while it is the menu that has the keys."""
        menu = self.menus[-1] if self.menus else None
        return menu.screen if isinstance(menu, MapMenu) else None

    def open_menu(self, menu: Menu) -> None:
        self.input.controls.release_all()
        self.menus.append(menu)
        self.dirty = True

    def close_menu(self) -> None:
        self.menus.pop()

    def usual_choices(self) -> list[Choice]:
        """Give Settings and Controls, which every main menu offers, after any relics."""
        choices = [Choice("Settings", self._open_settings), Choice("Controls", self._open_help)]
        if relics := self.game.player_of(self).relics:
            menu = relics_menu(relics, self.screen.size.columns, self.close_menu)
            choices.insert(0, Choice("What your relics do", lambda: self.open_submenu(menu)))
        return choices

    def _open_help(self) -> None:
        self.open_submenu(help_menu(self.keymap, self.game.is_shared, self.game.world.rules.cheats))

    def _open_settings(self) -> None:
        names = [
            name
            for name, setting in SETTINGS.items()
            if setting.label
            and (self.game.has_speakers or not setting.needs_speakers)
            and not (self.game.is_shared and setting.is_a_rule)
        ]
        self.open_submenu(settings_menu(self, names, self._pictures.available))

    def open_submenu(self, menu: Menu) -> None:
        menu.backdrop = self.menus[-1].backdrop if self.menus else None
        self.open_menu(menu)

    @property
    def shown_preferences(self) -> Preferences:
        """The player's preferences, with the picture that is really in use."""
        return replace(self.preferences, picture=self.screen.shown_picture)

    def prefer(self, name: str, value: Any) -> None:
        """Change a setting, and tell the game."""
        self.preferences = replace(self.preferences, **{name: value})
        self._apply_preferences()
        self.game.preference_changed(self, name)

    @property
    def _has_releases(self) -> bool:
        return self._modes.kitty_keys and self.screen.capabilities.releases

    def _switch_modes(self) -> bytes:
        """Give the bytes that switch the keyboard and mouse reports to what is needed now.

        Menus need no releases, and without them ssh can see its own escape, Enter `~.`.
        With releases the mouse is reported too, or its wheel would send arrows that never end.
        """
        may_know_them = self.screen.capabilities.knows_kitty_keys or not self.screen.has_answered
        kitty_keys = may_know_them and self.preferences.keyboard != "legacy" and not self.menus
        mouse = mode_sequences.Mouse.BUTTONS if kitty_keys else mode_sequences.Mouse.NOTHING
        old = self._modes
        self._modes = mode_sequences.InputModes(
            kitty_keys, mode_sequences.Mouse.MOTION if self.preferences.mouse else mouse
        )
        if not kitty_keys:
            self.screen.capabilities.releases = False
        return mode_sequences.switch(old, self._modes)

    def _apply_preferences(self) -> None:
        self.screen.capabilities.chosen_colours = self.preferences.color
        self.screen.always_exact = self.preferences.quality == "exact"
        self.screen.picture = self.preferences.picture
        self.screen.max_fps = self.preferences.fps
        self.input.controls.mouse.sensitivity = self.preferences.mouse_sensitivity
        self.input.controls.turn_rate = TURN_RATE * self.preferences.turn_speed / 100
        self.keymap.bind(self.preferences.keys)

    def _handle(self, event: InputEvent, now: float) -> None:
        if isinstance(event, Key):
            self.key_at = now
            self.keymap.learn_layout(event)
            action = self.keymap.action_of(event)
            if self.game.is_typing(self) or not self._is_repeating(event, action, now):
                self._key(event, action)
        elif isinstance(event, Pointer):
            if self.preferences.mouse and not self.menus:
                self.input.pointer(event.column, self.screen.size.columns)
        elif isinstance(event, Focus):
            self.input.controls.release_all()
        else:
            had_releases = self._has_releases
            self.screen.hear(event, now)
            if had_releases and not self._has_releases:  # so those that are due will never come
                self.input.controls.release_all()

    def _is_repeating(self, key: Key, action: str | None, now: float) -> bool:
        """Is this press really the repeat of a held key that should act only once?

        Where repeats look like presses, a held key would flash its panel or spin the player.
        The first repeat cannot be told from a second tap. So the next counts too, and undoes it.
        """
        if key.phase is not KeyPhase.PRESS or action not in _ONE_SHOTS:
            return False
        (first, first_at), (second, second_at) = self._one_shots
        self._one_shots = (second, second_at), (key.name, now)
        return (
            first == second == key.name and max(now - second_at, second_at - first_at) < _REPEAT_GAP
        )

    def _key(self, key: Key, action: str | None) -> None:
        pressed = key.phase is KeyPhase.PRESS
        if pressed and (self.menus or action in ("map", "chat", "scores")):
            self.dirty = True
        if key.name.endswith("click") and not self.preferences.mouse:
            return  # it is meant for the window
        if key.name in ("ctrl-c", "ctrl-z", "ctrl-l"):
            self._control_key(key.name if pressed else "")
        elif self.menus and (take := self.menus[-1].on_key):
            if pressed:
                take(key)
        elif pressed and action == "picture" and not self.game.is_typing(self):
            self._step_picture()
        elif self.menus:
            if pressed:
                self._menu_key(key, action)
        elif key.phase is not KeyPhase.RELEASE and self.game.intercept(self, key, action):
            self.input.controls.release_all()
            self.dirty = True
        elif pressed and action == "help":
            self._open_help()
        elif pressed and action == "menu":
            self.open_menu(self.game.menu_for(self))
        elif pressed and action == "map":
            self.open_menu(MapMenu(is_paused=not self.game.is_shared))
        else:
            self.input.key(key, action, self._has_releases)

    def _step_picture(self) -> None:
        picture = self._pictures.following()
        if picture == self.screen.shown_picture:
            self.input.tips.say(f"No other picture: {self.screen.why_not('quadrants')}")
        else:
            self.prefer("picture", picture)
            self.input.tips.say(f"Picture: {picture}")
        self._show_tip()

    def _show_tip(self) -> None:
        self.hud.tip = self.input.tips.text
        self.dirty = True

    def _control_key(self, name: str) -> None:
        if name == "ctrl-c":
            self.link.quit()
        elif name == "ctrl-z":
            self.link.suspend()
        elif name == "ctrl-l":
            self.screen.wipe()

    def _menu_key(self, key: Key, action: str | None) -> None:
        menu = self.menus[-1]
        dismissed = not menu.choices and (action in ("help", "use", "map") or key.name == "enter")
        if menu.closable and (
            dismissed or key.name == "esc" or (action == "menu" and key.name != "enter")
        ):
            self.close_menu()
        elif action == "help" and menu.choices:
            self._open_help()
        else:
            menu.press(key.name, action)
