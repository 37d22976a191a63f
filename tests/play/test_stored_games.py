"""What released versions stored still opens, and no good save is lost or wrongly offered."""

import errno
import json
import shutil
from dataclasses import fields, is_dataclass

import pytest

from termcast.formats import save, save_migrations
from termcast.formats.envelope import seal, unseal
from termcast.formats.script import parse_script
from termcast.formats.state_dump import state_of
from termcast.game.character import AiState, Attack, Character, Knockback
from termcast.game.command import Command
from termcast.game.entities import Barrel, Door, Drop, MovingFloor, Projectile, Spark
from termcast.game.progression import Loadout, Tally
from termcast.game.rules import GameRules
from termcast.level.linked_maps import check_linked_maps
from termcast.level.options import ValidationOptions
from termcast.level.relic import Relic
from termcast.play.modes.latest_save import latest_save
from termcast.play.modes.mode_table import own_map, title_modes
from termcast.play.storage.profile import Profile
from termcast.play.storage.stores import FolderStore
from tests.play.test_saves import FIXTURES, Campaign, Slot, data_path, saved
from tests.support.folders import data_folder
from tests.support.maps import CAST, TERMCAST
from tests.support.menus import choose
from tests.support.window import Window

RELEASED = FIXTURES / "profile-0.2.0"
EXPECTED = json.loads((RELEASED / "expected-after-90-ticks.json").read_text())
TREASURE = "11111\n1E0/1\n11111"


@pytest.fixture
def old_profile():
    shutil.copytree(RELEASED, data_folder())
    return Profile.local()


def ninety_ticks_on(playthrough):
    for command in parse_script(["30 forward use", "30 turn-left", "30 forward"]).commands():
        playthrough.tick(command)
    state = state_of(playthrough)
    characters = [[c["x"], c["y"], c["health"], c["ammo"]] for c in state["characters"]]
    return {"tick": state["tick"], "level": state["level"], "characters": characters}


@pytest.mark.parametrize("mode", title_modes(), ids=lambda mode: mode.name)
def test_a_save_of_0_2_0_plays_on_as_it_did_there(old_profile, mode):
    game = old_profile.slot(mode.name).load(mode.saved_levels)
    assert (ninety_ticks_on(game.playthrough), old_profile.warnings) == (EXPECTED[mode.name], [])


def test_a_save_of_0_2_0_on_ones_own_map_plays_on_as_it_did_there():
    game = Slot(FIXTURES / "saved.cub", warnings := [], RELEASED / "own-map.json").load()
    assert (ninety_ticks_on(game.playthrough), warnings) == (EXPECTED["own-map"], [])


def test_the_records_of_0_2_0_outlast_a_new_one(old_profile):
    old_profile.note_record(lambda records: records.reach("crypt"))
    before, after = saved(RELEASED / "records.json"), saved(data_path("records"))
    assert after == before | {"levels": before["levels"] | {"crypt": None}, "runs": []}


def test_a_later_migration_keeps_everything_and_reaches_the_checkpoint(old_profile, monkeypatch):
    steps = (*save_migrations._STEPS, lambda game: game.update(newest=True))
    monkeypatch.setattr(save_migrations, "_STEPS", steps)
    spire = title_modes()[1]
    game = old_profile.slot(spire.name).load(spire.saved_levels)
    world = game.playthrough.world
    assert (game.playthrough.deaths, world.signals, len(world.barrels)) == (2, ["return"], 1)
    assert game.checkpoint["newest"] and save.restore(game.checkpoint, spire.new_levels(None))[1]


# Each class's keys in a save, and the fields that are stored by hand or made again from the map.
SAVED = {
    GameRules: (save._RULES, ""),
    Loadout: (save._LOADOUT, "items relics invulnerable ghostly"),  # cheats are never saved
    Command: (save._COMMAND, ""),
    Character: (
        save._CHARACTER,
        "number symbol kind home is_player ai last_command speed relics attack knockback",
    ),
    Attack: (save._ATTACK, ""),
    Knockback: (save._KNOCKBACK, ""),
    Relic: (save._RELIC, ""),
    AiState: (save._AI, "plan"),
    Tally: (save._TALLY, ""),
    Drop: (save._DROP, ""),
    Door: (save._DOOR, ""),
    Projectile: (save._PROJECTILE, ""),
    Spark: (save._SPARK, ""),
    MovingFloor: (save._FLOOR, "sector position"),
    Barrel: (save._BARREL, "kind x y z"),
}


@pytest.mark.parametrize("kind", SAVED, ids=lambda kind: kind.__name__)
def test_a_class_gains_no_field_that_is_not_saved(kind):
    keys, others = SAVED[kind]
    names = [field.name for field in fields(kind)] if is_dataclass(kind) else kind._fields
    assert set(names) == {*keys.values(), *others.split()}


def test_a_world_and_a_playthrough_gain_nothing_that_is_not_saved(shop):
    playthrough = Campaign(shop).game
    stored = "rules ticks finished tallies deaths world loadout levels"
    assert set(vars(playthrough)) == {*stored.split(), "_at"}
    stored = "level rules ticks rng doors floors signals barrels drops projectiles sparks explored"
    rebuilt = "terrain bodies pathfinder items characters players monsters"
    passing = "events exit is_peaceful respawns_players"  # a tick's own, or a match's
    assert set(vars(playthrough.world)) == set(f"{stored} {rebuilt} {passing}".split())


def test_a_save_that_lacks_a_key_is_damaged_and_not_of_a_level_that_has_changed(shop):
    campaign = Campaign(shop).play("1 interact;5").save()
    game, version = unseal(campaign.path.read_bytes(), save_migrations.VERSION)
    del game["world"]["characters"][0]["health"]
    campaign.path.write_bytes(seal(game, version))
    assert campaign.saves.load() is None
    assert "is damaged. It is kept as" in campaign.warnings[0]


def save_after_scoring(terminal, *arguments):
    game = terminal(*TERMCAST, *arguments, "--define", "/_SCORE 7").until("Health")
    game.send("r")
    game.until("Score 7").send("\x1b")
    choose(game, "Save").until("--continue").quit()


@pytest.mark.parametrize("link", ["current.cub", "elsewhere/current.cub"])
def test_a_game_on_a_link_goes_on_by_either_name_or_none(terminal, shop, link):
    path, link = shop.map(TREASURE, name="a.cub"), shop.folder / link
    link.parent.mkdir(exist_ok=True)
    link.symlink_to(path)
    save_after_scoring(terminal, link)
    for arguments in ([], [path], [link]):
        assert terminal(*TERMCAST, *arguments, "--continue").until("Score 7").quit() == []


def test_a_game_on_ones_own_map_is_offered_on_the_title_screen(terminal, shop):
    save_after_scoring(terminal, shop.map(TREASURE, "TITLE My Vault"))
    choose(terminal(*TERMCAST), "Continue: My Vault").until("Score 7")


def test_a_save_waits_while_no_elevator_leads_to_its_level(shop):
    campaign = Campaign(shop).play("1 interact;5").save()
    before = campaign.path.read_bytes()
    slot = Slot(shop.map("111\n1N1\n111", CAST), warnings := [])
    assert (slot.load(), campaign.path.read_bytes()) == (None, before)
    assert "second" in warnings[0]
    assert Campaign(shop).saves.load().playthrough.ticks == 6


def test_a_save_waits_while_its_map_is_broken(terminal, shop):
    save_after_scoring(terminal, shop.map(TREASURE))
    shop.map("11111\n1E0/0\n11111")
    game = choose(terminal(*TERMCAST), "Continue").until("cannot go on")
    shop.map(TREASURE)
    choose(game, "Continue").until("Score 7")


def window_on(path):
    return Window.new(own_map(check_linked_maps(path, ValidationOptions())))


def test_a_save_waits_while_a_later_map_is_broken(shop):
    shop.map(name="next.cub")
    first = shop.map("1X1\n1N1\n111", "X_TYPE ELEVATOR", "X_MAP_PATH next.cub")
    window_on(first).choose("Save")
    shop.map("1N0", name="next.cub")
    profile = Profile.local()
    mode = latest_save(profile, []).mode
    assert profile.slot(mode.name).load(mode.saved_levels) is None
    assert "next.cub is not valid" in profile.warnings[0]
    shop.map(name="next.cub")
    assert profile.slot(mode.name).load(mode.saved_levels)


def test_a_save_that_fails_is_never_called_saved(shop, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(FolderStore, "write", refuse)
    words = window_on(shop.map()).choose("Save").words()
    assert ("Could not save" in words, "Saved" in words) == (True, False)


@pytest.mark.parametrize(
    ("afterwards", "cells"), [("1 drop", "k00"), ("1 slot-2 use", "k00"), ("1", "k0p")]
)
def test_a_checkpoint_keeps_what_was_carried_then_and_nothing_else(shop, afterwards, cells):
    grid = f"11111111\n1E{cells}001\n11111111\nZONES\n\n......a"
    window = window_on(shop.map(grid, CAST, "1_INVENTORY h", "ZONE_a_DAMAGE 500"))
    window.app.world.player.health = 60
    window.play(f"15 forward;{afterwards};90 forward;130")
    assert "Back at the checkpoint" in window.words()
    assert window.app.world.player.inventory[:3] == ["k", "h", None]


def test_of_two_levels_with_one_name_the_saved_one_goes_on_even_if_it_has_changed(shop):
    def slot(second):
        shop.map(second, "TITLE Two", name="part2/map.cub")
        lines = "X_TYPE ELEVATOR", "X_MAP_PATH ../part2/map.cub"
        return Slot(shop.map("1X1\n1N1\n111", *lines, name="part1/map.cub"), [])

    first = slot("111\n1N1\n111")
    campaign = Campaign(shop)
    campaign.saves, levels = first, first.mode.new_levels(None)
    campaign.game = type(campaign.game)(levels.first, levels, GameRules())
    campaign.play("1 interact").save()
    assert slot("111\n101\n1N1\n111").load().playthrough.world.level.title == "Two"


def test_cheats_go_up_an_elevator_with_the_word_cheating(shop):
    shop.map("111\n1N1\n111\nZONES\n\n.a", "ZONE_a_DAMAGE 500", name="next.cub")
    game = shop.game("1X1\n1N1\n111", "X_TYPE ELEVATOR", "X_MAP_PATH next.cub", cheats=True)
    state = game.run("1 invulnerable\n1 interact\n60").state()
    player = state["characters"][0]
    assert (state["level"], player["cheating"], player["health"]) == ("next", True, 100)
