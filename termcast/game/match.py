"""A game for several, who come and go. `coop.py` and `deathmatch.py` give it its rules."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import NamedTuple

from termcast.game import inventory, spawning
from termcast.game.character import AiState, Character, Position
from termcast.game.command import Command, ticks_in
from termcast.game.entities import Drop
from termcast.game.events import Event, EventKind
from termcast.game.progression import LevelSource, Loadout
from termcast.game.rules import GameRules
from termcast.game.tick import tick
from termcast.game.world import World
from termcast.level.model import Level

RESPAWN_TICKS = ticks_in(3)
SAFE_TICKS = ticks_in(2)
GATHERING_TICKS = ticks_in(30)  # from when the first player is ready
BOT_NAMES = tuple(
    f"Bot {tree}"
    for tree in [
        "Ash",
        "Birch",
        "Cedar",
        "Elm",
        "Fir",
        "Hazel",
        "Larch",
        "Maple",
        "Oak",
        "Pine",
        "Rowan",
        "Teak",
        "Yew",
        "Alder",
        "Beech",
    ]
)

_MOST_LITTER = 100  # drops beyond the map's own


class Stage(StrEnum):
    """The part of a round that a match is in."""

    GATHERING = auto()
    PLAYING = auto()
    LEAVING = auto()  # the elevator has been called
    RESULTS = auto()


class Standing(NamedTuple):
    """One player's row in the scores."""

    name: str
    colour: int
    kills: int
    deaths: int
    score: int


class Results(NamedTuple):
    """What is shown between levels or rounds."""

    title: str
    standings: list[Standing]
    story: str = ""
    figures: str = ""  # of the level or the campaign as a whole


class _Departure(NamedTuple):
    """Where a player was when they left, and what they had, in case they come back."""

    round: int
    levels_entered: int
    loadout: Loadout | None
    position: Position


@dataclass(eq=False)
class Seat:
    """A player's place in the match. It outlasts levels, deaths and a lost connection."""

    name: str
    owner: str = ""  # who it is on any day, if that is known
    colour: int = 0
    is_bot: bool = False
    is_ready: bool = False
    kills: int = 0  # in this round or level
    deaths: int = 0
    safe_until: int = 0
    kit: Loadout | None = None  # what it brings into this level
    who: Character = field(init=False)
    departure: _Departure | None = None


def by_name(levels: Iterable[Level]) -> dict[str, Level]:
    """Name each level, with as many of its folders as it takes to tell it from the rest."""
    paths = {level.path.with_suffix("").parts: level for level in levels}

    def name_of(path: tuple[str, ...]) -> str:
        endings = (path[-count:] for count in range(1, len(path) + 1))
        unique = (end for end in endings if sum(p[-len(end) :] == end for p in paths) == 1)
        return "/".join(next(unique, path))

    return {name_of(path): level for path, level in paths.items()}


class Match(ABC):
    """Seats players in a world, and takes them from stage to stage as its subclass decides."""

    def __init__(self, rules: GameRules) -> None:
        self.rules = rules
        self.seats: list[Seat] = []
        self.announcements: list[str] = []  # for the caller to take
        self.ticks = 0  # which go on while the results are up, unlike the world's
        self.stage = Stage.PLAYING
        self.stage_ends = 0  # the tick, or 0 if it has no set end
        self.results: Results | None = None
        self.bots: int | None = None  # None leaves it to the rules
        self._round = 0  # a round of co-op is a whole campaign
        self._levels_entered = 0

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if not seat.is_bot]

    def standings(self) -> list[Standing]:
        ranked = sorted(self.seats, key=lambda seat: (-seat.kills, seat.deaths))
        return [Standing(s.name, s.colour, s.kills, s.deaths, s.who.score) for s in ranked]

    def join(self, seat: Seat) -> None:
        """Seat a player. Someone who comes back within a round gets what they left with."""
        left = seat.departure
        seat.departure = None
        seat.is_ready = False
        colours = [other.colour for other in self.seats]
        if left is None or seat.colour in colours:
            seat.colour = min(range(len(colours) + 1), key=colours.count)
        if left is None or left.round != self._round:
            seat.kills = seat.deaths = 0
            seat.kit = self._kit_of(seat)
        elif left.levels_entered != self._levels_entered:
            seat.kills = seat.deaths = 0
            seat.kit = left.loadout
        elif self.stage is Stage.RESULTS and left.loadout:  # too late to be packed with the rest
            seat.kit = left.loadout
        self.seats.append(seat)
        self._spawn(seat)
        if left and left.loadout and left.levels_entered == self._levels_entered:
            health = left.loadout.health or seat.who.kind.max_health
            replace(left.loadout, health=health).unpack(seat.who, self.world)
            x, y, angle = left.position
            if self.world.has_room(x, y, but=seat.who):
                self.world.bodies.put(seat.who, x, y)
                seat.who.angle = angle
        if self.world.ticks and self.stage in (Stage.PLAYING, Stage.LEAVING):
            self._make_safe(seat)
        self.balance_bots()

    def leave(self, seat: Seat) -> None:
        """Unseat a player. Their keys stay behind, or the others might never finish the level."""
        world = self.world
        who = seat.who
        for slot, symbol in enumerate(who.inventory):
            if symbol and inventory.is_key(world, symbol) and symbol not in who.kind.inventory:
                world.drop_item(symbol, who.x, who.y)
                who.inventory[slot] = None
        if who.dead:
            self._respawn(seat)
        loadout = seat.kit if self.stage is Stage.GATHERING else Loadout.of(who, world)
        position = who.x, who.y, who.angle
        seat.departure = _Departure(self._round, self._levels_entered, loadout, position)
        self.seats.remove(seat)
        spawning.remove_player(world, who)
        self.balance_bots()

    def balance_bots(self) -> None:
        bots = [seat for seat in self.seats if seat.is_bot]
        wanted = self._usual_bots() if self.bots is None else self.bots
        if len(bots) > wanted:
            self.leave(bots[-1])
        elif len(bots) < wanted:
            self.join(Seat(BOT_NAMES[len(bots)], is_bot=True))

    def tick(self, commands: Mapping[Seat, Command]) -> list[Event]:
        self.ticks += 1
        events = [] if self.stage is Stage.RESULTS else self._play(commands)
        if self.stage is Stage.GATHERING:
            is_anyone_ready = any(seat.is_ready for seat in self.people)
            deadline = self.stage_ends or self.ticks + GATHERING_TICKS
            self.stage_ends = deadline if is_anyone_ready else 0
        is_waiting = self.stage in (Stage.GATHERING, Stage.RESULTS)
        are_ready = is_waiting and self.people and all(seat.is_ready for seat in self.people)
        if are_ready or self.ticks == self.stage_ends:
            self.move_on()
        elif self.stage is Stage.PLAYING:
            self._referee(events)
        return events

    @abstractmethod
    def move_on(self) -> None:
        """End this stage now."""

    @abstractmethod
    def go_to(self, level: Level, detour: LevelSource | None = None) -> None:
        """Leave this level for one of its own, or for one of a `detour`."""

    @abstractmethod
    def own_levels(self) -> dict[str, Level]:
        """Give the levels that are being hosted, by name."""

    @abstractmethod
    def gather(self) -> None:
        """Start this level again, for a new group of players."""

    @abstractmethod
    def _referee(self, events: list[Event]) -> None:
        """See whether play is over."""

    @abstractmethod
    def _free_position(self) -> Position:
        """Choose where a player appears."""

    @abstractmethod
    def _after_respawn(self, who: Character, had: Loadout) -> None:
        """Give back whatever the rules let a player keep through a death."""

    @abstractmethod
    def _is_due_back(self, drop: Drop, gone_for: int) -> bool:
        """Should one of the map's items reappear, after so many ticks away?"""

    def _usual_bots(self) -> int:
        return 0

    def _counts_as_kill(self, victim: Character) -> bool:
        return True

    def _kit_of(self, newcomer: Seat) -> Loadout | None:
        return None

    def _begin(self, stage: Stage, ticks: int = 0, results: Results | None = None) -> None:
        """Begin a stage that lasts so many ticks. With none, it has no set end."""
        self.stage = stage
        self.stage_ends = self.ticks + ticks if ticks else 0
        self.results = results
        self.world.is_peaceful = stage is Stage.GATHERING
        for seat in self.seats:
            seat.is_ready = False

    def _enter(self, level: Level, stage: Stage) -> None:
        self.world = World(level, replace(self.rules, seed=self.rules.seed + self._levels_entered))
        spawning.remove_player(self.world, self.world.player)
        self.world.respawns_players = False
        self._levels_entered += 1
        self._places = list(spawning.standing_places(self.world))
        self._stock = dict.fromkeys(self.world.drops, 0)  # to the tick when it last lay there
        for seat in sorted(self.seats, key=lambda seat: seat.is_bot):
            seat.kills = seat.deaths = 0
            self._spawn(seat)
        self._begin(stage)

    def _play(self, commands: Mapping[Seat, Command]) -> list[Event]:
        world = self.world
        events = tick(world, {seat.who: command for seat, command in commands.items()})
        deaths = [event for event in events if event.kind is EventKind.DEATH]
        delay = world.level.player.respawn_delay
        respawn_ticks = RESPAWN_TICKS if delay is None else min(RESPAWN_TICKS, ticks_in(delay))
        for seat in self.seats:
            who = seat.who
            for death in deaths:
                victim = world.characters[death.who or 0]
                if victim is who:
                    seat.deaths += 1
                elif death.by == who.number and self._counts_as_kill(victim):
                    seat.kills += 1
            if who.dead and world.ticks - who.died_at >= respawn_ticks:
                self._respawn(seat)
            has_attacked = who.last_use == world.ticks
            if has_attacked or self.ticks >= seat.safe_until:
                who.invulnerable = False
        if world.ticks % ticks_in(1) == 0:
            self._restock_and_clear_litter()
        return events

    def _spawn(self, seat: Seat) -> None:
        seat.who = who = spawning.add_player(self.world, self._free_position())
        who.nickname = seat.name
        who.colour = seat.colour
        who.ai = AiState("BOT") if seat.is_bot else None
        if seat.kit:
            self._equip(who, seat.kit)

    def _respawn(self, seat: Seat) -> None:
        had = Loadout.of(seat.who, self.world)
        spawning.respawn(self.world, seat.who, self._free_position())
        self._after_respawn(seat.who, had)
        self._make_safe(seat)

    def _make_safe(self, seat: Seat) -> None:
        seat.who.invulnerable = True
        seat.safe_until = self.ticks + SAFE_TICKS

    def _equip(self, who: Character, loadout: Loadout) -> None:
        """Give a loadout, topped up to the level's own kit. The dead get their health back."""
        health = loadout.health or who.kind.max_health
        ammo = max(loadout.ammo, who.kind.ammo)
        replace(loadout, health=health, ammo=ammo).unpack(who, self.world)
        inventory.top_up(who, who.kind.inventory)

    def _restock_and_clear_litter(self) -> None:
        world = self.world
        for drop, last_there in self._stock.items():
            if drop not in world.drops and self._is_due_back(drop, world.ticks - last_there):
                world.drops.add(drop)
            if drop in world.drops:
                self._stock[drop] = world.ticks
        litter: list[Drop] = [
            drop
            for drop in world.drops
            if drop not in self._stock and not inventory.is_key(world, drop.item)
        ]
        for drop in litter[:-_MOST_LITTER]:
            world.drops.remove(drop)
