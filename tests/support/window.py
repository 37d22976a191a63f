"""An app in this process, on a clock of the test's own."""

from termcast.formats.script import parse_script
from termcast.game.rules import GameRules
from termcast.play.modes.app import App
from termcast.play.modes.solo_game import SoloGame
from termcast.play.session.session import Session
from termcast.play.settings import Preferences
from termcast.play.storage.profile import Profile
from termcast.render.frame import Size


class Window:
    """A game in a process of its own, as far as its files can tell.

    Its terminal has no key releases, and never answers.
    """

    is_backed_up = False

    def __init__(self, first_scene, keys=None):
        self.app = App(Profile.local(), first_scene)
        self.now = 0.0
        self.session = Session(self.app, self, Size(80, 24), {}, Preferences(keys=keys or {}))
        self.app.open(self.session)

    @classmethod
    def new(cls, mode, difficulty="normal"):
        return cls(lambda app: SoloGame.new(app, mode, GameRules(difficulty=difficulty), 7))

    @classmethod
    def continued(cls, mode):
        return cls(lambda app: SoloGame.continued(app, mode))

    def write(self, data):
        pass

    def quit(self):
        self.app.close()

    def press(self, keys, ticks=1):
        self.session.receive(keys.encode(), self.now)
        for _ in range(ticks):
            self.now += 1 / 60
            self.app.tick(self.now)
        return self

    def play(self, script):
        """Play these commands, as if they had been keys."""
        commands = list(parse_script(script.split(";")).commands())
        self.session.command = iter(commands).__next__
        self.press("1", len(commands))
        del self.session.command
        return self

    def choose(self, label):
        """Take a choice of the menu that is open, or else of the pause menu."""
        if not self.session.menus:
            self.session.open_menu(self.app.menu_for(self.session))
        menu = self.session.menus[-1]
        menu.cursor = [choice.label for choice in menu.choices].index(label)
        return self.press("\r")

    def words(self):
        frame = self.app.frame_for(self.session)
        for menu in self.session.menus[-1:]:
            menu.draw(frame)
        return " ".join(label.text for label in frame.labels)
