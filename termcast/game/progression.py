"""A game from its first level to its last: elevators, and starting a level again."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from termcast.game.character import Character
from termcast.game.command import Command, ticks_in
from termcast.game.events import Event
from termcast.game.exploration import explore
from termcast.game.pose import Pose
from termcast.game.rules import GameRules
from termcast.game.tick import tick
from termcast.game.world import World
from termcast.level.model import Level
from termcast.level.symbol_types import ItemType

RESTART_TICKS = ticks_in(2)  # that a lone player lies dead

Levels = Mapping[Path, Level]  # by resolved path: all that elevators lead to


@dataclass(frozen=True)
class Loadout:
    """What a player takes from one level into the next."""

    health: int
    armour: int
    ammo: int
    score: int
    slot: int
    inventory: tuple[str | None, ...]
    cheating: bool
    items: Mapping[str, ItemType]  # in case the next map does not declare them

    @classmethod
    def of(cls, who: Character, world: World) -> "Loadout":
        items = {symbol: world.items[symbol] for symbol in who.inventory if symbol}
        stats = who.health, who.armour, who.ammo, who.score, who.slot
        return cls(*stats, tuple(who.inventory), who.cheating, items)

    def unpack(self, who: Character, world: World) -> None:
        world.items = {**self.items, **world.items}
        who.health = min(self.health, who.kind.max_health)
        who.armour, who.ammo, who.score, who.slot = self.armour, self.ammo, self.score, self.slot
        who.inventory, who.cheating = list(self.inventory), self.cheating


class Playthrough:
    def __init__(
        self, first: Level, levels: Levels, rules: GameRules, at: Pose | None = None
    ) -> None:
        self.levels, self.rules = levels, rules
        self.ticks = 0  # in all levels together
        self.finished = False
        self.enter(first, None, at)

    def enter(self, level: Level, loadout: Loadout | None, at: Pose | None = None) -> None:
        """Start a level afresh. Raises ValueError if there is no room `at`."""
        world = World(level, self.rules)
        if loadout:
            loadout.unpack(world.player, world)
        if at:
            world.place(world.player, at)
        explore(world, world.player)
        self.world, self.loadout, self._at = world, loadout, at

    def tick(self, command: Command) -> list[Event]:
        self.ticks += 1
        if self.finished:
            return []
        world, player = self.world, self.world.player
        events = tick(world, {player: command})
        if player.dead:
            if player.kind.respawn_delay is None and world.ticks - player.died_at >= RESTART_TICKS:
                self.enter(world.level, self.loadout, self._at)
        elif world.exit and world.exit.map_path:
            self.enter(self.levels[world.exit.map_path], Loadout.of(player, world))
        elif world.exit:
            self.finished = True
        return events
