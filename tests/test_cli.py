import json
import re
import subprocess
import sys

import pytest
from PIL import Image

import termcast
from termcast.cli import build_parser
from termcast.level.diagnostics import Rule
from termcast.level.read.header_keys import LEVEL_KEYS, SYMBOL_KEYS
from termcast.play.storage.profile import Profile
from termcast.play.storage.stores import FolderStore
from termcast.shipped import ROOT
from tests.support.folders import config_file
from tests.support.maps import HEADER, ROOM, TERMCAST, run


def test_list_and_version():
    assert "arena" in run("--list").stdout.split()
    assert run("--version").stdout == f"termcast {termcast.__version__}\n"


def test_screenshots_by_suffix(tmp_path):
    for suffix in ("png", "ans", "txt"):
        assert (
            run(
                "arena", "--screenshot", tmp_path / f"a.{suffix}", "--size", "60x20", "--scale", "2"
            ).returncode
            == 0
        )
    with Image.open(tmp_path / "a.png") as image:
        assert image.size == (120, 80)
    assert (tmp_path / "a.ans").read_text() == termcast.load("arena").frame(60, 20).ansi()
    assert re.fullmatch(r"([ -~]{60}\n){20}", (tmp_path / "a.txt").read_text())


def test_state_after_a_script_as_windows_saves_it(shop):
    script = shop.file(
        "walk.txt", "\ufeff# a walk\r\n15  Forward\r\n\r\n1 use turn=90 # then look east\r\n"
    )
    state = json.loads(run(shop.map(), "--script", script, "--state", "--at", "1.5,2.5,0").stdout)
    player = state["characters"][0]
    assert (state["tick"], state["level"], state["finished"], state["drops"]) == (
        16,
        "map",
        False,
        [],
    )
    assert (player["x"], player["y"], player["dir"]) == (1.5, pytest.approx(1.5), [1, 0])


@pytest.mark.parametrize("turns", ["turn=360 turn=360 turn=90", "turn-right turn=360 turn=87"])
def test_turns_that_add_up_past_a_circle_play_and_are_recorded(shop, turns):
    script, recording = shop.file("spin.txt", f"1 {turns}"), shop.folder / "out.txt"
    for flags in ([shop.map(), "--script", script, "--record", recording], ["--script", recording]):
        assert json.loads(run(*flags, "--state").stdout)["characters"][0]["dir"] == [1, 0]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["arena"], "ssh -t"),
        (["nowhere.cub"], "cannot read the map"),
        ([".", "--state"], "has 0 .cub maps"),
        (["arena", "--screenshot", "a.jpg"], ".png"),
        (["arena", "--screenshot", "no/such/a.png"], "cannot write"),
        (["arena", "--screenshot", "a.png", "--size", "0x5"], "--size"),
        (["arena", "--screenshot", "a.png", "--size", "999x499", "--scale", "64"], "scale"),
        (["arena", "--state", "--at", "0,0,0"], "not on the floor"),
        (["arena", "--state", "--at", "nan,1"], "X,Y,DEGREES"),
        (["arena", "--state", "--script", "absent.txt"], "cannot read"),
        (["arena", "--format", "json"], "does not go with"),
        (["--validate"], "needs a map"),
        (["--allow", "leak"], "invalid choice"),
        (["--serve", "http"], "PORT"),
        (["--\x1b[2J"], "unrecognized"),
    ],
)
def test_wrong_usage_is_status_2_in_plain_words(tmp_path, arguments, words):
    result = run(*arguments, cwd=tmp_path)
    assert (result.returncode, list(tmp_path.iterdir())) == (2, [])
    assert words in result.stderr
    assert "Traceback" not in result.stderr
    assert "\x1b" not in result.stderr


@pytest.mark.parametrize(
    "flags", ["maps --state", "maps/a.cub --continue", "arena --state --record loop.txt"]
)
def test_a_link_that_leads_to_itself_is_an_unreadable_file(shop, flags):
    (shop.folder / "maps").mkdir()
    (shop.folder / "maps/a.cub").symlink_to("a.cub")
    (shop.folder / "loop.txt").symlink_to("loop.txt")
    result = run(*flags.split(), cwd=shop.folder)
    assert (result.returncode, "symbolic links" in result.stderr) == (2, True)


def test_an_invalid_map_is_reported_before_the_terminal_is_wanted(shop):
    result = run(shop.map(ROOM.replace("10001", "10000")))
    assert (result.returncode, "error[leak]" in result.stderr) == (1, True)


def test_no_output_replaces_an_input(shop):
    Image.new("RGB", (2, 2)).save(shop.folder / "wall.png")
    (shop.folder / "alias.png").symlink_to("wall.png")
    shop.map(header=HEADER.replace("assets/walls/stone.png", "wall.png"))
    shop.file("walk.txt", "1")
    before = {path: path.read_bytes() for path in shop.folder.iterdir()}
    for flags in (
        "--screenshot alias.png",
        "--validate --screenshot wall.png",
        "--script walk.txt --screenshot walk.txt",
        "--script walk.txt --state --record walk.txt",
    ):
        assert "is in use" in run("map.cub", *flags.split(), cwd=shop.folder).stderr
    assert {path: path.read_bytes() for path in shop.folder.iterdir()} == before


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("colour = 256", "did you mean `color`"),
        ("fps = 0", "from 1 to 240"),
        ('difficulty = "brutal"', "one of easy, normal, hard"),
        ('mouse = "yes"', "true or false"),
        ('[keys]\nforwrd = "b"', "did you mean `forward`"),
        ("fps = = 1", "line 1"),
        ('[keys]\nuse = "spacebar"', "`space`"),
        pytest.param("fps = " + "[" * 5000, "nested", id="brackets"),
        ('[keys]\nuse = "é"', "config.toml:2:8: this file is not UTF-8"),
    ],
)
def test_a_bad_config_file_is_explained(text, words):
    config_file().write_text(text, "cp1252")
    result = run("arena")
    assert (result.returncode, "config.toml" in result.stderr, words in result.stderr) == (
        2,
        True,
        True,
    )


def test_sound_may_be_true_or_false(shop):
    shop.file("config.toml", "sound = false")
    assert Profile(FolderStore(shop.folder)).preferences().sound == "off"


def test_another_project_can_snapshot_its_map(shop):
    shop.file(
        "test_map.py",
        "import termcast\nfrom termcast.testing import FrameSnapshot\n\n"
        "def test_view(snapshot):\n"
        "    assert termcast.load('map.cub').frame() == snapshot.use_extension(FrameSnapshot)\n",
    )

    def pytest_there(*flags):
        return subprocess.run(
            [sys.executable, "-m", "pytest", *flags],
            cwd=shop.folder,
            capture_output=True,
            text=True,
        )

    shop.map("11111\n10@01\n10001\n10001\n10N01\n11111")
    assert [pytest_there(*flags).returncode for flags in ([], ["--snapshot-update"], [])] == [
        1,
        0,
        0,
    ]
    shop.map("11111\n10001\n10001\n10001\n10N01\n11111")
    assert "pixels differ" in pytest_there().stdout
    with Image.open(shop.folder / "snapshot-failures/test_map/test_view.png") as sheet:
        assert sheet.width > 3 * 480


def test_every_flag_is_in_the_docs():
    manual = (ROOT / "docs" / "commands.md").read_text()
    flags = set(re.findall(r"--[a-z][a-z-]+", build_parser().format_help().replace("-\n", "-")))
    assert {
        flag for flag in flags if f"`{flag}" not in manual and f" {flag}" not in manual
    } == set()


@pytest.mark.parametrize("page", ["maps.md", "declarations.md", "fights.md"])
def test_the_first_map_on_a_page_of_the_docs_is_valid(shop, page):
    example = (ROOT / "docs" / page).read_text().split("```\n")[1]
    result = run("--validate", shop.file("example.cub", example))
    assert (result.returncode, result.stdout.count("\n")) == (0, 1)


def test_every_rule_and_key_is_in_the_docs():
    manual = "".join(page.read_text() for page in (ROOT / "docs").glob("*.md"))
    names = {*Rule, *LEVEL_KEYS, *(key for key in SYMBOL_KEYS if "INVENTORY" not in key)}
    assert {name for name in names if f"`{name}" not in manual} == set()


@pytest.mark.parametrize("redirection", [">&-", "1</dev/null"])
@pytest.mark.parametrize("flags", ["arena --state", "--list", "--validate arena"])
def test_output_that_cannot_be_written_is_one_line(flags, redirection):
    command = f"{' '.join(TERMCAST)} {flags} {redirection}"
    result = subprocess.run(["sh", "-c", command], capture_output=True, text=True)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "cannot write the output" in result.stderr


@pytest.mark.parametrize(
    ("flags", "status"),
    [
        ("", 2),
        ("--doctor", 2),
        ("--serve 0", 2),
        ("--validate arena", 0),
        ("--screenshot a.png", 0),
    ],
)
def test_without_posix_only_playing_is_refused(tmp_path, flags, status):
    code = """if True:
        import signal, sys
        sys.modules.update(fcntl=None, termios=None, tty=None)
        del signal.SIGHUP, signal.SIGPIPE
        from termcast.cli import main
        raise SystemExit(main())"""
    command = [sys.executable, "-c", code, *flags.split()]
    result = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    assert (result.returncode, result.stderr.count("\n")) == (status, status // 2)
    assert ("WSL" in result.stderr) == bool(status)


@pytest.mark.parametrize("flag", ["--validate", "--state"])
def test_a_map_that_is_not_utf8_opens_and_says_where(shop, flag):
    path = shop.file("a.cub", f"# déjà\nTITLE Café\n{HEADER}{ROOM}".encode("cp1252"))
    result = run(path, flag)
    assert result.returncode == 0
    assert "a.cub:2:10: warning[not-utf8]" in result.stdout + result.stderr


@pytest.mark.parametrize("name", ["level # 1.cub", "a.cub # b.cub", 'say "x".cub', "a\nb.cub"])
def test_a_recording_replays_whatever_the_map_is_called(shop, name):
    walk, recording = shop.file("walk.txt", "9 forward"), shop.folder / "out.txt"
    flags = "--script", walk, "--record", recording, "--define", "TITLE Room # 5", "--state"
    recorded = run(shop.map(name=name), *flags)
    assert json.loads(run("--script", recording, "--state").stdout) == json.loads(recorded.stdout)
    assert "Room # 5" in recording.read_text()


def test_a_recorded_path_with_no_quotes_replays_too(shop):
    shop.map(name="level # 1.cub")
    state = run("--script", shop.file("old.txt", "map ./level # 1.cub\n1"), "--state").stdout
    assert json.loads(state)["level"] == "level # 1"
