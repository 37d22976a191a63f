import pytest

from termcast.report.style import Style
from termcast.report.text import as_text
from tests.support.maps import CAST, HEADER, run
from tools.misalignment import is_caught, maps_with_zones, slips

GRID = "11111\n1E001\n11111"
STEP = "ZONE_a_FLOOR 0.25"


def floors(report):
    sectors, grid = report.level.sectors, report.level.collision
    return [sectors.at(grid.index(x, 1)).zone.floor for x in (1, 2, 3)]


@pytest.mark.parametrize(
    "zones",
    [
        "\nZONES\n.....\n..a..\n.....",
        "\n\n\nZONES  \n\n  a\n\n\n",
        "\n\nzones:\n.\n. a",
        "\r\n  ZONES\r\n.....\r\n..a\r\n",
    ],
)
def test_the_second_grid_as_people_type_it(shop, zones):
    report = shop.check(GRID + zones, "zone_a_Floor .25")
    assert not report.diagnostics and floors(report) == [0, 0.25, 0]


def test_zone_symbols_have_a_namespace_of_their_own_and_can_be_copied(shop):
    lines = CAST, "ZONE_1_LIKE Z", "ZONE_Z_FLOOR -1", "ZONE_0_LIKE 1", "ZONE_0_FLOOR 2"
    assert floors(shop.check(GRID + "\nZONES\n\n.Z10", *lines)) == [-1, -1, 2]


def test_a_row_of_walls_that_spells_zones_is_still_a_row(shop):
    assert shop.check("11111\n1E001\nzones").valid


MISTAKES = {
    "undeclared": ("unknown-zone", "ZONES\n.....\n.AAa.", STEP),
    "tab": ("unknown-zone", "ZONES\n\n\ta", STEP),
    "too wide": ("bad-zones", "ZONES\n.....\n..a.....", STEP),
    "too long": ("bad-zones", "ZONES\n\n.....\n..a..\n.....", STEP),
    "low ceiling": ("bad-declaration", "ZONES\n\n.a", "ZONE_a_FLOOR 2", "ZONE_a_CEILING 1"),
    "lift too high": ("bad-declaration", "ZONES\n\n..a", "ZONE_a_FLOOR_TO 3", "ZONE_a_CEILING 2"),
    "no headroom": ("no-headroom", "ZONES\n\n.a", "ZONE_a_CEILING 0.5"),
    "nowhere to go": ("bad-declaration", "", "ZONE_a_AWAITS go"),
    "not a number": ("bad-declaration", "", "ZONE_a_FLOOR 0,25"),
    "misspelt": ("unknown-header", "", "ZONE_a_CIELING 2"),
    "no prefix": ("unknown-header", "", "a_CEILING 2"),
    "long name": ("unknown-header", "", "ZONE_hall_CEILING 2"),
    "the dot": ("bad-declaration", "", "ZONE_._CEILING 2"),
    "key below": ("header-after-grid", "ZONES\n\n..a\nZONE_a_FLOOR 1"),
    "unsent": ("loose-signal", "ZONES\n\n..a", "ZONE_a_FLOOR_TO 1", "ZONE_a_AWAITS go"),
    "unheard": ("loose-signal", "ZONES\n\n..a", "ZONE_a_SENDS go", "D_AWAITS go"),
    "no original": ("bad-declaration", "", "Y_LIKE Q"),
    "copy of itself": ("bad-declaration", "", "Y_LIKE Q", "Q_LIKE Y"),
}


@pytest.mark.parametrize("name", MISTAKES)
def test_each_mistake_gets_one_diagnostic(shop, name):
    rule, zones, *lines = MISTAKES[name]
    assert shop.rules(f"{GRID}\n\n{zones}", *lines) == [rule]


def test_how_the_mistakes_are_told(shop, snapshot):
    reports = (shop.check(f"{GRID}\n\n{zones}", *lines) for _, zones, *lines in MISTAKES.values())
    text = "\n".join(as_text(report, Style(colour=False)) for report in reports)
    assert text.replace(f"{shop.folder}/", "") == snapshot


def test_a_misspelt_signal_is_matched_with_its_other_end(shop):
    lines = "!_TYPE SWITCH", "!_SENDS gaet", "?_LIKE !", "D_AWAITS gate"
    report = shop.check("111111\n?ED001\n111111", *lines)
    (fault,) = report.diagnostics
    assert (fault.location.line, fault.related[0].line) == (10, 8)


def test_a_related_line_in_a_legend_is_quoted_from_that_legend(shop):
    shop.file("a.legend", "!_TYPE SWITCH\n!_SENDS gaet\n")
    result = run(
        "--validate", shop.map("111111\n!ED001\n111111", "INCLUDE a.legend", "D_AWAITS gate")
    )
    assert "a.legend:2:9\n 2 | !_SENDS gaet" in result.stdout


def test_zones_above_the_grid_and_under_strict(shop):
    assert shop.rules("ZONES\n..a\n" + GRID, STEP) == ["missing-grid"]
    assert shop.rules(GRID + "\n\nZONES\n...", strict=True) == ["unknown-header"]


def test_a_copy_takes_every_key_and_may_change_any(shop):
    lines = "Y_LIKE y", "Y_SPEED 3", "y_LIKE Z", "2_LIKE 1", "2_LIGHT 2", "3_LIKE *"
    legend = shop.check("12111\n1EY31\n11111", CAST, *lines).level.legend
    assert (legend["Y"].name, legend["Y"].speed, legend["y"].speed) == ("Zombie", 3, 1.7)
    assert legend["2"].ea is legend["1"].ea and legend["3"].health == 25


def test_health_alone_still_makes_a_character_of_another_projects_sprite(shop):
    header = HEADER + "S assets/props/barrel.png\n2_MAX_HEALTH 5\n"
    kinds = [
        type(shop.check("11111\n1E021\n11111", *lines, header=header).level.legend["2"]).__name__
        for lines in ([], ["2_BLAST 2"])
    ]
    assert kinds == ["CharacterType", "BillboardType"]


HALLS = """\
111111111111
1E0001000001
100001000001
100000000001
111101111011
100001000001
100001000001
100001000001
111111111111"""
HALL_ZONES = ["", *[".aaaa.bbbbb"] * 3, "", *[".cccc.ddddd"] * 3]
TALL = [f"ZONE_{symbol}_CEILING {height}" for height, symbol in enumerate("abcd", 2)]


@pytest.mark.parametrize(
    ("rows", "message", "help"),
    [
        ([row[1:] for row in HALL_ZONES], "fit 1 column right", "add 1 column"),
        ([f".{row}" for row in HALL_ZONES], "fit 1 column left", "remove 1 column"),
        (["", *HALL_ZONES], "fit 1 row up", "a blank line below `ZONES`"),
        (HALL_ZONES[1:], "fit 1 row down", "add 1 row"),
        ([*HALL_ZONES[:5], ".", *HALL_ZONES[5:]], "from this row on", "remove 1 row"),
    ],
)
def test_zones_that_have_slipped_are_told_which_shift_would_fit(shop, rows, message, help):
    assert shop.rules("\n".join([HALLS, "ZONES", *HALL_ZONES]), *TALL) == []
    (fault,) = shop.check("\n".join([HALLS, "ZONES", *rows]), *TALL).diagnostics
    assert fault.rule == "misaligned-zones" and message in fault.message and help in fault.help


@pytest.mark.parametrize(
    ("lines", "warns"),
    [
        (["ZONE_w_FLOOR 0.35", "ZONE_w_CEILING 0.85"], True),
        (["ZONE_w_CEILING 3", "SKY assets/skies/dusk.png"], False),
        (["ZONE_w_DAMAGE 3", "SKY assets/skies/dusk.png"], True),
    ],
)
def test_a_zone_that_walls_hide_is_warned_of_unless_it_makes_a_tower(shop, lines, warns):
    rules = shop.rules(f"{HALLS}\nZONES\n\n.....w", *lines)
    assert rules == ["misaligned-zones"] * warns


def test_a_dais_near_a_wall_has_not_slipped(shop):
    grid = "11111111\n1000E001\n" + "10000001\n" * 3 + "11111111\nZONES\n\n\n..aaaa\n..aaaa"
    assert shop.rules(grid, "ZONE_a_FLOOR 0.2") == []


def test_nine_slips_in_ten_are_caught_and_no_shipped_or_generated_map_is_accused():
    maps = list(maps_with_zones(generated=3))
    assert [report.path for _, report in maps if "misaligned-zones" in report.totals] == []
    caught = [
        is_caught(report, new) for text, report in maps[::4] for _, new in slips(text, report)
    ]
    assert sum(caught) >= 0.9 * len(caught) > 20
