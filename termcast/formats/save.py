"""The save format: a Playthrough as JSON and back, so exactly that play goes on unbroken.

Every key is written out here. If an attribute is renamed, map its old key to the new name, and no
save changes. A change to the keys themselves needs a step in `save_migrations.py`.
"""

import base64
import hashlib
import os
import zlib
from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import replace
from itertools import chain, takewhile

import numpy as np

from termcast.files import real_path
from termcast.formats.envelope import Data
from termcast.game import blasts, doors, floors
from termcast.game.character import AiState, Attack, Character, Knockback
from termcast.game.collision.bodies import Bodies
from termcast.game.command import Command
from termcast.game.entities import Door, Drop, Drops, Projectile, Spark
from termcast.game.progression import LevelSource, Loadout, Playthrough, Tally
from termcast.game.rules import GameRules
from termcast.game.world import World
from termcast.level.model import Level
from termcast.level.relic import Relic
from termcast.level.symbol_types import CharacterType, DoorType, ItemType, WeaponType

_Keys = Mapping[str, str]  # from the key in the file to the attribute


def _same(keys: str) -> dict[str, str]:
    return {key: key for key in keys.split()}


_RULES = _same("seed difficulty cheats deathmatch")
_LOADOUT = _same("health armour ammo score slot inventory cheating")
_COMMAND = _same("forward strafe speed sprint turn use interact drop slot scroll cheat")
_CHARACTER = _same(
    "x y angle health ammo score inventory slot armour nickname colour present dead died_at "
    "last_hit last_hit_by last_use last_used_item using_until ready_at last_auto_use last_scroll "
    "cheating invulnerable ghostly puppet last_cheat z z_lag harm_owed slowed_until dodged_at"
)
_AI = _same("controller prey sensed_at attack_at sidestep sidestep_until thought_from bound_for")
_ATTACK = _same("weapon began_at strikes_at target")
_KNOCKBACK = _same("angle cells")
_RELIC = _same(
    "name choice condition power haste ammo_cost frailty split range pierce ricochet knockback "
    "slow trigger health ammo armour blast blast_damage"
)
_TALLY = _same("title ticks slain monsters found secrets")
_DROP = _same("item x y auto_use passed_over_by")
_DOOR = _same("slid opening open_for")
_PROJECTILE = _same("weapon owner x y angle flown z climb pierced")
_SPARK = _same("kind x y z at")
_FLOOR = _same("travelled outward occupied empty_for")
_BARREL = _same("health lit_by explodes_at")


class MissingLevelError(Exception):
    """A stored game's level is not among today's maps. The file is good, and may serve again."""


def store(playthrough: Playthrough) -> Data:
    """Turn a playthrough into plain data, which later play does not change."""
    world = playthrough.world
    loadout = playthrough.loadout
    explored = zlib.compress(world.explored[world.player].tobytes())
    return {
        **playthrough.levels.origin(),
        "level": world.level.name,
        "path": path_of(world.level, playthrough.levels),
        "layout": _layout_hash(world.level),
        "rules": _write(playthrough.rules, _RULES),
        "ticks": playthrough.ticks,
        "finished": playthrough.finished,
        "luggage": loadout and store_loadout(loadout),
        "tallies": store_tallies(playthrough.tallies),
        "deaths": playthrough.deaths,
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


def restore(data: Data, levels: LevelSource) -> tuple[Playthrough, bool]:
    """Rebuild a playthrough, and say if it is exact. A level whose map has changed starts again."""
    level = _find_level(data, levels)
    playthrough = Playthrough(level, levels, GameRules(**_read(data["rules"], _RULES)))
    if data["luggage"]:
        earlier = list(takewhile(lambda each: each is not level, levels))
        nearest_first = chain([level], reversed(earlier), levels)
        playthrough.enter(level, restore_loadout(data["luggage"], nearest_first))
    playthrough.ticks = data["ticks"]
    playthrough.finished = data["finished"]
    playthrough.tallies = restore_tallies(data["tallies"])
    playthrough.deaths = data["deaths"]
    world = playthrough.world
    if data["layout"] != _layout_hash(level) or not _fits(world, data["world"]):
        return playthrough, False
    _restore_world(world, data["world"])
    if explored := zlib.decompress(base64.b64decode(data["explored"])):
        world.explored[world.player][:] = np.frombuffer(explored, np.bool_)
    return playthrough, True


def _find_level(data: Data, levels: LevelSource) -> Level:
    """Find a stored level by its path, or else its name or layout. Raises MissingLevelError."""

    def likeness(level: Level) -> tuple[bool, bool]:
        return level.name == data["level"], _layout_hash(level) == data["layout"]

    for level in levels:  # which reads no more maps than it must
        if path_of(level, levels) == data["path"]:
            return level
    if not any(likeness(level := max(levels, key=likeness))):
        raise MissingLevelError(f"no elevator leads to its level, {data['level']}, any more")
    return level


def store_loadout(loadout: Loadout) -> Data:
    return _write(loadout, _LOADOUT) | {"relics": _store_relics(loadout.relics)}


def _store_relics(relics: Iterable[Relic]) -> list[Data]:
    """Store each relic's whole declaration, since no later level need declare it."""
    return [_write(relic, _RELIC) for relic in relics]


def _restore_relics(data: list[Data]) -> tuple[Relic, ...]:
    return tuple(Relic(**_read(stored, _RELIC)) for stored in data)


def store_tallies(tallies: list[Tally]) -> list[Data]:
    return [_write(tally, _TALLY) for tally in tallies]


def restore_tallies(data: list[Data]) -> list[Tally]:
    return [Tally(**_read(stored, _TALLY)) for stored in data]


def _write(thing: object, keys: _Keys) -> Data:
    return {key: copy(getattr(thing, attribute)) for key, attribute in keys.items()}


def _read(data: Data, keys: _Keys) -> Data:
    return {attribute: data[key] for key, attribute in keys.items()}


def _update(thing: object, data: Data, keys: _Keys) -> None:
    for attribute, value in _read(data, keys).items():
        setattr(thing, attribute, value)


def path_of(level: Level, levels: LevelSource) -> str:
    """Give a level's path from the first one's folder, which holds when an episode is moved."""
    return os.path.relpath(real_path(level.path), real_path(levels.first.path).parent)


def _layout_hash(level: Level) -> str:
    """Hash a level's grid and heights, which are what a saved position depends on."""
    layout = hashlib.sha256(b"\n".join(row.tobytes() for row in level.cells))
    if (sectors := level.sectors) and sectors.has_relief:
        heights = [(*map(float, each.zone.floors), float(each.zone.top)) for each in sectors.all]
        layout.update(sectors.numbers.astype("<u2").tobytes() + repr(heights).encode())
    return layout.hexdigest()[:16]


def _store_character(who: Character) -> Data:
    return _write(who, _CHARACTER) | {
        "phase": None if who.is_player else who.symbol,
        "last_command": _write(who.last_command, _COMMAND),
        "relics": _store_relics(who.relics),
        "attack": who.attack and _write(who.attack, _ATTACK),
        "knockback": who.knockback and _write(who.knockback, _KNOCKBACK),
        "mind": who.ai and _write(who.ai, _AI) | {"plan": _write(who.ai.plan, _COMMAND)},
    }


def _restore_character(who: Character, data: Data) -> None:
    _update(who, data, _CHARACTER)
    who.inventory = list(who.inventory)
    who.last_command = Command(**_read(data["last_command"], _COMMAND))
    who.relics = _restore_relics(data["relics"])
    who.attack = data["attack"] and Attack(**_read(data["attack"], _ATTACK))
    who.knockback = data["knockback"] and Knockback(**_read(data["knockback"], _KNOCKBACK))
    if ai := data["mind"]:
        who.ai = AiState(**_read(ai, _AI), plan=Command(**_read(ai["plan"], _COMMAND)))
        who.ai.thought_from = who.ai.thought_from[0], who.ai.thought_from[1]


def restore_loadout(data: Data, levels: Iterable[Level]) -> Loadout:
    """Rebuild a loadout, taking each item's type from the first of the levels that declares it."""
    wanted = set(filter(None, data["inventory"]))
    items: dict[str, ItemType] = {}
    for level in levels:
        kinds = {symbol: level.legend.get(symbol) for symbol in wanted - items.keys()}
        items |= {symbol: kind for symbol, kind in kinds.items() if isinstance(kind, ItemType)}
        if wanted == items.keys():
            break
    inventory = tuple(symbol if symbol in items else None for symbol in data["inventory"])
    relics = _restore_relics(data.get("relics", []))  # older saves and progress files have none
    loadout = Loadout(**_read(data, _LOADOUT), items=items, relics=relics)
    return replace(loadout, inventory=inventory)


def _fits(world: World, data: Data) -> bool:
    """Does a new world's level still declare everything that the stored world holds?"""
    level = world.level
    items = {symbol for who in data["characters"] for symbol in who["inventory"] if symbol}
    items |= {drop["item"] for drop in data["drops"]}
    attacks = [who["attack"] for who in data["characters"] if who["attack"]]
    weapons = {each["weapon"] for each in (*data["missiles"], *attacks)}
    phases = {who["phase"] for who in data["characters"] if who["phase"]}
    return (
        len(data["characters"]) == len(world.characters)
        and len(data["floors"]) == len(world.floors)
        and items <= world.items.keys()
        and all(isinstance(world.items.get(symbol), WeaponType) for symbol in weapons)
        and all(isinstance(level.legend.get(symbol), CharacterType) for symbol in phases)
        and all(isinstance(level.kind_at(door["cell"]), DoorType) for door in data["doors"])
    )


def _restore_world(world: World, data: Data) -> None:
    world.ticks = data["ticks"]
    world.rng.state = data["dice"]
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
    for projectile in world.projectiles:
        projectile.pierced = tuple(projectile.pierced)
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
