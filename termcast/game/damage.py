"""What follows from being hit."""

from termcast.game import inventory
from termcast.game.ai import senses
from termcast.game.character import Character
from termcast.game.events import Event, EventKind
from termcast.game.rules import DIFFICULTIES
from termcast.game.world import World


def hurt(world: World, victim: Character, damage: int, by: Character) -> None:
    if victim.dead or victim.invulnerable or world.is_peaceful:
        return
    if victim.is_player and not by.is_player:
        damage = -(-damage * DIFFICULTIES[world.rules.difficulty].damage // 100)
    absorbed = min(victim.armour, damage)
    victim.armour -= absorbed
    wound(world, victim, damage - absorbed, by)


def wound(world: World, victim: Character, damage: int, by: Character | None) -> None:
    """Take health, whatever its armour. With nobody to blame, it was the floor."""
    if victim.invulnerable or world.is_peaceful:
        return
    victim.health = max(0, victim.health - damage)
    victim.last_hit, victim.last_hit_by = world.ticks, by.number if by else None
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
    victim.dead, victim.died_at = True, world.ticks
    world.bodies.remove(victim)
    world.events.append(Event(EventKind.DEATH, *where, victim.kind.death_sound))
    inventory.spill(world, victim)
