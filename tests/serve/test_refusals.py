import socket
import subprocess

import pytest

from tests.support.maps import run
from tests.support.ssh import client_options, free_port, needs_ssh, new_key, public

pytestmark = needs_ssh


def test_with_no_keys_it_refuses_to_start():
    result = run("--serve", "0")
    assert (
        result.returncode,
        "--public" in result.stderr,
        "--authorized-keys" in result.stderr,
    ) == (2, True, True)


def test_the_host_key_is_made_once_and_private(host, private_home):
    first, second = host(), host()
    assert first.banner.split("Host key")[1] == second.banner.split("Host key")[1]
    assert (
        private_home / ".local/share/termcast/ssh_host_ed25519_key"
    ).stat().st_mode & 0o777 == 0o600


def test_strangers_are_refused(host, tmp_path):
    server = host()
    for key in (new_key(tmp_path / "stranger"), None):
        assert "Permission denied" in server.attempt(key=key).stderr


@pytest.mark.parametrize(
    ("options", "admitted"),
    [
        ('from="127.0.0.1",no-port-forwarding', True),
        ("restrict,pty", True),
        ('from="192.0.2.1"', False),
        ('command="backup --now"', False),
        ("restrict", False),
        ("no-pty", False),
        ('expiry-time="20200101"', False),
        ("cert-authority", False),
    ],
)
def test_options_on_a_key_are_honoured_or_it_is_refused(host, own_key, options, admitted):
    new_key(own_key.with_name("spare"))
    own_key.with_name("authorized_keys").write_text(f"# friends\n{options} {public(own_key)}\n")
    assert ("Permission denied" not in host().attempt().stderr) == admitted


def test_it_offers_the_game_and_nothing_else(host, tmp_path):
    server = host()
    with socket.create_server(("127.0.0.1", 0)) as bystander:
        target = f"127.0.0.1:{bystander.getsockname()[1]}"
        attempts = {
            "runs no commands": server.attempt(command=["touch", str(tmp_path / "touched")]),
            "ssh -t": server.attempt(),
            "subsystem request failed": server.attempt("-s", command=["sftp"]),
            "stdio forwarding failed": server.attempt("-W", target),
            "port forwarding failed": server.attempt(
                "-N", "-oExitOnForwardFailure=yes", "-R", f"{free_port()}:{target}"
            ),
            "forwarding failed": server.attempt(
                "-N", "-oExitOnForwardFailure=yes", "-R", f"{tmp_path}/socket:{target}"
            ),
        }
    for words, result in attempts.items():
        assert result.returncode != 0
        assert words in result.stdout + result.stderr
    copy = [
        "scp",
        "-O",
        *client_options(server.key),
        "-P",
        str(server.port),
        f"127.0.0.1:{server.key}",
        tmp_path / "copy",
    ]
    assert subprocess.run(copy, capture_output=True, timeout=20).returncode != 0
    assert not any((tmp_path / name).exists() for name in ("touched", "socket", "copy"))


def test_visitors_cannot_cheat_or_change_the_hosts_settings(host, private_home):
    ada = host().join("ada")
    ada.send("int\x1a\x1b")
    ada.until("Menu").send("s\r\r")
    ada.until("truecolor")
    assert "CHEATING" not in ada.screen.text()
    assert not (private_home / ".config").exists()


def test_names_are_cleaned_and_bounded(host):
    server = host()
    ada = server.join("ada")
    server.join("e\u0301ve" + "x" * 300, env={"TERM": "\x1b]0;x\x07" * 20})
    ada.until("éve" + "x" * 13 + " has joined")


def test_a_full_server(host):
    server = host("--max-players", "1")
    ada = server.join("ada")
    server.client("bob").until("The server is full", also=[ada])


def test_too_many_connections_from_one_address(host):
    server = host("--per-address", "1")
    server.join("ada")
    assert "Too many connections from your address" in server.attempt().stderr


def test_a_slow_login(host):
    with socket.create_connection(("127.0.0.1", host(login_seconds=0.3).port), timeout=10) as idler:
        assert b"Logging in took over" in b"".join(iter(lambda: idler.recv(4096), b""))


def test_an_idle_player(host):
    ada = host(idle_seconds=0.5).client("ada")
    assert ada.until("You pressed no key").finish() == []


def test_a_flood_of_input(host):
    ada = host(input_burst=3000, input_rate=1000).join("ada")
    ada.send("w" * 4000)
    assert ada.until("You sent over").finish() == []


def test_a_huge_window_is_cropped(host):
    ada = host().client("ada", size=(400, 100)).until("draws at most 250x80")
    assert max(map(len, ada.screen.text().splitlines())) <= 250
