"""A Journey as plain data, and back, so exactly that play goes on as if never stopped."""

import hashlib
from dataclasses import asdict, fields, replace
from typing import Any

from termcast.game import doors
from termcast.game.character import Character, Mind
from termcast.game.command import Command
from termcast.game.crowd import Crowd
from termcast.game.drops import Drop, Drops
from termcast.game.journey import Journey, Levels, Luggage
from termcast.game.missiles import Missile, Spark
from termcast.game.rules import Rules
from termcast.game.world import World
from termcast.level.model import Level
from termcast.level.types import ItemType

Data = dict[str, Any]

_FROM_THE_MAP = ("number", "symbol", "kind", "home", "is_player", "speed")
_STORED = [field.name for field in fields(Character) if field.name not in _FROM_THE_MAP]


def store(journey: Journey) -> Data:
    world, luggage = journey.world, journey.luggage
    return {
        "level": world.level.name,
        "layout": _layout(world.level),
        "rules": asdict(journey.rules),
        "ticks": journey.ticks,
        "finished": journey.finished,
        "luggage": luggage and asdict(replace(luggage, items={})),
        "world": {
            "ticks": world.ticks,
            "dice": world.dice.state,
            "characters": [_store_character(who) for who in world.characters],
            "drops": [asdict(drop) for drop in world.drops],
            "doors": [{"cell": cell, **asdict(door)} for cell, door in world.doors.items()],
            "missiles": [asdict(missile) for missile in world.missiles],
            "sparks": [spark._asdict() for spark in world.sparks],
        },
    }


def restore(data: Data, levels: Levels) -> tuple[Journey, bool]:
    """Also says whether it is exact. If the map has changed since, its level starts again."""
    level = {level.name: level for level in levels.values()}[data["level"]]
    journey = Journey(level, levels, Rules(**data["rules"]))
    if stored := data["luggage"]:
        known = {
            s: t
            for each in levels.values()
            for s, t in each.legend.items()
            if isinstance(t, ItemType)
        }
        inventory = tuple(stored["inventory"])
        items = {symbol: known[symbol] for symbol in inventory if symbol}
        journey.enter(level, Luggage(**stored | {"inventory": inventory, "items": items}))
    journey.ticks, journey.finished = data["ticks"], data["finished"]
    if unchanged := data["layout"] == _layout(level):
        _restore_world(journey.world, data["world"])
    return journey, unchanged


def _layout(level: Level) -> str:
    return hashlib.sha256(b"\n".join(row.tobytes() for row in level.cells)).hexdigest()[:16]


def _store_character(who: Character) -> Data:
    data = {name: getattr(who, name) for name in _STORED}
    mind = who.mind and asdict(who.mind) | {"plan": who.mind.plan._asdict()}
    return data | {
        "inventory": list(who.inventory),
        "last_command": who.last_command._asdict(),
        "mind": mind,
    }


def _restore_world(world: World, data: Data) -> None:
    world.ticks, world.dice.state = data["ticks"], data["dice"]
    world.crowd = Crowd(world.terrain, players_collide=world.rules.deathmatch)
    world.drops = Drops(world.level.shape)
    for who, stored in zip(world.characters, data["characters"], strict=True):
        for name, value in stored.items():
            setattr(who, name, value)
        who.last_command = Command(**stored["last_command"])
        if mind := stored["mind"]:
            who.mind = Mind(
                **mind
                | {"plan": Command(**mind["plan"]), "thought_from": tuple(mind["thought_from"])}
            )
        if not who.dead:
            world.crowd.add(who)
    for stored in data["drops"]:
        world.drops.add(Drop(**stored))
    for stored in data["doors"]:
        cell = stored["cell"]
        world.doors[cell] = doors.Door(
            **{name: value for name, value in stored.items() if name != "cell"}
        )
        world.routes.unlock(cell)
        doors.set_terrain(world, cell)
    world.missiles = [Missile(**stored) for stored in data["missiles"]]
    world.sparks = [Spark(**stored) for stored in data["sparks"]]
