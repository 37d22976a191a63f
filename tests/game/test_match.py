from itertools import combinations
from math import dist

import pytest

from termcast.game.command import IDLE, Command
from termcast.game.coop import Coop
from termcast.game.damage import hurt
from termcast.game.deathmatch import Deathmatch, MatchLimits
from termcast.game.match import Seat, Stage
from termcast.game.rules import GameRules
from termcast.level.linked_maps import check_linked_maps
from termcast.level.options import ValidationOptions
from termcast.play.modes.match_display import draw_match
from termcast.render.frame import Size
from termcast.render.hud.hud import Hud
from termcast.render.renderer import Renderer
from termcast.shipped import ARENAS, CAMPAIGN
from tests.support.maps import CAST

HALL = "111111\n100001\n100001\n10N001\n111111"


def gathering_on(path, *names):
    maps = check_linked_maps(path, ValidationOptions())
    return seated(Coop(lambda: maps, GameRules()), names)


def match_on(path, *names, deathmatch=False, **limits):
    if deathmatch:
        paths = path if isinstance(path, tuple) else [path]
        levels = [check_linked_maps(each, ValidationOptions()).first for each in paths]
        return seated(Deathmatch(levels, GameRules(deathmatch=True), MatchLimits(**limits)), names)
    match, *seats = gathering_on(path, *names)
    match.move_on()
    return match, *seats


def seated(match, names):
    seats = [Seat(name, owner=name) for name in names]
    for seat in seats:
        match.join(seat)
    return match, *seats


def leave_level(match, seat):
    match.tick({seat: Command(interact=True)})
    match.move_on()
    match.move_on()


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
    leave_level(match, ada)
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
    match, *_ = match_on(ARENAS[0], "ada", deathmatch=True)
    assert [seat.is_bot for seat in match.seats] == [False, True, True, True]
    match.join(Seat("bob"))
    assert sum(seat.is_bot for seat in match.seats) == 2
    deaths = [event for event in wait(match, 60 * 360) if event.kind == "death"]
    assert len(deaths) > 20
    assert match.announcements[0] == "A new round in The Pit"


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
    leave_level(match, ada)
    match.join(away)
    assert (ada.who.inventory[:3], ada.who.ammo) == (["s", "p", None], 50)
    assert [(seat.who.held, seat.who.ammo) for seat in (late, away)] == [("p", 24)] * 2


@pytest.mark.parametrize("deathmatch", [False, True])
def test_whoever_comes_back_in_the_next_round_starts_afresh(shop, deathmatch):
    path = shop.map("1X1\n1N1\n101\n101\n101\n111", CAST, "0_INVENTORY w")
    match, ada, bob = match_on(path, "ada", "bob", deathmatch=deathmatch)
    bob.kills, bob.who.inventory[1] = 19, "s"
    match.leave(bob)
    ada.kills = 20
    leave_level(match, ada)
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


def test_the_twentieth_kill_wins_and_the_standings_stay_up_before_the_next_round(shop):
    match, ada, bob = duel(shop)
    ada.kills = 19
    match.tick({ada: Command(use=True)})
    wait(match, 14 * 60)
    assert (match.results.title, match.results.standings[0].kills) == ("a wins the round", 20)
    wait(match, 60)
    assert (match.results, ada.kills, bob.deaths) == (None, 0, 0)


def test_coming_back_while_the_standings_are_up_carries_nothing_into_later_rounds(shop):
    match, ada, bob = duel(shop)
    fresh = list(bob.who.inventory)
    ada.kills, bob.who.inventory[1], bob.who.score = 20, "s", 700
    wait(match, 1)
    match.leave(bob)
    match.join(bob)
    match.move_on()
    assert (bob.who.inventory, bob.who.score) == (fresh, 0)


def test_rounds_end_at_the_time_limit_and_go_through_the_maps():
    match, ada = match_on(ARENAS[:2], "ada", deathmatch=True, ticks=30, bots=1)
    seen = []
    for _ in range(3):
        seen.append(match.world.level.name)
        wait(match, 30)
        assert match.results.title == "The round is drawn" and len(match.seats) == 2
        ada.is_ready = True
        wait(match, 1)
    assert seen == ["pit", "quarry", "pit"]


@pytest.mark.parametrize(
    ("ticks", "command", "health"), [(100, IDLE, 100), (125, IDLE, 90), (1, Command(use=True), 90)]
)
def test_whoever_respawns_is_safe_for_two_seconds_or_until_they_attack(
    shop, ticks, command, health
):
    match, ada, bob = duel(shop)
    match.tick({ada: Command(use=True)})
    wait(match, 180)
    for _ in range(ticks):
        match.tick({bob: command})
    hurt(match.world, bob.who, 10, ada.who)
    assert bob.who.health == health


def test_nothing_hurts_those_who_gather_and_the_level_starts_afresh_when_all_are_ready(shop):
    path = shop.map("1X11\n1NZ1\n1p01\n1111", CAST, "Z_FACING W")
    match, ada, bob = gathering_on(path, "ada", "bob")
    ada.is_ready = True
    for _ in range(300):
        match.tick({ada: Command(interact=match.ticks % 2 == 0)})
    assert (match.stage, ada.who.health, len(match.world.drops)) == (Stage.GATHERING, 100, 1)
    bob.is_ready, bob.who.inventory[0] = True, "p"
    match.tick({})
    assert (match.stage, len(match.world.drops), bob.who.held) == (Stage.PLAYING, 1, None)


def test_the_elevator_counts_down_and_each_level_and_the_campaign_have_results(shop):
    lines = CAST, "0_INVENTORY w", "Z_MAX_HEALTH 1"
    shop.map("1X1\n1N1\n1Z1\n111", *lines, "EPILOGUE Dawn.", name="last.cub")
    first = shop.map("1X1\n1N1\n1Z1\n111", *lines, "X_MAP_PATH last.cub", "EPILOGUE On.")
    match, ada = match_on(first, "ada")
    results = []
    for _ in range(2):
        match.tick({ada: Command(turn=18000, use=True)})
        match.tick({ada: Command(turn=18000, interact=True)})
        wait(match, 299)
        assert (match.stage, match.caller) == (Stage.LEAVING, "ada")
        wait(match, 1)
        results.append((match.results.title, match.results.story, match.results.standings[0].kills))
        match.move_on()
    assert results == [("map is done", "On.", 1), ("The End", "Dawn.", 2)]
    assert (match.stage, match.world.level.name) == (Stage.GATHERING, "map")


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


TWO_LEVELS = "1X1\n1N1\n101\n111", CAST, "X_MAP_PATH next.cub"


def test_a_detour_or_a_restart_costs_the_campaign_nothing(shop):
    shop.map(*TWO_LEVELS[:2], name="next.cub")
    other = check_linked_maps(shop.map(*TWO_LEVELS[:2], name="other.cub"), ValidationOptions())
    match, ada = match_on(shop.map(*TWO_LEVELS), "ada")
    leave_level(match, ada)
    before = match.progress
    match.go_to(other.first, other)
    leave_level(match, ada)
    assert match.progress == before and match.world.level.name == "next"
    match.go_to(other.first, other)
    match.go_to(match.own_levels()["next"])
    assert match.progress == before


def test_whoever_comes_back_while_the_results_are_up_keeps_their_gains(shop):
    shop.map(name="next.cub")
    match, ada, bob = match_on(shop.map(*TWO_LEVELS), "ada", "bob")
    bob.who.score = 777
    match.leave(bob)
    match.tick({ada: Command(interact=True)})
    match.move_on()
    match.join(bob)
    match.move_on()
    assert (match.world.level.name, bob.who.score) == ("next", 777)


def test_whoever_ended_a_level_dead_has_their_health_however_they_come_back(shop):
    shop.map(name="next.cub")
    match, ada, bob = match_on(shop.map(*TWO_LEVELS), "ada", "bob")
    hurt(match.world, bob.who, 999, ada.who)
    leave_level(match, ada)
    match.resume(match.progress)
    match.leave(bob)
    match.join(bob)
    assert bob.who.health == 100


def test_a_descent_ends_with_a_death_and_not_with_a_departure(shop):
    level = check_linked_maps(shop.map(HALL, CAST), ValidationOptions()).first
    maps = check_linked_maps(level.path, ValidationOptions())
    maps.is_endless = True
    match, ada, bob = seated(Coop(lambda: maps, GameRules()), ["ada", "bob"])
    match.move_on()
    hurt(match.world, ada.who, 999, bob.who)
    wait(match, 2)
    match.leave(bob)
    wait(match, 2)
    assert match.stage is Stage.PLAYING


def test_a_level_counts_from_the_call_of_the_elevator_whoever_leaves_after(shop):
    shop.map(name="next.cub")
    match, ada, bob = match_on(shop.map(*TWO_LEVELS), "ada", "bob")
    ada.kills, bob.kills, bob.who.score = 1, 2, 777
    match.tick({ada: Command(interact=True)})
    match.leave(bob)
    assert (match.progress.level.name, match.progress.kits["bob"].score) == ("next", 777)
    ada.kills = 3
    wait(match, 300)
    progress = match.progress
    assert (len(progress.tallies), progress.kits["bob"].score) == (1, 777)
    assert progress.totals == {"ada": (3, 0), "bob": (2, 0)}


def test_levels_of_one_name_can_each_be_gone_to(shop):
    shop.map(*TWO_LEVELS[:2], name="two/map.cub")
    first = shop.map(*TWO_LEVELS[:2], "X_MAP_PATH ../two/map.cub", name="one/map.cub")
    match, ada = match_on(first, "ada")
    assert list(match.own_levels()) == ["one/map", "two/map"]
    leave_level(match, ada)
    match.go_to(match.own_levels()["two/map"])
    assert len(match.progress.tallies) == 1


def test_bots_leave_keys_alone(shop):
    match, _ = match_on(shop.map("111111\n1N0k01\n111111", CAST), "ada")
    match.bots = 1
    match.balance_bots()
    bot = match.seats[1].who
    match.world.bodies.put(bot, 3.5, 1.5)
    wait(match, 10)
    assert ("k" in bot.inventory, len(match.world.drops)) == (False, 1)


@pytest.mark.parametrize("deathmatch", [False, True])
@pytest.mark.parametrize(("ticks", "health"), [(100, 100), (125, 90)])
def test_a_latecomer_is_safe_for_two_seconds(shop, deathmatch, ticks, health):
    match, _ = match_on(shop.map(HALL), "ada", deathmatch=deathmatch, bots=0)
    wait(match, 10)
    match.join(bob := Seat("bob"))
    wait(match, ticks)
    hurt(match.world, bob.who, 10, match.seats[0].who)
    assert bob.who.health == health


def test_a_gathering_ends_30_seconds_after_the_first_is_ready(shop):
    match, ada, _, cy = gathering_on(shop.map(HALL), "ada", "bob", "cy")
    cy.is_ready = True
    wait(match, 60)
    match.leave(cy)
    wait(match, 60 * 40)
    ada.is_ready = True
    wait(match, 60 * 30)
    assert match.stage is Stage.GATHERING
    wait(match, 1)
    assert match.stage is Stage.PLAYING


@pytest.mark.parametrize(("deathmatch", "kills"), [(False, 1), (True, 0)])
def test_a_monster_is_no_frag(shop, deathmatch, kills):
    path = shop.map("111\n1Z1\n1N1\n111", CAST, "0_INVENTORY w", "Z_MAX_HEALTH 1")
    match, ada = match_on(path, "ada", deathmatch=deathmatch, bots=0)
    match.world.bodies.put(ada.who, 1.5, 2.5)
    ada.who.angle = 0
    match.tick({ada: Command(use=True)})
    assert (match.world.monsters[0].dead, ada.kills) == (True, kills)


@pytest.mark.parametrize(("deathmatch", "words"), [(False, {"Kills", "Score"}), (True, {"Frags"})])
def test_only_the_figures_that_apply_are_shown(shop, deathmatch, words):
    match, ada = match_on(shop.map(HALL), "ada", deathmatch=deathmatch)
    world = match.world
    frame = Hud(str).frame(Renderer(world.level), world, ada.who, Size(80, 24))
    draw_match(frame, match, ada, True, "y")
    shown = {word for label in frame.labels for word in label.text.split()}
    assert shown & {"Kills", "Score", "Frags"} == words
