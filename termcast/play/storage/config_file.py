"""Reads and changes `config.toml`, the optional file of a player's settings."""

import tomllib
from collections.abc import Callable
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from termcast.errors import UsageError
from termcast.files import decode_lines, first_stray_byte, reason
from termcast.play.settings import SETTINGS, Preferences
from termcast.play.storage.stores import Store
from termcast.terminal.input.bindings import DEFAULT_BINDINGS, NAMED_KEYS
from termcast.text import quoted

CONFIG_FILE = "config.toml"


def read_preferences(store: Store, warn: Callable[[str], None], usual: Preferences) -> Preferences:
    """Read the settings that differ from `usual`. Raises UsageError, which names the fault."""
    path = store.describe(CONFIG_FILE)
    warnings = []
    try:
        lines = _lines(store)
        warnings = [
            f"{path}:{number}:{column}: this file is not UTF-8; save it as UTF-8"
            for number, line in enumerate(lines, 1)
            if (column := first_stray_byte(line))
        ][:1]
        table = tomllib.loads("\n".join(lines))
        values = {key.replace("-", "_"): value for key, value in table.items()}
        preferences = replace(
            usual, **{name: _checked(name, value) for name, value in values.items()}
        )
    except RecursionError:
        raise UsageError(f"{path}: its brackets are nested too deeply") from None
    except (OSError, ValueError) as error:
        raise UsageError("; ".join([f"{path}: {reason(error)}", *warnings])) from None
    for text in warnings:
        warn(text)
    return preferences


def store_preference(store: Store, name: str, value: object) -> None:
    """Change one setting, and keep the rest of the file as its owner wrote it."""
    import tomlkit  # slow to import, and seldom needed

    document = tomlkit.parse("\n".join(_lines(store)))
    name = next((key for key in document if key.replace("-", "_") == name), name)
    if isinstance(value, dict) and isinstance(table := document.get(name), dict):
        for action in table.keys() - value.keys():
            del table[action]
        table.update({action: keys for action, keys in value.items() if table.get(action) != keys})
    else:
        document[name] = value
    store.write(CONFIG_FILE, tomlkit.dumps(document).encode(errors="surrogateescape"))


def _lines(store: Store) -> list[str]:
    return decode_lines(store.read(CONFIG_FILE) or b"")


def _checked(name: str, value: Any) -> Any:
    """Give a setting's value as Preferences holds it. Raises ValueError."""
    if name == "keys":
        if not isinstance(value, dict):
            raise ValueError("`keys` is a table: start it with a line `[keys]`")
        return {
            _require_among(action, list(DEFAULT_BINDINGS), "an action"): _keys(keys)
            for action, keys in value.items()
        }
    setting = SETTINGS[_require_among(name, [*SETTINGS, "keys"], "a setting")]
    if setting.choices:
        word = ("on" if value else "off") if isinstance(value, bool) else str(value).lower()
        if word not in setting.choices:
            raise ValueError(f"`{name}` is one of {', '.join(setting.choices)}")
        return word
    if setting.limits:
        low, high = setting.limits
        if type(value) not in (int, float) or not low <= value <= high:
            raise ValueError(f"`{name}` is a number from {low} to {high}")
    elif not isinstance(value, bool):
        raise ValueError(f"`{name}` is true or false")
    return value


def _require_among(name: str, among: list[str], what: str) -> str:
    """Give a name back if it is in `among`, and otherwise raise ValueError with a hint."""
    if name not in among:
        close = get_close_matches(name, among, n=1)
        hint = f"did you mean `{close[0]}`?" if close else f"use {', '.join(among)}"
        raise ValueError(f"{quoted(name)} is not {what}; {hint}")
    return name


def _keys(value: Any) -> list[str]:
    """Read the key, or the list of keys, that is given to an action."""
    keys = [str(key).lower() for key in (value if isinstance(value, list) else [value])]
    if any(map(first_stray_byte, keys)):
        raise ValueError("a key cannot be read")
    return [
        key if len(key) == 1 and key > " " else _require_among(key, list(NAMED_KEYS), "a key")
        for key in keys
    ]
