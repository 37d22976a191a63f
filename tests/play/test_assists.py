"""Quick turns, changes of weapon and tips, through a session on a clock of our own."""

import pytest

from termcast.game.aiming import aimed_at
from termcast.game.angles import DEGREE
from termcast.game.damage import hurt
from termcast.game.rules import GameRules
from termcast.level.linked_maps import LinkedMaps
from termcast.level.options import ValidationOptions
from termcast.play.modes.mode_table import replayable
from termcast.play.modes.solo_game import SoloGame
from tests.support.maps import CAST, ROOM
from tests.support.terminal import LEFT
from tests.support.window import Window


class Player(Window):
    """A window on one level, in a game that is never saved."""

    def __init__(self, level, keys):
        mode = replayable(LinkedMaps(level.path, ValidationOptions.of(False, ["unreachable"], [])))
        super().__init__(lambda app: SoloGame.new(app, mode, GameRules()), keys)
        self.world = self.app.world
        self.me = self.world.player

    def aim(self):
        return aimed_at(self.world, self.me, self.world.monsters, self.me.angle)


@pytest.fixture
def player(shop):
    def start(grid=ROOM, *lines, keys=None):
        return Player(shop.world(grid, CAST, *lines).level, keys)

    return start


@pytest.mark.parametrize(
    ("keys", "degrees"), [("x", 180), ("u", 315), ("o", 45), ("oo", 90), ("\x1b[H", 315), ("uo", 0)]
)
def test_one_press_turns_exactly(player, keys, degrees):
    assert player().press(keys, 9).me.angle == degrees * DEGREE


@pytest.mark.parametrize(
    ("keys", "x"), [(",", 2.5), ("c", 2.5), (".", 6.5), ("b", 6.5), ("d,", 2.5)]
)
def test_one_press_dodges_two_cells_and_stops(player, keys, x):
    me = player("111111111\n100000001\n1000N0001\n111111111").press(keys, 60).me
    assert (me.x, me.y) == pytest.approx((x, 2.5))


def test_a_warning_names_the_dodge_keys_until_the_player_is_clear(player):
    grid = "111111111\n1000L0001\n100000001\n100000001\n1000N0001\n111111111"
    game = player(grid, "INCLUDE assets/endless.legend")
    while not game.world.monsters[0].attack:
        game.press("2")
    assert "CHARGE! Dodge with [,] or [.]" in game.words()
    assert "CHARGE" not in game.press(",", 20).words()


@pytest.mark.parametrize(("row", "advice"), [("1N01", "Dodge with [.] "), ("1N11", "take cover")])
def test_a_warning_offers_no_dodge_into_a_wall(player, row, advice):
    game = player(f"1111\n1G11\n1011\n{row}\n1111", "INCLUDE assets/endless.legend", "G_SPEED 0")
    while not game.world.monsters[0].attack:
        game.press("2")
    assert advice in game.words() and "[,]" not in game.words()


def test_facing_a_relic_says_what_it_does_until_one_is_taken(player):
    lines = "INCLUDE assets/relics.legend", "<_LIKE [heart]", "<_POWER 5", ">_LIKE [horn]"
    game = player("111\n1>1\n101\n1<1\n101\n1N1\n111", *lines)
    assert "Glass heart   +5% damage" in game.words()
    assert "Glass heart. +5% damage" in game.press("r", 30).words()
    assert "Ram's horn" not in game.words()


def test_a_held_key_turns_about_and_walks_as_one_press_does(player):
    for key, expected in (("x", (180 * DEGREE, 0)), ("r", (0, 1))):
        game = player().press(key, 30)
        for _ in range(20):
            game.press(key, 2)
        assert (game.press("", 30).me.angle, game.me.last_command.forward) == expected


@pytest.mark.parametrize("symbol", "ZH")
@pytest.mark.parametrize(("dx", "dy"), [(x, y) for x in (-2, 0, 1) for y in (-1, 0, 2) if x or y])
def test_from_a_hit_out_of_any_direction_one_key_aims_within_0_6_s(player, symbol, dx, dy):
    """With a third of a second to react, 0.1 s of lag, and a nearer monster to distract."""
    rows = [list("1000001" if 0 < y < 6 else "1111111") for y in range(7)]
    rows[3][3], rows[3 + dy][3 + dx], rows[2][2] = "N", symbol, "B"
    game = player("\n".join(map("".join, rows)), "Z_FOV 360", "B_CONTROLLER NONE").press(";", 0)
    attacker = next(each for each in game.world.monsters if each.symbol == symbol)
    for _ in range(600):
        if game.press("").me.last_hit_by is not None:
            break
    assert game.press("", 26).press("f", 10).aim() is attacker


def test_with_no_attacker_it_faces_the_nearest_in_sight(player):
    game = player("1111111\n10Z1001\n1011001\n10N0ZZ1\n1111111", "Z_CONTROLLER NONE")
    _hidden, near, far = game.world.monsters
    assert game.press("f", 9).aim() is near
    hurt(game.world, game.me, 1, near)
    for monster in (near, far):
        hurt(game.world, monster, 999, game.me)
    assert "No enemy in sight" in game.press("f").words()


@pytest.mark.parametrize(("ticks", "degrees"), [(170, 333), (190, 270)])
def test_an_attacker_out_of_sight_comes_first_for_three_seconds(player, ticks, degrees):
    game = player("11111\n1Z001\n11101\n1ZN01\n11111", "Z_CONTROLLER NONE").press(";")
    hurt(game.world, game.me, 1, game.world.monsters[0])
    game.press("", ticks).press("f", 9)
    assert game.me.angle == pytest.approx(degrees * DEGREE, abs=DEGREE)


def test_a_new_weapon_is_taken_up_but_not_a_spare_or_a_key(player):
    game = player("111\n1s1\n1k1\n101\n1w1\n1N1\n111", "0_INVENTORY p", "1_INVENTORY w", "AMMO 9")
    assert game.press("r", 42).me.inventory[:4] == ["p", "w", "k", None]
    assert game.me.held == "p"
    assert game.press("", 30).me.held == "s"


def test_running_dry_takes_up_the_best_that_works(player):
    kit = (f"{slot}_INVENTORY {symbol}" for slot, symbol in enumerate("swpg"))
    game = player(ROOM, *kit, "AMMO 3")
    assert [game.press(" ", 60).me.held for _ in range(2)] == ["g", "w"]
    assert game.press("1", 60).me.held == "s"  # to look at, or to drop


@pytest.mark.parametrize(("others", "best"), [("wp", "p"), ("ps", "s")])
def test_the_best_weapon_reaches_far_and_then_deals_most_with_all_its_pellets(player, others, best):
    kit = (f"{slot}_INVENTORY {symbol}" for slot, symbol in enumerate("u" + others))
    assert player(ROOM, *kit, "AMMO 3").press(" ", 3).me.held == best


def test_the_players_own_choice_comes_before_the_best(player):
    game = player(ROOM, "0_INVENTORY p", "1_INVENTORY w")
    assert game.press(" ").press("5", 5).me.slot == 4


def test_a_level_waits_for_the_first_key_and_again_after_a_death(player):
    game = player(
        "111\n1Z1\n1N1\n111", "HINT Press {interact} or {nothing}", keys={"interact": ["f"]}
    )
    assert game.press("", 600).world.ticks == 0
    assert "Press f or {nothing}" in game.words()
    game.press(LEFT, 1500)
    assert (game.me.dead, game.app.world.ticks) == (True, 0)


def test_the_hud_names_the_keys_that_are_bound(player):
    words = player("111\n101\n1D1\n1N1\n111", keys={"interact": ["f"], "help": ["tab"]}).words()
    assert ("f: open" in words, "Tab help" in words) == (True, True)


def test_a_hit_from_the_side_teaches_the_key_until_it_is_learnt(player):
    game = player("1111\n1ZN1\n1111", "Z_FOV 360", "z_DAMAGE 1", keys={"use": ["f"]})
    assert "attacker" not in game.press(LEFT).words()
    assert "k: face your attacker" in game.press("", 90).words()
    for _ in range(3):
        game.press("k", 20)
    assert "attacker" not in game.press("x", 120).words()


def test_slow_turning_and_a_walk_cut_off_teach_their_keys(player):
    game = player()
    for _ in range(4):
        game.press(LEFT, 12)
    assert "u: 45° left   o: 45° right   x: turn about" in game.words()
    assert "r: keep walking" in game.press("", 300).press("w", 10).press(LEFT).words()


def test_a_hit_from_ahead_teaches_nothing(player):
    game = player("111\n1Z1\n1N1\n111").press(";", 90)
    assert (game.me.health < 100, "attacker" in game.words()) == (True, False)


def test_a_tip_that_is_ignored_shows_three_times(player):
    game, shown = player(), []
    for _ in range(4):
        shown.append("keep walking" in game.press("w", 10).press(LEFT).words())
        game.press("", 1300)
    assert shown == [True, True, True, False]


def test_a_terminal_with_key_releases_needs_no_tip_on_walking(player):
    game = player()
    game.session.start(0)
    game.press("\x1b[?11u")
    assert "keep walking" not in game.press("\x1b[119u", 10).press(LEFT).words()


def test_an_attack_with_nothing_in_hand_says_why_nothing_happens(player):
    assert "hands are empty" in player().press(" ", 3).words()
    armed = player(ROOM, "0_INVENTORY w")
    assert "empty" not in armed.press(" ", 3).words()
    assert "slot is empty" in armed.press("2", 60).press(" ", 3).words()


@pytest.mark.parametrize(
    ("far_wall", "is_told"), [("X", True), ("D", True), ("T", True), ("%", False), ("1", False)]
)
def test_a_fixture_out_of_reach_says_to_step_closer_unless_it_is_secret(player, far_wall, is_told):
    lines = "T_TYPE SWITCH", "T_SENDS go", "%_TYPE DOOR", "%_SECRET TRUE"
    me = player(f"111\n101\n1{far_wall}1\n101\n1N1\n111", *lines)
    assert ("step closer" in me.press("e", 3).words()) == is_told
