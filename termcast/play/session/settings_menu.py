"""The menus that change a player's preferences and keys."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Protocol

from termcast.play.session.menu import Choice, Menu
from termcast.play.settings import SETTINGS, Preferences
from termcast.render.hud import theme
from termcast.render.hud.panel import Line
from termcast.terminal.input.bindings import DEFAULT_BINDINGS, NAMED_KEYS, Keymap, rebound
from termcast.terminal.input.events import Key

_FIXED = ("menu", "invulnerable", "walk-through-walls", "take-over")  # but not in config.toml


class Owner(Protocol):
    """The session whose settings a menu shows and changes."""

    keymap: Keymap

    @property
    def shown_preferences(self) -> Preferences: ...

    def prefer(self, name: str, value: Any) -> None: ...

    def open_submenu(self, menu: Menu) -> None: ...

    def close_menu(self) -> None: ...


def settings_menu(owner: Owner, names: list[str], pictures: Callable[[], list[str]]) -> Menu:
    """Make the menu of these settings. `pictures` gives those that the terminal can show."""

    def label(name: str) -> str:
        setting = SETTINGS[name]
        value = getattr(owner.shown_preferences, name)
        if isinstance(value, bool):
            value = "on" if value else "off"
        elif setting.limits:
            value = f"{value:g}{setting.unit}"
        return f"{setting.label:<15}{value:<9}"

    def cycle(name: str) -> None:
        values: Sequence[object] = pictures() if name == "picture" else SETTINGS[name].menu_values
        value = getattr(owner.shown_preferences, name)
        following = (values.index(value) + 1) % len(values) if value in values else 0
        owner.prefer(name, values[following])

    choices = [Choice(partial(label, name), partial(cycle, name)) for name in names]
    keys = Choice("Keys", lambda: owner.open_submenu(_keys_menu(owner)))
    rules = [SETTINGS[name].label for name in names if SETTINGS[name].is_a_rule]
    notes = [Line(f"{rule} holds from the next level.", theme.FAINT) for rule in rules]
    return Menu("Settings", notes, [*choices, keys, Choice("Back", owner.close_menu)])


def _keys_menu(owner: Owner) -> Menu:
    def label(action: str) -> str:
        keys = " ".join(filter(None, (owner.keymap.name_of(action, rank) for rank in range(3))))
        return f"{action:<15}{keys:<16}"

    def ask(action: str) -> None:
        text = [Line(f"Press the new key for {action}, or Esc to leave it.")]
        owner.open_submenu(Menu("Keys", text, on_key=partial(bind, action)))

    def bind(action: str, key: Key) -> None:
        is_bindable = key.name in NAMED_KEYS or (len(key.name) == 1 and key.name.isprintable())
        if is_bindable and key.name != "esc":
            owner.prefer("keys", rebound(owner.shown_preferences.keys, action, key.name))
        if is_bindable:
            owner.close_menu()

    actions = [action for action in DEFAULT_BINDINGS if action not in _FIXED]
    choices = [Choice(partial(label, action), partial(ask, action)) for action in actions]
    reset = Choice("Back to the usual keys", lambda: owner.prefer("keys", {}))
    return Menu("Keys", choices=[*choices, reset, Choice("Back", owner.close_menu)])
