"""Header values to numbers, colours and sprites. A bad one is reported, and gives None."""

import re
from collections.abc import Collection
from dataclasses import replace
from difflib import get_close_matches
from itertools import takewhile
from pathlib import Path

from termcast.art.sounds import Sound
from termcast.art.sprites import MAX_VIEWS, Colour, Sprite, flat_sprite
from termcast.level.diagnostics import Diagnostics, Rule
from termcast.level.read.asset_files import AssetFiles
from termcast.level.read.did_you_mean import for_bad_value
from termcast.level.read.header_keys import FILE_NAME, WALL_KEYS, WORD_SYMBOL
from termcast.level.read.header_line import HeaderLine
from termcast.level.symbol_types import DIFFICULTY_NAMES
from termcast.text import quoted

MAX_AMOUNT = 10**6

_NUMBER = re.compile(r"-?(\d{1,12}(\.\d*)?|\.\d+)", re.ASCII)
_CHANNELS = ("red", "green", "blue")
_COLOUR_HELP = "write red, green and blue from 0 to 255, such as `220,100,0`"


class Values:
    """Reads the values of header lines. Each method reports a bad value, and gives None for it."""

    def __init__(self, strict: bool, files: AssetFiles, faults: Diagnostics) -> None:
        self._strict = strict
        self._files = files
        self._faults = faults
        self.references: list[HeaderLine] = []  # to symbols, which may be declared further on

    def reject(self, entry: HeaderLine, wanted: str, flags: tuple[str, ...] = ()) -> None:
        """Report that a value is not what is `wanted`."""
        rule = Rule.BAD_DECLARATION if entry.symbol else Rule.BAD_HEADER_VALUE
        problem = f"cannot be {quoted(entry.value)}" if entry.value else "has no value"
        help = meant.question if (meant := for_bad_value(entry)) else f"give it {wanted}"
        fault = entry.fault(rule, f"{quoted(entry.key)} {problem}", help)
        self._faults.add(replace(fault, flags=flags))

    def boolean(self, entry: HeaderLine) -> bool | None:
        if entry.value.upper() in ("TRUE", "FALSE"):
            return entry.value.upper() == "TRUE"
        self.reject(entry, "TRUE or FALSE")
        return None

    def number(self, entry: HeaderLine, low: float, high: float) -> float | None:
        if _NUMBER.fullmatch(entry.value) and low <= float(entry.value) <= high:
            return float(entry.value)
        self.reject(entry, f"a number from {low:,} to {high:,}, with a point for any decimals")
        return None

    def whole(self, entry: HeaderLine, low: int, high: int) -> int | None:
        if re.fullmatch(r"-?[0-9]{1,12}(\.0*)?", entry.value) and low <= float(entry.value) <= high:
            return int(float(entry.value))
        self.reject(entry, f"a whole number from {low:,} to {high:,}")
        return None

    def choice(self, entry: HeaderLine, among: Collection[str]) -> str | None:
        if entry.value.upper() in among:
            return entry.value.upper()
        close = get_close_matches(entry.value[:40].upper(), among, n=1)
        self.reject(entry, f"the value {close[0]}" if close else f"one of {', '.join(among)}")
        return None

    def text(self, entry: HeaderLine) -> str | None:
        if not entry.value:
            self.reject(entry, "a few words")
        return entry.value or None

    def signal(self, entry: HeaderLine) -> str | None:
        if re.fullmatch(r"\S+", entry.value):
            return entry.value.lower()
        self.reject(entry, "the name of a signal: one word, such as `gate`")
        return None

    def word(self, entry: HeaderLine) -> str | None:
        if re.fullmatch(r"\w+", entry.value):
            return entry.value.lower()
        self.reject(entry, "one word")
        return None

    def difficulty(self, entry: HeaderLine) -> str | None:
        name = self.choice(entry, [name.upper() for name in DIFFICULTY_NAMES])
        return name and name.lower()

    def symbol(self, entry: HeaderLine) -> str | None:
        if len(entry.value) == 1 or WORD_SYMBOL.fullmatch(entry.value):
            self.references.append(entry)
            return entry.value
        self.reject(entry, "a symbol: one character, or a word in brackets")
        return None

    def sound(self, entry: HeaderLine) -> Sound | None:
        return self._files.sound(entry, name) if (name := self._one_path(entry)) else None

    def map_path(self, entry: HeaderLine) -> Path | None:
        if not entry.value.strip('"').lower().endswith(".cub"):
            self.reject(entry, "the path of a .cub file")
            return None
        path = self._files.find(entry, name) if (name := self._one_path(entry)) else None
        return path and path.resolve()

    def _one_path(self, entry: HeaderLine) -> str | None:
        if len(names := self._paths(entry)) == 1:
            return names[0]
        self._reject_after_path(entry, "the path of one file, and nothing after it")
        return None

    def light_colour(self, entry: HeaderLine) -> Colour | None:
        if not _looks_like_colour(entry.value):
            self.reject(entry, "red, green and blue from 0 to 255, such as `255,170,90`")
            return None
        return self._colour(entry)

    def ceiling(self, entry: HeaderLine) -> Sprite | str | None:
        return "SKY" if entry.value.upper() == "SKY" else self.surface(entry)

    def surface(self, entry: HeaderLine) -> Sprite | None:
        """Read the look of a wall, a floor or a ceiling: a colour or a texture."""
        is_wall = entry.name not in ("F", "C")
        if not entry.value:
            self.reject(entry, "the path of an image" if is_wall else "a colour: `220,100,0`")
            return None
        if self._strict and entry.name in WALL_KEYS:
            is_colour = _looks_like_colour(entry.value) and "," in entry.value
            if is_colour or self._files.is_folder(entry, entry.value):
                self.reject(entry, "the path of an image, as the mandatory format asks")
                return None
            return self.sprite(entry)
        if not self._strict and (
            _looks_like_path(entry.value)
            or (is_wall and not _looks_like_colour(entry.value))
            or self._files.exists(entry, entry.value)
        ):
            return self.sprite(entry)
        colour = self._colour(entry)
        return None if colour is None else flat_sprite(colour)

    def sprite(self, entry: HeaderLine) -> Sprite | None:
        """Read a sprite: one path, several as the frames of an animation, or views between bars."""
        if entry.views or (" | " in entry.value and not self._strict):
            return self._views(entry)
        names = self._paths(entry)
        if not names or (self._strict and len(names) > 1):
            self._reject_after_path(entry, "the path of one image, and nothing after it")
            return None
        sprites = [self._files.sprite(entry, name) for name in names]
        if len(sprites) == 1:
            return sprites[0]
        frames = tuple(frame for sprite in sprites if sprite for frame in sprite.frames)
        return Sprite((frames,)) if frames else None

    def _views(self, entry: HeaderLine) -> Sprite | None:
        """Read a sprite that lists its views. One that is lost is replaced by the view before."""
        parts = entry.views or [replace(entry, value=v.strip()) for v in entry.value.split(" | ")]
        if len(parts) > MAX_VIEWS:
            self.reject(entry, f"at most {MAX_VIEWS} views")
            return None
        sprites = [self.sprite(part) for part in parts]
        if not (last := next(filter(None, sprites), None)):
            return None
        views = []
        for sprite in sprites:
            last = sprite or last
            views.append(last.frames)
        return Sprite(tuple(views))

    def _reject_after_path(self, entry: HeaderLine, wanted: str) -> None:
        """Reject a value, and offer to override it with only the paths that it starts with."""
        paths = " ".join(takewhile(FILE_NAME.search, entry.value.split()))
        at = entry.value_location
        is_whole_line = at.source.lines[at.line - 1][at.column - 1 :] == entry.value
        can_override = paths and is_whole_line and not self._strict
        self.reject(entry, wanted, ("--define", f"{entry.written} {paths}") if can_override else ())

    def _paths(self, entry: HeaderLine) -> list[str]:
        """Split a value into paths, or give none if there is other text among them."""
        value = entry.value
        words = entry.value.split()
        if not self._strict and re.fullmatch(r'"[^"]+"', value):
            return [value[1:-1]]
        if len(words) < 2 or all(map(FILE_NAME.search, words)):
            return words
        is_one_name = not FILE_NAME.search(words[0]) or self._files.exists(entry, value)
        return [value] if is_one_name else []

    def _colour(self, entry: HeaderLine) -> Colour | None:
        parts = entry.value.split(",")
        location = entry.value_location
        if _looks_like_path(entry.value):
            message = f"the mandatory format has no texture for `{entry.key}`"
        elif len(parts) != len(_CHANNELS):
            message = f"{quoted(entry.value)} is not three numbers with two commas between them"
        else:
            channels = [_channel(part.strip()) for part in parts]
            if min(channels) >= 0:
                return channels[0], channels[1], channels[2]
            bad = channels.index(-1)
            text = parts[bad].strip()
            start = sum(len(part) + 1 for part in parts[:bad]) + parts[bad].find(text)
            location = replace(location, column=location.column + start, width=max(1, len(text)))
            problem = f"is {quoted(text)}, not a whole number from 0 to 255"
            message = f"{_CHANNELS[bad]} {problem if text else 'is missing'}"
        help = meant.question if (meant := for_bad_value(entry)) else _COLOUR_HELP
        fault = entry.fault(Rule.BAD_COLOUR, message, help)
        self._faults.add(replace(fault, location=location, flags=("--allow", "bad-colour")))
        # In case it is allowed: the nearest colour, with grey for what is missing.
        numbers = [min(int(digits), 255) for digits in re.findall(r"[0-9]{1,9}", entry.value)]
        red, green, blue, *_ = *numbers, 128, 128, 128
        return red, green, blue


def _channel(text: str) -> int:
    """Read one channel of a colour, from 0 to 255, or give −1."""
    digits = re.fullmatch(r"0*([0-9]{1,3})", text)
    return int(digits[1]) if digits and int(digits[1]) <= 255 else -1


def _looks_like_path(value: str) -> bool:
    return bool(FILE_NAME.search(value) or re.search(r"[/\\][A-Za-z]", value))


def _looks_like_colour(value: str) -> bool:
    return not _looks_like_path(value) and bool(re.match(r"[-+#(\d]|.*,", value))
