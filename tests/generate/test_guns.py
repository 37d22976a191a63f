"""Each gun of Endless is the best against something. `python -m tools.survey guns` shows more."""

import pytest

from tools.survey.guns import FIGHTS, GUNS, costs_of


@pytest.mark.parametrize(
    ("gun", "fight"),
    [
        ("p", "Bloats, scattered"),
        ("s", "Ghouls, close"),
        ("g", "The Hollow King"),
        ("u", "Knights"),
        ("-", "Guards in a passage"),
        ("}", "Hellhounds"),
    ],
)
def test_a_gun_costs_the_autopilot_least_in_the_fight_that_it_is_for(gun, fight):
    costs = costs_of(FIGHTS[fight], range(1))
    assert GUNS[costs.index(min(costs))] == gun, costs
