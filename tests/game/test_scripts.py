import json
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

import termcast
from termcast.files import read_lines
from termcast.formats.save import restore, store
from termcast.formats.script import Script, ScriptError, parse_script
from termcast.formats.state_dump import state_of
from termcast.game.command import CHEATS, Command
from termcast.game.pose import Pose
from termcast.game.progression import Playthrough
from termcast.game.rules import GameRules
from termcast.level.linked_maps import check_linked_maps
from termcast.level.options import ValidationOptions
from termcast.shipped import CAMPAIGN, ROOT
from tests.support.maps import CAST, run

WALKTHROUGH = ROOT / "maps" / "walkthrough.txt"
SIGN = st.integers(-1, 1)
COMMANDS = st.builds(
    Command,
    forward=SIGN,
    strafe=SIGN,
    speed=st.integers(0, 1000),
    sprint=st.booleans(),
    turn=st.integers(-9000, 9000) | st.sampled_from([-300, 300]),
    use=st.booleans(),
    interact=st.booleans(),
    drop=st.booleans(),
    slot=st.none() | st.integers(0, 8),
    scroll=SIGN,
    cheat=st.sampled_from(["", *CHEATS]),
).filter(lambda command: command.forward or command.strafe or not command.sprint)


@given(st.lists(COMMANDS, max_size=5))
def test_a_recording_reads_back_as_it_was(commands):
    script = Script(map="./a #1.cub", seed=-4, define=["#_TYPE DOOR"], cheats=True)
    script.difficulty, script.at, script.allow = "hard", Pose(1.5, 2.25, 90), ["unreachable"]
    for command in commands:
        script.append(command)
    assert parse_script(script.text().splitlines()) == script
    assert list(script.commands()) == commands


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("# hello\n3 forwrd", "script:2: `forwrd` is not an action; did you mean `forward`?"),
        ("forward 3", "whole number of ticks"),
        ("1 turn=2,5", "turn=DEGREES takes a number"),
        ("1 speed=nan", "speed=FRACTION"),
        ("version 2", "version 1"),
        ("1\nseed 3", "must come before"),
        ("999999999999", "a day"),
        ("5184000\n1", "script:2: the script is over"),
        ("1 speed=1.5", "from 0 to 1,"),
        (r'map "a\u0000b"', "no file or map can hold"),
        (r'define "TITLE \ud800"', "no file or map can hold"),
    ],
)
def test_a_bad_line_is_named(text, words):
    with pytest.raises(ScriptError) as error:
        parse_script(text.splitlines())
    assert words in str(error.value)


def test_cheats_can_be_said_to_be_off():
    assert not parse_script(["cheats off"]).cheats


def test_the_state_gives_targets_and_doors_in_the_units_of_the_manual(shop):
    game = shop.game("11111\n11101\n111D1\n1Z0N1\n11111", CAST, "0_INVENTORY p", "AMMO 1")
    state = game.run("12 interact\n1 turn=-90 use").state()
    player, zombie = state["characters"]
    assert state["doors"] == [{"x": 3.5, "y": 2.5, "open": 0.5}]
    assert (player["target"], player["target_direction"], player["last_hit_by"]) == (1, 270, None)
    assert (zombie["target"], zombie["target_direction"], zombie["last_hit_by"]) == (0, 90, 0)


def test_the_walkthrough_wins_the_campaign_without_cheats():
    state = json.loads(run("--script", WALKTHROUGH, "--state").stdout)
    assert (state["level"], state["finished"], state["characters"][0]["cheating"]) == (
        "crypt",
        True,
        False,
    )


def test_a_stored_game_goes_on_exactly_as_the_original():
    maps = check_linked_maps(CAMPAIGN, ValidationOptions())
    playthrough, commands = (
        Playthrough(maps.first, maps, GameRules()),
        parse_script(read_lines(WALKTHROUGH)).commands(),
    )
    while stretch := list(islice(commands, 1013)):
        twin, exact = restore(json.loads(json.dumps(store(playthrough))), maps)
        for command in stretch:
            playthrough.tick(command)
            twin.tick(command)
        assert exact
        assert (state_of(twin), store(twin)) == (state_of(playthrough), store(playthrough))


def test_a_player_who_stays_on_the_arenas_spawn_is_safe():
    game = termcast.load("arena", difficulty="hard").run("7200 turn-left use interact")
    assert game.state()["characters"][0]["health"] == 100
