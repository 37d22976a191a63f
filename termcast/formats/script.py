"""Scripts: lines of a number of ticks and the actions held during them."""

import json
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from difflib import get_close_matches
from itertools import repeat

from termcast.errors import UsageError
from termcast.game.angles import DEGREE, FULL_TURN, from_degrees
from termcast.game.command import (
    ACTIONS,
    FULL_SPEED,
    TICKS_PER_SECOND,
    TURN_RATE,
    Command,
    actions_in,
    command_for,
)
from termcast.game.dodges import DODGE_ACTIONS, Dodge
from termcast.game.pose import NUMBER, Pose
from termcast.game.rules import DIFFICULTIES
from termcast.level.allowable import ALLOWABLE
from termcast.text import printable, quoted

VERSION = 1
MAX_TICKS = 24 * 3600 * TICKS_PER_SECOND

_SETTINGS = ("version", "map", "seed", "difficulty", "at", "cheats", "allow", "define")
_QUOTED = re.compile(r'\s*("(?:[^"\\]|\\.)*")\s*(#.*)?')
# NUL, and the surrogates that do not stand for a stray byte of a file's name.
_NOT_TEXT = re.compile("[\0\ud800-\udc7f\udd00-\udfff]")


class ScriptError(UsageError):
    """A line of a script cannot be understood."""


@dataclass
class Script:
    """A game's settings, and the commands to play it with."""

    steps: list[tuple[int, Command]] = field(default_factory=list)  # ticks, and what is held
    map: str | None = None
    seed: int | None = None
    difficulty: str | None = None
    at: Pose | None = None
    cheats: bool = False
    allow: list[str] = field(default_factory=list)  # as the flags of the same names
    define: list[str] = field(default_factory=list)

    def append(self, command: Command) -> None:
        """Add one tick of a command."""
        ticks = self.steps.pop()[0] if self.steps and self.steps[-1][1] == command else 0
        self.steps.append((ticks + 1, command))

    def text(self) -> str:
        at = self.at and ",".join(f"{Decimal(repr(number)):f}" for number in self.at)
        settings = [
            ("version", VERSION),
            ("map", self.map),
            ("seed", self.seed),
            ("difficulty", self.difficulty),
            ("at", at),
            ("cheats", "on" if self.cheats else None),
            *(("allow", rule) for rule in self.allow),
            *(("define", line) for line in self.define),
        ]
        lines = [
            f"{name} {_quoted_if_need_be(str(value))}"
            for name, value in settings
            if value is not None
        ]
        lines += [" ".join([str(ticks), *_words(command)]) for ticks, command in self.steps]
        return "\n".join(lines) + "\n"

    def commands(self) -> Iterator[Command]:
        for ticks, command in self.steps:
            yield from repeat(command, ticks)


def _quoted_if_need_be(value: str) -> str:
    """Quote a value as JSON does, if it would not be read back whole otherwise."""
    is_plain = not re.search(r'\s#|[\r\n]|^["#\s]|\s$', value)
    return value if is_plain else json.dumps(value, ensure_ascii=False)


def _words(command: Command) -> list[str]:
    """Spell a command as the words of a line."""
    words = actions_in(command)
    if abs(command.turn) not in (0, TURN_RATE):
        words.append(f"turn={command.turn / DEGREE:g}")
    if command.speed != FULL_SPEED:
        words.append(f"speed={command.speed / FULL_SPEED:g}")
    return words


def parse_script(lines: list[str], name: str = "script", any_length: bool = False) -> Script:
    """Read a script. Raises ScriptError, which names the line at fault."""
    script = Script()
    dodge = Dodge()
    total = 0
    for number, line in enumerate(lines, 1):
        if not (words := line.partition("#")[0].lower().split()):
            continue
        try:
            if words[0] in _SETTINGS:
                _read_setting(script, words[0], line.strip()[len(words[0]) :])
                continue
            _add_step(script, ticks := _ticks(words[0]), words[1:], dodge)
            if (total := total + ticks) > MAX_TICKS and not any_length:
                raise ValueError(f"the script is over {MAX_TICKS:,} ticks (a day) long")
        except ValueError as error:
            raise ScriptError(f"{printable(name)}:{number}: {error}") from None
    return script


def _add_step(script: Script, ticks: int, words: list[str], dodge: Dodge) -> None:
    """Add a line's ticks. A dodge is one press, so it runs on into the lines that follow."""
    command = _command([word for word in words if word not in DODGE_ACTIONS])
    for word in words:
        if word in DODGE_ACTIONS:
            dodge.start(word)
    dodged = min(ticks, dodge.ticks_left)
    for _ in range(dodged):
        script.append(dodge.apply(command))
    if ticks > dodged or not dodged:
        script.steps.append((ticks - dodged, command))


def _read_setting(script: Script, name: str, rest: str) -> None:
    if script.steps:
        raise ValueError(f"`{name}` must come before the first line of ticks")
    if not (value := _setting_value(name, rest)):
        raise ValueError(f"`{name}` has no value")
    if name == "map":
        script.map = value
    elif name == "define":
        script.define.append(value)
    elif name == "allow":
        script.allow.append(_choice(name, value, ALLOWABLE))
    elif name == "cheats":
        script.cheats = _choice(name, value, ("on", "off")) == "on"
    elif name == "at":
        script.at = Pose.parse(value)
    elif name == "difficulty":
        script.difficulty = _choice(name, value, DIFFICULTIES)
    elif not re.fullmatch(r"-?\d{1,30}", value):
        raise ValueError(f"the {name} must be a whole number")
    elif name == "seed":
        script.seed = int(value)
    elif int(value) != VERSION:
        raise ValueError(f"this termcast reads scripts of version {VERSION}, not {value}")


def _setting_value(name: str, rest: str) -> str:
    """Cut the comment off a setting. After a path or a header line, it needs spaces round `#`."""
    if name not in ("map", "define"):
        return rest.partition("#")[0].strip()
    if found := _QUOTED.fullmatch(rest):
        try:
            value = str(json.loads(found[1]))
        except ValueError:
            raise ValueError("inside quotes, write a backslash twice") from None
        if unusable := _NOT_TEXT.search(value):
            raise ValueError(f"no file or map can hold U+{ord(unusable[0]):04X}")
        return value
    # A path that was recorded bare runs on to its suffix, through any `#`.
    if found := re.fullmatch(r"\s*(\./.*?\.cub)(\s+#\s.*)?", rest, re.IGNORECASE):
        return found[1]
    return re.split(r"\s#\s", rest)[0].strip()


def _choice(name: str, value: str, among: Collection[str]) -> str:
    if value.lower() not in among:
        raise ValueError(f"`{name}` takes one of {', '.join(among)}, not {quoted(value)}")
    return value.lower()


def _ticks(word: str) -> int:
    if not re.fullmatch(r"\d{1,30}", word):
        raise ValueError(f"a line starts with a whole number of ticks, not {quoted(word)}")
    return int(word)


def _command(words: list[str]) -> Command:
    """Read the words of a line as a command. Raises ValueError."""
    held = {word for word in words if word in ACTIONS}
    if "sprint" in held and not held & {"back", "strafe-left", "strafe-right"}:
        held.add("forward")
    command = command_for(frozenset(held))
    for word in (word for word in words if word not in held):
        name, _, amount = word.partition("=")
        if name == "turn":
            turn = _amount(amount, -360, 360, "turn=DEGREES")
            command = command._replace(turn=command.turn + from_degrees(turn))
        elif name == "speed":
            speed = _amount(amount, 0, 1, "speed=FRACTION")
            command = command._replace(speed=round(speed * FULL_SPEED))
        else:
            known = *ACTIONS, *DODGE_ACTIONS
            close = get_close_matches(word[:40], known, n=1)
            hint = f"did you mean `{close[0]}`?" if close else f"use {', '.join(known)}"
            raise ValueError(f"{quoted(word)} is not an action; {hint}")
    if abs(command.turn) > FULL_TURN:  # turns have added up, and must be written as one again
        command = command._replace(turn=command.turn % FULL_TURN)
    return command


def _amount(text: str, low: int, high: int, form: str) -> float:
    if not re.fullmatch(NUMBER, text) or not low <= float(text) <= high:
        raise ValueError(f"{form} takes a number from {low} to {high}, not {quoted(text)}")
    return float(text)
