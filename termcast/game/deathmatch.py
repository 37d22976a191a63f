"""The rules of a deathmatch: all against all, in rounds, on one map after another."""

from collections.abc import Sequence
from typing import NamedTuple

from termcast.game.ai.senses import SIGHT
from termcast.game.angles import FULL_TURN, direction
from termcast.game.character import Character, Position
from termcast.game.collision.terrain import gap_squared
from termcast.game.command import ticks_in
from termcast.game.entities import Drop
from termcast.game.events import Event
from termcast.game.match import Match, Results, Stage, by_name
from termcast.game.progression import LevelSource, Loadout
from termcast.game.rules import GameRules
from termcast.level.model import Level
from termcast.level.sectors import EYE

RESTOCK_TICKS = ticks_in(20)
RESULTS_TICKS = ticks_in(15)
USUAL_PLAYERS = 4  # unless told otherwise, bots make the players up to this many

_SPAWN_CHOICES = 6


class MatchLimits(NamedTuple):
    """What ends a round, where 0 is no limit, and how many bots play."""

    frags: int = 20
    ticks: int = 0
    bots: int | None = None


class Deathmatch(Match):
    """A match in which the first to the frag limit wins the round."""

    def __init__(self, rotation: Sequence[Level], rules: GameRules, limits: MatchLimits) -> None:
        super().__init__(rules)
        self.limits = limits
        self.bots = limits.bots
        self.rotation = list(rotation)
        self._enter(rotation[0], Stage.PLAYING)

    def move_on(self) -> None:
        """Go on to the next map if the results are up, or else start the round again."""
        level = self.world.level
        rotation = self.rotation
        if self.stage is Stage.RESULTS:
            level = rotation[
                (rotation.index(level) + 1) % len(rotation) if level in rotation else 0
            ]
        self.go_to(level)

    def go_to(self, level: Level, detour: LevelSource | None = None) -> None:
        self._round += 1
        for seat in self.seats:
            seat.kit = None
        self._enter(level, Stage.PLAYING)
        self.announcements.append(f"A new round in {level.title}")

    def own_levels(self) -> dict[str, Level]:
        return by_name(self.rotation)

    def gather(self) -> None:
        """Start a fresh round, since a deathmatch has no gathering."""
        self.move_on()

    def _referee(self, events: list[Event]) -> None:
        frags, ticks, _ = self.limits
        most = max((seat.kills for seat in self.seats), default=0)
        if 0 < frags <= most or 0 < ticks <= self.world.ticks:
            winners = [seat.name for seat in self.seats if seat.kills == most]
            title = f"{winners[0]} wins the round" if len(winners) == 1 else "The round is drawn"
            self._begin(Stage.RESULTS, RESULTS_TICKS, Results(title, self.standings()))

    def _free_position(self) -> Position:
        """Choose the loneliest of a few random places, facing the longest view."""
        world = self.world
        places = self._places
        living = [other for other in world.players if not other.dead]
        some = [places[world.rng.below(len(places))] for _ in range(_SPAWN_CHOICES)]
        x, y = max(
            some, key=lambda at: min((gap_squared(o.x, o.y, *at) for o in living), default=0)
        )
        if not world.has_room(x, y):
            x, y = next((position for position in places if world.has_room(*position)), (x, y))
        eye = x, y, world.terrain.floor_at(x, y) + EYE
        angles = range(0, FULL_TURN, FULL_TURN // 8)
        return x, y, max(angles, key=lambda a: world.terrain.trace(eye, (*direction(a), 0), SIGHT))

    def _after_respawn(self, who: Character, had: Loadout) -> None:
        who.score = had.score

    def _is_due_back(self, drop: Drop, gone_for: int) -> bool:
        return gone_for >= RESTOCK_TICKS

    def _counts_as_kill(self, victim: Character) -> bool:
        return victim.is_player

    def _usual_bots(self) -> int:
        return max(0, USUAL_PLAYERS - len(self.people))
