"""The save format: a Playthrough as JSON and back, so exactly that play goes on unbroken.

Every key is written out here. If an attribute is renamed, map its old key to the new name, and no
save changes. A change to the keys themselves raises VERSION, and migrates the old one.
"""

import base64
import hashlib
import json
import os
import zlib
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from termcast.game import blasts, doors, floors
from termcast.game.character import AiState, Character
from termcast.game.collision.bodies import Bodies
from termcast.game.command import Command
from termcast.game.entities import Door, Drop, Drops, Projectile, Spark
from termcast.game.progression import Levels, Loadout, Playthrough
from termcast.game.rules import GameRules
from termcast.game.world import World
from termcast.level.model import Level
from termcast.level.sectors import EYE
from termcast.level.symbol_types import ItemType

VERSION = 2

Data = dict[str, Any]
_Keys = Mapping[str, str]  # from the key in the file to the attribute


def _same(keys: str) -> dict[str, str]:
    return {key: key for key in keys.split()}


_RULES = _same("seed difficulty cheats deathmatch")
_LOADOUT = _same("health armour ammo score slot inventory cheating")
_COMMAND = _same("forward strafe speed sprint turn use interact drop slot scroll cheat")
_CHARACTER = _same(
    "x y angle health ammo score inventory slot armour nickname colour present dead died_at "
    "last_hit last_hit_by last_use last_used_item using_until ready_at last_auto_use last_scroll "
    "cheating invulnerable ghostly puppet last_cheat z z_lag harm_owed"
)
_AI = _same("controller prey sensed_at attack_at sidestep sidestep_until thought_from bound_for")
_DROP = _same("item x y auto_use passed_over_by")
_DOOR = _same("slid opening open_for")
_PROJECTILE = _same("weapon owner x y angle flown z climb")
_SPARK = _same("kind x y z at")
_FLOOR = _same("travelled outward occupied empty_for")
_BARREL = _same("health lit_by explodes_at")


class UnusableSaveError(Exception):
    """Its message says what is wrong with the save."""


def seal(game: Data) -> bytes:
    """The file's contents. `id` makes every write differ, so that a game can tell its own."""
    document = {
        "version": VERSION,
        "id": os.urandom(8).hex(),
        "checksum": _checksum(game),
        "game": game,
    }
    return json.dumps(document).encode()


def unseal(contents: bytes) -> Data:
    """Raises UnusableSaveError."""
    try:
        document = json.loads(contents)
        if document["version"] > VERSION:
            raise UnusableSaveError("is from a newer termcast")
        if document["checksum"] != _checksum(document["game"]):
            raise UnusableSaveError("is damaged")
        return (
            _from_version_1(document["game"])
            if document["version"] == 1
            else dict(document["game"])
        )
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise UnusableSaveError("is damaged") from None


def store(playthrough: Playthrough) -> Data:
    world, loadout = playthrough.world, playthrough.loadout
    explored = zlib.compress(world.explored[world.player].tobytes())
    return {
        "level": world.level.name,
        "layout": _layout_hash(world.level),
        "rules": _write(playthrough.rules, _RULES),
        "ticks": playthrough.ticks,
        "finished": playthrough.finished,
        "luggage": loadout and _write(loadout, _LOADOUT) | {"items": {}},
        "explored": base64.b64encode(explored).decode(),
        "world": {
            "ticks": world.ticks,
            "dice": world.rng.state,
            "characters": [_store_character(who) for who in world.characters],
            "drops": [_write(drop, _DROP) for drop in world.drops],
            "doors": [{"cell": cell} | _write(door, _DOOR) for cell, door in world.doors.items()],
            "missiles": [_write(each, _PROJECTILE) for each in world.projectiles],
            "sparks": [_write(spark, _SPARK) for spark in world.sparks],
            "signals": list(world.signals),
            "floors": [_write(floor, _FLOOR) for floor in world.floors.values()],
            "barrels": [
                {"cell": cell} | _write(each, _BARREL) for cell, each in world.barrels.items()
            ],
        },
    }


def restore(data: Data, levels: Levels) -> tuple[Playthrough, bool]:
    """Also says whether it is exact: if the map has changed since, its level starts again.

    Raises UnusableSaveError.
    """
    try:
        level = {level.name: level for level in levels.values()}[data["level"]]
        playthrough = Playthrough(level, levels, GameRules(**_read(data["rules"], _RULES)))
        if data["luggage"]:
            playthrough.enter(level, _restore_loadout(data["luggage"], levels))
        playthrough.ticks, playthrough.finished = data["ticks"], data["finished"]
        if is_exact := data["layout"] == _layout_hash(level):
            world = playthrough.world
            _restore_world(world, data["world"])
            if explored := zlib.decompress(base64.b64decode(data["explored"])):
                world.explored[world.player][:] = np.frombuffer(explored, np.bool_)
    except (KeyError, TypeError, ValueError, AttributeError, AssertionError, zlib.error):
        raise UnusableSaveError("does not fit this campaign") from None
    return playthrough, is_exact


def _from_version_1(game: Data) -> Data:
    """It had no heights, signals or barrels."""
    world = game["world"]
    world |= {"signals": [], "floors": [], "barrels": []}
    for who in world["characters"]:
        who |= {"z": 0.0, "z_lag": 0.0, "harm_owed": 0, "phase": None}
        who["mind"] = who["mind"] and who["mind"] | {"bound_for": None}
    for missile in world["missiles"]:
        missile |= {"z": EYE, "climb": 0}
    for spark in world["sparks"]:
        spark["z"] = EYE
    return game


def _write(thing: object, keys: _Keys) -> Data:
    return {key: getattr(thing, attribute) for key, attribute in keys.items()}


def _read(data: Data, keys: _Keys) -> Data:
    return {attribute: data[key] for key, attribute in keys.items()}


def _update(thing: object, data: Data, keys: _Keys) -> None:
    for attribute, value in _read(data, keys).items():
        setattr(thing, attribute, value)


def _checksum(game: object) -> str:
    return hashlib.sha256(json.dumps(game, sort_keys=True).encode()).hexdigest()


def _layout_hash(level: Level) -> str:
    """Of what play depends on. Zones that only change how a level looks are left out."""
    layout = hashlib.sha256(b"\n".join(row.tobytes() for row in level.cells))
    if (sectors := level.sectors) and sectors.has_relief:
        heights = [(*map(float, each.zone.floors), float(each.zone.top)) for each in sectors.all]
        layout.update(sectors.numbers.astype("<u2").tobytes() + repr(heights).encode())
    return layout.hexdigest()[:16]


def _store_character(who: Character) -> Data:
    return _write(who, _CHARACTER) | {
        "phase": None if who.is_player else who.symbol,
        "last_command": _write(who.last_command, _COMMAND),
        "mind": who.ai and _write(who.ai, _AI) | {"plan": _write(who.ai.plan, _COMMAND)},
    }


def _restore_character(who: Character, data: Data) -> None:
    _update(who, data, _CHARACTER)
    who.inventory = list(who.inventory)
    who.last_command = Command(**_read(data["last_command"], _COMMAND))
    if ai := data["mind"]:
        who.ai = AiState(**_read(ai, _AI), plan=Command(**_read(ai["plan"], _COMMAND)))
        who.ai.thought_from = who.ai.thought_from[0], who.ai.thought_from[1]


def _restore_loadout(data: Data, levels: Levels) -> Loadout:
    """Its items' types are not stored, but found again in the maps."""
    types = {
        symbol: kind
        for level in levels.values()
        for symbol, kind in level.legend.items()
        if isinstance(kind, ItemType)
    }
    inventory = tuple(data["inventory"])
    items = {symbol: types[symbol] for symbol in inventory if symbol}
    return replace(Loadout(**_read(data, _LOADOUT), items=items), inventory=inventory)


def _restore_world(world: World, data: Data) -> None:
    world.ticks, world.rng.state = data["ticks"], data["dice"]
    _restore_terrain(world, data)
    world.bodies = Bodies(world.terrain, players_collide=world.rules.deathmatch)
    for who, stored in zip(world.characters, data["characters"], strict=True):
        if stored["phase"]:
            world.change(who, stored["phase"])
        _restore_character(who, stored)
        if not who.dead:
            world.bodies.add(who)
    world.drops = Drops(world.level.collision)
    for stored in data["drops"]:
        world.drops.add(Drop(**_read(stored, _DROP)))
    world.projectiles = [Projectile(**_read(stored, _PROJECTILE)) for stored in data["missiles"]]
    world.sparks = [Spark(**_read(stored, _SPARK)) for stored in data["sparks"]]


def _restore_terrain(world: World, data: Data) -> None:
    for stored in data["doors"]:
        cell = stored["cell"]
        world.doors[cell] = Door(**_read(stored, _DOOR))
        world.pathfinder.unlock(cell)
        doors.set_terrain(world, cell)
    barrels = {stored["cell"]: stored for stored in data["barrels"]}
    for cell, barrel in list(world.barrels.items()):
        if cell in barrels:
            _update(barrel, barrels[cell], _BARREL)
        else:
            blasts.remove_barrel(world, cell)
    world.signals = list(data["signals"])
    for (platform, floor), stored in zip(world.floors.items(), data["floors"], strict=True):
        _update(floor, stored, _FLOOR)
        if floor.zone.awaits in world.signals:
            world.pathfinder.commit(platform)
    if world.terrain.relief:
        floors.set_terrain(world, world.terrain.relief, list(world.floors))
