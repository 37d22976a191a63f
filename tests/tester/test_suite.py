"""A small cub3D with planted bugs and habits, on a real Xvfb, with short waits and few cases."""

import os
import subprocess
import sys
from dataclasses import replace

import psutil
import pytest
from PIL import Image

from termcast.cub3d_tester.built_in_cases import CASES
from termcast.cub3d_tester.displays import private_display
from termcast.cub3d_tester.observer import Observer, Patience
from termcast.cub3d_tester.resource_usage import ResourceUsage
from termcast.cub3d_tester.suite import Suite
from termcast.errors import UsageError
from tests.tester.conftest import SOURCE

BRIEF = Patience(accept=0.02, hang=0.25, second_look=0.02, late_check=0.3, first_refusal=3)
FEW = "plain", "no_north", "absent_texture", "double_comma", "no_grid", "gap_in_top"


@pytest.fixture(scope="module")
def xvfb():
    with private_display() as display:
        assert display.server_pid
        yield display


@pytest.fixture
def decoy(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with private_display() as display:
        yield display


@pytest.fixture
def suite(program, xvfb, tmp_path, monkeypatch):
    def run(quirks, names=FEW, own_maps=(), display=xvfb, **patience):
        monkeypatch.setenv("QUIRKS", quirks)
        (folder := tmp_path / "Cases").mkdir()
        observer = Observer(display, replace(BRIEF, **patience), lambda seconds: None)
        suite = Suite(program, folder, observer)
        for name in names:
            suite.run_case(CASES[name])
        for path in own_maps:
            suite.run_own_map(path)
        return suite.findings()

    return run


def faults(findings):
    return {result.name: result.outcome for result in findings.faults}


@pytest.mark.parametrize(
    ("quirks", "habits"),
    [
        ("exits-0", []),
        ("colours-error", []),
        ("png glfw", []),
        ("one-line-error", ["not print `Error` and a newline, as the subject asks, in 5 of 5"]),
        ("no-final-newline", ["ends with a newline"]),
        ("side-500", ["500x500"]),
        ("own-folder", ["only from its own folder"]),
        ("own-folder dotted-textures", ["texture's path to start with `./`", "its own folder"]),
        (
            "plain-path dotted-textures",
            ["texture's path to start with `./`", "leads out of", "capitals", "starts with `./`"],
        ),
    ],
)
def test_a_habit_is_reported_once_and_is_no_fault(suite, quirks, habits):
    findings = suite(quirks)
    assert (faults(findings), findings.notes) == ({}, [])
    assert len(findings.habits) == len(habits)
    for said, words in zip(findings.habits, habits, strict=True):
        assert words in said


def test_an_odd_size_of_texture_is_learnt_from_the_project(suite, program):
    (program.parent / "art").mkdir()
    Image.new("RGB", (72, 72)).save(program.parent / "art/wall.png")
    assert "72x72" in suite("png side-72", ()).habits[0]


@pytest.mark.parametrize("library", ["minilibx", "glfw", "bare-xlib", "no-window"])
def test_a_window_is_not_yet_an_accept(suite, library):
    findings = suite(f"{library} slow-textures", ["plain", "empty_texture"])
    assert [result.outcome for result in findings.results] == ["accepted", "rejected"]


def test_a_program_that_works_long_before_its_window_is_waited_for(suite):
    findings = suite("slow-start", ["absent_texture"], hang=0.05, second_look=0, late_check=0)
    assert (faults(findings), findings.notes) == ({}, [])


def test_a_slow_refusal_is_timed_first(suite):
    quirks = "window-first bare-xlib slow-header"
    findings = suite(quirks, ["double_comma"], slow=0.1, late_check=0)
    assert faults(findings) == {}
    assert findings.habits[0].startswith("It is slow")


def test_one_slow_check_is_not_taken_for_an_accept(suite):
    quirks = "window-first bare-xlib ponders-players"
    assert faults(suite(quirks, ["two_players"], second_look=0.5)) == {}


def test_planted_bugs_are_found(suite):
    quirks = "skips-commas crashes-without-grid spins-without-player narrow"
    assert faults(suite(quirks, [*FEW, "no_player", "wide", "huge"])) == {
        "double_comma": "accepted",
        "no_grid": "crashed",
        "no_player": "hung",
        "wide": "rejected",
    }


def test_a_program_that_eats_memory_is_stopped(suite):
    (fault,) = suite("eats-without-player", ["no_player"], resident_bytes=2**25, hang=5).faults
    assert (fault.outcome, fault.run.out_of_memory) == ("hung", True)


def test_a_sanitizers_error_is_a_crash_and_its_leaks_are_nothing(suite, program):
    subprocess.run(["gcc", "-fsanitize=address", SOURCE, "-o", program, "-lX11"], check=True)
    findings = suite("overflows-without-grid", ["no_grid", "no_north"])
    assert faults(findings) == {"no_grid": "crashed"}
    assert findings.results[1].run.output == "Error\nunknown or repeated element\n"


def test_a_script_around_the_program_hides_no_crash_and_leaves_nothing_running(suite, program):
    real = program.rename(program.with_name("real"))
    program.write_text('#!/bin/sh\n"$(dirname "$0")/real" "$1"\nexit $?\n')
    program.chmod(0o755)
    assert faults(suite("no-window crashes-without-grid")) == {"no_grid": "crashed"}
    left = [each for each in psutil.process_iter(["exe"]) if each.info["exe"] == str(real)]
    assert psutil.wait_procs(left, timeout=30)[1] == []


def test_a_parser_with_no_game_is_judged_by_its_exit(suite):
    findings = suite("parser-only skips-commas", [*FEW, "letters"])
    assert faults(findings) == {"double_comma": "accepted"}
    assert "exits on a good map" in findings.notes[0]


def test_without_xvfb_what_cannot_be_judged_is_left_out(suite, decoy):
    findings = suite("skips-commas no-final-newline", [*FEW, "letters"], display=decoy)
    assert faults(findings) == {"double_comma": "accepted"}
    assert "absent_texture" not in [result.name for result in findings.results]
    assert "Xvfb is not installed" in findings.notes[0]
    assert "leaves out 1 case" in findings.notes[1]


def test_without_xvfb_a_program_that_opens_its_window_first_cannot_be_tested(suite, decoy):
    with pytest.raises(UsageError, match="install Xvfb"):
        suite("window-first", display=decoy)


def test_a_program_that_never_refuses_cannot_be_tested(suite):
    with pytest.raises(UsageError, match="no telling an accept from a refusal"):
        suite("waits-for-key", first_refusal=0.2, hang=0.1)


def test_own_maps_are_judged_and_open_points_are_no_faults(suite, shop, program):
    for name in "nswe":
        Image.new("RGB", (64, 64)).save(program.parent / f"{name}.png")
    header = "NO n.png\nSO s.png\nWE w.png\nEA e.png\nF 1,2,3\nC 4,5,6\n"
    wide = "\n".join(["1" * 60, f"1N{'0' * 57}1", "1" * 60])
    paths = [
        shop.map(name="project/maps/good.cub", header=header),
        shop.map(name="project/maps/leak.cub", header=header, grid="111\n1N0\n111"),
        shop.map(name="project/maps/commas.cub", header=header.replace("1,2", "1,,2")),
        shop.map(name="project/maps/wide.cub", header=header, grid=wide),
        shop.map(name="project/maps/crlf.cub", header=header.replace("\n", "\r\n")),
        shop.map(name="project/maps/sealed.cub", header=header, grid=wide.replace("N00", "N10")),
    ]
    findings = suite("png skips-commas narrow", (), paths)
    assert {r.command.path.stem: (r.kind.expected, r.outcome) for r in findings.results} == {
        "good": ("accepted", "accepted"),
        "leak": ("rejected", "rejected"),
        "commas": ("rejected", "accepted"),
        "wide": ("accepted", "rejected"),
        "crlf": ("open", "rejected"),
        "sealed": ("open", "rejected"),
    }


def test_waiting_for_a_core_takes_none_of_a_programs_time():
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as spinner:
        try:
            usage = ResourceUsage(spinner.pid, None)
            while not psutil.Process(spinner.pid).cpu_times().user > 0.2:
                os.sched_yield()
            usage.update(elapsed=1000)
            assert 0.2 <= usage.seconds <= sum(psutil.Process(spinner.pid).cpu_times()[:2])
        finally:
            spinner.kill()
