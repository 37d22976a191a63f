"""The steps that a visitor takes: logging in, choosing from menus, chatting and leaving."""

import re

from tests.support.menus import choose


def at_title(server, name, **options):
    return server.client(name, **options).until("Leaderboards")


def in_episode(server, name, **options):
    """Start the episode, and fire one shot of fifty."""
    player = choose(at_title(server, name, **options), "New Game", "Normal").until("Ammo 50")
    player.send(" ")
    return player.until("Ammo 49")


def drop_the_pistol(player):
    player.send("g")
    return player.until(" 1  2 ")


def go_down(player, depth):
    """Take the elevator of a descent to this depth."""
    player.send("e")
    return choose(player, f"On to Depth {depth}").until("Health")


def fall(player):
    """Walk back into the lava."""

    def has_fallen():
        player.send("s" * ("Health 100" in player.screen.text()))
        player.pump(0.03)
        return re.search("You fell|Your name on", player.screen.text())

    return player.until(has_fallen)


def to_title(player):
    return choose(player, "Title screen").until("Leaderboards")


def say(player, text, also=()):
    """Send a line of chat, once the gap between two lines has passed."""
    for each in (player, *also):
        each.pump(0.55 / (1 + len(also)))
    player.send(f"\r{text}\r")
    return player


def parted(player, words, also=()):
    """Was the player shown these last words, and left with a clean terminal?"""
    player.until(words, also=also)
    return player.finish() == [] and player.process.returncode == 1


def with_password(server, name, password, key=None):
    player = server.client(name, "-o", "NumberOfPasswordPrompts=1", key=key).until("password:")
    player.send(f"{password}\r")
    return player
