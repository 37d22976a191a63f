"""A game for several, who come and go: together against the map, or in a deathmatch."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from termcast.game import inventory, spawning
from termcast.game.angles import bearing
from termcast.game.character import AiState, Character, Position
from termcast.game.collision.terrain import gap_squared
from termcast.game.command import Command, ticks_in
from termcast.game.entities import Drop
from termcast.game.events import Event, EventKind
from termcast.game.progression import Levels, Loadout
from termcast.game.rules import GameRules
from termcast.game.tick import tick
from termcast.game.world import World
from termcast.level.model import Level
from termcast.level.symbol_types import WeaponType

RESPAWN_TICKS = ticks_in(3)
RESTOCK_TICKS = ticks_in(20)
KILLS_TO_WIN = 20
FULL_HOUSE = 4  # bots make a deathmatch up to this many

_BOT_NAMES = ("Bot Ash", "Bot Birch", "Bot Cedar", "Bot Elm")
_SPAWN_CHOICES = 6
_MOST_LITTER = 100  # drops beyond the map's own


class _Departure(NamedTuple):
    """When and how someone left."""

    round: int
    levels_entered: int
    loadout: Loadout
    position: Position


@dataclass(eq=False)
class Seat:
    """A player's place in the match. It outlasts levels, deaths and a lost connection."""

    name: str
    colour: int = 0
    is_bot: bool = False
    kills: int = 0
    deaths: int = 0
    who: Character = field(init=False)
    departure: _Departure | None = None


class Match:
    def __init__(self, first: Level, levels: Levels, rules: GameRules) -> None:
        self._first, self._levels, self._rules = first, levels, rules
        self.seats: list[Seat] = []
        self.announcements: list[str] = []  # for the caller to take
        self._round = self._levels_entered = 0  # a round of co-op is a whole campaign
        self._enter(first)

    def join(self, seat: Seat) -> None:
        """Someone who comes back within a round gets what they left with."""
        left, seat.departure = seat.departure, None
        if left is None:
            colours = [other.colour for other in self.seats]
            seat.colour = min(range(len(colours) + 1), key=colours.count)
        self.seats.append(seat)
        self._spawn(seat)
        if left is None or left.round != self._round:
            seat.kills = seat.deaths = 0
        elif left.levels_entered != self._levels_entered:
            self._equip(seat.who, left.loadout)
        else:
            left.loadout.unpack(seat.who, self.world)
            x, y, angle = left.position
            if self.world.has_room(x, y, but=seat.who):
                self.world.bodies.put(seat.who, x, y)
                seat.who.angle = angle
        self._balance_bots()

    def leave(self, seat: Seat) -> None:
        """Keys stay behind, or those who remain might never finish the level."""
        world, who = self.world, seat.who
        for slot, symbol in enumerate(who.inventory):
            if symbol and inventory.is_key(world, symbol) and symbol not in who.kind.inventory:
                world.drop_item(symbol, who.x, who.y)
                who.inventory[slot] = None
        if who.dead:
            self._respawn(who)
        position = who.x, who.y, who.angle
        seat.departure = _Departure(
            self._round, self._levels_entered, Loadout.of(who, world), position
        )
        self.seats.remove(seat)
        spawning.remove_player(world, who)
        self._balance_bots()

    def tick(self, commands: Mapping[Seat, Command]) -> list[Event]:
        world = self.world
        events = tick(world, {seat.who: command for seat, command in commands.items()})
        for event in events:
            if event.kind is EventKind.DEATH:
                self._count_death(event)
        delay = world.level.player.respawn_delay
        respawn_ticks = RESPAWN_TICKS if delay is None else min(RESPAWN_TICKS, ticks_in(delay))
        for seat in self.seats:
            if seat.who.dead and world.ticks - seat.who.died_at >= respawn_ticks:
                self._respawn(seat.who)
        if world.ticks % ticks_in(1) == 0:
            self._tend_drops()
        if self._rules.deathmatch:
            self._end_round_if_won()
        elif world.exit:
            self._go_on(world)
        return events

    def _enter(self, level: Level) -> None:
        self.world = World(level, self._rules)
        spawning.remove_player(self.world, self.world.player)
        self.world.respawns_players = False
        self._levels_entered += 1
        self._places = list(spawning.standing_places(self.world))
        self._stock = dict.fromkeys(self.world.drops, 0)  # to the tick when it last lay there
        for seat in self.seats:
            self._spawn(seat)

    def _spawn(self, seat: Seat) -> None:
        seat.who = who = spawning.add_player(self.world, self._free_position())
        who.nickname, who.colour = seat.name, seat.colour
        who.ai = AiState("BOT") if seat.is_bot else None

    def _free_position(self) -> Position:
        """Near the spawn, or in a deathmatch the loneliest of a few at random."""
        world, places = self.world, self._places
        if not self._rules.deathmatch:
            return spawning.free_position_by_spawn(world) or world.player.home
        living = [other for other in world.players if not other.dead]
        some = [places[world.rng.below(len(places))] for _ in range(_SPAWN_CHOICES)]
        x, y = max(
            some, key=lambda at: min((gap_squared(o.x, o.y, *at) for o in living), default=0)
        )
        if not world.has_room(x, y):
            x, y = next((position for position in places if world.has_room(*position)), (x, y))
        rows, columns = world.level.cells.shape
        return x, y, bearing(columns / 2 - x, rows / 2 - y)

    def _respawn(self, who: Character) -> None:
        """Among friends one keeps one's things; a deathmatch starts one afresh."""
        loadout = Loadout.of(who, self.world)
        spawning.respawn(self.world, who, self._free_position())
        if self._rules.deathmatch:
            who.score = loadout.score
        else:
            self._equip(who, loadout)

    def _equip(self, who: Character, loadout: Loadout) -> None:
        """Nobody has less than the level's own kit, and the dead get their health back."""
        health, ammo = loadout.health or who.kind.max_health, max(loadout.ammo, who.kind.ammo)
        replace(loadout, health=health, ammo=ammo).unpack(who, self.world)
        inventory.top_up(who, who.kind.inventory)

    def _count_death(self, death: Event) -> None:
        for seat in self.seats:
            if seat.who.number == death.who:
                seat.deaths += 1
            if seat.who.number == death.by and death.by != death.who:
                seat.kills += 1

    def _tend_drops(self) -> None:
        world = self.world
        for drop, last_there in self._stock.items():
            if drop in world.drops:
                self._stock[drop] = world.ticks
            elif self._is_due_back(drop, world.ticks - last_there):
                world.drops.add(drop)
                self._stock[drop] = world.ticks
        litter: list[Drop] = [
            drop
            for drop in world.drops
            if drop not in self._stock and not inventory.is_key(world, drop.item)
        ]
        for drop in litter[:-_MOST_LITTER]:
            world.drops.remove(drop)

    def _is_due_back(self, drop: Drop, gone_for: int) -> bool:
        """A map made for one has one of each weapon, so it stays until everyone has taken it."""
        if self._rules.deathmatch:
            return gone_for >= RESTOCK_TICKS
        is_weapon = isinstance(self.world.items[drop.item], WeaponType)
        return is_weapon and any(drop.item not in seat.who.inventory for seat in self.seats)

    def _balance_bots(self) -> None:
        bots = [seat for seat in self.seats if seat.is_bot]
        people = len(self.seats) - len(bots)
        wanted = max(0, FULL_HOUSE - people) if self._rules.deathmatch else 0
        if len(bots) > wanted:
            self.leave(bots[-1])
        elif len(bots) < wanted:
            self.join(Seat(_BOT_NAMES[len(bots)], is_bot=True))

    def _end_round_if_won(self) -> None:
        if winner := next((seat for seat in self.seats if seat.kills >= KILLS_TO_WIN), None):
            self.announcements.append(f"{winner.name} wins the round")
            self._begin_round()

    def _begin_round(self) -> None:
        self._round += 1
        for seat in self.seats:
            seat.kills = seat.deaths = 0
        self._enter(self._first)

    def _go_on(self, world: World) -> None:
        assert world.exit
        if world.exit.map_path is None:
            self.announcements.append("You have won! And so it begins again")
            self._begin_round()
            return
        carried = {seat: Loadout.of(seat.who, world) for seat in self.seats}
        self._enter(self._levels[world.exit.map_path])
        self.announcements.append(self.world.level.title)
        for seat, loadout in carried.items():
            self._equip(seat.who, loadout)
