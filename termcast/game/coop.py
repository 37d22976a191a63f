"""The rules of co-op: friends gather, play, call the elevator, and see how each did."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TypeVar

from termcast.game import spawning
from termcast.game.character import Character, Position
from termcast.game.command import clock_text, ticks_in
from termcast.game.entities import Drop
from termcast.game.events import Event, EventKind
from termcast.game.match import Match, Results, Seat, Stage, Standing, by_name
from termcast.game.progression import LevelSource, Loadout, Tally
from termcast.game.rules import GameRules
from termcast.level.model import Level
from termcast.level.symbol_types import WeaponType

COUNTDOWN_TICKS = ticks_in(5)
RESULTS_TICKS = ticks_in(15)
ENDING_TICKS = ticks_in(40)

_MOST_REMEMBERED = 256

_Value = TypeVar("_Value")


@dataclass
class Progress:
    """All that a campaign needs to go on another day, from the start of a level."""

    levels: LevelSource
    level: Level
    tallies: list[Tally] = field(default_factory=list)
    kits: dict[str, Loadout] = field(default_factory=dict)  # by owner
    totals: dict[str, tuple[int, int]] = field(default_factory=dict)  # kills and deaths, by name


class Coop(Match):
    """A match in which the players go through the levels together."""

    def __init__(self, new_levels: Callable[[], LevelSource], rules: GameRules) -> None:
        super().__init__(rules)
        self._new_levels = new_levels
        self.caller = ""  # who called the elevator
        self._is_over = False  # the results that are up are the whole campaign's
        self._set_aside: Progress | None = None  # the campaign, while an admin's detour lasts
        levels = new_levels()
        self.resume(Progress(levels, levels.first))

    @property
    def is_on_a_detour(self) -> bool:
        """Has an admin led the game to levels that are not its own?"""
        return self._set_aside is not None

    def resume(self, progress: Progress) -> None:
        self._round += 1
        self.progress = progress  # replaced, and never changed, whenever there is more to keep
        for seat in self.seats:
            seat.kit = self._kit_of(seat)
        self._enter(progress.level, Stage.GATHERING)

    def move_on(self) -> None:
        if self.stage is Stage.GATHERING:  # afresh, so that nobody has had a head start
            self._play_level()
        elif self.stage is Stage.LEAVING:
            self._show_results()
        elif self.stage is Stage.RESULTS and self._is_over:
            self.gather()
        elif self.stage is Stage.RESULTS:
            self._play_level()

    def go_to(self, level: Level, detour: LevelSource | None = None) -> None:
        own = self._set_aside or self.progress
        if detour:
            self.progress = Progress(detour, level, kits=own.kits)
            self._set_aside = own
        else:
            done = len(own.tallies) if level is own.level else list(own.levels).index(level)
            self.progress = replace(own, level=level, tallies=own.tallies[:done])
            self._set_aside = None
        self._play_level()

    def own_levels(self) -> dict[str, Level]:
        return by_name((self._set_aside or self.progress).levels)

    def gather(self) -> None:
        self.resume(self.progress)

    def _play_level(self) -> None:
        self._enter(self.progress.level, Stage.PLAYING)
        self.announcements.append(self.world.level.title)

    def _referee(self, events: list[Event]) -> None:
        if call := next((event for event in events if event.kind is EventKind.EXIT), None):
            self.caller = self.world.characters[call.who or 0].name
            self.announcements.append(f"{self.caller} has called the elevator")
            self._end_level()
            self._begin(Stage.LEAVING, COUNTDOWN_TICKS)
        elif self.progress.levels.is_endless and self._has_the_last_just_fallen():
            self._end_level()
            self._show_results()

    def _has_the_last_just_fallen(self) -> bool:
        players = [seat.who for seat in self.seats]
        is_recent = any(who.died_at == self.world.ticks for who in players)
        return bool(self.people) and is_recent and all(who.dead for who in players)

    def _end_level(self) -> None:
        """Move the progress on at once, so that nothing during the countdown can lose the level."""
        way_out = self.world.exit
        self._at_start = self._at_end = self.progress
        self._is_over = not (way_out and way_out.map_path)
        if way_out and way_out.map_path:
            following = self.progress.levels.after(self.world.level, way_out)
            self.progress = replace(self.progress, level=following)
        else:
            levels = self._new_levels()
            self.progress = self._set_aside or Progress(levels, levels.first)
            self._set_aside = None
        self._count_level()

    def _count_level(self) -> None:
        """Add this level's figures to the campaign's. A second call brings them up to date."""
        totals = dict(self._at_end.totals)
        kits = dict(self._at_end.kits)
        for seat in self.seats:
            seat.kit = Loadout.of(seat.who, self.world)
            kills, deaths = self._at_start.totals.get(seat.name, (0, 0))
            totals.pop(seat.name, None)
            totals[seat.name] = kills + seat.kills, deaths + seat.deaths
            if seat.owner:
                kits.pop(seat.owner, None)
                kits[seat.owner] = seat.kit
        tallies = [*self._at_start.tallies, Tally.of(self.world)]
        self._at_end = replace(
            self._at_end, tallies=tallies, kits=_latest(kits), totals=_latest(totals)
        )
        if not self._is_over:
            self.progress = replace(self._at_end, level=self.progress.level)

    def _show_results(self) -> None:
        self._count_level()
        level = self.world.level
        standings = self.standings()
        tallies = self._at_end.tallies
        story = level.settings.epilogue
        if not self._is_over:
            results = Results(f"{level.title} is done", standings, story, _figures(tallies[-1:]))
            self._begin(Stage.RESULTS, RESULTS_TICKS, results)
            return
        overall = [
            Standing(name, colour, *self._at_end.totals[name], score)
            for name, colour, _, _, score in standings
        ]
        title = "The End" if self.world.exit else f"You all fell at depth {len(tallies)}"
        ranked = sorted(overall, key=lambda each: (-each.kills, each.deaths))
        self._begin(Stage.RESULTS, ENDING_TICKS, Results(title, ranked, story, _figures(tallies)))

    def _kit_of(self, newcomer: Seat) -> Loadout | None:
        return self.progress.kits.get(newcomer.owner)

    def _free_position(self) -> Position:
        return spawning.free_position_by_spawn(self.world) or self.world.player.home

    def _after_respawn(self, who: Character, had: Loadout) -> None:
        self._equip(who, had)

    def _is_due_back(self, drop: Drop, gone_for: int) -> bool:
        """Bring a weapon back until everyone has it, since a map for one has one of each."""
        is_weapon = isinstance(self.world.items[drop.item], WeaponType)
        return is_weapon and any(drop.item not in seat.who.inventory for seat in self.seats)


def _latest(entries: dict[str, _Value]) -> dict[str, _Value]:
    return dict(list(entries.items())[-_MOST_REMEMBERED:])


def _figures(tallies: list[Tally]) -> str:
    total = Tally.sum(tallies)
    return (
        f"Time {clock_text(total.ticks)}   Monsters {total.slain} of {total.monsters}   "
        f"Secrets {total.found} of {total.secrets}"
    )
