import pytest

import termcast
from termcast.game import inventory, relics, spawning
from termcast.game.command import Command
from termcast.game.damage import hurt
from termcast.level.symbol_types import RelicType
from tests.game.test_match import match_on
from tests.support.play import kinds, play

ENDLESS = "INCLUDE assets/endless.legend"
DUMMY = ("Y_CONTROLLER NONE", "Y_MAX_HEALTH 1000", "AMMO 50")
OFFER = ("<_LIKE [heart]", "<_POWER 70", ">_LIKE [needle]")
SHRINE = "11111\n1<0>1\n1N001\n1X111"
LINE = "1111111\n1000001\n1000001\n100Y001\n100Y001\n100Y001\n100N001\n1111111"
ROW = "111111111\n100000001\n100000001\n10Y0Y0Y01\n1000N0001\n111111111"


@pytest.fixture
def holding(shop):
    def build(weapon, names, *lines, grid=LINE):
        kit = [weapon, *(f"[{name}]" for name in names.split())]
        slots = [f"{slot}_INVENTORY {symbol}" for slot, symbol in enumerate(kit)]
        return shop.world(grid, ENDLESS, *DUMMY, *slots, *lines)

    return build


def harm(world):
    return [monster.kind.max_health - monster.health for monster in world.monsters]


def names(who):
    return [relic.name for relic in who.relics]


def test_taking_one_relic_rules_out_the_others_but_not_for_a_friend(shop):
    world = shop.world(SHRINE, ENDLESS, *OFFER)
    friend = spawning.add_player(world, (3.5, 2.5, 0))
    assert inventory.relic_faced(world, world.player).name == "Glass heart"
    play(world, "15 forward;1 turn=90;40 forward")
    assert not any(relics.is_offered(world, world.player, drop) for drop in world.drops)
    play(world, "15 forward", friend)
    assert (names(world.player), names(friend)) == (["Glass heart"], ["Bone needle"])
    assert not any(world.player.inventory)


def test_relics_of_different_choices_can_both_be_had(shop):
    world = shop.world(SHRINE, ENDLESS, *OFFER, ">_CHOICE secret")
    play(world, "15 forward;1 turn=90;40 forward")
    assert names(world.player) == ["Glass heart", "Bone needle"]


def test_a_relic_that_is_ruled_out_still_sends_its_signal(shop):
    world = shop.world(SHRINE, ENDLESS, *OFFER, ">_SENDS chosen", "X_AWAITS chosen")
    play(world, "15 forward")
    assert world.signals == ["chosen"]


def test_relics_outlast_a_respawn_which_offers_no_second_choice(shop):
    world = shop.world(SHRINE, ENDLESS, *OFFER, "RESPAWN_DELAY 0.1")
    play(world, "15 forward")
    hurt(world, world.player, 999, world.player)
    assert "respawn" in kinds(play(world, "10;15 forward"))
    assert names(world.player) == ["Glass heart"]


def test_a_relic_keeps_its_declaration_where_its_symbol_means_another(shop):
    shop.map(SHRINE, ENDLESS, "<_LIKE [horn]", ">_LIKE [horn]", name="next.cub")
    game = termcast.load(shop.map(SHRINE, ENDLESS, *OFFER, "X_MAP_PATH next.cub"))
    game.run("15 forward\n15 back\n1 turn=180\n1 interact\n15 forward")
    held = game._playthrough.world.player.relics
    assert [(relic.name, relic.power) for relic in held] == [("Glass heart", 70), ("Ram's horn", 0)]


def test_two_levels_of_one_name_each_offer_their_relics(shop):
    shop.map(SHRINE.replace("N00", "N0/"), ENDLESS, *OFFER, name="two/map.cub")
    first = shop.map(SHRINE, ENDLESS, *OFFER, "X_MAP_PATH ../two/map.cub", name="one/map.cub")
    game = termcast.load(first).run("15 forward\n15 back\n1 turn=180\n1 interact\n15 forward")
    assert game.state()["characters"][0]["relics"] == ["Glass heart"] * 2


def test_copies_stack_and_are_listed_once(holding):
    world = holding("p", "heart heart", "p_DAMAGE 10", "[heart]_POWER 50")
    play(world, "1 use")
    assert harm(world) == [0, 0, 20]
    assert [(r.name, n) for r, n in relics.counted(world.player.relics)] == [("Glass heart", 2)]


@pytest.mark.parametrize("projectile", [(), ("p_PROJECTILE assets/effects/orb",)])
def test_a_shot_pierces_only_so_many(holding, projectile):
    world = holding("p", "", "p_DAMAGE 10", "p_PIERCE 1", *projectile)
    play(world, "1 use;60")
    assert (harm(world), world.projectiles) == ([0, 10, 10], [])


def test_a_ricochet_goes_on_to_the_nearest_that_it_has_not_hit(holding):
    world = holding("p", "coil coil", "p_DAMAGE 10", "[coil]_RICOCHET 1", grid=ROW)
    play(world, "1 use")
    assert harm(world) == [5, 10, 5]


def test_a_split_shot_lands_thrice_at_arms_length(holding):
    world = holding("p", "trident", "p_DAMAGE 10", "[trident]_POWER 0", grid=ROW)
    play(world, "1 use")
    assert (harm(world), world.player.ammo) == ([0, 30, 0], 49)


@pytest.mark.parametrize(("weight", "y"), [(1, 2), (3, 3)])
def test_knockback_is_divided_by_weight(holding, weight, y):
    world = holding("p", "", "p_KNOCKBACK 1.5", f"Y_WEIGHT {weight}", grid=ROW)
    play(world, "1 use;30")
    assert (world.monsters[1].x, world.monsters[1].y) == pytest.approx((4.5, y))


def test_knockback_stops_at_a_wall_but_not_at_a_ledge(holding):
    zones = "\nZONES\n.........\n.ppppppp.\n.ppppppp.\n.........\n.........\n........."
    lines = "p_KNOCKBACK 8", "ZONE_p_FLOOR -2", "ZONE_p_CEILING 1", "Z_SPEED 0"
    world = holding("p", "", *lines, grid=ROW.replace("Y", "Z") + zones)
    play(world, "1 use;90")
    assert (world.monsters[1].y, world.monsters[1].z) == (1.25, -2)


def test_the_slowed_walk_and_attack_at_half_speed(holding):
    world = holding("p", "", "p_USE_DELAY 0.5", grid=ROW)
    world.player.slowed_until = 999
    assert kinds(play(world, "60 strafe-left use"), "shot") == ["shot"]
    assert world.player.x == pytest.approx(2.5)
    world = holding("p", "snowflake", grid=ROW)
    play(world, "1 use")
    assert [monster.is_slowed(world.ticks) for monster in world.monsters] == [False, True, False]


@pytest.mark.parametrize(("weapon", "health"), [("w", 54), ("p", 50)])
def test_an_axe_heals_and_a_gun_does_not(holding, weapon, health):
    world = holding(weapon, "fang", "[fang]_HEALTH 4")
    world.player.health = 50
    play(world, "1 use")
    assert world.player.health == health


def test_a_price_in_health_never_kills(holding):
    lines = "p_DAMAGE 1000", "[chalice]_HEALTH -500", "[chalice]_AMMO_COST -100"
    world = holding("p", "chalice", *lines)
    play(world, "1 use")
    assert (world.player.health, world.player.dead, world.player.ammo) == (1, False, 50)


def test_corpses_burst_in_a_chain_that_spares_the_holder(holding):
    world = holding("p", "skull", "p_DAMAGE 1000", "[skull]_BLAST 1.2", "[skull]_BLAST_DAMAGE 2000")
    play(world, "1 use")
    assert ([m.dead for m in world.monsters], world.player.health) == ([True] * 3, 100)


def test_two_who_answer_a_hit_with_a_blast_do_not_go_on_for_ever(holding):
    world = holding("p", "thorns", "Y_0_INVENTORY [thorns]", "[thorns]_BLAST_DAMAGE 10", grid=ROW)
    assert kinds(play(world, "1 use"), "blast") == ["blast"]
    assert world.player.health == 90


def test_a_dodge_sets_off_relics_but_not_again_at_once(holding):
    world = holding("p", "boots", grid=ROW)
    assert kinds(play(world, "1 dodge-left;20;1 dodge-right;20"), "blast") == ["blast"]
    assert kinds(play(world, "20;1 dodge-left"), "blast") == ["blast"]


def test_a_condition_holds_only_for_its_time(holding):
    world = holding("p", "ring mask")
    assert relics.active(world, world.player) == []
    world.player.health = 50
    play(world, "1 dodge-left;80")
    assert len(relics.active(world, world.player)) == 2
    play(world, "10")
    assert [relic.name for relic in relics.active(world, world.player)] == ["Berserker's mask"]


def test_a_windup_that_misses_pays_for_it(holding):
    world = holding(
        "p", "cape hourglass", "G_MAX_HEALTH 1000", grid=LINE.replace("Y", "G", 1).replace("Y", "0")
    )
    while not world.monsters[0].attack:
        play(world, "1")
    assert len(relics.active(world, world.player)) == 2
    play(world, "1 dodge-left;60")
    assert harm(world) == [world.items["[cape]"].blast_damage]


def test_at_least_twelve_relics_are_shipped_and_each_fits_two_lines(holding):
    shipped = [item for item in holding("p", "").items.values() if isinstance(item, RelicType)]
    assert len({relic.name for relic in shipped}) == len(shipped) >= 12
    assert max(len(relic.description) for relic in shipped) <= 100


def test_in_co_op_neither_dying_nor_rejoining_brings_a_second_choice(shop):
    match, ann, bob = match_on(shop.map(SHRINE, ENDLESS, *OFFER), "ann", "bob")

    def step_on_a_relic(seat, x):
        match.world.bodies.put(seat.who, x, 1.5)
        match.tick({})

    step_on_a_relic(ann, 1.5)
    step_on_a_relic(bob, 3.5)
    match.leave(ann)
    match.join(ann)
    hurt(match.world, bob.who, 9999, bob.who)
    while bob.who.dead:
        match.tick({bob: Command(use=match.world.ticks % 2 == 0)})
    step_on_a_relic(ann, 3.5)
    step_on_a_relic(bob, 1.5)
    assert (names(ann.who), names(bob.who)) == (["Glass heart"], ["Bone needle"])
