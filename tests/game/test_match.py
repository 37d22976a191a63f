from itertools import combinations
from math import dist

import pytest

from termcast.game.command import Command
from termcast.game.damage import hurt
from termcast.game.match import KILLS_TO_WIN, Match, Seat
from termcast.game.rules import GameRules
from termcast.level.linked_maps import check_linked_maps
from termcast.level.options import ValidationOptions
from termcast.shipped import CAMPAIGN, DEATHMATCH
from tests.support.maps import CAST

HALL = "111111\n100001\n100001\n10N001\n111111"


def match_on(path, *names, **rules):
    maps = check_linked_maps(path, ValidationOptions())
    match, seats = (
        Match(maps.first, maps.levels, GameRules(**rules)),
        [Seat(name) for name in names],
    )
    for seat in seats:
        match.join(seat)
    return match, *seats


def wait(match, ticks):
    return [event for _ in range(ticks) for event in match.tick({})]


def test_everyone_gets_their_own_place_on_the_floor():
    match, *seats = match_on(CAMPAIGN, *"abcdefghijklmnop")
    places = [(seat.who.x, seat.who.y) for seat in seats]
    assert all(match.world.terrain.is_floor(*place) for place in places)
    assert min(dist(*pair) for pair in combinations(places, 2)) >= 1


@pytest.mark.parametrize(("setting", "health"), [("FALSE", 100), ("TRUE", 65)])
def test_friendly_fire_applies_between_players(shop, setting, health):
    path = shop.map("111\n101\n1N1\n111", CAST, "0_INVENTORY w", f"FRIENDLY_FIRE {setting}")
    match, ada, bob = match_on(path, "ada", "bob")
    match.tick({ada: Command(use=True)})
    assert bob.who.health == health


def test_one_elevator_takes_everyone_even_the_dead(shop):
    shop.map(name="next.cub")
    match, ada, bob = match_on(
        shop.map("1X1\n1N1\n101\n111", CAST, "X_MAP_PATH next.cub", "0_INVENTORY p"), "ada", "bob"
    )
    hurt(match.world, bob.who, 999, ada.who)
    match.tick({ada: Command(interact=True)})
    assert (match.world.level.name, bob.who.health, bob.who.held) == ("next", 100, "p")


def test_the_dead_respawn_with_their_things_and_leavers_leave_their_keys():
    match, ada, bob = match_on(CAMPAIGN, "ada", "bob")
    ada.who.inventory[:2] = "p", "k"
    hurt(match.world, ada.who, 999, bob.who)
    wait(match, 180)
    assert (ada.who.dead, ada.who.inventory[:2]) == (False, ["p", "k"])
    match.leave(ada)
    assert [drop.item for drop in match.world.drops].count("k") == 2
    match.join(ada)
    assert (ada.who.inventory[:2], len(match.world.players)) == (["p", None], 2)


def test_bots_fill_a_deathmatch_make_way_and_fight_to_a_finish():
    match, *_ = match_on(DEATHMATCH, "ada", deathmatch=True)
    assert [seat.is_bot for seat in match.seats] == [False, True, True, True]
    match.join(Seat("bob"))
    assert sum(seat.is_bot for seat in match.seats) == 2
    deaths = [event for event in wait(match, 60 * 360) if event.kind == "death"]
    assert len(deaths) > KILLS_TO_WIN
    assert "wins the round" in match.announcements[0]


def test_a_weapon_comes_back_until_everyone_has_one(shop):
    match, ada, bob = match_on(shop.map("111\n1w1\n101\n1N1\n111", CAST), "ada", "bob")
    for seat in (bob, ada):
        for _ in range(90):
            match.tick({seat: Command(forward=1)})
        match.world.bodies.put(seat.who, 1.5, 3.5)
        assert seat.who.held == "w"
        match.world.bodies.put(ada.who, 1.5, 2.5)
    wait(match, 120)
    assert len(match.world.drops) == 0


def walk(match, seat, ticks):
    for _ in range(ticks):
        match.tick({seat: Command(forward=1)})


@pytest.mark.parametrize(("deathmatch", "passes"), [(False, True), (True, False)])
def test_friends_get_by_in_a_doorway_and_rivals_do_not(shop, deathmatch, passes):
    path = shop.map("111\n101\n101\n101\n1N1\n111")
    match, ada, bob, *_ = match_on(path, *"abcd", deathmatch=deathmatch)
    for y, seat in enumerate(reversed(match.seats), 1):
        match.world.bodies.put(seat.who, 1.5, y + 0.5)
    ada.who.angle = 0
    walk(match, ada, 30)
    assert (ada.who.y < bob.who.y) == passes


def test_more_players_than_places_can_all_move(shop):
    match, *seats = match_on(shop.map("11111\n10001\n10N01\n11111"), *"abcdefghij")
    for seat in seats:
        before = seat.who.x, seat.who.y
        walk(match, seat, 2)
        assert (seat.who.x, seat.who.y) != before


def test_everyone_has_at_least_the_next_levels_own_kit(shop):
    shop.map("111\n101\n101\n1N1\n111", CAST, "0_INVENTORY p", "AMMO 24", name="next.cub")
    path = shop.map("1X1\n1N1\n101\n101\n111", CAST, "X_MAP_PATH next.cub")
    match, ada, late, away = match_on(path, "ada", "late", "away")
    ada.who.inventory[:2], ada.who.ammo = ["s", "p"], 50
    match.leave(away)
    match.tick({ada: Command(interact=True)})
    match.join(away)
    assert (ada.who.inventory[:3], ada.who.ammo) == (["s", "p", None], 50)
    assert [(seat.who.held, seat.who.ammo) for seat in (late, away)] == [("p", 24)] * 2


@pytest.mark.parametrize("deathmatch", [False, True])
def test_whoever_comes_back_in_the_next_round_starts_afresh(shop, deathmatch):
    path = shop.map("1X1\n1N1\n101\n101\n101\n111", CAST, "0_INVENTORY w")
    match, ada, bob = match_on(path, "ada", "bob", deathmatch=deathmatch)
    bob.kills, bob.who.inventory[1] = 19, "s"
    match.leave(bob)
    ada.kills = KILLS_TO_WIN
    match.tick({ada: Command(interact=True)})
    match.join(bob)
    assert (bob.kills, bob.who.inventory[:2]) == (0, ["w", None])


@pytest.mark.parametrize(("deathmatch", "kept"), [(False, {"p", "k"}), (True, {"k"})])
def test_a_maps_own_respawn_delay_destroys_no_key(shop, deathmatch, kept):
    path = shop.map("11111\n10001\n10N01\n11111", CAST, "RESPAWN_DELAY 1")
    match, ada, bob, *_ = match_on(path, *"abcd", deathmatch=deathmatch)
    ada.who.inventory[:2] = "p", "k"
    hurt(match.world, ada.who, 999, bob.who)
    wait(match, 60)
    assert (ada.who.dead, set(filter(None, ada.who.inventory))) == (False, kept)


@pytest.mark.parametrize("line", ["", "RESPAWN_DELAY 60"])
def test_the_dead_return_as_themselves_after_three_seconds(shop, line):
    match, ada, bob = match_on(shop.map(HALL, line), "ada", "bob")
    hurt(match.world, bob.who, 999, ada.who)
    wait(match, 179)
    assert bob.who.dead
    wait(match, 1)
    assert (bob.who.dead, bob.who.name, bob.who.colour != ada.who.colour) == (False, "bob", True)


def test_whoever_comes_back_stands_where_they_left_with_the_maps_own_key(shop):
    match, ada, _ = match_on(shop.map(HALL, CAST, "0_INVENTORY k"), "ada", "bob")
    match.tick({ada: Command(turn=4500)})
    walk(match, ada, 20)
    before = ada.who.x, ada.who.y, ada.who.angle
    match.leave(ada)
    match.join(ada)
    assert (ada.who.x, ada.who.y, ada.who.angle, ada.who.held) == (*before, "k")
    assert len(match.world.drops) == 0


def test_whoever_leaves_while_dead_comes_back_with_their_health(shop):
    match, ada, bob = match_on(shop.map(HALL), "ada", "bob")
    hurt(match.world, ada.who, 999, bob.who)
    match.leave(ada)
    match.join(ada)
    assert (ada.who.dead, ada.who.health) == (False, 100)


def test_a_newcomer_does_not_inherit_the_map_of_one_who_left(shop):
    match, ada = match_on(shop.map(HALL), "ada")
    walk(match, ada, 10)
    match.leave(ada)
    match.join(bob := Seat("bob"))
    assert not match.world.explored[bob.who].any()


def duel(shop):
    """A deathmatch with no bots, in which ada faces bob."""
    path = shop.map(HALL, CAST, "0_INVENTORY w", "w_DAMAGE 100")
    match, ada, bob, *others = match_on(path, *"abcd", deathmatch=True)
    for seat, at in zip(
        (ada, bob, *others), [(1.5, 3.5), (1.5, 2.5), (3.5, 3.5), (4.5, 3.5)], strict=True
    ):
        match.world.bodies.put(seat.who, *at)
    ada.who.angle = 0
    return match, ada, bob


def test_a_kill_is_counted_for_both_and_costs_no_score(shop):
    match, ada, bob = duel(shop)
    ada.kills, bob.who.score = 18, 500
    match.tick({ada: Command(use=True)})
    wait(match, 180)
    assert (ada.kills, ada.deaths, bob.kills, bob.deaths) == (19, 0, 0, 1)
    assert (bob.who.dead, bob.who.score, match.announcements) == (False, 500, [])


def test_the_twentieth_kill_wins_the_round_and_clears_the_scores(shop):
    match, ada, bob = duel(shop)
    ada.kills = 19
    match.tick({ada: Command(use=True)})
    wait(match, 1)
    assert (match.announcements, ada.kills, bob.deaths) == (["a wins the round"], 0, 0)


@pytest.mark.parametrize(("deathmatch", "lying"), [(True, [0, 1]), (False, [0, 0])])
def test_items_return_after_20_seconds_in_a_deathmatch_only(shop, deathmatch, lying):
    path = shop.map(HALL.replace("0", "h", 1), CAST, *(f"{n}_INVENTORY w" for n in range(9)))
    match, *_ = match_on(path, *"abcd", deathmatch=deathmatch)
    match.world.drops.remove(*match.world.drops)
    seen = []
    for seconds in (19, 1):
        wait(match, 60 * seconds)
        seen.append(len(match.world.drops))
    assert seen == lying


def test_litter_is_cleared_but_never_a_key(shop):
    match, _ = match_on(shop.map(HALL, CAST), "ada")
    for item in "k" + "h" * 150:
        match.world.drop_item(item, 4.5, 1.5)
    wait(match, 60)
    assert [drop.item for drop in match.world.drops] == ["k"] + ["h"] * 100
