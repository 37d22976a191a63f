import json

from termcast.shipped import ROOT
from tests.support.maps import run

LEVELS = "harbour", "cistern", "clockwork", "observatory", "lantern"


def test_the_walkthrough_wins_the_episode_without_cheats():
    state = json.loads(run("--script", ROOT / "maps" / "walkthrough-2.txt", "--state").stdout)
    assert (state["level"], state["finished"], state["characters"][0]["cheating"]) == (
        "lantern",
        True,
        False,
    )


def test_the_maps_have_no_diagnostics():
    paths = [ROOT / "maps" / f"{name}.cub" for name in LEVELS]
    reports = json.loads(run("--validate", "--format", "json", *paths).stdout)
    assert [(report["valid"], report["diagnostics"]) for report in reports] == [(True, [])] * 5
