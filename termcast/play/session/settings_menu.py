"""The menus that change a player's preferences and keys."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Protocol

from termcast.play.session.menu import Choice, Menu
from termcast.play.storage.config import CHOICES, Preferences
from termcast.render.hud import theme
from termcast.render.hud.panel import Line
from termcast.terminal.input.bindings import DEFAULT_BINDINGS, NAMED_KEYS, Keymap, rebound
from termcast.terminal.input.events import Key

_SETTINGS: dict[str, tuple[str, Sequence[object]]] = {
    "color": ("Colours", CHOICES["color"]),
    "picture": ("Picture", ()),  # those that the terminal can show
    "quality": ("Quality", CHOICES["quality"]),
    "fps": ("Frame cap", (60, 30, 15)),
    "mouse": ("Mouse look", (False, True)),
    "sound": ("Sound", CHOICES["sound"]),
    "volume": ("Volume", (100, 75, 50, 25, 10)),
    "turn_speed": ("Turning speed", (100, 125, 150, 200, 50, 75)),
    "difficulty": ("Difficulty", CHOICES["difficulty"]),
}
_PER_CENT = ("volume", "turn_speed")
_NOT_ON_A_SERVER = ("sound", "volume", "difficulty")
_FIXED = ("menu", "invulnerable", "walk-through-walls", "take-over")  # but not in config.toml


class Owner(Protocol):
    """Whose settings they are."""

    keymap: Keymap

    @property
    def shown_preferences(self) -> Preferences: ...

    def prefer(self, name: str, value: Any) -> None: ...

    def open_submenu(self, menu: Menu) -> None: ...

    def close_menu(self) -> None: ...


def settings_menu(owner: Owner, pictures: Callable[[], list[str]], on_server: bool) -> Menu:
    def label(name: str) -> str:
        value = getattr(owner.shown_preferences, name)
        shown = ("on" if value else "off") if isinstance(value, bool) else value
        return f"{_SETTINGS[name][0]:<15}{f'{shown:g}%' if name in _PER_CENT else shown:<9}"

    def cycle(name: str) -> None:
        values: Sequence[object] = _SETTINGS[name][1] or pictures()
        value = getattr(owner.shown_preferences, name)
        following = (values.index(value) + 1) % len(values) if value in values else 0
        owner.prefer(name, values[following])

    names = [name for name in _SETTINGS if not (on_server and name in _NOT_ON_A_SERVER)]
    choices = [Choice(partial(label, name), partial(cycle, name)) for name in names]
    keys = Choice("Keys", lambda: owner.open_submenu(_keys_menu(owner)))
    note = [] if on_server else [Line("Difficulty holds from the next level.", theme.FAINT)]
    return Menu("Settings", note, [*choices, keys, Choice("Back", owner.close_menu)])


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
