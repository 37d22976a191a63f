"""End to end: Debian's sshd on loopback, and the real client."""

import getpass
import os
import shlex
import socket
import subprocess
import time
from pathlib import Path

import pytest

import termcast
from termcast.render.pixels import pack
from tests.support.maps import TERMCAST
from tests.support.ssh import free_port, needs_ssh, new_key, ssh
from tests.support.terminal import RIGHT

SSHD = Path("/usr/sbin/sshd")

pytestmark = [
    needs_ssh,
    pytest.mark.skipif(not SSHD.exists(), reason="sshd is not installed"),
    pytest.mark.skipif(
        os.geteuid() == 0 and not Path("/run/sshd").is_dir(), reason="sshd as root needs /run/sshd"
    ),
]


@pytest.fixture
def login(tmp_path):
    key, port = new_key(tmp_path / "user"), free_port()
    settings = {
        "ListenAddress": f"127.0.0.1:{port}",
        "HostKey": new_key(tmp_path / "host"),
        "AuthorizedKeysFile": f"{key}.pub",
        "PidFile": "none",
        "StrictModes": "no",
        "PasswordAuthentication": "no",
    }
    options = [f"-o{name}={value}" for name, value in settings.items()]
    with subprocess.Popen([SSHD, "-D", "-f", os.devnull, *options]) as server:
        for _ in range(200):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.05)
        yield ssh(port, key, getpass.getuser(), "-t")
        server.terminate()


@pytest.mark.parametrize("kind", ["modern", "legacy"])
def test_playing_through_a_real_login(terminal, shop, login, private_home, kind):
    path = shop.map("11111\n10/01\n10001\n10N01\n11111")
    game = terminal(
        *login, shlex.join(["env", f"HOME={private_home}", *TERMCAST, str(path)]), kind=kind
    )
    start = pack(termcast.load(path).frame(80, 24).array())[:44]
    game.until(lambda: (game.pixels()[:44] == start).all())  # truecolor, with no COLORTERM
    game.hold("w", 0.7)
    game.until("Score 100").send("h")
    game.until("Controls").send("h")
    game.hold(RIGHT, 0.3)
    assert game.quit() == []
    assert game.process.returncode == 0
