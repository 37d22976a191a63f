import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support.maps import NO_CORPUS, Workshop
from tests.support.terminal import Terminal

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """No test sees or changes the real user's settings, saves or keys."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HOME", str(home))
    for name in list(os.environ):
        if name.startswith(("XDG_", "SSH_", "LC_")) or name in ("NO_COLOR", "COLORTERM", "TMUX"):
            monkeypatch.delenv(name)
    return home


@pytest.fixture
def shop(tmp_path):
    return Workshop(tmp_path)


@pytest.fixture
def terminal():
    """Starts commands on emulated terminals, and ends any that are left."""
    started = []

    def start(*command, **options):
        started.append(Terminal(command, **options))
        return started[-1]

    yield start
    for each in started:
        each.close()


def pytest_sessionfinish(session):
    skipped = session.config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped", [])
    if any(NO_CORPUS not in str(each.longrepr) for each in skipped) and os.environ.get(
        "TERMCAST_NO_SKIPS"
    ):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
