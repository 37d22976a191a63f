"""One player's visit: the title screen and one game after another, on one session."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from termcast.formats.runs import Recording, RunResult
from termcast.game.character import Character
from termcast.game.command import Command
from termcast.game.events import Event
from termcast.game.world import World
from termcast.play.modes.mode_table import Mode
from termcast.play.session.loop import GameLoop
from termcast.play.session.menu import Choice, Menu
from termcast.play.session.session import Session
from termcast.play.storage.profile import Profile
from termcast.render.frame import Frame
from termcast.render.hud import theme
from termcast.render.hud.panel import Line
from termcast.terminal.input.events import Key, KeyPhase
from termcast.text import printable

DEAD_LINK_SECONDS = 3

_IDLE_AFTER = 1.0  # seconds at a menu with no key


class Hook:
    """Listens to an app, as its sound, a recorder or a leaderboard does."""

    def open(self, app: "App") -> None:
        """Begin, now that the app has its session."""

    def poll(self, app: "App", now: float) -> None:
        """Do any regular work. It is called at every tick, paused or not."""

    def ticked(self, world: World, command: Command, events: list[Event]) -> None:
        """Hear what the player did in a tick, and what came of it."""

    def level_done(self, mode: Mode, world: World) -> None:
        """Hear that the player has finished this world's level."""

    def run_ended(self, result: RunResult, recording: Recording | None) -> None:
        """Hear that a run of Endless or Daily is over."""

    def pause(self) -> None:
        """Hear that the player has gone away."""

    def close(self, app: "App") -> None:
        """Finish, since the app is over."""


class Scene(ABC):
    """What an app shows: the title screen, a game or a replay."""

    def __init__(self, app: "App") -> None:
        self.app = app

    @property
    @abstractmethod
    def world(self) -> World: ...

    @property
    def player(self) -> Character:
        return self.world.player

    @property
    def session(self) -> Session:
        return self.app.session

    def open(self) -> None:
        """Begin, now that the scene has the session."""
        self.session.hud.announce_level(self.world.level)

    def play(self) -> None:
        """Play one tick. It is not called while a menu is open."""
        return

    def save(self) -> None:
        """Keep whatever should outlast the scene, since the player may be gone."""
        return

    def pause_menu(self) -> Menu:
        return Menu("Paused", choices=[*self.app.resume_choices(), *self.app.exit_choices()])

    def press(self, action: str | None) -> None:
        """Hear of a key that is pressed during play, before the controls do."""
        return

    def draw(self, frame: Frame) -> None:
        """Draw over the view and the HUD."""
        return

    def preference_changed(self, name: str) -> None:
        return


class App(GameLoop):
    """Runs one player's scenes on any terminal, local or not. It pauses while a menu is open."""

    def __init__(
        self,
        profile: Profile,
        first_scene: Callable[["App"], Scene],
        title_screen: Callable[["App"], Scene] | None = None,
        hooks: Sequence[Hook] = (),
    ) -> None:
        super().__init__()
        self.profile = profile
        self.title_screen = title_screen
        self.hooks = list(hooks)
        self.last_run: RunResult | None = None  # to be printed again on quitting
        self._warnings_shown = 0
        self._saved_after_key_at = 0.0  # so that each pause in the keys saves only once
        self.scene = first_scene(self)

    @property
    def session(self) -> Session:
        return self.sessions[0]

    @property
    def world(self) -> World:
        return self.scene.world

    def player_of(self, session: Session) -> Character:
        return self.scene.player

    def open(self, session: Session) -> None:
        """Take a session, and open the first scene on it."""
        self.sessions.append(session)
        self.scene.open()
        for hook in self.hooks:
            hook.open(self)

    def close(self) -> None:
        """Save and finish. It is the last thing that is called."""
        self.scene.save()
        for hook in self.hooks:
            hook.close(self)

    def show(self, scene: Scene) -> None:
        """Save this scene, and give the session to another."""
        self.scene.save()
        self.scene = scene
        self.session.move_to(self)
        scene.open()

    def pause(self) -> None:
        """Pause and save, since the player has gone away."""
        if not self.session.menus:
            self.session.open_menu(self.scene.pause_menu())
        for hook in self.hooks:
            hook.pause()
        self.scene.save()

    def tick(self, now: float) -> None:
        session = self.session
        for hook in self.hooks:
            hook.poll(self, now)
        if session.screen.pacer.silence(now) > DEAD_LINK_SECONDS and not session.menus:
            # Only Enter works here: the keys that were pressed meanwhile are yet to arrive.
            text = Line("The terminal stopped answering.")
            resume = Choice("Resume", session.close_menu)
            session.open_menu(Menu("Paused", [text], [resume], closable=False))
            self.pause()
        if not session.menus:
            self.scene.play()
        # A still view sends nothing, so a dead link would go unnoticed. Hands off is sign enough.
        if now - session.key_at > DEAD_LINK_SECONDS and self._saved_after_key_at != session.key_at:
            self._saved_after_key_at = session.key_at
            self.scene.save()
        self._show_new_warnings()

    def is_idle(self, now: float) -> bool:
        return bool(self.session.menus) and now - self.session.key_at > _IDLE_AFTER

    def observe(self, world: World, command: Command, events: list[Event]) -> None:
        """Tell the session and the hooks of a tick that the scene has played."""
        self.session.observe(world, world.body_of(self.scene.player), events)
        for hook in self.hooks:
            hook.ticked(world, command, events)

    def resume_choices(self) -> list[Choice]:
        """Give the choices with which every pause menu begins."""
        return [Choice("Resume", self.session.close_menu), *self.session.usual_choices()]

    def exit_choices(self, quit_label: str = "Quit") -> list[Choice]:
        """Give the choices that leave a game: to the title screen if there is one, and quitting."""
        choices = [Choice(quit_label, self.session.link.quit)]
        if title_screen := self.title_screen:
            choices.insert(0, Choice("Title screen", lambda: self.show(title_screen(self))))
        return choices

    def menu_for(self, session: Session) -> Menu:
        return self.scene.pause_menu()

    def intercept(self, session: Session, key: Key, action: str | None) -> bool:
        if key.phase is KeyPhase.PRESS:
            self.scene.press(action)
        return False

    def frame_for(self, session: Session) -> Frame:
        frame = super().frame_for(session)
        self.scene.draw(frame)
        return frame

    def is_news(self, session: Session, topic: str) -> bool:
        return self.profile.is_first_time(topic)

    def preference_changed(self, session: Session, name: str) -> None:
        self.profile.store_preference(name, getattr(session.preferences, name))
        self.scene.preference_changed(name)

    def _show_new_warnings(self) -> None:
        for text in self.profile.warnings[self._warnings_shown :]:
            self.session.hud.messages.say(printable(text), theme.RED, seconds=8)
            self.session.dirty = True
        self._warnings_shown = len(self.profile.warnings)
