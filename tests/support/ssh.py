"""The real OpenSSH client, kept away from the user's own configuration."""

import shutil
import socket
import subprocess

import pytest

needs_ssh = pytest.mark.skipif(
    not shutil.which("ssh"), reason="the OpenSSH client is not installed"
)


def new_key(path):
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path], check=True)
    return path


def public(key):
    return key.with_suffix(".pub").read_text().strip()


def client_options(key):
    options = [
        "StrictHostKeyChecking=no",
        "UserKnownHostsFile=/dev/null",
        "LogLevel=ERROR",
        "IdentitiesOnly=yes",
        "IdentityAgent=none",
    ]
    identity = ["-i", str(key)] if key else ["-o", "PubkeyAuthentication=no"]
    return ["-F", "/dev/null", *identity, *(word for option in options for word in ("-o", option))]


def ssh(port, key, user, *flags):
    return ["ssh", *client_options(key), "-p", str(port), *flags, "-l", user, "127.0.0.1"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
