"""`--strict` judges a map as a student's own program must."""

import pytest

from termcast.level.options import ValidationOptions
from termcast.level.validate import check
from termcast.shipped import ROOT
from tests.support.maps import ROOM, run

STRICT = ValidationOptions(strict=True)


@pytest.fixture(autouse=True)
def elsewhere(tmp_path_factory, monkeypatch):
    """Work in a folder that holds no texture."""
    monkeypatch.chdir(tmp_path_factory.mktemp("elsewhere"))


def map_naming(shop, texture, name="a.cub", grid=ROOM):
    walls = "".join(f"{key} {texture}\n" for key in ("NO", "SO", "WE", "EA"))
    return shop.map(grid, header=f"{walls}F 1,2,3\nC 1,2,3\n", name=name)


def add_texture(shop, name):
    shop.file(name, (ROOT / "assets/walls/stone.png").read_bytes())


@pytest.mark.parametrize(
    ("written", "help"),
    [
        ("assets/walls/stone.png", "copy it into your project"),
        ("art\\wall.png", "write `art/wall.png`"),
        ("above.png", "write `../above.png`"),
        ("gone/../art/wall.png", "write `art/wall.png`"),
        ("art/wall.png/", "write `art/wall.png`"),
    ],
)
def test_a_path_that_only_termcast_could_open_is_missing(shop, written, help):
    add_texture(shop, "project/art/wall.png")
    add_texture(shop, "above.png")
    path = map_naming(shop, written, "project/a.cub")
    (fault,) = check(path, STRICT).diagnostics
    assert fault.rule == "missing-file" and help in fault.help
    lenient = check(path, ValidationOptions())
    assert lenient.valid and lenient.not_strict.rule == "missing-file"


@pytest.mark.parametrize(
    ("marks", "texture", "found"),
    [
        (["Makefile"], "wall.png", True),
        ([".git/HEAD"], "wall.png", True),
        (["Makefile"], "a/b/c/d/e/f/wall.png", False),
        ([".git/HEAD", "a/Makefile"], "a/wall.png", True),
        ([".git/HEAD", "a/Makefile"], "wall.png", False),
        ([], "a/b/c/d/e/f/wall.png", True),
    ],
)
def test_a_path_starts_at_the_nearest_project_folder(shop, marks, texture, found):
    for mark in marks:
        shop.file(mark, "")
    add_texture(shop, texture)
    path = map_naming(shop, "./wall.png", "a/b/c/d/e/f/a.cub")
    assert check(path, STRICT).valid == found


def test_a_path_also_starts_at_the_working_folder(shop, monkeypatch):
    add_texture(shop, "run/wall.png")
    monkeypatch.chdir(shop.folder / "run")
    assert check(map_naming(shop, "wall.png", "maps/a.cub"), STRICT).valid


@pytest.mark.parametrize(
    ("name", "valid"), [(".cub", True), ("a.b.cub", True), ("a.txt", False), ("a.CUB", False)]
)
def test_the_name_must_end_in_cub(shop, name, valid):
    add_texture(shop, "wall.png")
    result = run("--validate", "--strict", map_naming(shop, "wall.png", name))
    assert (result.returncode == 0, "end in `.cub`" not in result.stdout) == (valid, valid)


@pytest.mark.parametrize("rule", ["unreachable", "missing-file", "unknown-header"])
def test_a_flag_that_was_given_is_not_advised_again(shop, rule):
    path = map_naming(shop, "gone.png", grid="GUN 1\n11111\n1N101\n11111")
    report = check(path, ValidationOptions.of(True, [rule], []))
    for fault in report.diagnostics:
        is_advised = f"--allow {fault.rule}" in fault.help
        assert is_advised == bool(fault.flags) == (fault.rule != rule)
    assert len(report.diagnostics) == 3
