"""Takes armour and health from a character, and kills one that has none left."""

from termcast.game import inventory, relics
from termcast.game.ai import senses
from termcast.game.character import Character
from termcast.game.events import Event, EventKind
from termcast.game.rules import DIFFICULTIES
from termcast.game.world import World
from termcast.level.symbol_types import WeaponType


def hurt(world: World, victim: Character, damage: int, by: Character) -> None:
    """Deal an attack's damage, scaled by difficulty and relics, to armour and then to health."""
    if victim.dead or victim.invulnerable or world.is_peaceful:
        return
    if victim.is_player and not by.is_player:
        damage = -(-damage * DIFFICULTIES[world.rules.difficulty].damage // 100)
    if by.relics or victim.relics:
        scale = relics.percent(world, by, "power") * relics.percent(world, victim, "frailty")
        damage = -(-damage * scale // 100**2)
    absorbed = min(victim.armour, damage)
    victim.armour -= absorbed
    wound(world, victim, damage - absorbed, by)


def wound(world: World, victim: Character, damage: int, by: Character | None) -> None:
    """Take health whatever the armour, and kill if none is left. `by` is None for the floor."""
    if victim.invulnerable or world.is_peaceful:
        return
    victim.health = max(0, victim.health - damage)
    victim.last_hit = world.ticks
    victim.last_hit_by = by.number if by else None
    where = victim.x, victim.y, victim.number, victim.last_hit_by, by.held if by else None
    if victim.health:
        world.events.append(Event(EventKind.HIT, *where, victim.kind.hit_sound))
        if by:
            senses.notice(world, victim, by)
        return
    if by and by is not victim:
        by.score += victim.kind.score
    if victim.kind.becomes:
        world.events.append(
            Event(EventKind.CHANGE, *where[:4], victim.symbol, victim.kind.death_sound)
        )
        world.change(victim, victim.kind.becomes)
        return
    victim.dead = True
    victim.died_at = world.ticks
    victim.attack = victim.knockback = None
    world.bodies.remove(victim)
    world.events.append(Event(EventKind.DEATH, *where, victim.kind.death_sound))
    inventory.spill(world, victim)


def cause_of_death(world: World, who: Character) -> str:
    """Say what killed a character, such as "Brute (Slam)" or "The floor"."""
    if who.last_hit_by is None:
        return "The floor"
    killer = world.characters[who.last_hit_by]
    if killer is who:
        return "A blast"
    weapon = world.items.get(killer.last_used_item or "")
    is_named = isinstance(weapon, WeaponType) and weapon.name
    return f"{killer.name} ({weapon.name})" if weapon and is_named else killer.name
