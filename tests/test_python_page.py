"""Runs every example in docs/python.md."""

import re
import subprocess
import sys

import pytest

import termcast
from termcast.game.events import EventKind
from termcast.shipped import ROOT

PAGE = (ROOT / "docs" / "python.md").read_text("utf-8")


def blocks(language):
    found = re.findall(r"(?ms)^```(\w*)\n(.*?)^```$", PAGE)
    return [code for each, code in found if each == language]


SUITE, *PROGRAMS = blocks("python")


def test_the_suite_passes_and_then_fails_as_the_page_says(shop):
    def run_pytest(*flags):
        command = [sys.executable, "-m", "pytest", *flags]
        return subprocess.run(command, cwd=shop.folder, capture_output=True, text=True).stdout

    (vault,), (failure,) = blocks(""), blocks("text")
    shop.file("vault.cub", vault)
    shop.file("test_vault.py", SUITE)
    assert " 4 passed in " in run_pytest("--snapshot-update")
    shop.file("vault.cub", vault.replace("AMMO 24", "AMMO 20"))
    output = run_pytest()
    assert " 1 failed, 3 passed in " in output
    assert [line for line in failure.splitlines() if line not in output] == []


@pytest.mark.parametrize("program", PROGRAMS, ids=range(len(PROGRAMS)))
def test_each_program_runs(program, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(program, names := {})
    assert isinstance(names["game"], termcast.Game)


def test_every_public_name_and_kind_of_event_is_described():
    assert [name for name in [*termcast.__all__, *EventKind] if f"`{name}" not in PAGE] == []
