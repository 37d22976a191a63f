import json
import math
import pickle

import numpy as np
import pytest

import termcast


@pytest.mark.parametrize(
    "fields",
    [
        {"slot": 9},
        {"slot": -1},
        {"turn": 2.5},
        {"forward": 50},
        {"speed": 5000},
        {"turn": np.float32(1)},
        {"speed": None},
        {"cheat": "typo"},
    ],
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


def test_numpy_numbers_work_as_plain_ones(shop):
    plain = shop.game(seed=3, at=(1.5, 1.5, 0))
    fancy = shop.game(seed=np.int64(3), at=np.array([1.5, 1.5, 0], np.float32), cheats=np.True_)
    plain.tick(termcast.Command(turn=5, slot=2, strafe=1, sprint=True))
    fancy.tick(termcast.Command(turn=np.int8(5), slot=np.int64(2), strafe=1, sprint=np.True_))
    assert json.dumps(fancy.state()) == json.dumps(plain.state())
