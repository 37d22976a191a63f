import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SOURCE = Path(__file__).with_name("cub3d.c")

collect_ignore_glob = [] if sys.platform == "linux" else ["*"]  # --test needs Linux


@pytest.fixture(scope="session")
def compiled(tmp_path_factory):
    path = tmp_path_factory.mktemp("build") / "cub3D"
    subprocess.run(["gcc", SOURCE, "-o", path, "-lX11"], check=True)
    return path


@pytest.fixture
def program(compiled, tmp_path):
    """A correct cub3D, in a project folder of its own."""
    project = tmp_path / "project"
    project.mkdir()
    (project / "Makefile").touch()
    return Path(shutil.copy(compiled, project))
