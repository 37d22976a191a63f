"""`--validate` and the API must work without the modules and names that only POSIX has."""

import subprocess
import sys

import pytest

WITHOUT_POSIX = """
import os, signal, sys

for name in "curses fcntl grp pty pwd readline resource syslog termios tty".split():
    sys.modules[name] = None
for name in '''
    O_CLOEXEC O_DIRECTORY O_NOCTTY O_NOFOLLOW O_NONBLOCK chown fork getegid geteuid getgid getpgid
    getuid killpg mkfifo nice openpty pread register_at_fork sched_getaffinity setsid wait4
'''.split():
    vars(os).pop(name, None)
for name in '''
    SIGALRM SIGCHLD SIGCONT SIGHUP SIGKILL SIGPIPE SIGQUIT SIGTSTP SIGUSR1 SIGWINCH alarm
    pthread_sigmask setitimer
'''.split():
    vars(signal).pop(name, None)
"""
API = """
import termcast, termcast.testing

assert termcast.validate("map.cub")[0].rule == "leak"
game = termcast.loads(termcast.generate_map(1)).copy().run("30 forward")
for suffix in ("png", "ans", "txt"):
    game.frame().save(f"view.{suffix}", scale=6)
"""


def run_without_posix(code, folder, *arguments):
    command = [sys.executable, "-c", WITHOUT_POSIX + code, *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_the_api(shop):
    shop.map("1N0")
    result = run_without_posix(API, shop.folder)
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize(
    ("flags", "status"), [("harbour", 0), ("map.cub --screenshot plan.png", 1)]
)
def test_validating(shop, flags, status):
    shop.map("1N0")
    code = "import termcast.__main__"
    result = run_without_posix(code, shop.folder, "--validate", *flags.split())
    assert (result.returncode, result.stderr) == (status, "")
    assert "valid" in result.stdout
