"""A game night, as the host and the players meet it through the real ssh client."""

import re
import shutil

from tests.serve.visiting import parted, say, with_password
from tests.support.maps import CAST
from tests.support.ssh import needs_ssh, new_key, public

pytestmark = needs_ssh


def test_an_evening_and_the_next_day(host, shop):
    shop.map("1X1\n1N1\n101\n111", CAST, "TITLE Two", "EPILOGUE Dawn.", name="two.cub")
    first = shop.map("1X1\n1N1\n1s1\n111", CAST, "X_MAP_PATH two.cub", "EPILOGUE Onward.")
    server = host(map=[first])
    ada = server.join("ada").until("Press y when ready (0 of 1")
    bob = server.join("bob")
    bob.send("y")
    ada.until("1 of 2 ready", also=[bob]).send("y")
    bob.until(lambda: "Gathering" not in bob.screen.text(), also=[ada]).until("Shotgun", also=[ada])
    say(bob, "well met", [ada])
    ada.send("e")
    bob.until("ada called the elevator: leaving in", also=[ada]).until("Onward.", also=[ada])
    log = server.log()
    assert re.search(r"\d\d:\d\d:\d\d <bob> well met\n", log) and "map is done: ada 0 kills" in log

    bob = host("--serve", server.port, map=[first]).join("bob").until("Shotgun")
    bob.send("y")
    bob.until("Two").send("e")
    bob.until("The End").until("Dawn.")
    assert "Serving map" in host(map=[first]).banner  # on another port


def test_either_episode_or_endless_can_be_hosted(host):
    assert "The Harbour" in host("--episode", "2", map=[]).banner
    assert "Depth 1" in host("--episode", "endless", map=[]).banner


def test_whoever_finds_it_full_watches_and_plays_when_a_place_is_free(host):
    server = host("--max-players", "1", "--max-watchers", "1")
    ada = server.join("ada")
    ada.send(" ")
    bob = server.client("bob").until("Watching ada", also=[ada]).until("Ammo 49", also=[ada])
    assert parted(server.client("cy"), "is full", also=[ada, bob])
    say(ada, "/watch", [bob]).until("room for only 1", also=[bob])
    ada.quit()
    bob.until(lambda: "Watching" not in bob.screen.text()).until("Ammo 50")
    say(bob, "/watch").until("Watching nobody").send("e")
    bob.until(lambda: "Watching" not in bob.screen.text())


def test_the_keys_file_is_followed(host, tmp_path, friend, own_key):
    keys = tmp_path / "keys"
    keys.write_text(public(own_key))
    server = host("--authorized-keys", keys)
    ada = server.join("ada")
    assert "Permission denied" in server.attempt(key=friend).stderr
    keys.write_text("")  # as an editor does, for a moment
    ada.pump(0.4)
    keys.write_text(f"nonsense\n{public(own_key)}\n{public(friend)}\n")
    ada.until(lambda: "Permission denied" not in server.attempt(key=friend).stderr)
    bob = server.join("bob", key=friend)
    keys.write_text(public(own_key))
    assert parted(bob, "no longer admitted", also=[ada]) and ada.process.poll() is None
    keys.unlink()
    assert parted(ada, "no longer admitted") and "Permission denied" in server.attempt().stderr
    assert f"{keys}:1: not admitted" in server.log()


def test_an_invite_admits_a_friend_with_no_key_and_makes_no_admin(host, tmp_path):
    assert "(publickey)" in host().attempt(key=None).stderr
    server = host("--invite")
    code = re.search(r"password: (\S+)", server.banner)[1]
    assert len(code.replace("-", "")) * 5 >= 60 and code not in host("--invite").banner
    unproven = shutil.copy(server.key.with_suffix(".pub"), tmp_path / "public-half.pub")
    guest = with_password(server, "guest", code.upper().replace("-", " "), unproven).until("Health")
    say(guest, "/start").until("Only an admin")
    with_password(server, "eve", "0000").until("Permission denied")
    server.join("ada")
    assert "The invite code was wrong" in server.log()


def test_only_an_admins_key_gives_commands(host, friend):
    server = host("--public", "--deathmatch", "--bots", "0", map=[])
    ada = server.join("ada")
    twin = server.client("ADA", key=friend).until("Welcome, ADA 2", also=[ada])
    for line in ("/kick ada", "/ban ada", "/mute ada", "/map forge", "/bots 3", "/start"):
        say(twin, line, [ada]).until(f"Only an admin may use {line.split()[0]}", also=[ada])
    say(twin, "/dance", [ada]).until("Unknown command /dance", also=[ada])
    assert not re.search("/(kick|ban|mute|map|bots|start|dance)", ada.screen.text())
    say(ada, "/map ../maps/pit", [twin]).until("no such map", also=[twin])
    say(ada, "/map quarry", [twin]).until("A new round in The Quarry", also=[twin])
    say(ada, "/bots 2", [twin]).until("of 4", also=[twin])
    say(ada, "/mute ada 2", [twin]).until("ADA 2 is muted", also=[twin])
    say(twin, "psst", [ada]).until("You are muted", also=[ada])
    say(ada, "/kick ada 2", [twin])
    assert parted(twin, "You were kicked", also=[ada])
    log = server.log()
    assert "psst" not in log and "Refused /kick ada from ADA 2" in log and "ADA 2 joined" in log


def test_a_ban_outlasts_the_server_and_spares_others_at_that_address(host, friend, tmp_path):
    server = host("--public")
    ada, eve = server.join("ada"), server.join("eve", key=friend)
    say(ada, "/ban eve", [eve])
    assert parted(eve, "You are banned", also=[ada])
    server = host("--public")
    assert parted(server.client("angel", key=friend), "You are banned")
    server.join("bob", key=new_key(tmp_path / "bob"))
    say(server.join("ada"), "/unban eve").until("may come back")
    server.join("eve", key=friend)


def test_admins_can_be_named(host, friend):
    server = host("--public", "--admins", friend.with_suffix(".pub"))
    say(server.join("ada"), "/start").until("Only an admin")
    assert "You are an admin" in server.join("bob", key=friend).screen.text()


def test_a_game_that_has_long_been_empty_gathers_again(host):
    server = host(seat_kept_seconds=0.01)
    ada = server.join("ada").until("ready")
    ada.send("y")
    ada.until(lambda: "ready" not in ada.screen.text()).send("\x03")
    ada.finish()
    server.join("bob").until("0 of 1 ready")


def test_muting_a_guest_spares_others_at_that_address(host):
    server = host("--invite")
    code = re.search(r"password: (\S+)", server.banner)[1]
    ada = server.join("ada")
    cy, di = (with_password(server, name, code).until("Health") for name in ("cy", "cy"))
    say(ada, "/mute cy", [cy, di]).until("cy is muted", also=[cy, di])
    say(di, "hello", [ada, cy]).until("cy 2: hello", also=[ada, cy])
    cy.quit()
    say(with_password(server, "cy", code).until("Health"), "psst").until("You are muted")
