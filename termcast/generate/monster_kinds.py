"""Lists the kinds of monster in assets/endless.legend, with what the generator needs to know."""

from typing import NamedTuple


class MonsterKind(NamedTuple):
    threat: int  # about one for each 25 health, and more if it is hard to deal with
    first_depth: int
    shoots: bool = False
    stronger: str = ""  # the kind that takes its place deeper down


MONSTERS = {
    "Z": MonsterKind(3, first_depth=1, stronger="[ghoul]"),
    "H": MonsterKind(2, first_depth=1, stronger="[hellhound]"),
    "G": MonsterKind(4, first_depth=1, shoots=True, stronger="[sniper]"),
    "L": MonsterKind(7, first_depth=1, stronger="[razorback]"),
    "C": MonsterKind(4, first_depth=2, shoots=True, stronger="[warlock]"),
    "O": MonsterKind(2, first_depth=2),
    "B": MonsterKind(12, first_depth=2, stronger="[juggernaut]"),
    "J": MonsterKind(4, first_depth=3, stronger="[champion]"),
    "[ghoul]": MonsterKind(6, first_depth=3),
    "[hellhound]": MonsterKind(5, first_depth=4),
    "[sniper]": MonsterKind(6, first_depth=5, shoots=True),
    "[warlock]": MonsterKind(7, first_depth=5, shoots=True),
    "[razorback]": MonsterKind(12, first_depth=6),
    "[champion]": MonsterKind(8, first_depth=6),
    "[juggernaut]": MonsterKind(22, first_depth=7),
}


class Boss(NamedTuple):
    name: str
    phases: str  # by their symbols


BOSSES = Boss("Hollow King", "Q"), Boss("Keeper", "MP")
