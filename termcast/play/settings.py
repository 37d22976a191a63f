"""The table of settings, which gives the keys of `config.toml`, their flags and their menu.

A new setting is a field here, and a use of that field. `--help` reads this table, so it imports no
numpy.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Annotated, NamedTuple, get_args

from termcast.terminal.pictures import DEFAULT_PICTURE, PICTURES


class Setting(NamedTuple):
    """What values a setting takes, and where it is offered. With neither list, it is a switch."""

    label: str = ""  # in the menu, which leaves out a setting that has none
    choices: Sequence[str] = ()  # for a word
    limits: tuple[float, float] | None = None  # for a number
    steps: Sequence[float] = ()  # the numbers that the menu goes through
    unit: str = ""
    flag_help: str = ""  # it has a flag of its own name if it has this
    needs_speakers: bool = False  # so a server does not offer it
    is_a_rule: bool = False  # so a shared game does not offer it

    @property
    def menu_values(self) -> Sequence[object]:
        return self.choices or self.steps or (False, True)


_COLOURS = ("auto", "truecolor", "256", "16", "ascii")


@dataclass(frozen=True)
class Preferences:
    """One player's value for each setting."""

    color: Annotated[str, Setting("Colours", _COLOURS, flag_help=", ".join(_COLOURS))] = "auto"
    picture: Annotated[str, Setting("Picture", tuple(PICTURES), flag_help=", ".join(PICTURES))] = (
        DEFAULT_PICTURE
    )
    quality: Annotated[
        str, Setting("Quality", ("auto", "exact"), flag_help="auto, or exact on any link")
    ] = "auto"
    fps: Annotated[
        int,
        Setting(
            "Frame cap",
            limits=(1, 240),
            steps=(60, 30, 15),
            flag_help="cap the frame rate (default 60)",
        ),
    ] = 60
    keyboard: Annotated[
        str, Setting(choices=("auto", "legacy"), flag_help="auto, or legacy to ignore key releases")
    ] = "auto"
    mouse: Annotated[bool, Setting("Mouse look", flag_help="look with the mouse")] = False
    mouse_sensitivity: Annotated[float, Setting(limits=(0.1, 10))] = 1.0
    sound: Annotated[str, Setting("Sound", ("auto", "on", "off"), needs_speakers=True)] = "auto"
    volume: Annotated[
        float,
        Setting(
            "Volume", limits=(0, 100), steps=(100, 75, 50, 25, 10), unit="%", needs_speakers=True
        ),
    ] = 100
    turn_speed: Annotated[
        float,
        Setting("Turning speed", limits=(25, 400), steps=(100, 125, 150, 200, 50, 75), unit="%"),
    ] = 100
    difficulty: Annotated[
        str,
        Setting(
            "Difficulty",
            ("easy", "normal", "hard"),
            flag_help="easy, normal or hard",
            is_a_rule=True,
        ),
    ] = "normal"
    # By action, and only those that differ from the usual keys. It has a menu of its own.
    keys: Mapping[str, Sequence[str]] = field(default_factory=dict)


SETTINGS: dict[str, Setting] = {
    each.name: get_args(each.type)[1] for each in fields(Preferences) if each.name != "keys"
}
