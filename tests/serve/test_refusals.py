import re
import shutil
import socket
import struct
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from unittest.mock import Mock

import pytest

from termcast.serve.hub.hub import Hub, WorkerHandle
from termcast.serve.limits import Limits, TokenBucket, cleaned, cleaned_name
from tests.support.folders import config_file, data_folder
from tests.support.maps import run
from tests.support.ssh import client_options, free_port, needs_ssh, new_key, public, ssh
from tests.support.terminal import RIGHT

pytestmark = needs_ssh


def test_with_no_keys_it_refuses_to_start():
    result = run("--serve", "0")
    assert (
        result.returncode,
        "--public" in result.stderr,
        "--authorized-keys" in result.stderr,
    ) == (2, True, True)


def test_the_host_key_is_made_once_and_private(host):
    first, second = host(), host()
    assert first.banner.split("Host key")[1] == second.banner.split("Host key")[1]
    assert (data_folder() / "ssh_host_ed25519_key").stat().st_mode & 0o777 == 0o600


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
        ("pty,restrict", False),
        ("no-pty,PTY", True),
        ('from="localhost,127.0.0.*"', True),
        ('from="!localhost,*"', False),
        ("no-pty", False),
        ('expiry-time="20200101"', False),
        ("cert-authority", False),
    ],
)
def test_options_on_a_key_are_honoured_or_it_is_refused(host, own_key, options, admitted):
    new_key(own_key.with_name("spare"))
    own_key.with_name("authorized_keys").write_text(f"# friends\n{options} {public(own_key)}\n")
    result = host().attempt()
    assert ("The game needs a terminal" if admitted else "Permission denied") in (
        result.stdout + result.stderr
    )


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


def test_visitors_cannot_cheat_or_change_the_hosts_settings(host):
    ada = host().join("ada")
    ada.send("int\x1a ")
    ada.until("Ammo 49").send("\x1b")  # only now, since a menu would let go of those keys
    ada.until("Menu").send("s\r\r")
    ada.until("truecolor")
    assert "CHEATING" not in ada.screen.text()
    assert not config_file().exists()


def test_names_are_cleaned_and_bounded(host):
    server = host()
    ada = server.join("ada")
    server.join("e\u0301ve" + "x" * 300, env={"TERM": "\x1b]0;x\x07" * 20})
    ada.until("éve" + "x" * 13 + " has joined")


def test_marks_cannot_be_piled_on_a_name():
    assert cleaned("x" + "\u0301" * 9, 16) == "x" + "\u0301" * 3


@pytest.mark.parametrize("mark", ["\u0301", "\u200d", "\ufe0f"])
def test_a_mark_on_a_leading_hash_leaves_no_invisible_name(mark):
    assert cleaned_name(f"#{mark}") == ""
    assert cleaned_name(f"#{mark}#1") == "1"


@pytest.mark.parametrize("typed", ["ada (admin)", "ada ((Admin))", "ada (ad\x07min)"])
def test_no_name_passes_for_an_admins_announcement(typed):
    assert cleaned_name(typed).lower() == "ada admin"


def test_a_full_server(host):
    server = host("--max-players", "1", "--max-watchers", "0")
    ada = server.join("ada")
    server.client("bob").until("The game is full", also=[ada])


def test_too_many_connections_in_all(host):
    server = host("--max-visitors", "1", least_connections=2)
    with socket.create_connection(("127.0.0.1", server.port)):
        server.join("ada")
        assert "The server has too many connections" in server.attempt().stderr


def test_too_many_connections_from_one_address(host):
    server = host("--per-address", "1")
    server.join("ada")
    assert "Too many connections from your address" in server.attempt().stderr


@pytest.mark.parametrize(
    ("address", "admitted"),
    [("192.0.2.1", 8), ("127.0.0.1", 32), ("2001:db8::{}", 8), ("2001:db8:0:{}::1", 40)],
)
def test_the_limit_for_an_address_is_wider_on_loopback_and_spans_a_64(address, admitted):
    """The connections are mocks, which only say where they are from."""
    hub, tickets = Hub(Mock(), Limits(), has_profiles=False), []
    hub.add_worker(WorkerHandle(Mock(), lambda client, ticket: not tickets.append(ticket)))
    for n in range(40):
        hub.accept(Mock(), address.format(n))
    assert sum(not ticket.refusal for ticket in tickets) == admitted


def test_a_slow_login(host):
    with socket.create_connection(("127.0.0.1", host(login_seconds=0.3).port), timeout=10) as idler:
        assert b"Logging in took over" in b"".join(iter(lambda: idler.recv(4096), b""))


def test_an_idle_player(host):
    ada = host(idle_seconds=0.5).client("ada")
    assert ada.until("You pressed no key").finish() == []


def test_a_watcher_may_sit_still_for_longer(host):
    server = host("--max-players", "1", idle_seconds=2)
    ada, bob = server.join("ada"), server.client("bob")
    bob.until(lambda: ada.hold(RIGHT, 0.1) or "Watching ada" in bob.screen.text())
    ada.hold(RIGHT, 1)  # so that the watcher has sat still for longer than a player may
    ada.until("You pressed no key", also=[bob])
    bob.until("ada has left").pump(0.5)
    assert "Health" in bob.screen.text() and "Watching" not in bob.screen.text()


def test_a_link_that_stops_answering(host):
    server = host(dead_seconds=1.5)
    ada, bob = server.join("ada"), server.join("bob")
    bob.kind = "mute"
    bob.hold(RIGHT, 0.3)
    ada.until("bob has left", also=[bob])
    assert "did not answer for 1.5 seconds" in server.log()


def test_a_flood_of_input(host):
    ada = host(input_burst=3000, input_rate=1000).join("ada")
    ada.send("w" * 4000)
    assert ada.until("You sent over").finish() == []


def test_the_allowance_for_input_refills_up_to_one_burst():
    bucket = TokenBucket(rate=100, burst=300)
    assert all(bucket.spend(100, second) for second in range(60))
    assert not bucket.spend(301, 1000)


def test_a_huge_window_is_cropped(host):
    ada = host().client("ada", size=(400, 100)).until("draws at most 250x80")
    assert max(map(len, ada.screen.text().splitlines())) <= 250


def test_a_host_name_in_from_is_explained(host, own_key):
    new_key(own_key.with_name("spare"))
    own_key.with_name("authorized_keys").write_text(f'from="localhost" {public(own_key)}\n')
    assert "authorized_keys:1: not admitted: names are not looked up" in host().banner


def test_a_private_key_in_the_list_is_named_as_such(host, own_key):
    shutil.copy(own_key, own_key.with_name("authorized_keys"))
    assert "authorized_keys:1: not admitted: it is a private key" in host().banner


def test_keys_as_puttygen_and_windows_save_them(host, shop, tmp_path):
    keys = [new_key(tmp_path / name) for name in ("putty", "plain")]
    block = subprocess.check_output(["ssh-keygen", "-e", "-f", keys[0]], text=True)
    text = f"{block}{public(keys[1])} Zoë's laptop\n".replace("\n", "\r\n")
    server = host("--authorized-keys", shop.file("friends", text.encode("cp1252")))
    assert "not admitted" not in server.banner
    assert all("needs a terminal" in server.attempt(key=key).stdout for key in keys)


def test_a_block_that_was_cut_short_costs_no_other_key(host, shop, tmp_path):
    key = new_key(tmp_path / "plain")
    block = subprocess.check_output(["ssh-keygen", "-e", "-f", new_key(tmp_path / "b")], text=True)
    text = f"{block.rpartition('---- END')[0]}{public(key)}\n{block}"
    server = host("--authorized-keys", shop.file("friends", text))
    assert "friends:1: not admitted: it is not a public key" in server.banner
    assert "needs a terminal" in server.attempt(key=key).stdout


def test_only_the_stated_limits_refuse_anyone(host):
    server = host("--per-address", "40")
    with ExitStack() as stack, ThreadPoolExecutor(16) as pool:
        for _ in range(20):
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        results = list(pool.map(lambda _: server.attempt(), range(16)))
    assert all("needs a terminal" in result.stdout for result in results)


def test_the_right_key_may_come_after_many_others(host, tmp_path):
    others = [word for n in range(9) for word in ("-i", str(new_key(tmp_path / f"key{n}")))]
    server = host()
    result = server.attempt(*others[2:], "-i", str(server.key), key=others[1])
    assert "needs a terminal" in result.stdout


def test_there_is_time_to_answer_the_fingerprint_question(host):
    assert Limits().login_seconds == 120
    server = host()
    command = ssh(server.port, server.key, "ada")
    ada = server.terminal("ssh", "-oStrictHostKeyChecking=ask", *command[1:]).until("fingerprint")
    ada.pump(1.5)
    ada.send("yes\r")
    ada.until("Health")


def test_every_refusal_is_logged_with_the_time(host, tmp_path):
    server, hasty = host(), host(login_seconds=0.3)
    server.attempt(key=new_key(tmp_path / "stranger"))
    server.attempt(key=None)
    server.attempt(command=["ls"])
    server.attempt("-s", command=["sftp"])
    server.attempt("-W", f"127.0.0.1:{server.port}")
    with socket.create_connection(("127.0.0.1", hasty.port), timeout=10) as idler:
        while idler.recv(4096):
            pass
    log = server.log() + hasty.log()
    refusals = re.findall(r"(?m)^[\d-]{10} [\d:]{8} Refused \w+ from 127.0.0.1: (.*)", log)
    for words in ("not listed", "No key", "no commands", "subsystem", "forwarding", "took over"):
        assert sum(words in refusal for refusal in refusals) == 1, (words, refusals)


def test_clients_that_vanish_as_they_connect(host):
    server = host("--per-address", "250")  # they may all be counted for a moment
    for _ in range(200):
        with socket.create_connection(("127.0.0.1", server.port)) as client:
            client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    server.join("ada")
    assert "Traceback" not in server.log()


def test_writes_to_a_connection_that_has_gone_are_not_logged(host):
    prelude = """
import asyncssh
usual = asyncssh.SSHServerConnection.connection_lost
def lost(self, error):
    for _ in range(10):
        self.send_debug("late")
    usual(self, error)
asyncssh.SSHServerConnection.connection_lost = lost"""
    server = host(prelude=prelude)
    server.join("ada").process.kill()
    server.join("bob")
    assert "socket.send" not in server.log()
