"""A game from its first level to its last: elevators, and starting a level again."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, NamedTuple, Protocol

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
from termcast.level.relic import Relic
from termcast.level.symbol_types import ElevatorType, ItemType

RESTART_TICKS = ticks_in(2)  # that a lone player lies dead


class LevelSource(Protocol):
    """Where a game's levels come from: map files that lead to one another, or the generator."""

    is_endless: bool

    @property
    def first(self) -> Level: ...

    def __iter__(self) -> Iterator[Level]:
        """Go through the levels that exist so far, from the first."""

    def after(self, level: Level, elevator: ElevatorType) -> Level:
        """Give the level that an elevator of this one leads to."""

    def origin(self) -> dict[str, Any]:
        """Give what a save must hold to find these levels again."""


class Outcome(Enum):
    """How play in a world came to an end."""

    LEVEL_DONE = auto()
    DIED = auto()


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
    invulnerable: bool = False
    ghostly: bool = False
    relics: tuple[Relic, ...] = ()

    @classmethod
    def of(cls, who: Character, world: World) -> "Loadout":
        takes_keys = world.exit and world.exit.takes_keys
        kept = [None if s and takes_keys and is_key(world, s) else s for s in who.inventory]
        items = {symbol: world.items[symbol] for symbol in kept if symbol}
        stats = who.health, who.armour, who.ammo, who.score, who.slot
        return cls(
            *stats, tuple(kept), who.cheating, items, who.invulnerable, who.ghostly, who.relics
        )

    def unpack(self, who: Character, world: World) -> None:
        """Give it all to a character who is new to this world."""
        world.items = {**self.items, **world.items}
        who.health = min(self.health, who.kind.max_health)
        who.armour = self.armour
        who.ammo = self.ammo
        who.score = self.score
        who.slot = self.slot
        who.inventory = list(self.inventory)
        who.cheating = self.cheating
        who.invulnerable = self.invulnerable
        who.ghostly = self.ghostly
        who.relics = self.relics


class Playthrough:
    """One player's way through a source's levels."""

    def __init__(
        self, first: Level, levels: LevelSource, rules: GameRules, at: Pose | None = None
    ) -> None:
        self.levels = levels
        self.rules = rules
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
        self.world = world
        self.loadout = loadout
        self._at = at

    def step(self, command: Command) -> tuple[list[Event], Outcome | None]:
        """Play one tick of this world, and say if that ended it. The world is never replaced."""
        self.ticks += 1
        if self.finished:
            return [], None
        world = self.world
        player = world.player
        events = tick(world, {player: command})
        if player.dead:
            if player.died_at == world.ticks:
                self.deaths += 1
            has_lain = world.ticks - player.died_at >= RESTART_TICKS
            return events, Outcome.DIED if has_lain and player.kind.respawn_delay is None else None
        if world.exit:
            self.tallies.append(Tally.of(world))
            return events, Outcome.LEVEL_DONE
        return events, None

    def advance(self) -> None:
        """Go where the elevator that was taken leads, or finish if it leads nowhere."""
        world = self.world
        if world.exit and world.exit.map_path:
            self.enter(self.levels.after(world.level, world.exit), Loadout.of(world.player, world))
        else:
            self.finished = True

    def restart(self) -> None:
        """Start this level again, with what was brought into it."""
        self.enter(self.world.level, self.loadout, self._at)

    def tick(self, command: Command) -> list[Event]:
        """Play one tick as a script does: an elevator leads on, and a death restarts the level."""
        events, outcome = self.step(command)
        match outcome:
            case Outcome.LEVEL_DONE:
                self.advance()
            case Outcome.DIED:
                self.restart()
        return events
