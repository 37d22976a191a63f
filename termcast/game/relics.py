"""Decides which relics a character may take, and adds up the bonuses of those it holds."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from termcast.game.character import Character
from termcast.game.command import ticks_in
from termcast.game.entities import Drop
from termcast.game.world import World
from termcast.level.relic import Relic
from termcast.level.symbol_types import RelicType, WeaponType

_JUST_DODGED_TICKS = ticks_in(1.5)
_WEAPON_BONUSES = ("range", "pierce", "ricochet")


def is_offered(world: World, who: Character, drop: Drop) -> bool:
    """Is the drop there for this character? A relic is not, once they have made its choice."""
    item = world.items[drop.item]
    return not isinstance(item, RelicType) or may_take(world, who, item)


def may_take(world: World, who: Character, item: RelicType) -> bool:
    """Is this a player who has yet to make the relic's choice?"""
    choice = _choice_in(world, item)
    return who.is_player and all(relic.choice != choice for relic in who.relics)


def take(world: World, who: Character, item: RelicType) -> None:
    """Give a character a relic, which itself records the choice that it came from."""
    who.relics += (replace(item.relic, choice=_choice_in(world, item)),)


def counted(relics: Iterable[Relic]) -> list[tuple[Relic, int]]:
    """List each different relic once, with its number of copies."""
    return list(Counter(replace(relic, choice="") for relic in relics).items())


def active(world: World, who: Character) -> list[Relic]:
    """List the relics of a character whose conditions are met."""
    return [relic for relic in who.relics if _is_met(world, who, relic.condition)]


def bonus(world: World, who: Character, name: str) -> float:
    """Add up one bonus, such as `knockback`, over a character's active relics."""
    return sum(getattr(relic, name) for relic in active(world, who)) if who.relics else 0


def percent(world: World, who: Character, name: str, least: int = 10) -> int:
    """Give the scale that a bonus such as `power` sets, where 100 is no change."""
    return max(least, 100 + int(bonus(world, who, name)))


def improved(world: World, who: Character, weapon: WeaponType) -> WeaponType:
    """Give a weapon as it is in this character's hands."""
    if not who.relics:
        return weapon
    sums = {name: getattr(weapon, name) + bonus(world, who, name) for name in _WEAPON_BONUSES}
    return replace(weapon, **sums)


def _choice_in(world: World, item: RelicType) -> str:
    return f"{world.level.identity}/{item.choice}"


def _is_met(world: World, who: Character, condition: str) -> bool:
    match condition:
        case "MELEE" | "RANGED":
            held = world.items.get(who.held or "")
            return isinstance(held, WeaponType) and held.is_melee == (condition == "MELEE")
        case "WOUNDED":
            return 2 * who.health <= who.kind.max_health
        case "DODGED":
            return world.ticks - who.dodged_at < _JUST_DODGED_TICKS
        case "FOE_WINDING_UP":
            return any(foe.attack and foe.attack.target == who.number for foe in world.characters)
    return True
