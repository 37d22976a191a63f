"""The game as plain data, which `--state` prints."""

from typing import Any

from termcast.game.aiming import target_of
from termcast.game.angles import DEGREE
from termcast.game.character import Character
from termcast.game.doors import SLIDE_TICKS
from termcast.game.progression import Playthrough
from termcast.game.relics import is_offered
from termcast.game.world import World


def state_of(playthrough: Playthrough) -> dict[str, Any]:
    world = playthrough.world
    doors = (
        (world.level.collision.centre(cell), door) for cell, door in sorted(world.doors.items())
    )
    drops = (drop for drop in world.drops if is_offered(world, world.player, drop))
    return {
        "tick": playthrough.ticks,
        "level": world.level.name,
        "finished": playthrough.finished,
        "signals": list(world.signals),
        "characters": [_character(world, who) for who in world.characters],
        "drops": [{"item": drop.item, "x": drop.x, "y": drop.y} for drop in drops],
        "doors": [{"x": x, "y": y, "open": door.slid / SLIDE_TICKS} for (x, y), door in doors],
    }


def _character(world: World, who: Character) -> dict[str, Any]:
    target = None if who.dead else target_of(world, who)
    return {
        "symbol": who.symbol,
        "x": who.x,
        "y": who.y,
        "z": who.z,
        "dir": list(who.dir),
        "plane": list(who.plane),
        "health": who.health,
        "armour": who.armour,
        "ammo": who.ammo,
        "score": who.score,
        "dead": who.dead,
        "animation": who.animation(world.ticks).value,
        "slot": who.slot,
        "inventory": list(who.inventory),
        "relics": [relic.name for relic in who.relics],
        "target": target.entity.number if target and isinstance(target.entity, Character) else None,
        "target_direction": target.direction / DEGREE if target else None,
        "last_hit_by": who.last_hit_by,
        "cheating": who.cheating,
    }
