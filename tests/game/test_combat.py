import pytest

from termcast.game.command import Command
from termcast.game.damage import hurt
from termcast.game.tick import tick
from tests.support.maps import CAST
from tests.support.play import kinds, play

RANGE = "111\n1Y1\n101\n101\n1N1\n111"
DUMMY = (CAST, "Y_CONTROLLER NONE", "Y_SCORE 70", "0_INVENTORY p")
ORB = "p_PROJECTILE assets/effects/orb"


@pytest.fixture
def gallery(shop):
    def build(*lines, grid=RANGE, ammo=50, **rules):
        world = shop.world(grid, *DUMMY, f"AMMO {ammo}", *lines, **rules)
        return world, world.player, world.characters[1]

    return build


def test_a_hit_shows_for_exactly_100_ms(gallery):
    world, _, dummy = gallery()
    assert kinds(play(world, "1 use")) == ["shot", "hit"]
    assert (dummy.health, dummy.last_hit, dummy.last_hit_by) == (80, 1, 0)
    play(world, "5")
    assert dummy.animation(world.ticks) == "hit"
    play(world, "1")
    assert dummy.animation(world.ticks) == "idle"


def test_animations_have_their_priority(gallery):
    world, player, dummy = gallery()
    seen = []
    for script, damage in (
        ("1", 0),
        ("1 forward", 0),
        ("1 forward use", 0),
        ("1 forward", 1),
        ("1 forward", 999),
    ):
        play(world, script)
        if damage:
            hurt(world, player, damage, dummy)
        seen.append(player.animation(world.ticks))
    assert seen == ["idle", "walking", "using", "hit", "death"]


def test_holding_use_repeats_every_use_delay(gallery):
    world, player, _ = gallery("p_USE_DELAY 0.5")
    assert kinds(play(world, "30 use"), "shot") == ["shot"]
    assert kinds(play(world, "1 use"), "shot") == ["shot"]
    assert player.ammo == 48


def test_the_last_bullet_fires_and_no_more(gallery):
    world, player, dummy = gallery(ammo=1)
    assert kinds(play(world, "100 use;1;1 use")) == ["shot", "hit", "no_ammo"]
    assert (player.ammo, dummy.health) == (0, 80)


def test_too_little_ammo_fires_nothing(gallery):
    world, player, dummy = gallery("p_AMMO_USAGE 2", ammo=1)
    play(world, "5 use")
    assert (player.ammo, dummy.health) == (1, 100)


@pytest.mark.parametrize(("reach", "health"), [(3, 80), (2.99, 100)])
def test_range(gallery, reach, health):
    world, _, dummy = gallery(f"p_RANGE {reach}")
    play(world, "1 use")
    assert dummy.health == health


@pytest.mark.parametrize(("degrees", "health"), [(8, 80), (12, 100), (180, 100)])
def test_aim_is_forgiving_but_not_blind(gallery, degrees, health):
    world, _, dummy = gallery()
    play(world, f"1 use turn={degrees}")
    assert dummy.health == health


def test_walls_and_closed_doors_stop_a_shot(gallery):
    world, _, dummy = gallery(grid="111\n1Y1\n111\n1N1\n111")
    assert "hit" not in kinds(play(world, "1 use"))
    world, _, dummy = gallery(grid="111\n1Y1\n1D1\n1N1\n111")
    assert "hit" not in kinds(play(world, "1 use"))
    play(world, "30 interact;1 use")
    assert dummy.health == 80


def test_the_nearest_is_hit_and_the_dead_neither_block_nor_shield(gallery):
    world, player, far = gallery("Y_MAX_HEALTH 20", grid="111\n1Y1\n1Y1\n1N1\n111")
    play(world, "1 use")
    assert (far.dead, world.characters[2].dead) == (False, True)
    play(world, "60 forward use")
    assert (far.dead, player.y, player.score) == (True, 1.25, 140)


def test_armour_absorbs_damage_first(gallery):
    world, _, dummy = gallery()
    dummy.armour = 30
    play(world, "22 use")
    assert (dummy.armour, dummy.health) == (0, 90)


def test_of_two_killers_in_one_tick_only_the_first_scores(gallery):
    lines = (
        "Y_MAX_HEALTH 5",
        "J_CONTROLLER NONE",
        "J_0_INVENTORY p",
        "J_AMMO 1",
        "FRIENDLY_FIRE TRUE",
        "p_RANGE 1.5",
    )
    world, player, rival = gallery(*lines, grid="111\n1J1\n1Y1\n1N1\n111")
    events = tick(world, {rival: Command(use=True), player: Command(use=True)})
    assert kinds(events) == ["shot", "death", "shot"]
    assert (player.score, rival.score) == (70, 0)


@pytest.mark.parametrize("shot", ["", ORB], ids=["instant", "projectile"])
@pytest.mark.parametrize(("setting", "healths"), [("FALSE", (80, 100)), ("TRUE", (100, 80))])
def test_friendly_fire(gallery, setting, healths, shot):
    lines = ("J_CONTROLLER NONE", "J_0_INVENTORY p", "J_AMMO 1", f"FRIENDLY_FIRE {setting}")
    world, player, shooter = gallery(*lines, shot, grid="111\n1J1\n1Y1\n1N1\n111")
    play(world, "1 use", who=shooter)
    play(world, "30")
    assert (player.health, world.characters[2].health) == healths


@pytest.mark.parametrize(("drop_items", "left"), [("FALSE", ["@"]), ("TRUE", ["@", "w", "h"])])
def test_what_the_dead_leave(gallery, drop_items, left):
    world, _, _ = gallery(
        "Y_MAX_HEALTH 1",
        "Y_DROP d",
        "Y_0_INVENTORY w",
        "Y_5_INVENTORY h",
        f"Y_DROP_ITEMS {drop_items}",
    )
    play(world, "1 use")
    assert [drop.item for drop in world.drops] == left
    assert any(world.monsters[0].inventory) == (drop_items == "FALSE")
    assert all(world.terrain.is_floor(drop.x, drop.y) for drop in world.drops)


def test_respawn_restores_it_on_its_own_cell_once_that_is_free(gallery):
    world, player, dummy = gallery(
        "Y_MAX_HEALTH 1", "Y_RESPAWN_DELAY 1", "Y_0_INVENTORY w", "Y_DROP_ITEMS TRUE"
    )
    play(world, "1 use;59")
    assert dummy.dead
    assert kinds(play(world, "1")) == ["respawn"]
    assert (dummy.health, dummy.inventory[0], dummy.x, dummy.y) == (1, "w", 1.5, 1.5)
    play(world, "1 use;200 forward")
    assert dummy.dead
    play(world, "20 back")
    assert (dummy.dead, player.score) == (False, 140)


def test_a_hit_and_a_death_carry_their_own_sounds(gallery):
    world, _, zombie = gallery("Z_CONTROLLER NONE", "Z_MAX_HEALTH 40", grid=RANGE.replace("Y", "Z"))
    sounds = [event.sound for event in play(world, "22 use")]
    shot = world.items["p"].use_sound
    assert sounds == [shot, zombie.kind.hit_sound, shot, zombie.kind.death_sound]


def test_a_projectile_takes_time_and_its_blast_spares_its_owner(gallery):
    lines = "1_INVENTORY u", "Y_MAX_HEALTH 500", "FRIENDLY_FIRE TRUE"
    world, player, dummy = gallery(*lines, grid="11111\n1YY01\n10001\n1N001\n11111")
    assert kinds(play(world, "3 slot-2 use")) == ["shot"]
    assert kinds(play(world, "20")) == ["blast", "hit", "hit"]
    assert (player.health, dummy.health, world.projectiles) == (100, 390, [])


def test_a_blast_is_halved_further_out_and_stopped_by_walls(gallery):
    world, _, _ = gallery(ORB, "p_BLAST 4", grid="11111111\n1Y1Y00Y1\n11100001\n111N1111\n11111111")
    play(world, "1 use;30")
    assert [monster.health for monster in world.monsters] == [100, 80, 90]


@pytest.mark.parametrize(("reach", "health"), [(3, 80), (2, 100)])
def test_a_projectile_falls_at_the_end_of_its_range(gallery, reach, health):
    world, _, dummy = gallery(ORB, f"p_RANGE {reach}")
    play(world, "1 use;30")
    assert (dummy.health, world.projectiles) == (health, [])


def test_pellets_spread_so_a_shotgun_is_deadlier_up_close(gallery):
    damage = []
    for gap in (0, 8):
        world, _, dummy = gallery(
            "1_INVENTORY s", grid="\n".join(["111", "1Y1", *["101"] * gap, "1N1", "111"])
        )
        play(world, "1 slot-2 use")
        damage.append(100 - dummy.health)
    assert damage == [84, 36]


@pytest.mark.parametrize(("difficulty", "health"), [("easy", 95), ("normal", 90), ("hard", 85)])
def test_difficulty_scales_what_monsters_deal(gallery, difficulty, health):
    world, player, dummy = gallery(difficulty=difficulty)
    hurt(world, player, 10, dummy)
    hurt(world, dummy, 10, player)
    assert (player.health, dummy.health) == (health, 90)


def test_taking_over_a_character(gallery):
    world, player, dummy = gallery("Y_FOV 100", cheats=True)
    play(world, "1 take-over;15 forward")
    assert (world.body_of(player), player.y, dummy.y, player.cheating) == (
        dummy,
        4.5,
        pytest.approx(2),
        True,
    )
    play(world, "1 take-over")
    assert world.body_of(player) is player


def test_a_character_taken_over_fights_its_own_side_and_is_given_up_at_its_death(gallery):
    lines = "Y_0_INVENTORY w", "Y_FACING N"
    world, player, other = gallery(*lines, grid="111\n1Y1\n1Y1\n1N1\n111", cheats=True)
    play(world, "2 take-over;1 use")
    assert other.health == 65
    hurt(world, world.body_of(player), 999, other)
    play(world, "1")
    assert world.body_of(player) is player


def test_a_cheat_leaves_nothing_stuck_in_a_wall(gallery):
    world, player, _ = gallery(cheats=True)
    play(world, "1 walk-through-walls;15 strafe-left;1 drop;1 walk-through-walls")
    (drop,) = world.drops
    assert (player.ghostly, world.terrain.is_floor(drop.x, drop.y)) == (True, True)


@pytest.mark.parametrize("allowed", [False, True])
def test_cheats_work_only_when_allowed(gallery, allowed):
    world, player, dummy = gallery(cheats=allowed)
    play(world, "1 invulnerable;1 walk-through-walls;200 strafe-left")
    hurt(world, player, 10, dummy)
    assert (player.health, player.x, player.cheating) == (
        (100, 0.25, True) if allowed else (90, 1.25, False)
    )


def test_a_direct_hit_deals_full_damage_however_small_the_blast(gallery):
    world, _, dummy = gallery(ORB, "p_BLAST 0.1")
    play(world, "1 use;40")
    assert dummy.health == 80


def test_a_hail_of_shots_is_limited_and_spares_the_shots_of_others(shop):
    hail = "u_AMMO_USAGE 0", "u_USE_DELAY 0", "u_PELLETS 32", "u_PROJECTILE_SPEED 0.5", "u_BLAST 0"
    grid = "111\n1C1\n" + "101\n" * 9 + "1N1\n111"
    world = shop.world(grid, CAST, "0_INVENTORY u", *hail)
    play(world, "80 use")
    assert len(world.projectiles) == 256
    assert [projectile.weapon for projectile in world.projectiles].count("o") == 1


def test_the_marks_of_shots_are_limited(shop):
    world = shop.world("111\n101\n1N1\n111", CAST, "0_INVENTORY w", "w_PELLETS 32", "w_USE_DELAY 0")
    play(world, "20 use")
    assert len(world.sparks) == 128
