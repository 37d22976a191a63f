"""A ban falls on whom it is meant for, and holds."""

import json
import shutil

import pytest

from termcast.serve.access.bans import Ban, Bans
from termcast.serve.identity import Login, Origin
from tests.serve.test_progress import RELEASED
from tests.serve.visiting import parted, say
from tests.support.maps import run
from tests.support.ssh import needs_ssh, new_key

pytestmark = needs_ssh


@pytest.fixture
def released_list(server_folder):
    server_folder.mkdir(parents=True)
    return server_folder / shutil.copy(RELEASED / "bans.json", server_folder)


def is_barred(bans, key, address):
    bans.refresh()
    login = Login("someone", Origin(address, f"{address}/32"), key)
    return any(ban.bars(login, is_listed=False) for ban in bans)


def test_the_bans_of_0_2_0_hold_through_a_change(released_list):
    Bans(released_list.parent).add(Ban("new", "SHA256:new"))
    bans = Bans(released_list.parent)
    assert is_barred(bans, "SHA256:eve", "192.0.2.1") and is_barred(bans, None, "192.0.2.7")
    assert is_barred(bans, "SHA256:any", "192.0.2.8") and is_barred(bans, "SHA256:new", "192.0.2.1")
    assert not is_barred(bans, "SHA256:any", "192.0.2.7") and not is_barred(bans, None, "192.0.2.1")


def test_deleting_an_entry_in_an_editor_lifts_that_ban_alone(released_list):
    bans, document = Bans(released_list.parent), json.loads(released_list.read_text())
    del document["game"]["bans"][0]
    released_list.write_text(json.dumps(document), encoding="utf-8-sig")
    for each in (bans, Bans(released_list.parent)):
        assert is_barred(each, None, "192.0.2.8") and not is_barred(each, None, "192.0.2.7")


@pytest.mark.parametrize("text", ["", '{"version": 2, "bans": [{"name": "eve"},]}', "[]"])
def test_a_list_that_cannot_be_read_admits_nobody_and_is_left_alone(released_list, caplog, text):
    bans = Bans(released_list.parent)
    released_list.write_text(text)
    assert not bans.add(Ban("new", "SHA256:new"))
    assert is_barred(bans, "SHA256:eve", "192.0.2.1") and is_barred(bans, "SHA256:new", "::1")
    assert "bans.json" in caplog.text and released_list.read_text() == text
    result = run("--serve", "0", "--public")
    assert result.returncode == 2 and "bans.json" in result.stderr
    released_list.write_text('{"version": 2, "bans": []}')
    assert is_barred(bans, "SHA256:new", "::1") and is_barred(
        Bans(released_list.parent), "SHA256:new", "::1"
    )


def test_a_ban_holds_on_every_server_and_falls_on_nobody_else(host, tmp_path):
    key, first, second = new_key(tmp_path / "alice"), host("--public"), host("--public")
    ada, alice = first.join("ada"), first.join("alice", key=key)
    elsewhere = second.join("alice", key=key)
    say(ada, "/ban alice", [alice])
    assert parted(alice, "You are banned", also=[ada]) and parted(elsewhere, "You are banned")
    assert parted(second.client("angel", key=key), "You are banned")
    first.join("bob", key=None)
    say(ada, "/unban ali").until("alice may come back")
    second.join("alice", key=key)


def test_an_address_is_banned_only_once_the_admin_knows_who_is_there(host):
    server = host("--public")
    ada, cy, di = server.join("ada"), server.join("cy", key=None), server.join("di", key=None)
    say(ada, "/ban cy", [cy, di]).until("/ban-address cy", also=[cy, di]).until("There now: di.")
    assert parted(cy, "You were kicked", also=[ada, di]) and di.process.poll() is None
    ed = server.join("ed", key=None)
    say(ada, "/ban-address cy", [di, ed]).until("di, ed.", also=[di, ed])
    assert di.process.poll() is None
    say(ada, "/ban-address cy", [di, ed])
    assert parted(di, "You are banned", also=[ada, ed]) and parted(ed, "You are banned")
    assert parted(server.client("fay", key=None), "You are banned")
    server.join("ada")
