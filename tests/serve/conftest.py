import re
import subprocess
import sys

import pytest
from platformdirs import user_data_path

from tests.support.maps import CAST
from tests.support.ssh import new_key, ssh

FIELD = "1111111\n1000001\n1000001\n100/001\n100W001\n1111111"


class Host:
    """A real server process on loopback. `prelude` is Python to run in it first."""

    def __init__(self, arguments, prelude, terminal, key):
        code = f"{prelude}\nfrom termcast.cli import main\nraise SystemExit(main())"
        command = [sys.executable, "-c", code, "--serve", "0", *map(str, arguments)]
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        self.banner = ""
        while "Host key" not in self.banner:
            line = self.process.stdout.readline()
            assert line, self.banner
            self.banner += line
        self.port = int(re.search(r"ssh -p (\d+) NAME@127.0.0.1", self.banner)[1])
        self.terminal, self.key = terminal, key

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
def host(shop, terminal, own_key):
    started = []

    def start(*flags, map=None, prelude="", **limits):
        if limits:
            prelude += f"""
import functools, termcast.commands.serve as serve
usual = serve.Limits
serve.Limits = functools.partial(serve.Limits, **{limits!r})
serve.Limits.players, serve.Limits.watchers = usual.players, usual.watchers"""
        where = [shop.map(FIELD, CAST, "0_INVENTORY p", "AMMO 50")] if map is None else map
        started.append(Host([*where, *flags], prelude, terminal, own_key))
        return started[-1]

    yield start
    for each in started:
        each.process.kill()
        each.process.wait()
        each.process.stdout.close()


@pytest.fixture
def server_folder():
    return user_data_path("termcast") / "server"
