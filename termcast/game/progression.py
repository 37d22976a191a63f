"""A game from its first level to its last: elevators, and starting a level again."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from termcast.game import doors
from termcast.game.character import Character
from termcast.game.command import Command, ticks_in
from termcast.game.events import Event
from termcast.game.exploration import explore
from termcast.game.inventory import is_key
from termcast.game.pose import Pose
from termcast.game.rules import GameRules
from termcast.game.tick import tick
from termcast.game.world import World
from termcast.level.collision_grid import SECRET_DOOR
from termcast.level.model import Level
from termcast.level.symbol_types import ItemType

RESTART_TICKS = ticks_in(2)  # that a lone player lies dead

Levels = Mapping[Path, Level]  # by resolved path: all that elevators lead to


class Route(NamedTuple):
    """A first level, and all that follow from it."""

    first: Level
    levels: Levels
    is_endless: bool = False


class Tally(NamedTuple):
    """How a level went."""

    title: str
    ticks: int
    slain: int
    monsters: int
    found: int
    secrets: int

    @classmethod
    def of(cls, world: World) -> "Tally":
        slain = sum(monster.dead for monster in world.monsters)
        found = sum(doors.kind_of(world, cell).secret for cell in world.doors)
        secrets = int((world.level.collision.cells == SECRET_DOOR).sum())
        return cls(world.level.title, world.ticks, slain, len(world.monsters), found, secrets)

    @classmethod
    def sum(cls, tallies: Sequence["Tally"]) -> "Tally":
        return cls("In all", *(sum(column) for column in list(zip(*tallies, strict=True))[1:]))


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
        takes_keys = world.exit and world.exit.takes_keys
        kept = [None if s and takes_keys and is_key(world, s) else s for s in who.inventory]
        items = {symbol: world.items[symbol] for symbol in kept if symbol}
        stats = who.health, who.armour, who.ammo, who.score, who.slot
        return cls(*stats, tuple(kept), who.cheating, items)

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
        self.tallies: list[Tally] = []  # of the levels that are done
        self.deaths = 0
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
        self.deaths += player.dead and player.died_at == world.ticks
        if world.exit and not player.dead:
            self.tallies.append(Tally.of(world))
        if player.dead:
            if player.kind.respawn_delay is None and world.ticks - player.died_at >= RESTART_TICKS:
                self.enter(world.level, self.loadout, self._at)
        elif world.exit and world.exit.map_path:
            self.enter(self.levels[world.exit.map_path], Loadout.of(player, world))
        elif world.exit:
            self.finished = True
        return events
