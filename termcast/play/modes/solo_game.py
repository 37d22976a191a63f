"""A game for one player, in any mode of the table."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from math import ceil

from termcast.formats import save
from termcast.formats.records import Best
from termcast.game.character import Character
from termcast.game.command import Command
from termcast.game.events import Event, EventKind
from termcast.game.inventory import is_key
from termcast.game.progression import Outcome, Playthrough, Tally
from termcast.game.rules import GameRules
from termcast.game.world import World
from termcast.play.modes import summary
from termcast.play.modes.app import App, Scene
from termcast.play.modes.live_run import LiveRun, start_run
from termcast.play.modes.mode_table import Mode, Saving
from termcast.play.session.menu import Choice, Menu
from termcast.play.storage.save_slot import SavedGame
from termcast.render.hud import theme
from termcast.render.hud.panel import Line

_LEAST_HEALTH = 0.5  # of the full amount, at a checkpoint; or one could be saved into a sure death


class SoloGame(Scene):
    """Plays a mode's levels, and acts on each one's outcome as the mode says."""

    def __init__(self, app: App, mode: Mode, game: SavedGame, is_continued: bool = False) -> None:
        super().__init__(app)
        self.mode = mode
        self.game = game
        self.script: Iterator[Command] | None = None  # drives the player until it ends
        self._slot = app.profile.slot(mode.name)
        self._is_saving = mode.saving is Saving.ALWAYS or is_continued
        self._is_saved = False  # as it stands now
        self._ended: World | None = None  # stays in view while its tally is up
        self._run = game.run and LiveRun(app, mode, game.run)

    @classmethod
    def new(cls, app: App, mode: Mode, rules: GameRules, seed: int | None = None) -> "SoloGame":
        """Start a mode from its first level, in place of any game that it has saved."""
        app.profile.slot(mode.name).summary()  # only a save that has been read may be replaced
        levels = mode.new_levels(seed)
        if mode.has_one_life:
            return cls(app, mode, start_run(app.profile, mode, levels, rules))
        return cls(app, mode, SavedGame(Playthrough(levels.first, levels, rules)))

    @classmethod
    def continued(cls, app: App, mode: Mode) -> "SoloGame | None":
        """Go on from a mode's save, if it has one that can go on."""
        game = app.profile.slot(mode.name).load(mode.saved_levels)
        return cls(app, mode, game, is_continued=True) if game else None

    @property
    def playthrough(self) -> Playthrough:
        return self.game.playthrough

    @property
    def world(self) -> World:
        return self._ended or self.playthrough.world

    def open(self) -> None:
        if self._run:
            self._say(self._run.name, theme.BLUE, seconds=6)
        super().open()
        self._note_level_reached()
        self.save()  # which claims the file, so that an older process cannot replace it

    def play(self) -> None:
        # A level waits for the first key, so that there is time to read its hint.
        if not (self.session.input.has_played or self.script):
            return
        command = self.session.command()
        if self.script is not None:
            command = next(self.script, command)
        events, outcome = self.playthrough.step(command)
        self._is_saved = False
        self.app.observe(self.world, command, events)
        if self._run:
            self._run.record(command, self.playthrough)
        match outcome:
            case Outcome.LEVEL_DONE:
                self._finish_level()
            case Outcome.DIED if self._run:
                self._run.show_death(partial(self._before_replacing_save, self._play_again))
            case Outcome.DIED:
                self._try_again()
            case None if self.mode.has_checkpoints and makes_a_checkpoint(self.world, events):
                self.game.checkpoint = save.store(self.playthrough)
                self._say("Checkpoint", theme.GREEN)
                self.save()

    def save(self) -> None:
        if self._is_saving and not self._is_saved and not (self._run and self._run.is_over()):
            self._is_saved = self._slot.save(self.game)

    def pause_menu(self) -> Menu:
        choices = self.app.resume_choices()
        if self.mode.saving is Saving.ONCE_ASKED:
            choices.append(Choice("Save", self._confirm_save))
        if self.mode.has_checkpoints:
            choices.append(Choice("Restart the level", self._confirm_restart))
        choices += self.app.exit_choices("Save and quit" if self._is_saving else "Quit")
        text = [Line(self._run.name, theme.BLUE)] if self._run else []
        text += summary.relic_lines([relic.name for relic in self.player.relics])
        return Menu("Paused", text, choices)

    def preference_changed(self, name: str) -> None:
        if name == "difficulty" and not self.mode.has_fixed_rules:
            self.game.next_difficulty = self.session.preferences.difficulty
            self._is_saved = False

    def _finish_level(self) -> None:
        """Keep the level's records, go on to the next if there is one, and show the tally."""
        ended = self.world
        lines = summary.level_lines(ended, self._note_level_done())
        title = f"{ended.level.title} is done"
        if self.mode.stops_after_a_level:
            self._show_panel(title, lines, self.app.exit_choices())
            return
        self._leave_level(is_last=not (ended.exit and ended.exit.map_path))
        if self.playthrough.finished:
            if self.mode.keeps_times or len(self.playthrough.tallies) > 1:
                lines = summary.ending_lines(ended, self.playthrough)
            title = "The End" if self.mode.keeps_times else "You have won"
            self._show_panel(title, lines, self.app.exit_choices())
        elif self.script is None:
            onward = Choice(f"On to {self.world.level.title}", self._begin_level)
            self._ended = ended
            self._show_panel(title, lines, [onward])
        else:
            self._begin_level()

    def _leave_level(self, is_last: bool) -> None:
        """Take the elevator and save, so that to quit at the tally loses nothing."""
        self.game.checkpoint = None
        if not is_last:
            self._apply_difficulty()
        self.playthrough.advance()
        if self._run:
            self._run.descend(self.playthrough)
        self._note_level_reached()
        self.save()

    def _begin_level(self) -> None:
        self._ended = None
        self.session.move_to(self.app)
        self.session.hud.announce_level(self.world.level)

    def _try_again(self) -> None:
        """Go back to the checkpoint after a death, or else to the start of the level."""
        self.session.input.has_played = False
        if not self.game.checkpoint:
            self.playthrough.restart()
            return
        failed = self.playthrough
        self.game.playthrough, _ = save.restore(self.game.checkpoint, failed.levels)
        self.playthrough.ticks = failed.ticks
        self.playthrough.deaths = failed.deaths
        heal_at_checkpoint(self.world.player)
        self._say("Back at the checkpoint", theme.GREEN)

    def _play_again(self) -> None:
        """Start a new run of this mode, on the difficulty that the player last chose."""
        self._apply_difficulty()
        self.app.show(SoloGame.new(self.app, self.mode, self.playthrough.rules))

    def _apply_difficulty(self) -> None:
        """Put a new difficulty into the rules. It decides what a level holds, so one must start."""
        if difficulty := self.game.next_difficulty:
            self.playthrough.rules = replace(self.playthrough.rules, difficulty=difficulty)

    def _note_level_reached(self) -> None:
        if self.mode.keeps_times:
            name = self.mode.record_name(self.playthrough.world.level)
            self.app.profile.note_record(lambda records: records.reach(name))

    def _note_level_done(self) -> Best | None:
        """Tell the hooks and the records of a finished level, and give its record until now."""
        for hook in self.app.hooks:
            hook.level_done(self.mode, self.world)
        if not self.mode.keeps_times:
            return None
        name = self.mode.record_name(self.world.level)
        best = self.app.profile.records().levels.get(name)
        self.app.profile.note_record(lambda records: records.finish(name, Tally.of(self.world)))
        return best

    def _confirm_restart(self) -> None:
        self._ask("You start this level again, with what you brought.", "Restart", self._restart)

    def _restart(self) -> None:
        self.game.checkpoint = None
        self._is_saved = False
        self._apply_difficulty()
        self.playthrough.restart()
        self._begin_level()

    def _confirm_save(self) -> None:
        if self._is_saving:
            self._start_saving()
        else:
            self._before_replacing_save(self._start_saving)

    def _before_replacing_save(self, action: Callable[[], None]) -> None:
        """Do something that writes the slot, after asking if it holds another game."""
        other = self._slot.summary()
        if other and not other.is_finished:
            self._ask(f"This replaces your game in {other.title}.", "Replace it", action)
        else:
            action()

    def _start_saving(self) -> None:
        self._is_saving = True
        self.session.menus.clear()
        self.save()
        if self._is_saved:
            self._say("Saved. To go on another day, add --continue", theme.GREEN, seconds=5)
        else:
            self._say("The game is not saved", theme.RED, seconds=5)

    def _say(self, text: str, ink: int, seconds: float = 2.5) -> None:
        self.session.hud.messages.say(text, ink, seconds)

    def _ask(self, text: str, label: str, action: Callable[[], None]) -> None:
        choices = [Choice("Go back", self.session.close_menu), Choice(label, action)]
        self.session.open_menu(Menu("Are you sure?", [Line(text)], choices))

    def _show_panel(self, title: str, lines: list[Line], choices: list[Choice]) -> None:
        self.session.open_menu(Menu(title, lines, choices, closable=False))


def makes_a_checkpoint(world: World, events: list[Event]) -> bool:
    """Has the player just taken a key, and lived?"""
    player = world.player
    taken = (e.item for e in events if e.kind is EventKind.PICKUP and e.who == player.number)
    return not player.dead and any(is_key(world, item or "") for item in taken)


def heal_at_checkpoint(player: Character) -> None:
    """Give a player who comes back at a checkpoint enough health to stand a chance."""
    player.health = max(player.health, ceil(player.kind.max_health * _LEAST_HEALTH))
