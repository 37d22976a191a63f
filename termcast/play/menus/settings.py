"""The menu that changes a player's preferences."""

from collections.abc import Callable, Sequence
from functools import partial

from termcast.play.config import CHOICES, Preferences
from termcast.play.menus.menu import Choice, Menu

_SETTINGS = {
    "color": ("Colours", CHOICES["color"]),
    "picture": ("Picture", ()),  # those that the terminal can show
    "quality": ("Quality", CHOICES["quality"]),
    "fps": ("Frame cap", (60, 30, 15)),
    "mouse": ("Mouse look", (False, True)),
    "sound": ("Sound", CHOICES["sound"]),
}


def settings_menu(
    current: Callable[[], Preferences],
    change: Callable[[str, object], None],
    close: Callable[[], None],
    pictures: Callable[[], list[str]],
    on_server: bool,
) -> Menu:
    def label(name: str) -> str:
        value = getattr(current(), name)
        shown = ("on" if value else "off") if isinstance(value, bool) else value
        return f"{_SETTINGS[name][0]:<12}{shown:<9}"

    def cycle(name: str) -> None:
        values: Sequence[object] = _SETTINGS[name][1] or pictures()
        value = getattr(current(), name)
        change(name, values[(values.index(value) + 1) % len(values) if value in values else 0])

    names = [name for name in _SETTINGS if name != "sound" or not on_server]
    choices = [Choice(partial(label, name), partial(cycle, name)) for name in names]
    return Menu("Settings", choices=[*choices, Choice("Back", close)])
