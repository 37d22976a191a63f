import pytest

from termcast.game.character import AiState
from termcast.game.damage import cause_of_death
from termcast.game.threats import threats_to
from termcast.game.tick import tick
from termcast.level.symbol_types import WeaponType
from tests.support.play import kinds, play

ENDLESS = "INCLUDE assets/endless.legend"
HALL = "\n".join(
    ["1" * 11, "10000Y00001", *["10000000001"] * 5, "10000N00001", "10000000001", "1" * 11]
)
LAG = 15  # ticks by which a tethered player sees things late
ANSWER = 42  # ticks that they must then have left


def wound_up(shop, like, *lines, grid=HALL):
    world = shop.world(grid, ENDLESS, f"Y_LIKE {like}", "0_INVENTORY s", "AMMO 50", *lines)
    monster = world.monsters[0]
    while not monster.attack:
        assert world.ticks < 600
        play(world, "1")
    return world, world.player, monster


@pytest.mark.parametrize(
    ("like", "kind", "cause"),
    [
        ("G", "aimed", "Guard (Aimed shot)"),
        ("L", "charge", "Boar (Charge)"),
        ("B", "slam", "Brute (Slam)"),
    ],
)
def test_a_windup_strikes_whoever_stands_still_and_only_when_it_is_over(shop, like, kind, cause):
    world, player, monster = wound_up(shop, like, "MAX_HEALTH 1")
    (threat,) = threats_to(world, player)
    assert (threat.attacker, threat.kind) == (monster, kind)
    place = monster.x, monster.y, monster.angle
    play(world, f"{threat.ticks_left - 1}")
    assert (player.dead, (monster.x, monster.y, monster.angle)) == (False, place)
    play(world, "50")
    assert (player.dead, cause_of_death(world, player)) == (True, cause)


@pytest.mark.parametrize("like", ["G", "L", "B", "M", "P", "[sniper]", "[razorback]", "[champion]"])
def test_one_dodge_answers_every_windup_after_a_slow_links_lag(shop, like):
    world, player, monster = wound_up(shop, like)
    play(world, f"{LAG + ANSWER - 20};1 dodge-left;19")
    assert monster.attack and not threats_to(world, player)
    events = []
    while monster.attack:
        events += play(world, "1")
    assert (player.health, kinds(events, "evade")) == (100, ["evade"])


def test_the_widest_slam_can_be_backed_out_of_from_its_very_middle(shop):
    world, player, juggernaut = wound_up(shop, "[juggernaut]")
    world.bodies.put(player, juggernaut.x, juggernaut.y - 0.5)
    play(world, f"{LAG + 30};45 forward")
    assert (juggernaut.attack, player.health) == (None, 100)


@pytest.mark.parametrize("aside", [0, 0.3, 0.8, 1.3, 1.6, 2.5])
def test_a_fan_warns_just_those_that_it_will_hit(shop, aside):
    fan = "m_PELLETS 3", "m_SPREAD 45", "m_PROJECTILE assets/effects/orb", "m_USE_DELAY 9"
    world, player, _ = wound_up(shop, "G", *fan, "Y_SPEED 0")
    world.bodies.put(player, player.x + aside, player.y)
    is_warned = bool(threats_to(world, player))
    play(world, "180")
    assert is_warned == (player.health < 100) == (aside in (0, 0.3, 1.3, 1.6))


def test_every_windup_of_endless_leaves_time_to_answer(shop):
    weapons = [
        t for t in shop.world(HALL, ENDLESS, "Y_LIKE Z").items.values() if isinstance(t, WeaponType)
    ]
    assert min(weapon.windup * 60 for weapon in weapons if weapon.windup) >= LAG + ANSWER


def test_a_windup_is_neither_hidden_nor_shifted_by_a_hit(shop):
    world, _, brute = wound_up(shop, "B")
    place = brute.x, brute.y
    play(world, "1 use;3")
    assert brute.health < brute.kind.max_health
    assert ((brute.x, brute.y), brute.animation(world.ticks)) == (place, "winding_up")


def test_killing_its_user_ends_a_windup(shop):
    world, player, _ = wound_up(shop, "B", "Y_MAX_HEALTH 1")
    play(world, "1 use;200")
    assert (player.health, threats_to(world, player)) == (100, [])


def test_a_charge_that_misses_stops_at_the_wall(shop):
    world, _, boar = wound_up(shop, "L", "[charge]_RANGE 50")
    play(world, "1 dodge-right;20")
    while boar.attack:
        play(world, "1")
    assert boar.y == pytest.approx(8.75) and world.ticks < 250


def test_a_charger_goes_round_a_pit_before_it_charges(shop):
    zones = "\n".join(["", "ZONES", *["." * 11] * 4, "..ppppppp..", *["." * 11] * 5])
    world, player, boar = wound_up(
        shop, "L", "ZONE_p_FLOOR -0.25", "ZONE_p_DAMAGE 5", "[charge]_DAMAGE 26", grid=HALL + zones
    )
    play(world, "110")
    assert (player.health, boar.health) == (74, boar.kind.max_health)


def test_a_player_is_committed_to_a_windup_too(shop):
    world = shop.world(HALL, ENDLESS, "Y_CONTROLLER NONE", "0_INVENTORY m", "AMMO 1")
    assert kinds(play(world, "1 use;59 forward turn-left")) == ["windup"]
    assert kinds(play(world, "1")) == ["shot", "hit"]
    assert (world.player.y, world.player.angle) == (7.5, 0)


def test_a_dodge_in_a_script_is_one_press_that_outlasts_its_line(shop):
    world = shop.world(HALL, "Y_CONTROLLER NONE")
    assert kinds(play(world, "1 dodge-right;19 forward;30")) == ["dodge"]
    assert (world.player.x, world.player.y) == pytest.approx((7.5, 7.5))


def test_bots_dodge_and_more_often_on_hard(shop):
    def dodges(difficulty):
        lines = ENDLESS, "Y_LIKE G", "Y_AMMO 999", "MAX_HEALTH 9999"
        world = shop.world(HALL, *lines, difficulty=difficulty)
        world.player.ai = AiState("BOT")
        world.monsters[0].invulnerable = True
        return kinds(event for _ in range(3600) for event in tick(world, {})).count("dodge")

    assert 0 < dodges("easy") < dodges("hard")
