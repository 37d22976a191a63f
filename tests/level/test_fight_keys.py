import pytest

from termcast.level.relic import Relic
from tests.support.maps import CAST, ROOM

COIN = ("[coin]_TYPE RELIC", "[coin]_NAME Coin", "[coin]_POWER 25")


def test_a_word_is_a_symbol_for_whatever_is_not_in_the_grid(shop):
    report = shop.check(
        "11111\n1Y<01\n10N01\n11111",
        *(CAST, *COIN, "<_LIKE [coin]", "[fangs]_LIKE j", "[fangs]_DAMAGE 9"),
        *("[wolf]_LIKE H", "[wolf]_0_INVENTORY [fangs]", "Y_LIKE [wolf]", "Y_BECOMES [wolf]"),
    )
    legend = report.level.legend
    assert not report.diagnostics
    assert legend[legend["Y"].inventory[0]].damage == 9
    assert legend["<"].relic == Relic("Coin", power=25)


def test_a_relic_in_a_starting_inventory_takes_no_slot(shop):
    player = shop.check(ROOM, *COIN, "0_INVENTORY [coin]", "1_INVENTORY [coin]").level.player
    assert ([relic.name for relic in player.relics], any(player.inventory)) == (["Coin"] * 2, False)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("p_WINDUP -1", "`p_WINDUP` cannot be `-1`"),
        ("p_KNOCKBACK far", "`p_KNOCKBACK` cannot be `far`"),
        ("p_CHARGE 13", "`p_CHARGE` cannot be `13`"),
        ("p_CHARGE 9", "`p` charges without end"),
        ("u_SLAM 2", "`u` has both PROJECTILE and SLAM"),
        ("Z_WEIGHT 0", "`Z_WEIGHT` cannot be `0`"),
        ("h_HEALTH -5", "`h_HEALTH` cannot be `-5`"),
        ("<_TYPE RELIC;<_POWER 5", "`<` is a relic with no name"),
        ("<_TYPE RELIC;<_NAME Dud", "`<` is a relic that does nothing"),
        ("<_TYPE RELIC;<_NAME Dud;<_POWER lots", "`<_POWER` cannot be `lots`"),
        ("<_LIKE [coin];<_HEALTH -5", "`<` does not say when its HEALTH"),
        ("<_LIKE [coin];<_TRIGGER KILL", "`<` does nothing when it is triggered"),
        ("<_LIKE [coin];<_CONDITION HAPPY", "`<_CONDITION` cannot be `HAPPY`"),
        ("<_LIKE [coin];<_AUTO_USE TRUE", "the type RELIC has no key AUTO_USE"),
        ("<_LIKE [con]", "`[con]` is not declared"),
        ("Z_DROP [con]", "`[con]` is not declared"),
        ("K_KEY [coin]", "`[coin]` is a RELIC, but `K_KEY` needs an item"),
        ("[gate]_TYPE DOOR", "a DOOR stands in the grid"),
        ("[coin]_POWRE 5", "`[coin]_POWRE` is not a header key"),
    ],
)
def test_each_slip_gets_one_message(shop, lines, message):
    (fault,) = shop.check(ROOM, CAST, *COIN, *lines.split(";")).diagnostics
    assert fault.message.startswith(message)


@pytest.mark.parametrize(
    ("relic", "words"),
    [
        (Relic(power=75, frailty=50), "+75% damage, +50% damage taken"),
        (Relic(condition="RANGED", split=1), "With a gun: each attack splits 3 ways"),
        (Relic(knockback=1), "Hits throw foes back 1 cell"),
        (
            Relic(trigger="KILL", blast=2, health=-2),
            "Each kill sets off a blast of 30 at the corpse and costs 2 health",
        ),
    ],
)
def test_a_relic_says_what_it_does(relic, words):
    assert relic.description == words
