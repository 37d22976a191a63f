"""One level being played, and the tick that advances it by 1/60 s."""

from collections.abc import Mapping

import numpy as np

from termcast.game import ai, cheats, combat, doors, items, missiles
from termcast.game.angles import FULL_TURN, QUARTER_TURN, from_degrees
from termcast.game.character import Character, Place
from termcast.game.command import IDLE, Command, ticks_in
from termcast.game.crowd import Crowd
from termcast.game.dice import Dice
from termcast.game.drops import Drops
from termcast.game.events import Event, Happening
from termcast.game.floorplan import standing_places
from termcast.game.pose import Pose
from termcast.game.routes import Routes
from termcast.game.rules import Rules
from termcast.game.targets import elevator_at, fixture_ahead
from termcast.game.terrain import Terrain, gap_squared
from termcast.level.legend import SPAWNS
from termcast.level.model import Level
from termcast.level.types import CharacterType, DoorType, DropType, ElevatorType, ItemType


class World:
    """The player is the first character, and the others follow in the map's reading order."""

    def __init__(self, level: Level, rules: Rules) -> None:
        self.level, self.rules = level, rules
        self.ticks = 0
        self.dice = Dice(rules.seed)
        self.events: list[Event] = []  # of the last tick
        self.exit: ElevatorType | None = None  # once a player has taken it
        self.respawns_players = True  # unless a Party does

        self.terrain = Terrain(level)
        self.crowd = Crowd(self.terrain, players_collide=rules.deathmatch)
        locked = np.pad(level.where(DoorType, having="key"), 1)
        self.routes = Routes(self.terrain, np.flatnonzero(locked).tolist())
        self.doors: dict[int, doors.Door] = {}  # by cell
        self.items = {s: t for s, t in level.legend.items() if isinstance(t, ItemType)}
        self.drops = Drops(level.shape)
        self.missiles: list[missiles.Missile] = []
        self.sparks: list[missiles.Spark] = []
        self.characters: list[Character] = []
        self.players: list[Character] = []
        self.monsters: list[Character] = []
        self._populate()

    @property
    def player(self) -> Character:
        return self.characters[0]

    def tick(self, commands: Mapping[Character, Command]) -> list[Event]:
        """Advance. A character that is given no command follows its own mind, if it has one."""
        self.ticks += 1
        self.events = []
        given = dict(self._route(who, command) for who, command in commands.items())
        for who in self.characters:
            if who.dead:
                self._await_respawn(who)
            elif who in given:
                self._act(who, given[who])
            else:
                self._act(who, ai.command_of(self, who, who.mind) if who.mind else IDLE)
        missiles.fly(self)
        doors.slide(self)
        return self.events

    def body_of(self, player: Character) -> Character:
        """The character that a player drives and sees through: itself, unless it cheats."""
        return player if player.puppet is None else self.characters[player.puppet]

    def is_driven(self, who: Character) -> bool:
        return any(self.body_of(player) is who for player in self.players)

    def enemies_of(self, who: Character) -> list[Character]:
        if self.rules.deathmatch and who.is_player:
            return [other for other in self.characters if other is not who]
        return self.monsters if who.is_player else self.players

    def vulnerable_to(self, who: Character) -> list[Character]:
        """Without friendly fire, a shot passes through the shooter's own side."""
        return self.characters if self.can_hurt(who, who) else self.enemies_of(who)

    def can_hurt(self, who: Character, other: Character) -> bool:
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
        return settled and not self.crowd.touching(x, y, but)

    def free_place_by_spawn(self) -> Place | None:
        places = standing_places(self.level, self.routes.barred)
        angle = self.player.home[2]
        return next(((x, y, angle) for x, y in places if self.has_room(x, y)), None)

    def place(self, who: Character, pose: Pose) -> None:
        """Put it there, or as near as its body fits. Raises ValueError."""
        if not self.terrain.is_floor(pose.x, pose.y):
            raise ValueError(f"{pose.x:g},{pose.y:g} is not on the floor of this map")
        x, y = self.terrain.settle(pose.x, pose.y)
        if not self.has_room(x, y, but=who):
            raise ValueError(f"something is already standing at {pose.x:g},{pose.y:g}")
        self.crowd.put(who, x, y)
        who.angle = from_degrees(pose.degrees) % FULL_TURN

    def admit(self, home: Place) -> Character:
        """Add a player, in the place of one who has left if there is one."""
        who = next((who for who in self.players if not who.present), None)
        if who is None:
            return self._enlist(self.level.spawn.symbol, self.level.player, home)
        self.respawn(who, home)
        return who

    def retire(self, who: Character) -> None:
        """Take a player out. Its number stays in use, since others may remember it."""
        if not who.dead:
            self.crowd.remove(who)
        who.dead, who.present = True, False

    def respawn(self, who: Character, place: Place) -> None:
        """A player keeps their keys, or the level might never be finished."""
        carried = who.inventory if who.is_player and who.present else []
        keys = [symbol for symbol in carried if symbol and items.is_key(self, symbol)]
        who.revive()
        who.x, who.y, who.angle = place
        for key in items.top_up(who, keys):
            items.lay(self, key, who.x, who.y)
        self.crowd.add(who)
        self.events.append(Event(Happening.RESPAWN, who.x, who.y, who.number))

    def _populate(self) -> None:
        level = self.level
        self._enlist(level.spawn.symbol, level.player, _home(*level.spawn))
        for row, column in np.argwhere(level.where(CharacterType | ItemType | DropType)).tolist():
            symbol = level.symbol_at(column, row)
            if isinstance(kind := level.legend[symbol], CharacterType):
                self._enlist(symbol, kind, _home(column, row, kind.facing))
            else:
                items.lay(self, symbol, column + 0.5, row + 0.5)

    def _enlist(self, symbol: str, kind: CharacterType, home: Place) -> Character:
        who = Character.new(len(self.characters), symbol, kind, home, is_player=symbol in SPAWNS)
        self.characters.append(who)
        (self.players if who.is_player else self.monsters).append(who)
        self.crowd.add(who)
        return who

    def _route(self, player: Character, command: Command) -> tuple[Character, Command]:
        """Carry out any cheat, and say whose command this now is."""
        if self.body_of(player).dead:
            player.puppet = None
        if (
            command.cheat
            and self.rules.cheats
            and command.cheat != player.last_cheat
            and not player.dead
        ):
            cheats.toggle(self, player, command.cheat)
        player.last_cheat = command.cheat
        return self.body_of(player), command

    def _act(self, who: Character, command: Command) -> None:
        who.angle = (who.angle + command.turn) % FULL_TURN
        if command.forward or command.strafe:
            self.crowd.walk(who, command)
        items.choose_slot(who, command, self.ticks)
        if command.use:
            combat.use_held(self, who)
        if command.interact and not who.last_command.interact:
            self._interact(who)
        if command.drop:
            items.drop_held(self, who)
        who.last_command = command
        if who.is_player or who.cheating or who.kind.drop_items:
            items.pick_up(self, who)
        if who.is_player or who.last_hit > self.ticks - ai.MEMORY:
            items.auto_use(self, who)

    def _interact(self, who: Character) -> None:
        cell = fixture_ahead(self, who)
        if cell is None:
            return
        if (elevator := elevator_at(self, cell)) is None:
            doors.operate(self, who, cell)
        elif who.is_player and who.mind is None:
            self.exit = elevator
            self.events.append(Event(Happening.EXIT, who.x, who.y, who.number))

    def _await_respawn(self, who: Character) -> None:
        delay = who.kind.respawn_delay
        if delay is None or self.ticks - who.died_at < ticks_in(delay):
            return
        if not who.is_player:
            if self.has_room(*who.home[:2]):
                self.respawn(who, who.home)
        elif self.respawns_players and (place := self.free_place_by_spawn()):
            self.respawn(who, place)


def _home(column: int, row: int, facing: str) -> Place:
    return column + 0.5, row + 0.5, SPAWNS.index(facing) * QUARTER_TURN
