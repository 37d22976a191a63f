"""Works out a game's maps and rules from the flags, or else from a script's first lines."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from termcast.commands.common import status_of, style_for
from termcast.errors import UsageError
from termcast.files import read_lines, real_path, reason
from termcast.formats.script import Script, parse_script
from termcast.game.command import ticks_in
from termcast.game.deathmatch import Deathmatch, MatchLimits
from termcast.game.pose import Pose
from termcast.game.progression import Playthrough
from termcast.game.rules import GameRules
from termcast.level.diagnostics import Rule
from termcast.level.episode_folder import find_start
from termcast.level.linked_maps import LinkedMaps, check_linked_maps
from termcast.level.options import ValidationOptions
from termcast.level.remedy import remedy
from termcast.report.style import Style
from termcast.report.text import as_text, assumptions, headline
from termcast.shipped import ARENAS, CAMPAIGN, find_map, shipped_maps


@dataclass(frozen=True)
class GameSetup:
    """A game's maps, checked, with the rules and the script to play them by."""

    path: Path
    options: ValidationOptions
    rules: GameRules
    at: Pose | None
    script: Script
    script_path: Path | None
    maps: LinkedMaps
    assumed: list[str]  # a line for each map that was read with flags the player did not give

    @classmethod
    def of(
        cls,
        flags: Namespace,
        seed: int = 0,
        difficulty: str = "normal",
        usual_map: Path = CAMPAIGN,
        offer: Callable[[], bool] | None = None,
        lazy: bool = False,
    ) -> "GameSetup":
        """Read the flags, script and maps. An invalid map is reported, and ends the program.

        `seed`, `difficulty` and `usual_map` are defaults. If flags would get an invalid map
        through, `offer` may ask whether to use them. `lazy` leaves each level of a shipped
        episode until it is needed.
        """
        script = _read_script(flags.script) if flags.script else Script()
        path = (
            find_start(flags.maps[0]) if flags.maps else _map_of(script, flags.script) or usual_map
        )
        allow, define = script.allow + (flags.allow or []), script.define + (flags.define or [])
        options = ValidationOptions.of(flags.strict, allow, define)
        seed = next(each for each in (flags.seed, script.seed, seed) if each is not None)
        rules = GameRules(
            seed, flags.difficulty or script.difficulty or difficulty, flags.cheats or script.cheats
        )
        try:
            at = Pose.parse(flags.at) if flags.at is not None else script.at
        except ValueError as error:
            raise UsageError(f"--at: {error}") from None
        is_trusted = lazy and not define and path in shipped_maps().values()
        maps = (LinkedMaps if is_trusted else check_linked_maps)(path, options)
        given = options
        if failure := maps.failure:
            print(as_text(failure, style_for(sys.stderr)), file=sys.stderr)
            options = (offer and remedy(failure)) or given
            maps = maps if options is given else check_linked_maps(path, options)
            if maps.failure or not (offer and offer()):
                raise SystemExit(status_of(failure))
        said = (assumptions(report, given) for report in maps.checked.values())
        assumed = [
            f"Assumed in {path.name}: {text}"
            for path, text in zip(maps.checked, said, strict=True)
            if text
        ]
        return cls(path, options, rules, at, script, flags.script, maps, assumed)

    @property
    def inputs(self) -> list[str | Path]:
        return [*self.maps.files, *([self.script_path] if self.script_path else [])]

    @property
    def warnings(self) -> list[str]:
        """The maps' warnings that a player must hear of, since what is shown would be wrong."""
        return [
            headline(fault, report, Style(colour=False))
            for report in self.maps.checked.values()
            for fault in report.diagnostics
            if fault.rule is Rule.NOT_UTF8
        ]

    def playthrough(self) -> Playthrough:
        try:
            return Playthrough(self.maps.first, self.maps, self.rules, self.at)
        except ValueError as error:
            raise UsageError(f"cannot start there: {error}") from None

    def blank_recording(self, output: Path) -> Script:
        """Make a script with no ticks yet, that replays with no flags from any folder."""
        real = self.path.resolve()
        shipped = shipped_maps().get(real.stem) == real
        name = (
            real.stem
            if shipped
            else os.path.join(".", os.path.relpath(real, real_path(output).parent))
        )
        column, row, symbol = self.maps.first.spawn
        return Script(
            map=name,
            seed=self.rules.seed,
            difficulty=self.rules.difficulty,
            at=self.at or Pose(column + 0.5, row + 0.5, 90 * "NESW".index(symbol)),
            cheats=self.rules.cheats,
            allow=sorted(self.options.allow),
            define=list(self.options.define),
        )


def deathmatch_of(flags: Namespace, setup: GameSetup) -> Deathmatch:
    """Make a deathmatch on the named maps, or else the shipped ones. `setup` is of the first."""
    rest = flags.maps[1:] if flags.maps else [str(path) for path in ARENAS[1:]]
    setups = [setup, *(GameSetup.of(Namespace(**vars(flags) | {"maps": [name]})) for name in rest)]
    frags = MatchLimits().frags if flags.frag_limit is None else flags.frag_limit
    limits = MatchLimits(frags, ticks_in(60 * (flags.time_limit or 0)), flags.bots)
    return Deathmatch(
        [each.maps.first for each in setups], replace(setup.rules, deathmatch=True), limits
    )


def _read_script(path: Path) -> Script:
    try:
        lines = read_lines(path)
    except (OSError, ValueError) as error:
        raise UsageError(f"cannot read {path}: {reason(error)}") from None
    return parse_script(lines, str(path))


def _map_of(script: Script, script_path: Path | None) -> Path | None:
    """Find the map that a script names: from its own folder, or else as the command line would."""
    if script.map is None or script_path is None:
        return None
    beside = script_path.parent / script.map
    return beside if os.path.isfile(beside) else find_map(script.map)
