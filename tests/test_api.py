import math
import pickle

import pytest

import termcast


@pytest.mark.parametrize(
    "fields", [{"slot": 9}, {"slot": -1}, {"turn": 2.5}, {"forward": 50}, {"speed": 5000}]
)
def test_an_impossible_command_is_refused(shop, fields):
    with pytest.raises(ValueError, match=next(iter(fields))):
        shop.game().tick(termcast.Command(**fields))


def test_settings_in_a_script_are_refused_not_ignored(shop):
    with pytest.raises(ValueError, match=r"load\(\)"):
        shop.game().run("at 1.5,1.5,90\n1")


def test_options(shop):
    assert (
        shop.game("11111\n1N101\n11111", allow="unreachable", define="AMMO 3").state()[
            "characters"
        ][0]["ammo"]
        == 3
    )
    with pytest.raises(ValueError, match="three numbers"):
        shop.game(at=(1.5, 1.5, math.inf))


def test_a_map_error_names_its_rules_and_crosses_processes(shop):
    with pytest.raises(termcast.MapError) as raised:
        shop.game("1N0")
    assert pickle.loads(pickle.dumps(raised.value)).rules == ["leak"]
