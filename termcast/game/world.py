"""The state of one level being played. `tick.py` advances it."""

import numpy as np

from termcast.arrays import Mask
from termcast.game.angles import FULL_TURN, QUARTER_TURN, from_degrees
from termcast.game.character import LONG_AGO, Character, Position
from termcast.game.collision.bodies import Bodies
from termcast.game.collision.terrain import Terrain, gap_squared
from termcast.game.entities import Barrel, Door, Drop, Drops, MovingFloor, Projectile, Spark
from termcast.game.events import Event
from termcast.game.pathfinding import Pathfinder
from termcast.game.pose import Pose
from termcast.game.rng import Rng
from termcast.game.rules import GameRules
from termcast.level.grid import SPAWNS
from termcast.level.model import Level
from termcast.level.symbol_types import (
    BillboardType,
    CharacterType,
    DoorType,
    DropType,
    ElevatorType,
    ItemType,
    WallType,
    WeaponType,
)


class World:
    """A level being played. The player is the first character; the rest are in the map's order."""

    def __init__(self, level: Level, rules: GameRules) -> None:
        self.level = level
        self.rules = rules
        self.ticks = 0
        self.rng = Rng(rules.seed)
        self.events: list[Event] = []  # of the last tick
        self.exit: ElevatorType | None = None  # once a player has taken it
        self.is_peaceful = False  # while players gather: nothing hunts, is hurt, or leaves
        self.respawns_players = True  # unless a Match does

        self.terrain = Terrain(level, rules)
        self.bodies = Bodies(self.terrain, players_collide=rules.deathmatch)
        locked = np.pad(level.gates, 1)
        self.pathfinder = Pathfinder(self.terrain, np.flatnonzero(locked).tolist())
        self.doors: dict[int, Door] = {}  # by cell
        self.floors = _moving_floors(level)  # by platform
        self.signals: list[str] = []  # that have been sent
        self.barrels: dict[int, Barrel] = {}  # by cell
        self.items = {s: t for s, t in level.legend.items() if isinstance(t, ItemType)}
        self.drops = Drops(level.collision)
        self.projectiles: list[Projectile] = []
        self.sparks: list[Spark] = []
        self.characters: list[Character] = []
        self.players: list[Character] = []
        self.monsters: list[Character] = []
        self.explored: dict[Character, Mask] = {}  # the cells that each player has seen
        self._populate()

    @property
    def player(self) -> Character:
        return self.characters[0]

    def body_of(self, player: Character) -> Character:
        """Give the character that a player drives and sees through: itself, unless it cheats."""
        return player if player.puppet is None else self.characters[player.puppet]

    def weapon(self, symbol: str) -> WeaponType:
        weapon = self.items[symbol]
        assert isinstance(weapon, WeaponType)
        return weapon

    def is_driven(self, who: Character) -> bool:
        """Is a player in control of this character?"""
        return any(self.body_of(player) is who for player in self.players)

    def lies_in_wait(self, who: Character) -> bool:
        """Is this monster still waiting for its signal? Being hurt ends the wait too."""
        awaits = who.kind.awaits
        return bool(awaits) and awaits not in self.signals and who.last_hit == LONG_AGO

    def enemies_of(self, who: Character) -> list[Character]:
        """List the characters that this one fights, the dead included."""
        if self.rules.deathmatch and who.is_player:
            return [other for other in self.characters if other is not who]
        return self.monsters if who.is_player else self.players

    def vulnerable_to(self, who: Character) -> list[Character]:
        """List those whom a character's attacks can hit. Friendly fire adds its own side."""
        return self.characters if self.can_hurt(who, who) else self.enemies_of(who)

    def can_hurt(self, who: Character, other: Character) -> bool:
        """Can one character's attacks hit the other?"""
        taken_over = who.cheating and not who.is_player
        rival = self.rules.deathmatch and who.is_player
        return (
            who.is_player != other.is_player
            or self.level.settings.friendly_fire
            or taken_over
            or rival
        )

    def has_room(self, x: float, y: float, but: Character | None = None) -> bool:
        """Could a body stand just here?"""
        clear = self.terrain.is_floor(x, y) and not self.terrain.in_prop(x, y)
        settled = clear and gap_squared(x, y, *self.terrain.settle(x, y)) < 1e-12
        return settled and not self.bodies.touching(x, y, but)

    def foot_of(self, kind: BillboardType, x: float, y: float) -> float:
        """Give the height of the lower edge of a billboard at this point."""
        if not kind.hang:
            return self.terrain.floor_at(x, y)
        sectors = self.level.sectors
        return (
            sectors.at(self.level.collision.index(x, y)).zone.top if sectors else 1
        ) - kind.scale

    def place(self, who: Character, pose: Pose) -> None:
        """Put a character at a pose, or as near as its body fits. Raises ValueError."""
        if not self.terrain.is_floor(pose.x, pose.y):
            raise ValueError(f"{pose.x:g},{pose.y:g} is not on the floor of this map")
        x, y = self.terrain.settle(pose.x, pose.y)
        if not self.has_room(x, y, but=who):
            raise ValueError(f"something is already standing at {pose.x:g},{pose.y:g}")
        self.bodies.put(who, x, y)
        who.angle = from_degrees(pose.degrees) % FULL_TURN

    def add_character(self, symbol: str, kind: CharacterType, home: Position) -> Character:
        who = Character.new(len(self.characters), symbol, kind, home, is_player=symbol in SPAWNS)
        self.characters.append(who)
        (self.players if who.is_player else self.monsters).append(who)
        self.bodies.add(who)
        if who.is_player:
            self.explored[who] = np.zeros(len(self.level.collision.cells), np.bool_)
        return who

    def change(self, who: Character, symbol: str) -> None:
        """Turn a monster into the character that a symbol declares."""
        kind = self.level.legend[symbol]
        assert isinstance(kind, CharacterType)
        who.become(symbol, kind)

    def drop_item(self, symbol: str, x: float, y: float) -> Drop:
        """Put down an item, or what a DROP declaration holds."""
        kind = self.level.legend.get(symbol)
        if symbol not in self.items and isinstance(kind, DropType):
            drop = Drop(kind.item, x, y, kind.auto_use or self.items[kind.item].auto_use)
        else:
            drop = Drop(symbol, x, y, self.items[symbol].auto_use)
        self.drops.add(drop)
        return drop

    def _populate(self) -> None:
        level = self.level
        self.add_character(level.spawn.symbol, level.player, _home(*level.spawn))
        things = level.where(CharacterType | ItemType | DropType)
        things |= level.where(BillboardType, having="max_health")
        for row, column in np.argwhere(things).tolist():
            symbol = level.symbol_at(column, row)
            x = column + 0.5
            y = row + 0.5
            kind = level.legend[symbol]
            if isinstance(kind, WallType | DoorType) or not self.rules.includes(kind):
                continue
            if isinstance(kind, CharacterType):
                self.add_character(symbol, kind, _home(column, row, kind.facing))
            elif isinstance(kind, BillboardType):
                barrel = Barrel(kind, x, y, self.foot_of(kind, x, y), kind.max_health)
                self.barrels[level.collision.index(x, y)] = barrel
            else:
                self.drop_item(symbol, x, y)


def _home(column: int, row: int, facing: str) -> Position:
    return column + 0.5, row + 0.5, SPAWNS.index(facing) * QUARTER_TURN


def _moving_floors(level: Level) -> dict[int, MovingFloor]:
    if not (sectors := level.sectors):
        return {}
    moves = np.array([len(set(each.zone.floors)) > 1 and not each.is_wall for each in sectors.all])
    cells = np.flatnonzero(moves[sectors.numbers])
    firsts = cells[np.unique(sectors.numbers[cells], return_index=True)[1]].tolist()
    return {
        sectors.at(cell).platform: MovingFloor(sectors.at(cell), level.collision.centre(cell))
        for cell in firsts
    }
