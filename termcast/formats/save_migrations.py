"""Brings a save of any released version up to today's, one version at a time."""

from termcast.formats.envelope import Data
from termcast.game.character import LONG_AGO
from termcast.level.sectors import EYE


def _to_2(game: Data) -> None:
    """Add heights, signals, barrels, totals and checkpoints."""
    game |= {"tallies": [], "deaths": 0, "checkpoint": None}
    world = game["world"]
    world |= {"signals": [], "floors": [], "barrels": []}
    for who in world["characters"]:
        who |= {"z": 0.0, "z_lag": 0.0, "harm_owed": 0, "phase": None}
        who["mind"] = who["mind"] and who["mind"] | {"bound_for": None}
    for missile in world["missiles"]:
        missile |= {"z": EYE, "climb": 0}
    for spark in world["sparks"]:
        spark["z"] = EYE


def _to_3(game: Data) -> None:
    """Add the level's path and title, relics and windups, and the run of a generated game."""
    for who in game["world"]["characters"]:
        who |= {"relics": [], "attack": None, "knockback": None}
        who |= {"slowed_until": LONG_AGO, "dodged_at": LONG_AGO}
    for missile in game["world"]["missiles"]:
        missile["pierced"] = []
    game |= {"path": None, "title": game["level"].replace("-", " ").title(), "run": None}
    game.setdefault("next_difficulty", None)
    if own_map := game.get("map"):
        own_map["opened_as"] = own_map["path"]
    if descent := game.get("descent"):
        game["run"] = {
            "id": f"{descent['seed']}-{game['rules']['seed']}",
            "seed": descent["seed"],
            "difficulty": game["rules"]["difficulty"],
            "is_practice": False,
            "recording": None,
        }


_STEPS = (_to_2, _to_3)

VERSION = len(_STEPS) + 1


def migrated(game: Data, version: int) -> Data:
    """Bring a save and the checkpoint inside it from this version to the newest, in place."""
    for step in _STEPS[version - 1 :]:
        step(game)
        if game["checkpoint"]:
            step(game["checkpoint"])
    return game
