"""What a player prefers, from the optional TOML file in their config folder."""

import os
import tomllib
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from platformdirs import user_config_path, user_state_path

from termcast.errors import UsageError
from termcast.files import first_stray_byte, read_lines, reason, write_atomically
from termcast.game.rules import DIFFICULTIES
from termcast.terminal.input.bindings import DEFAULT_BINDINGS, NAMED_KEYS, Bindings
from termcast.terminal.pictures import DEFAULT_PICTURE, PICTURES
from termcast.text import quoted

CHOICES = {
    "color": ("auto", "truecolor", "256", "16", "ascii"),
    "picture": tuple(PICTURES),
    "quality": ("auto", "exact"),
    "keyboard": ("auto", "legacy"),
    "sound": ("auto", "on", "off"),
    "difficulty": tuple(DIFFICULTIES),
}
RANGES = {
    "fps": (1, 240),
    "mouse_sensitivity": (0.1, 10),
    "volume": (0, 100),
    "turn_speed": (25, 400),
}


@dataclass(frozen=True)
class Preferences:
    color: str = "auto"
    picture: str = DEFAULT_PICTURE
    quality: str = "auto"
    fps: int = 60
    keyboard: str = "auto"
    mouse: bool = False
    mouse_sensitivity: float = 1.0
    sound: str = "auto"  # on, except over SSH
    volume: float = 100  # per cent
    turn_speed: float = 100
    difficulty: str = "normal"
    keys: Bindings = field(default_factory=dict)  # only those that differ from the defaults


def config_path() -> Path:
    return user_config_path("termcast") / "config.toml"


def read_preferences(path: Path) -> Preferences:
    """Raises UsageError, which names the line or the setting at fault."""
    try:
        table = tomllib.loads("\n".join(read_lines(path)))
        return replace(
            Preferences(),
            **{
                name.replace("-", "_"): _checked(name.replace("-", "_"), value)
                for name, value in table.items()
            },
        )
    except (FileNotFoundError, NotADirectoryError):
        return Preferences()
    except RecursionError:
        raise UsageError(f"{path}: its brackets are nested too deeply") from None
    except (OSError, ValueError) as error:
        raise UsageError("; ".join([f"{path}: {reason(error)}", *config_warnings(path)])) from None


def config_warnings(path: Path) -> list[str]:
    with suppress(OSError, ValueError):
        for number, line in enumerate(read_lines(path), 1):
            if column := first_stray_byte(line):
                return [f"{path}:{number}:{column}: this file is not UTF-8; save it as UTF-8"]
    return []


def store_preference(path: Path, name: str, value: object) -> None:
    """Change one setting, and keep the rest of the file as its owner wrote it."""
    import tomlkit  # slow to import, and seldom needed

    document = tomlkit.parse("\n".join(read_lines(path)) if path.exists() else "")
    name = next((key for key in document if key.replace("-", "_") == name), name)
    if isinstance(value, dict) and isinstance(table := document.get(name), dict):
        for action in table.keys() - value.keys():
            del table[action]
        table.update({action: keys for action, keys in value.items() if table.get(action) != keys})
    else:
        document[name] = value
    write_atomically(path, tomlkit.dumps(document).encode(errors="surrogateescape"))


def is_first_time(topic: str) -> bool:
    """Leaves an empty file to say that it no longer is."""
    marker = user_state_path("termcast") / f"told-{topic}"
    if os.path.exists(marker):
        return False
    with suppress(OSError):
        marker.parent.mkdir(parents=True, exist_ok=True)
        marker.touch()
    return True


def _checked(name: str, value: Any) -> Any:
    if name == "keys" and isinstance(value, dict):
        return {
            _known(action, list(DEFAULT_BINDINGS), "an action"): _keys(keys)
            for action, keys in value.items()
        }
    _known(name, [each.name for each in fields(Preferences)], "a setting")
    if name in CHOICES:
        word = ("on" if value else "off") if isinstance(value, bool) else str(value).lower()
        if word not in CHOICES[name]:
            raise ValueError(f"`{name}` is one of {', '.join(CHOICES[name])}")
        return word
    if name in RANGES:
        low, high = RANGES[name]
        if type(value) not in (int, float) or not low <= value <= high:
            raise ValueError(f"`{name}` is a number from {low} to {high}")
    elif name == "keys":
        raise ValueError("`keys` is a table: start it with a line `[keys]`")
    elif not isinstance(value, bool):
        raise ValueError(f"`{name}` is true or false")
    return value


def _known(name: str, among: list[str], what: str) -> str:
    if name not in among:
        close = get_close_matches(name, among, n=1)
        hint = f"did you mean `{close[0]}`?" if close else f"use {', '.join(among)}"
        raise ValueError(f"{quoted(name)} is not {what}; {hint}")
    return name


def _keys(value: Any) -> list[str]:
    keys = [str(key).lower() for key in (value if isinstance(value, list) else [value])]
    if any(map(first_stray_byte, keys)):
        raise ValueError("a key cannot be read")
    return [
        key if len(key) == 1 and key > " " else _known(key, list(NAMED_KEYS), "a key")
        for key in keys
    ]
