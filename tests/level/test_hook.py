"""The pre-commit hook judges what is about to be committed."""

import re
import subprocess

import pytest

from termcast.shipped import ROOT
from tests.support.maps import HEADER, run

STONE = ROOT / "assets/walls/stone.png"


def hook_after(shop, change):
    """Commit some maps, make a change, and run the hook as pre-commit would."""
    shop.file("wall.png", STONE.read_bytes())
    for view in "swne":
        shop.file(f"prop/{view}.png", STONE.read_bytes())
    shop.file("a.legend", "X_TYPE ELEVATOR\nX_MAP_PATH next.cub\nF 1,2,3\nSP prop 1.5 1.5\n")
    header = HEADER.replace("assets/walls/stone.png", "wall.png")
    shop.map("1111\n1E0X\n1111", "INCLUDE a.legend", header=header.replace("F 90,84,72\n", ""))
    shop.map(name="next.cub")
    shop.map("111\n1N0\n111", header=HEADER, name="leaks_on_purpose.cub")
    git = f"git init -q; git add .; git -c user.name=t -c user.email=t@t commit -qm t; {change}"
    staged = f"{git}; git diff --cached --name-only --diff-filter=ACMR"
    names = subprocess.run(staged, shell=True, cwd=shop.folder, capture_output=True, text=True)
    entry = re.search(r"entry: termcast (.*)", (ROOT / ".pre-commit-hooks.yaml").read_text())[1]
    return run(*entry.split(), "--allow", "unreachable", *names.stdout.split(), cwd=shop.folder)


@pytest.mark.parametrize(
    ("change", "rule"),
    [
        ("git rm -q wall.png", "missing-file"),
        ("git rm -q next.cub", "missing-file"),
        ("git mv a.legend b.legend", "missing-file"),
        ("git rm -q --cached wall.png", "missing-file"),
        ("git rm -q --cached wall.png; echo wall.png > .gitignore", "missing-file"),
        ("git rm -q --cached next.cub", "missing-file"),
        ("git rm -q --cached prop/w.png", "missing-file"),
        ("git rm -qr prop", "missing-file"),
        ("cp wall.png new.png; sed s/wall.png/new.png/ map.cub >b.cub; git add b.cub", "git add"),
        ("echo 'F 999,0,0' > a.legend; git add .", "bad-colour"),
        ("echo junk > wall.png; git add .", "bad-file"),
        ("cp leaks_on_purpose.cub ./-a.cub; git add .", "leak"),
    ],
)
def test_a_commit_that_breaks_a_map_fails(shop, change, rule):
    result = hook_after(shop, change)
    assert result.returncode == 1 and rule in result.stdout


@pytest.mark.parametrize(
    "change",
    [
        f"cp {ROOT}/assets/walls/moss.png wall.png; git add .",
        "echo hello > notes.txt; git add .",
        "echo hello > ./-notes.txt; git add .",
        "git rm -q --cached leaks_on_purpose.cub",
        "echo new.png > .gitignore; cp wall.png new.png; sed s/wall.png/new.png/ map.cub >b.cub;"
        "git add .",
    ],
)
def test_any_other_commit_passes(shop, change):
    assert hook_after(shop, change).returncode == 0


def test_a_map_that_is_invalid_on_purpose_does_not_block_its_textures(shop):
    header = HEADER.replace("assets/walls/stone.png", "wall.png")
    shop.map("111\n1N0\n111", header=header, name="also_leaks.cub")
    assert hook_after(shop, f"cp {ROOT}/assets/walls/moss.png wall.png; git add .").returncode == 0
