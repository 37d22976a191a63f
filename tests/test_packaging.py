import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

PROJECT = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]


@pytest.mark.parametrize(
    ("system", "machine", "has_wheel"),
    [("darwin", "x86_64", False), ("darwin", "arm64", True), ("linux", "x86_64", True)],
)
def test_cryptography_is_held_back_only_where_version_49_has_no_wheel(system, machine, has_wheel):
    platform = {"sys_platform": system, "platform_machine": machine}
    limits = [
        each.specifier
        for each in map(Requirement, PROJECT["dependencies"])
        if each.name == "cryptography" and each.marker.evaluate(platform)
    ]
    assert all("49.0.0" in limit for limit in limits) == has_wheel
