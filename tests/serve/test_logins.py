"""Odd but honest ways of logging in."""

import re
import subprocess

import pytest

from tests.serve.visiting import parted, say, with_password
from tests.support.ssh import needs_ssh, new_key

pytestmark = needs_ssh


@pytest.mark.parametrize(("name", "shown"), [("", "Guest"), ("Zoë😀", "Zoë😀"), ("#1", "1")])
def test_any_name_plays(host, name, shown):
    server = host()
    server.join(name)
    assert f" {shown} joined" in server.log()


def test_a_name_that_cannot_be_typed_is_reached_by_number(host):
    server = host("--public")
    ada, blank = server.join("ada"), server.join("\u2800", key=None)
    say(ada, "/who", [blank]).until("#2", also=[blank])
    say(ada, "/kick #2", [blank])
    assert parted(blank, "You were kicked", also=[ada])


def test_a_name_that_is_not_text_is_refused_in_the_log(host):
    server = host()
    assert server.client("Zo\udceb").finish() == []
    assert re.search("Refused someone from 127.0.0.1: .*decode", server.log())


@pytest.mark.parametrize("typed", ["", "hunter2😀"])
def test_a_public_server_takes_any_password(host, typed):
    flags = "-o", "KbdInteractiveAuthentication=no"
    guest = host("--public").client("guest", *flags, key=None).until("password:")
    guest.send(f"{typed}\r")
    guest.until("Health")


def test_wrong_invite_codes_keep_nobody_else_out(host):
    server = host("--invite")
    for _ in range(8):
        with_password(server, "eve", "0000").until("Permission denied")
    with_password(server, "bob", re.search(r"password: (\S+)", server.banner)[1]).until("Health")


def test_the_log_names_the_limit_on_keys(host, tmp_path):
    server = host("--invite", keys_offered=3)
    others = [word for n in range(4) for word in ("-i", str(new_key(tmp_path / f"key{n}")))]
    assert "Too many" in server.attempt(*others[2:], key=others[1]).stderr
    server.join("ada")
    assert "limit of 3 keys" in server.log()


def test_one_connection_can_carry_one_visit_after_another(host, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # a socket's path must be short
    server = host()
    shared = "-oControlMaster=auto", "-oControlPath=./mux", "-oControlPersist=20"
    try:
        for _ in range(2):
            ada = server.client("ada", *shared).until("Health")
            ada.pump(2.2)
            assert (ada.quit(), ada.process.returncode) == ([], 0)
            assert b"refused" not in ada.output
    finally:
        subprocess.run(["ssh", *shared, "-O", "exit", "127.0.0.1"], capture_output=True)


NO_ACCOUNT = """
import os, pwd
del os.environ["HOME"]
pwd.getpwuid = lambda uid: {}[uid]"""


def test_a_service_with_no_home_runs_and_says_that_it_has_no_admin(host, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    server = host("--public", prelude=NO_ACCOUNT)
    assert "no admin" in server.banner and "--admins" in server.banner
    server.join("ada")


def test_with_nowhere_to_keep_its_files_it_says_so(host, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(AssertionError, match=r"termcast: .*set HOME or XDG_DATA_HOME"):
        host("--public", prelude=NO_ACCOUNT)
