"""The manual's lists of what is shipped and what is free stay true."""

import re
import string

import pytest

from termcast.level.read.default_symbols import undeclared
from termcast.level.read.legend import RESERVED
from termcast.level.symbol_types import WallType
from termcast.shipped import ROOT
from tests.support.maps import ROOM

MANUAL = (ROOT / "docs" / "declarations.md").read_text("utf-8")


def section(title):
    return MANUAL.partition(f"## {title}\n")[2].partition("\n## ")[0]


def free_symbols(shop, legend):
    declared = shop.check(ROOM, f"INCLUDE assets/{legend}").level.legend
    return [
        symbol
        for symbol in string.digits + string.ascii_letters + string.punctuation
        if symbol not in RESERVED
        and symbol not in declared
        and isinstance(undeclared(symbol, None), WallType | None)
    ]


def test_every_shipped_sound_is_listed_and_no_other():
    listed = []
    for row in re.findall(r"^\|.*`.*", section("The shipped sounds"), re.MULTILINE):
        names = re.findall(r"`([a-z_]+)`", row)
        endings = [name for name in names if name.startswith("_")] or [""]
        listed += [f"{name}{end}.wav" for name in names if name[0] != "_" for end in endings]
    assert sorted(listed) == sorted(path.name for path in (ROOT / "assets/sounds").iterdir())


@pytest.mark.parametrize("legend", ["cast.legend", "spire.legend", "endless.legend"])
def test_the_free_symbols_are_those_that_the_legend_leaves(shop, legend):
    listed = re.search(rf"^    {legend} +(.*)", section("Free symbols"), re.MULTILINE)[1]
    assert listed.split() == free_symbols(shop, legend)
