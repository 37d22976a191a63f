import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from termcast.level.options import ValidationOptions
from termcast.level.validate import check
from termcast.report.json_and_github import as_github, as_json
from termcast.report.style import Style
from termcast.report.text import as_text
from tests.support.maps import HEADER, ROOM

CLEAN = f"{HEADER}\n{ROOM}\n"


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "\ufeff" + CLEAN,
        CLEAN.rstrip(),
        "\n\n" + CLEAN + "\n \n",
        CLEAN.replace("\n", " \t\n"),
        CLEAN.replace("NO ", "  NO\t"),
        CLEAN.replace("90,84,72", "090 , 084,072"),
    ],
)
def test_files_as_people_save_them_pass_even_strictly(shop, text):
    report = check(shop.file("a.cub", text), ValidationOptions(strict=True))
    assert report.diagnostics == []
    assert report.level.spawn == (2, 2, "N")
    assert report.level.floor.frames[0].pixels.tolist() == [[[90, 84, 72, 255]]]


@pytest.mark.parametrize(
    ("old", "new", "rules"),
    [
        ("F 90,84,72\n", "", ["missing-header"]),
        ("F 90,84,72", "F 1,1,1\nF 2,2,2", ["duplicate-header"]),
        ("NO ", "NORTH ", ["unknown-header"]),
        ("F 90", "F90", ["unknown-header"]),
        ("F 90,84,72", "#floor\nF 90,84,72", ["unknown-header"]),
        ("C 56,58,70", "C 56,58,70\noops", ["unknown-header"]),
        ("\n\n11111", "\n#map\n11111", ["unknown-header"]),
        ("\n\n11111", "\nZ_MAX_HEALTH=5\n11111", ["unknown-header"]),
        ("\n\n11111", "\nTITLE\n11111", ["bad-header-value"]),
        ("NO assets/walls/stone.png", "NO", ["bad-header-value"]),
        ("/stone.png", "/stone.png and more", ["bad-header-value"]),
        ("90,84,72", "90,84,256", ["bad-colour"]),
        ("90,84,72", "90.84.72", ["bad-colour"]),
        ("90,84,72", "#5a5448", ["bad-colour"]),
        ("90,84,72", "brown", ["bad-colour"]),
        ("assets/walls/stone.png", "1,2", ["bad-colour"]),
        ("10N01\n11111\n", "10N01\n11111\nTITLE Late\n", ["header-after-grid"]),
        ("10N01\n11111\n", "10N01\n11111\n# the end\n", ["header-after-grid"]),
        (ROOM, "", ["missing-grid"]),
        ("10001\n", "10001\n\n", ["split-grid"]),
        ("10N01", "10001", ["missing-spawn"]),
        ("10001", "100S1", ["multiple-spawns"]),
        ("10001", "1Y001", ["unknown-symbol"]),
        ("10001", "1\t01", ["unknown-symbol"]),
        ("10001", "1o001", ["assumed-symbol"]),
        ("/stone.png", "/gone.png", ["missing-file"]),
        ("assets/walls/stone.png", "assets/cast.legend", ["bad-file"]),
    ],
)
def test_one_slip_gives_one_fault(shop, old, new, rules):
    report = check(shop.file("a.cub", CLEAN.replace(old, new)), ValidationOptions())
    assert [fault.rule for fault in report.diagnostics] == rules


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("NO ", "no ", "unknown-header"),
        ("NO ", "# a comment\nNO ", "unknown-header"),
        ("F 90,84,72", "F assets/floors/tiles.png", "bad-colour"),
        ("assets/walls/stone.png", "9,9,9", "bad-header-value"),
        ("stone.png\nSO", "lava\nSO", "bad-header-value"),
        ("10001", "10D01", "unknown-symbol"),
        ("/", "\\", "missing-file"),
    ],
)
def test_extensions_pass_but_the_verdict_says_that_strict_would_not(shop, old, new, reason):
    path = shop.file("a.cub", CLEAN.replace(old, new))
    report = check(path, ValidationOptions())
    assert report.valid
    assert (
        report.not_strict.rule
        == reason
        == check(path, ValidationOptions(strict=True)).errors[0].rule
    )
    assert "not under --strict" in as_text(report, Style(False))


def test_faults_come_in_the_order_of_the_rules(shop):
    header = HEADER.replace("/stone", "/gone").replace("90,84", "900,84") + "WHAT 1\n"
    rules = shop.rules("11111\n1N1Y1\n10111\n1 101\n11111", header=header)
    assert rules == [
        "unknown-header",
        "bad-colour",
        "unknown-symbol",
        "leak",
        "unreachable",
        "missing-file",
    ]


@pytest.mark.parametrize("top", ["#####", "aaa aaa", "22222", "1 111"])
def test_a_row_of_unusual_walls_starts_the_grid(shop, top):
    assert shop.check(f"{top}\n11111\n10N01\n11111").level.spawn.row == 2


PIECES = st.sampled_from(
    [
        "\n",
        " ",
        "\t",
        "0",
        "1",
        "N",
        "D",
        "\x1b[2J",
        "é",
        "\0",
        "INCLUDE ",
        "Z_TYPE ",
        "SP a.png 1 ",
        "_",
        ",",
        "#",
        "9" * 30,
        "2_",
        "\\",
        "0_INVENTORY ",
    ]
)


@settings(max_examples=400)
@given(
    st.lists(
        st.tuples(st.integers(0, len(CLEAN)), st.integers(0, 6), PIECES | st.text(max_size=3)),
        max_size=6,
    ),
    st.booleans(),
)
def test_any_text_gets_a_verdict_that_is_safe_to_print(tmp_path_factory, edits, strict):
    text = CLEAN
    for at, cut, insert in edits:
        text = text[:at] + insert + text[at + cut :]
    path = tmp_path_factory.getbasetemp() / "fuzz.cub"
    path.write_text(text)
    report = check(path, ValidationOptions(strict=strict))
    assert as_json(report)["valid"] == (not report.errors)
    assert "".join([*as_text(report, Style(False)).split("\n"), *as_github(report)]).isprintable()
