"""`termcast --test`, from the outside."""

import json
import os
import re
import signal
import subprocess
import sys

import psutil
import pytest

from termcast.cub3d_tester.built_in_cases import CASES
from tests.support.maps import run

# The whole command, but with short waits.
HASTY = """
import sys, termcast.cli, termcast.commands.test as test
test.PATIENCE = test.Patience(accept=0.02, second_look=0.05, late_check=0.05)
sys.exit(termcast.cli.main())
"""


@pytest.fixture
def start(program, tmp_path):
    def start(quirks, *flags):
        return subprocess.Popen(
            [sys.executable, "-c", HASTY, "--test", "./cub3D", *flags],
            cwd=program.parent,
            env=os.environ | {"QUIRKS": quirks, "TMPDIR": str(tmp_path), "DISPLAY": "not mine"},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    return start


def test_a_correct_program_has_no_fault_and_its_folder_is_left_alone(start, program):
    process = start("", "--format", "json")
    output, progress = process.communicate()
    found = json.loads(output)
    assert (process.returncode, found["habits"]) == (0, [])
    assert [case["name"] for case in found["cases"]] == list(CASES)
    assert not any(case["fault"] for case in found["cases"])
    plain = found["cases"][0]
    assert os.path.isfile(plain.pop("path"))
    assert plain == {"name": "plain", "expected": "accepted", "outcome": "accepted", "fault": False}
    assert progress.endswith("100%\n")
    assert sorted(os.listdir(program.parent)) == ["Makefile", "cub3D"]


def test_the_report_shows_each_kind_of_fault_and_how_to_repeat_it(start, program, snapshot):
    process = start("skips-commas crashes-without-grid one-line-error")
    output, _ = process.communicate()
    folder = re.search("The maps are in (.*)", output)[1]
    shown = re.sub(r"(?m)(\| [A-Z]{2}) .*", r"\1 ...", output).replace(folder, "FOLDER")
    assert (process.returncode, shown) == (1, snapshot)
    repeat = re.search("repeat: (.*)", output)[1]
    again = subprocess.run(
        f"ulimit -c 0; exec {repeat}",
        shell=True,
        cwd=program.parent,
        env={"QUIRKS": "crashes-without-grid"},
    )
    assert again.returncode == -signal.SIGSEGV


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_stopping_early_leaves_nothing_running(start, number):
    process = start("spins-without-player")
    while "10%" not in process.stderr.readline():
        assert process.poll() is None
    children = psutil.Process(process.pid).children()
    process.send_signal(number)
    output, _ = process.communicate()
    assert process.returncode == 128 + number
    assert ("cases: no faults" in output) is (number == signal.SIGINT)
    assert children and not any(child.is_running() for child in children)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["./absent"], "does not exist"),
        (["."], "is a folder"),
        (["Makefile"], "is not executable"),
        (["./cub3D", "absent.cub"], "cannot read the map"),
        (["./cub3D", "--format", "github"], "text or json"),
        (["./cub3D", "--strict"], "does not go with --test"),
        (["./for-mac"], "exec format error"),
        (["./refuses"], "accepts no plain map.*status 1, saying `Error no R line`"),
        (["true"], "accepts no plain map.*status 0"),
    ],
)
def test_a_program_that_cannot_be_tested(program, shop, arguments, reason):
    shop.file("project/for-mac", b"\xcf\xfa\xed\xfe").chmod(0o755)
    shop.file("project/refuses", "#!/bin/sh\necho Error; echo no R line; exit 1").chmod(0o755)
    environment = os.environ | {"TMPDIR": str(shop.folder)}
    result = run("--test", *arguments, cwd=program.parent, env=environment)
    assert (result.returncode, result.stdout) == (2, "")
    assert re.search(reason, result.stderr)
