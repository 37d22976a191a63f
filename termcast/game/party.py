"""A game for several, who come and go: together against the map, or in a deathmatch."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from termcast.game import items
from termcast.game.angles import bearing
from termcast.game.character import Character, Mind, Place
from termcast.game.command import Command, ticks_in
from termcast.game.drops import Drop
from termcast.game.events import Event, Happening
from termcast.game.floorplan import standing_places
from termcast.game.journey import Levels, Luggage
from termcast.game.rules import Rules
from termcast.game.terrain import gap_squared
from termcast.game.world import World
from termcast.level.model import Level
from termcast.level.types import WeaponType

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
    luggage: Luggage
    place: Place


@dataclass(eq=False)
class Seat:
    """A player's place in the party. It outlasts levels, deaths and a lost connection."""

    name: str
    colour: int = 0
    is_bot: bool = False
    kills: int = 0
    deaths: int = 0
    who: Character = field(init=False)
    departure: _Departure | None = None


class Party:
    def __init__(self, first: Level, levels: Levels, rules: Rules) -> None:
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
        self._embody(seat)
        if left is None or left.round != self._round:
            seat.kills = seat.deaths = 0
        elif left.levels_entered != self._levels_entered:
            self._equip(seat.who, left.luggage)
        else:
            left.luggage.unpack(seat.who, self.world)
            x, y, angle = left.place
            if self.world.has_room(x, y, but=seat.who):
                self.world.crowd.put(seat.who, x, y)
                seat.who.angle = angle
        self._balance_bots()

    def leave(self, seat: Seat) -> None:
        """Keys stay behind, or those who remain might never finish the level."""
        world, who = self.world, seat.who
        for slot, symbol in enumerate(who.inventory):
            if symbol and items.is_key(world, symbol) and symbol not in who.kind.inventory:
                items.lay(world, symbol, who.x, who.y)
                who.inventory[slot] = None
        if who.dead:
            self._respawn(who)
        place = who.x, who.y, who.angle
        seat.departure = _Departure(
            self._round, self._levels_entered, Luggage.of(who, world), place
        )
        self.seats.remove(seat)
        world.retire(who)
        self._balance_bots()

    def tick(self, commands: Mapping[Seat, Command]) -> list[Event]:
        world = self.world
        events = world.tick({seat.who: command for seat, command in commands.items()})
        for event in events:
            if event.kind is Happening.DEATH:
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
        self.world.retire(self.world.player)
        self.world.respawns_players = False
        self._levels_entered += 1
        self._places = list(standing_places(level, self.world.routes.barred))
        self._stock = dict.fromkeys(self.world.drops, 0)  # to the tick when it last lay there
        for seat in self.seats:
            self._embody(seat)

    def _embody(self, seat: Seat) -> None:
        seat.who = who = self.world.admit(self._free_place())
        who.nickname, who.colour = seat.name, seat.colour
        who.mind = Mind("BOT") if seat.is_bot else None

    def _free_place(self) -> Place:
        """Near the spawn, or in a deathmatch the loneliest of a few at random."""
        world, places = self.world, self._places
        if not self._rules.deathmatch:
            return world.free_place_by_spawn() or world.player.home
        living = [other for other in world.players if not other.dead]
        some = [places[world.dice.below(len(places))] for _ in range(_SPAWN_CHOICES)]
        x, y = max(
            some, key=lambda at: min((gap_squared(o.x, o.y, *at) for o in living), default=0)
        )
        if not world.has_room(x, y):
            x, y = next((place for place in places if world.has_room(*place)), (x, y))
        rows, columns = world.level.cells.shape
        return x, y, bearing(columns / 2 - x, rows / 2 - y)

    def _respawn(self, who: Character) -> None:
        """Among friends one keeps one's things; a deathmatch starts one afresh."""
        luggage = Luggage.of(who, self.world)
        self.world.respawn(who, self._free_place())
        if self._rules.deathmatch:
            who.score = luggage.score
        else:
            self._equip(who, luggage)

    def _equip(self, who: Character, luggage: Luggage) -> None:
        """Nobody has less than the level's own kit, and the dead get their health back."""
        health, ammo = luggage.health or who.kind.max_health, max(luggage.ammo, who.kind.ammo)
        replace(luggage, health=health, ammo=ammo).unpack(who, self.world)
        items.top_up(who, who.kind.inventory)

    def _count_death(self, death: Event) -> None:
        for seat in self.seats:
            seat.deaths += seat.who.number == death.who
            seat.kills += seat.who.number == death.by != death.who

    def _tend_drops(self) -> None:
        world = self.world
        for drop, last_there in self._stock.items():
            if drop in world.drops:
                self._stock[drop] = world.ticks
            elif self._is_due_back(drop, world.ticks - last_there):
                world.drops.add(drop)
        litter: list[Drop] = [
            drop
            for drop in world.drops
            if drop not in self._stock and not items.is_key(world, drop.item)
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
        carried = {seat: Luggage.of(seat.who, world) for seat in self.seats}
        self._enter(self._levels[world.exit.map_path])
        self.announcements.append(self.world.level.title)
        for seat, luggage in carried.items():
            self._equip(seat.who, luggage)
