"""What there is to come back for: episodes, descents, records, checkpoints and one's own maps."""

import json
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from PIL import Image, ImageSequence

from termcast.game.progression import Playthrough
from termcast.game.rules import GameRules
from termcast.play.modes.descent import Descent
from termcast.play.modes.live_run import start_run
from termcast.play.modes.mode_table import ENDLESS, episode
from termcast.play.storage.profile import Profile
from termcast.play.storage.save_slot import SavedGame
from termcast.shipped import EPISODES
from tests.play.test_saves import FIXTURES, data_path, saved
from tests.support.folders import config_file
from tests.support.maps import CAST, HEADER, TERMCAST, run
from tests.support.menus import choose
from tests.support.terminal import RIGHT


def plant(mode, change):
    """A save of a new game, after some tampering."""
    profile, levels = Profile.local(), mode.new_levels(5)
    if mode.has_one_life:
        game = start_run(profile, mode, levels, GameRules())
    else:
        game = SavedGame(Playthrough(levels.first, levels, GameRules()))
    change(game.playthrough)
    profile.slot(mode.name).summary()
    profile.slot(mode.name).save(game)


def at_the_exit(playthrough):
    world = playthrough.world
    row, column = (int(n[0]) for n in (world.level.cells == ord("X")).nonzero())
    for angle, (dx, dy) in zip(
        (0, 9000, 18000, 27000), ((0, 1), (-1, 0), (0, -1), (1, 0)), strict=True
    ):
        if world.terrain.is_floor(column + dx + 0.5, row + dy + 0.5):
            world.bodies.put(world.player, column + dx + 0.5, row + dy + 0.5)
            world.player.angle = angle
    world.signals += [world.level.legend["X"].awaits]


def test_each_kind_of_game_keeps_its_own_save_and_the_latest_is_one_enter_away(terminal):
    game = terminal(*TERMCAST)
    for choices in (
        ["New Game: The Hollow", "Easy"],
        ["Daily"],
        ["Endless", "Hard"],
        ["New Game: The Drowned", "Normal"],
    ):
        choose(game, *choices).until("Health").send("\x1b")
        choose(game, "Title screen")
    assert game.until("> Continue: The Harbour").quit() == []
    games = {name: saved(data_path(name)) for name in ("campaign", "daily", "endless", "spire")}
    assert [each["rules"]["difficulty"] for each in games.values()] == [
        "easy",
        "normal",
        "hard",
        "normal",
    ]
    assert games["daily"]["descent"]["seed"] == int(f"{datetime.now(UTC):%Y%m%d}")
    choose(terminal(*TERMCAST), "Endless", "Continue that game").until("Depth 1").quit()
    terminal(*TERMCAST, "--continue").until("Depth 1")


def test_a_descent_goes_down_without_its_keys_and_ends_with_a_death(terminal):
    def prepare(playthrough):
        at_the_exit(playthrough)
        playthrough.world.player.inventory[5] = "k"

    plant(ENDLESS, prepare)
    game = terminal(*TERMCAST, "--continue").until("e: leave")
    game.send("e")
    game.until("On to Depth 2").quit()
    below = saved(data_path("endless"))
    assert (below["level"], "k" in below["luggage"]["inventory"]) == ("depth-2", False)

    lava = f"{HEADER}ZONE_a_DAMAGE 500\n\n111\n1N1\n111\nZONES\n\n.a\n"
    plant(replace(ENDLESS, new_levels=lambda seed: Descent(seed, text=lava)), lambda _: None)
    game = terminal(*TERMCAST, "--continue").until("Health")
    game.send("1")
    choose(game.until("You fell at depth 1"), "Title screen").until("Levels and")
    assert "Continue" not in game.screen.text()
    choose(game, "Levels and records").until("Deepest descent: 2")
    choose(game, "Runs and replays", "Endless, seed 5", "Watch").until("Replay at 1×").quit()
    assert "termcast Endless, seed 5: depth 1, score 0, killed by" in game.screen.text()


def test_the_ending_has_totals_and_a_level_that_was_reached_can_be_played_again(terminal):
    def last_level(playthrough):
        playthrough.enter(list(playthrough.levels)[-1], None)
        playthrough.ticks, playthrough.world.ticks = 60 * 754, 60 * 61
        at_the_exit(playthrough)

    plant(episode(EPISODES[0]), last_level)
    game = terminal(*TERMCAST, "--continue").until("e: leave")
    game.send("e")
    assert "12:34" in game.until("In all").screen.text()
    choose(game, "Title screen", "Levels and records").until("1:01")
    before = data_path("campaign").read_bytes()
    choose(game, "The Sewers", "Normal").until("Things wait").quit()
    assert data_path("campaign").read_bytes() == before


def test_a_save_of_the_first_release_opens_its_levels_and_damaged_records_are_kept_aside(terminal):
    data_path("campaign").parent.mkdir(parents=True)
    data_path("campaign").write_bytes((FIXTURES / "campaign-v1.json").read_bytes())
    data_path("records").write_text("{")
    text = choose(terminal(*TERMCAST), "Levels and records").until("The Gatehouse").screen.text()
    assert "The Library" in text and "The Sewers" not in text
    assert data_path("records.kept-1").read_text() == "{"


KEY_THEN_LAVA = "1111111\n1Ek0001\n1111111\nZONES\n\n.....a", CAST, "ZONE_a_DAMAGE 500"


def test_a_death_goes_back_to_the_last_key_but_not_in_a_recording(terminal, shop):
    path, script = shop.map(*KEY_THEN_LAVA), shop.folder / "a.txt"
    game = terminal(*TERMCAST, path).until("Health")
    game.send("r")
    assert "Gold key" in game.until("Back at the checkpoint").screen.text()
    game = terminal(*TERMCAST, path, "--record", script).until("Health")
    game.send("r")
    game.until("killed you").until("Health 100").quit()
    assert b"heckpoint" not in game.output
    assert json.loads(run("--script", script, "--state").stdout)["characters"][0]["x"] == 1.5


def test_ones_own_map_is_saved_from_the_menu_and_goes_on_with_continue(terminal, shop):
    path = shop.map("11111\n1E0/1\n11111")
    assert run(path, "--continue").returncode == 2
    game = terminal(*TERMCAST, path, "--define", "/_SCORE 7").until("Health")
    game.send("r")
    game.until("Score 7").send("\x1b")
    choose(game, "Save").until("--continue").quit()
    terminal(*TERMCAST, path).until("Score 0").quit()
    for arguments in ([path], []):
        assert terminal(*TERMCAST, *arguments, "--continue").until("Score 7").quit() == []


def test_continue_passes_over_a_save_whose_map_is_gone(terminal, shop):
    plant(episode(EPISODES[1]), lambda _: None)
    game = terminal(*TERMCAST, path := shop.map()).until("Health")
    game.send("\x1b")
    choose(game, "Save").until("--continue").quit()
    path.unlink()
    terminal(*TERMCAST, "--continue").until("The Harbour")


def test_a_new_difficulty_waits_for_the_next_level_even_over_a_break(terminal):
    plant(episode(EPISODES[0]), at_the_exit)
    game = terminal(*TERMCAST, "--continue").until("e: leave")
    game.send("\x1b")
    choose(game, "Settings", "Difficulty").until("hard").quit()
    game = terminal(*TERMCAST, "--continue").until("e: leave")
    game.send("e")
    game.until("is done").quit()
    assert saved(data_path("campaign"))["rules"]["difficulty"] == "hard"


@pytest.mark.parametrize("line", ["h_TYPE BILLBOARD", "h_TYPE CHARACTER"])
def test_a_map_whose_declarations_have_changed_starts_its_level_again(terminal, shop, line):
    game = terminal(*TERMCAST, shop.map("11111\n1E0h1\n11111", CAST)).until("Health")
    game.send("\x1b")
    choose(game, "Save").until("--continue").quit()
    terminal(*TERMCAST, shop.map("11111\n1E0h1\n11111", CAST, line), "--continue").until(
        "starts again"
    )


def test_bots_with_no_server(terminal):
    game = terminal(*TERMCAST, "--deathmatch", "--time-limit", "0.02", "--bots", "2").until(
        "Frags 0/20"
    )
    game.send("1")
    game.until("Bot Birch").until("Press y").send("y")
    assert game.until("A new round in The Quarry").quit() == []
    choose(terminal(*TERMCAST), "Deathmatch", "The Foundry", "Easy").until("1st of 4")


def test_settings_change_keys_and_turning_and_keep_the_rest_of_the_file(terminal, shop):
    config = config_file()
    config.write_text('turn-speed = 150\n[keys]\n# mine\ndrop = ["b"]\n')
    game = terminal(*TERMCAST, "arena", "--record", shop.folder / "a.txt", kind="modern").until(
        "Health"
    )
    game.send("\x1b")
    choose(game, "Settings", "Turning speed", "Keys", "map").until("Press the new key").send("v")
    game.until("map            v").quit()
    assert config.read_text() == 'turn-speed = 200\n[keys]\n# mine\ndrop = ["b"]\nmap = ["v"]\n'
    game = terminal(*TERMCAST, "arena", "--record", shop.folder / "a.txt").until("Health")
    game.hold(RIGHT, 0.7)
    game.quit()
    assert "turn=6" in (shop.folder / "a.txt").read_text()


def test_a_script_becomes_a_gif_with_no_terminal(shop):
    script, output = shop.file("a.txt", "map arena\n30 turn-left\n30\n"), shop.folder / "a.gif"
    result = run("--script", script, "--record", output, "--size", "40x12", "--fps", "10")
    assert result.returncode == 0 and "100%" in result.stderr
    with Image.open(output) as gif:
        frames = [
            (each.convert("RGB").tobytes(), each.info["duration"])
            for each in ImageSequence.Iterator(gif)
        ]
        assert gif.size == (240, 144)
    assert sum(duration for _, duration in frames) == 1000
    assert len({pixels for pixels, _ in frames}) == 6
    assert run("arena", "--record", output).returncode == 2


def test_generate_writes_a_valid_map_and_never_replaces_a_file(shop):
    path = shop.folder / "new.cub"
    assert run("--generate", path, "--seed", 7).returncode == 0
    text = path.read_text()
    assert run("--validate", "--deny", "warnings", path).returncode == 0
    assert run("--generate", path, "--seed", 8).returncode == 2 and path.read_text() == text


def test_a_map_that_a_shipped_one_is_made_to_lead_to_is_checked_before_play(shop):
    leaky = shop.map("111\n1N0\n111")
    result = run("gatehouse", "--define", f"X_MAP_PATH {leaky}")
    assert (result.returncode, "error[leak]" in result.stderr) == (1, True)
