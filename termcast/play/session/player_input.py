"""One player's keys, with the assists and tips that go with them, as one Command a tick."""

from termcast.game.character import Character
from termcast.game.command import Command
from termcast.game.dodges import DODGE_ACTIONS, Dodge
from termcast.game.events import Event
from termcast.game.world import World
from termcast.play.session.assists import QuickTurns, WeaponSwitch
from termcast.play.session.tips import Tips
from termcast.terminal.input.bindings import Keymap
from termcast.terminal.input.controls import QUICK_TURNS, Controls
from termcast.terminal.input.events import Key, KeyPhase


class PlayerInput:
    """Gathers a player's keys between ticks, and turns them into each tick's Command."""

    def __init__(self, keymap: Keymap) -> None:
        self.controls = Controls()
        self.tips = Tips(keymap)
        self.has_played = False  # has a key or the mouse come since this was last reset?
        self._turns = QuickTurns()
        self._dodge = Dodge()
        self._weapons = WeaponSwitch()
        self._quick_turns: list[str] = []  # asked for since the last tick

    def key(self, key: Key, action: str | None, releases: bool) -> None:
        self.controls.feed(key, action, releases)
        if key.phase is not KeyPhase.RELEASE:
            self.has_played = True
        if key.phase is KeyPhase.PRESS:
            self.tips.pressed(action, releases)
            if action in QUICK_TURNS:
                self._quick_turns.append(action)
            elif action in DODGE_ACTIONS:
                self._dodge.start(action)

    def pointer(self, column: int, columns: int) -> None:
        self.has_played = True
        self.controls.mouse.move(column, columns)

    def command(self, world: World, me: Character) -> Command:
        """Give this tick's Command. Call it once a tick."""
        for action in self._quick_turns:
            if not self._turns.start(action, world, me):
                self.tips.say("No enemy in sight")
        self._quick_turns.clear()
        command = self._dodge.apply(self._turns.apply(self.controls.command(), me))
        return self._weapons.apply(command, world, me)

    def observe(self, world: World, me: Character, events: list[Event]) -> None:
        """Follow what happened, for the tips and the assists. Call it after each tick."""
        self.tips.observe(world, me, events)
        if me.dead or world.exit:
            self.controls.keeps_walking = False
            self._turns.stop()
            self._dodge.stop()
