"""The menu that changes a player's preferences."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from termcast.play.menu import Choice, Menu
from termcast.play.preferences import CHOICES

if TYPE_CHECKING:
    from termcast.play.session import Session

_SETTINGS = {
    "color": ("Colours", CHOICES["color"]),
    "quality": ("Picture", CHOICES["quality"]),
    "fps": ("Frame cap", (60, 30, 15)),
    "mouse": ("Mouse look", (False, True)),
    "sound": ("Sound", CHOICES["sound"]),
}


def settings_menu(session: Session) -> Menu:
    def label(name: str) -> str:
        value = getattr(session.preferences, name)
        shown = ("on" if value else "off") if isinstance(value, bool) else value
        return f"{_SETTINGS[name][0]:<12}{shown:<9}"

    def cycle(name: str) -> None:
        values: tuple[object, ...] = _SETTINGS[name][1]
        value = getattr(session.preferences, name)
        session.prefer(
            name, values[(values.index(value) + 1) % len(values) if value in values else 0]
        )

    names = [name for name in _SETTINGS if name != "sound" or not session.stage.is_shared]
    choices = [Choice(partial(label, name), partial(cycle, name)) for name in names]
    backdrop = session.menus[-1].backdrop
    return Menu(
        "Settings", choices=[*choices, Choice("Back", session.close_menu)], backdrop=backdrop
    )
