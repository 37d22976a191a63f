import os
import re
import signal
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from tests.support.folders import data_folder
from tests.support.maps import CAST
from tests.support.ssh import new_key, ssh

FIELD = "1111111\n1000001\n1000001\n100/001\n100W001\n1111111"


class Host:
    """A real server process on loopback. `prelude` is Python to run in it first."""

    def __init__(self, arguments, prelude, terminal, key):
        code = f"{prelude}\nfrom termcast.cli import main\nraise SystemExit(main())"
        command = [sys.executable, "-c", code, "--serve", "0", *map(str, arguments)]
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, process_group=0
        )
        self.banner = ""
        while "Host key" not in self.banner:
            line = self.process.stdout.readline()
            if not line:
                self.process.communicate()
            assert line, self.banner
            self.banner += line
        self.port = int(re.search(r"ssh -p (\d+) NAME@127.0.0.1", self.banner)[1])
        self.terminal, self.key = terminal, key

    def workers(self):
        """The ids of its worker processes."""
        return [child.pid for child in psutil.Process(self.process.pid).children()]

    def kill(self):
        """Ends all of its processes at once, as a crash would."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def log(self):
        """Ends the server, and gives all that it has said."""
        self.process.terminate()
        return self.banner + self.process.stdout.read()

    def client(self, name, *flags, key=..., **options):
        return self.terminal(
            *ssh(self.port, self.key if key is ... else key, name, *flags), **options
        )

    def join(self, name, **options):
        return self.client(name, **options).until("Health")

    def attempt(self, *flags, command=(), key=...):
        """With no terminal."""
        line = [
            *ssh(
                self.port, self.key if key is ... else key, "mallory", "-o", "BatchMode=yes", *flags
            ),
            *command,
        ]
        return subprocess.run(
            line, capture_output=True, text=True, timeout=20, stdin=subprocess.DEVNULL
        )


@pytest.fixture
def own_key(private_home):
    (private_home / ".ssh").mkdir()
    return new_key(private_home / ".ssh" / "id_ed25519")


@pytest.fixture
def friend(tmp_path):
    return new_key(tmp_path / "friend")


@pytest.fixture
def host(shop, terminal, own_key):
    started = []

    def start(*flags, map=None, prelude="", **limits):
        if limits:
            prelude += f"""
import functools, termcast.commands.serve as serve
serve.Limits = functools.partial(serve.Limits, **{limits!r})"""
        where = [shop.map(FIELD, CAST, "0_INVENTORY p", "AMMO 50")] if map is None else map
        started.append(Host([*where, *flags], prelude, terminal, own_key))
        return started[-1]

    yield start
    for each in started:
        each.kill()
    for each in started:
        with each.process.stdout as unread:
            log = unread.read()
        assert "Traceback" not in log, log


@pytest.fixture
def server_folder():
    return data_folder() / "server"


CAVE = "1X1\n1N1\n101\n111\nZONES\n...\n...\n.l."
# A worker is forked, so what a prelude changes holds in all of them.
SHORT_GAMES = """
import termcast.serve.visits.descents as descents
import termcast.generate, termcast.serve.visits.loader as loader
from dataclasses import replace
from pathlib import Path
from termcast.play.modes import mode_table
from termcast.shipped import Episode
episode = mode_table.episode(Episode("campaign", "Short", Path({first!r})))
mode_table.title_modes = lambda added: [episode, *added, mode_table.ENDLESS, mode_table.DAILY]
termcast.generate.generate = descents.generate = loader.generate = lambda seed, depth: {cave!r}
descents._SAMPLE_DEPTHS = [1]
"""


@pytest.fixture
def arcade(host, shop):
    """Starts servers with a title screen, whose levels take a key press or two.

    Each level of the episode ends with `e`. So does each of a descent, where `s` walks into lava.
    """
    lines = CAST, "0_INVENTORY p", "AMMO 50"
    shop.map("1X1\n1N1\n111", *lines, "TITLE Two", name="two.cub")
    first = shop.map("1X1\n1N1\n111", *lines, "TITLE One", "X_MAP_PATH two.cub", name="one.cub")
    cave = shop.map(CAVE, *lines, "TITLE Cave", "ZONE_l_DAMAGE 999", name="cave.cub").read_text()

    def start(*flags, prelude="", **limits):
        prelude = SHORT_GAMES.format(first=str(first), cave=cave) + prelude
        return host("--public", "--workers", "2", *flags, map=[], prelude=prelude, **limits)

    return start
