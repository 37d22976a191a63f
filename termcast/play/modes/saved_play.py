"""Play that is saved as it goes, with a checkpoint at each key."""

from collections.abc import Callable
from dataclasses import replace
from math import ceil

from termcast.formats import save
from termcast.game.character import Character
from termcast.game.events import Event, EventKind
from termcast.game.inventory import is_key
from termcast.game.world import World
from termcast.play.modes.local_game import DEAD_LINK_SECONDS, Sitting
from termcast.play.modes.saves import SavedGame, SaveSlot
from termcast.play.modes.single_player import SinglePlayer
from termcast.play.session.menu import Choice, Menu
from termcast.play.session.session import Session
from termcast.render.hud import theme
from termcast.render.hud.panel import Line

_LEAST_HEALTH = 0.5  # of the full amount, at a checkpoint; or one could be saved into a sure death


class SavedPlay(SinglePlayer):
    """With no slot it is never saved. Unless `is_saving`, it is first saved from the menu."""

    has_checkpoints = True

    def __init__(
        self, sitting: Sitting, game: SavedGame, slot: SaveSlot | None, is_saving: bool = True
    ) -> None:
        super().__init__(sitting, game.playthrough)
        self._checkpoint, self._slot, self._is_saving = game.checkpoint, slot, is_saving
        self._next_difficulty = game.next_difficulty
        self._rested_since = 0.0

    def open(self, session: Session) -> None:
        super().open(session)
        self.save()  # which claims the file, so that an older process cannot replace it

    def close(self) -> None:
        self.save()

    def pause(self) -> None:
        super().pause()
        self.save()

    def tick(self, now: float) -> None:
        super().tick(now)
        # A still view sends nothing, so a dead link would go unnoticed. Hands off is sign enough.
        key_at = self.session.key_at
        if now - key_at > DEAD_LINK_SECONDS and self._rested_since != key_at:
            self._rested_since = key_at
            self.save()

    def save(self) -> None:
        if self._slot and self._is_saving:
            self._slot.save(SavedGame(self.playthrough, self._checkpoint, self._next_difficulty))

    def follow(self, world: World, events: list[Event]) -> None:
        if world.exit and not world.player.dead:
            self._checkpoint = None
            self._apply_difficulty()
            super().follow(world, events)
            self.save()
        elif self.world is not world and self._checkpoint:
            self._return_to_checkpoint()
        elif self.has_checkpoints and makes_a_checkpoint(world, events):
            self._checkpoint = save.store(self.playthrough)
            self.session.hud.messages.say("Checkpoint", theme.GREEN)
            self.save()

    def menu_for(self, session: Session) -> Menu:
        menu = super().menu_for(session)
        extra = [Choice("Restart the level", self._confirm_restart)] if self.has_checkpoints else []
        if self._slot and not self.sitting.title_screen:
            extra.insert(0, Choice("Save", self._confirm_save))
        out = len(menu.choices) - len(self.ways_out())
        menu.choices = [*menu.choices[:out], *extra, *menu.choices[out:]]
        if self._slot and self._is_saving:
            menu.choices = [*menu.choices[:-1], Choice("Save and quit", self.stop)]
        return menu

    def preference_changed(self, session: Session, name: str) -> None:
        super().preference_changed(session, name)
        if name == "difficulty":
            self._next_difficulty = session.preferences.difficulty

    def _apply_difficulty(self) -> None:
        """Only as a level starts, since it decides what is in the level."""
        playthrough = self.playthrough
        if self._next_difficulty and not playthrough.finished:
            playthrough.rules = replace(playthrough.rules, difficulty=self._next_difficulty)
            playthrough.enter(playthrough.world.level, playthrough.loadout)

    def _return_to_checkpoint(self) -> None:
        assert self._checkpoint
        old = self.playthrough
        self.playthrough, _ = save.restore(self._checkpoint, old.levels)
        self.playthrough.ticks, self.playthrough.deaths = old.ticks, old.deaths
        heal_at_checkpoint(self.world.player)
        self.session.hud.messages.say("Back at the checkpoint", theme.GREEN)

    def _confirm_restart(self) -> None:
        self._ask("You start this level again, with what you brought.", "Restart", self._restart)

    def _restart(self) -> None:
        self._checkpoint, playthrough = None, self.playthrough
        playthrough.ticks += 1  # so that the save is seen to be out of date
        playthrough.enter(playthrough.world.level, playthrough.loadout)
        self._apply_difficulty()
        self.session.move_to(self)
        self.announce_level()

    def _confirm_save(self) -> None:
        assert self._slot
        if not self._is_saving and (older := self._slot.load()):
            text = f"This replaces your game in {older.playthrough.world.level.title}."
            self._ask(text, "Replace it", self._start_saving)
        else:
            self._start_saving()

    def _start_saving(self) -> None:
        self._is_saving = True
        self.session.menus.clear()
        self.session.hud.messages.say("Saved. To go on another day, add --continue", theme.GREEN, 5)
        self.save()

    def _ask(self, text: str, label: str, action: Callable[[], None]) -> None:
        choices = [Choice("Go back", self.session.close_menu), Choice(label, action)]
        self.session.open_menu(Menu("Are you sure?", [Line(text)], choices))


def makes_a_checkpoint(world: World, events: list[Event]) -> bool:
    """Has the player taken a key, and lived?"""
    player = world.player
    taken = (e.item for e in events if e.kind is EventKind.PICKUP and e.who == player.number)
    return not player.dead and any(is_key(world, item or "") for item in taken)


def heal_at_checkpoint(player: Character) -> None:
    player.health = max(player.health, ceil(player.kind.max_health * _LEAST_HEALTH))
