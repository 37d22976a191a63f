import json
import os
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from termcast.errors import UsageError
from termcast.level.linked_maps import LinkedMaps
from termcast.level.options import ValidationOptions
from termcast.report.floor_plan import COLOURS
from tests.support.maps import HEADER, ROOM, TERMCAST, run

LEAKY = "1111111111\n1N01000101\n1001010111\n1000010001\n1111111 11"


def validate(shop, *flags):
    return run("--validate", *flags, cwd=shop.folder)


@pytest.mark.parametrize(
    ("grid", "lines"),
    [
        pytest.param(LEAKY, [], id="leak-and-pocket"),
        pytest.param(
            "11111\n1N0S1\n1\t1é1\n11111", ["TITEL Hall", "F 1,2,3", "b_SCALE 99"], id="slips"
        ),
        pytest.param(
            "\n".join(["1" * 400, "1N" + "0" * 397 + "1", "1" * 300 + "0" + "1" * 99]),
            [],
            id="wide",
        ),
        pytest.param(
            "\n".join(["1" * 4003, "1N" + "10" * 2000 + "1", "1" * 4003]), [], id="thousands"
        ),
    ],
)
def test_text_reports(shop, snapshot, grid, lines):
    shop.map(grid, *lines)
    result = validate(shop, "map.cub")
    assert (result.returncode, result.stdout) == (1, snapshot)


def test_concise_gives_each_diagnostic_a_line(shop):
    shop.map("11011\n10N01\n11111", header=HEADER.replace("90,", "256,"))
    shop.map(name="good.cub")
    shop.map("\n".join(["1" * 2007, "1N" + "10" * 1002 + "1", "1" * 2007]), name="rooms.cub")
    result = validate(shop, "map.cub", "good.cub", "rooms.cub", "--format", "concise")
    colour, leak, *rooms, unlisted, total = result.stdout.splitlines()
    assert colour.startswith("map.cub:5:3: error[bad-colour]: red is `256`")
    assert leak.startswith("map.cub:8:3: error[leak]: ")
    assert (len(rooms), unlisted) == (1000, "rooms.cub: note: 2 more of unreachable are not listed")
    assert (total, result.returncode) == ("3 maps: 1 valid (1 only without --strict), 2 invalid", 1)


def test_an_allowed_fault_takes_one_line(shop):
    shop.map(LEAKY, header=HEADER.replace("moss", "absent"))
    flags = "map.cub", "--allow", "unreachable", "--allow", "missing-file"
    leak, allowed = validate(shop, *flags).stdout.split("\n\n")
    assert "help: " in leak
    assert [line.split(": ")[1] for line in allowed.splitlines()] == [
        "warning[unreachable]",
        "warning[missing-file]",
        "invalid, 1 error, 2 warnings",
    ]


def test_json(shop):
    shop.map("11011\n10N01\n11111")
    shop.file("empty.cub", "")
    leaky, empty = json.loads(validate(shop, "map.cub", "empty.cub", "--format", "json").stdout)
    assert (leaky["path"], leaky["valid"]) == ("map.cub", False)
    assert (
        leaky["diagnostics"][0].items()
        >= {"rule": "leak", "severity": "error", "line": 8, "column": 3}.items()
    )
    assert [(fault["rule"], fault["line"]) for fault in empty["diagnostics"]] == [
        ("missing-header", None),
        ("missing-grid", None),
    ]


def test_json_names_legends_flags_unlisted_faults_and_what_strict_would_say(shop):
    shop.file("a.legend", "WHAT 1")
    shop.map("\n".join(["1" * 2007, "1N" + "10" * 1002 + "1", "1" * 2007]), "INCLUDE a.legend")
    shop.map(ROOM, "TITLE Hall", name="titled.cub")
    bad, titled = json.loads(validate(shop, "map.cub", "titled.cub", "--format", "json").stdout)
    first = bad["diagnostics"][0]
    assert (first["path"], first["flags"]) == ("a.legend", ["--allow", "unknown-header"])
    assert (bad["unlisted"], bad["not_strict"]) == ({"unreachable": 2}, None)
    assert (titled["valid"], titled["not_strict"]["line"]) == (True, 7)


def test_github_warnings_and_notices(shop):
    shop.map("11%11\n10N01\n11111")
    warning, notice = validate(shop, "map.cub", "--format", "github").stdout.splitlines()[:2]
    assert warning.startswith("::warning file=map.cub,line=8,col=3,title=assumed-symbol::`%25` ")
    assert notice.startswith("::notice ")


def test_github_annotations(shop):
    shop.map("11011\n10N01\n11111", name="a,b.cub")
    first = validate(shop, "a,b.cub", "--format", "github").stdout.splitlines()[0]
    assert first.startswith(
        "::error file=a%2Cb.cub,line=8,col=3,title=leak::the player can walk out"
    )


def test_one_bad_file_does_not_stop_the_rest(shop):
    shop.map(name="deep/er/good.cub")
    shop.file("binary.cub", bytes(range(256)))
    shop.file("utf16.cub", f"{HEADER}{ROOM}".encode("utf-16"))
    os.mkfifo(shop.folder / "pipe.cub")
    result = validate(shop, ".", "absent.cub")
    assert result.returncode == 2
    assert result.stdout.endswith("5 maps: 1 valid (1 only without --strict), 4 invalid\n")
    assert "UTF-16" in result.stdout


def test_escape_sequences_never_reach_the_terminal(shop):
    path = shop.map(
        "111\n1N\x1b\n111", "\x1b]0;x\x07KEY 1", "b_SPRITE \x9b2J.png", name="\x1b[2J.cub"
    )
    for form in ("text", "concise", "json", "github"):
        assert validate(shop, path, "--format", form).stdout.replace("\n", "").isprintable()


def test_colour_only_on_a_terminal(shop, terminal):
    path = shop.map(LEAKY)
    assert b"\x1b[1;31m" in terminal(*TERMCAST, "--validate", path).until("invalid").output
    assert (
        b"\x1b"
        not in terminal(*TERMCAST, "--validate", path, env={"NO_COLOR": "1"})
        .until("invalid")
        .output
    )


def test_the_plan_marks_the_faults(shop):
    shop.map(LEAKY)
    assert validate(shop, "map.cub", "--screenshot", "plan.png").returncode == 1
    plan = np.asarray(Image.open(shop.folder / "plan.png"))
    at = {"error": (4, 7), "unreachable": (1, 8), "way to a leak": (3, 3), "wall": (0, 0)}
    assert {role: tuple(plan[54 + 28 * y, 54 + 28 * x]) for role, (y, x) in at.items()} == {
        role: COLOURS[role] for role in at
    }


def test_watch_reports_each_save_however_it_is_made(shop, terminal):
    path = shop.map(header=HEADER.replace("assets/walls/stone.png", "later.png"))
    watching = terminal(*TERMCAST, "--validate", "--watch", path, size=(200, 40)).until(
        "missing-file"
    )
    Image.new("RGB", (2, 2)).save(shop.folder / "later.png")
    watching.until(": valid")
    shop.map(LEAKY, name="draft").rename(path)
    watching.until("leak")
    shop.map(ROOM)
    watching.until(": valid")
    assert watching.quit() == []


def test_validating_loads_no_renderer_terminal_or_audio():
    code = "import sys, termcast.cli as c; c.main(['--validate', 'arena']); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "termcast.level.validate" in modules
    heavy = "termcast.render", "termcast.terminal.", "termcast.play", "asyncssh"
    loaded = {name for name in modules if name.startswith(heavy)}
    assert loaded <= {
        "termcast.terminal.pictures",
        "termcast.play",
        "termcast.play.settings",
    }  # tables


def test_a_broken_map_beyond_an_elevator_is_reported_once(shop):
    shop.map("1X1\n1N1\n111", "X_TYPE ELEVATOR", "X_MAP_PATH next.cub")
    shop.map(LEAKY, name="next.cub")
    for target in ("map.cub", "."):
        result = validate(shop, target)
        assert (result.returncode, result.stdout.count("error[leak]")) == (1, 1)


def test_later_maps_may_wait_until_they_are_reached(shop):
    first = shop.map(
        "1X1\n1N1\n111", "X_TYPE ELEVATOR", "X_MAP_PATH " + shop.file("b.cub", "").name
    )
    maps = LinkedMaps(first, ValidationOptions())
    assert (maps.failure, maps.first.path) == (None, first)
    with pytest.raises(UsageError, match=r"b\.cub is not valid"):
        list(maps)
