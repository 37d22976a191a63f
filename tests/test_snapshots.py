"""Snapshot tests as a user has them: pytest, run on a folder of the user's own."""

import io
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from PIL.PngImagePlugin import PngInfo

import termcast
from tests.support.maps import CAST, ROOM

FIXTURES = Path(__file__).parent / "fixtures" / "snapshots-0.2.0"
GUARDED = "111\n1Z1\n101\n1N1\n111"


class Suite:
    """A test file with no conftest beside it."""

    def __init__(self, shop, **frames):
        self.folder = shop.folder
        self.stored = shop.folder / "__snapshots__" / "test_map"
        tests = (
            f"def test_{name}(frame_snapshot):\n    assert {frame} == frame_snapshot\n"
            for name, frame in frames.items()
        )
        shop.file("test_map.py", "from termcast import load\n" + "".join(tests))

    def run(self, *flags):
        command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", *flags]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True)

    def passes(self, *flags):
        return self.run(*flags).returncode == 0

    def failures(self):
        """Run it, and return the explanation of each test that fails."""
        pieces = re.split(r"(?m)^_+ test_(\w+) _+$", self.run().stdout.split("short test")[0])
        explanations = ("\n".join(re.findall(r"(?m)^E +(.*)", piece)) for piece in pieces[2::2])
        return dict(zip(pieces[1::2], explanations, strict=True))


def test_a_changed_word_fails_and_is_quoted(shop):
    changes = {
        "ammo": ("AMMO 24", "AMMO 23"),
        "title": ("TITLE The Vault", "TITLE The Fault"),
        "hint": ("HINT Press {use}", "HINT Never {use}"),
        "name": ("Z_BOSS TRUE\nZ_NAME Ghoul", "Z_BOSS TRUE\nZ_NAME Ghost"),
        "nothing": ("AMMO 5", "AMMO 5"),
    }
    suite = Suite(shop, **{name: f"load('{name}.cub').run('30').frame(80, 24)" for name in changes})
    for name, (old, _) in changes.items():
        shop.map(GUARDED, CAST, "0_INVENTORY p", old, name=f"{name}.cub")
    assert suite.passes("--snapshot-update")
    for name, (_, new) in changes.items():
        shop.map(GUARDED, CAST, "0_INVENTORY p", new, name=f"{name}.cub")
    failures = suite.failures()
    assert failures.keys() == changes.keys() - {"nothing"}
    assert 'Row 24: "Ammo 24" is now "Ammo 23"' in failures["ammo"]
    assert 'Row 1: "The Vault" is now "The Fault"' in failures["title"]
    assert '"Press Space" is now "Never Space"' in failures["hint"]
    assert re.search('"Ghoul.*" is now "Ghost.*"', failures["name"])
    assert not any("pixel" in failure for failure in failures.values())


def test_a_changed_picture_fails_with_a_sheet_that_goes_once_it_is_mended(shop):
    suite = Suite(shop, view="load('map.cub').frame(80, 24)")
    shop.map()
    assert "does not exist" in suite.failures()["view"]
    assert suite.passes("--snapshot-update")
    shop.map(ROOM.replace("10001", "10101"))
    assert re.search(r"\d pixels differ", suite.failures()["view"])
    sheet = shop.folder / "snapshot-failures/test_map/test_view.png"
    with Image.open(sheet) as image:
        assert image.width > 3 * 80 * 6
    shop.map()
    assert suite.passes()
    assert not sheet.exists()


def test_the_stored_image_shows_the_words_but_their_font_does_not_matter(shop):
    suite = Suite(shop, view="load('map.cub').frame(80, 24)")
    shop.map(ROOM, "TITLE The Vault")
    assert suite.passes("--snapshot-update")
    with Image.open(suite.stored / "test_view.png") as image:
        pixels, chunks = np.array(image), PngInfo()
        chunks.add_text("termcast", image.info["termcast"])
    title = pixels[:12, : 6 * len(" The Vault ")]
    assert len(np.unique(title.reshape(-1, 3), axis=0)) == 2
    title[:] = 255 - title[::-1, ::-1]
    Image.fromarray(pixels).save(suite.stored / "test_view.png", pnginfo=chunks)
    assert suite.passes()


def test_a_stored_file_that_cannot_be_read_is_named_and_then_replaced(shop):
    def with_chunk(text):
        file, chunks = io.BytesIO(), PngInfo()
        chunks.add_text("termcast", text)
        Image.new("RGB", (8, 8)).save(file, "PNG", pnginfo=chunks)
        return file.getvalue()

    whole = termcast.load(shop.map()).frame().png()
    files = {
        "pointer": (b"version https://git-lfs.github.com/spec/v1\nsize 9\n", "is not a PNG"),
        "empty": (b"", "is not a PNG"),
        "cut": (whole[: len(whole) // 2], "is not a PNG"),
        "damaged": (with_chunk("{"), "damaged"),
        "newer": (with_chunk('{"version": 3}'), "newer termcast"),
    }
    suite = Suite(shop, **dict.fromkeys(files, "load('map.cub').frame(40, 12)"))
    for name, (contents, _) in files.items():
        shop.file(suite.stored / f"test_{name}.png", contents)
    failures = suite.failures()
    assert [name for name, (_, why) in files.items() if why not in failures[name]] == []
    assert suite.passes("--snapshot-update")
    assert suite.passes()


def test_snapshots_stored_by_0_2_0_still_open(shop):
    game = "load('room.cub').run('20 turn-right')"
    suite = Suite(
        shop,
        view=f"{game}.frame(40, 12, hud=False)",
        turned=f"{game}.run('9 turn-right').frame(40, 12, hud=False)",
        hud=f"{game}.frame(40, 12)",
    )
    shutil.copy(FIXTURES / "room.cub", shop.folder)
    for name, source in (("view", "view"), ("turned", "view"), ("hud", "hud")):
        shop.file(suite.stored / f"test_{name}.png", (FIXTURES / f"test_{source}.png").read_bytes())
    failures = suite.failures()
    assert failures.keys() == {"turned", "hud"}
    assert "pixels differ" in failures["turned"]
    assert "has no words" in failures["hud"] and "--snapshot-update" in failures["hud"]
    assert suite.passes("--snapshot-update")
    assert suite.passes()


def test_without_syrupy_only_the_fixture_fails_and_nothing_heavy_is_imported(shop, monkeypatch):
    suite = Suite(shop)
    shop.file("conftest.py", "import sys\nsys.modules['syrupy'] = None\n")
    shop.file(
        "test_map.py",
        "import sys\n"
        "def test_light():\n"
        "    assert 'termcast.pytest_plugin' in sys.modules and 'numpy' not in sys.modules\n"
        "def test_view(frame_snapshot): ...\n",
    )
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    output = suite.run("-p", "termcast").stdout
    assert "1 passed, 1 error" in output
    assert "install termcast's `testing` extra" in output


@pytest.mark.parametrize(
    ("picture", "least"), [("blocks", 6), ("quadrants", 3), ("octants", 3), ("pixels", 2)]
)
def test_a_png_has_words_once_its_cells_hold_them(shop, picture, least):
    shot = shop.game(ROOM, "TITLE Café 塔").frame(40, 12, picture=picture)
    for scale in (least - 1, least, 2 * least + 1):
        plain = shot.array().repeat(scale, axis=0).repeat(scale, axis=1)
        drawn = np.asarray(Image.open(io.BytesIO(shot.png(scale))))
        assert drawn.shape == plain.shape
        assert (drawn != plain).any() == (scale >= least)
