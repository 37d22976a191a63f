"""What follows from being hit."""

from termcast.game import inventory
from termcast.game.ai import senses
from termcast.game.character import Character
from termcast.game.events import Event, EventKind
from termcast.game.rules import DIFFICULTIES
from termcast.game.world import World


def hurt(world: World, victim: Character, damage: int, by: Character) -> None:
    if victim.dead or victim.invulnerable:
        return
    if victim.is_player and not by.is_player:
        damage = -(-damage * DIFFICULTIES[world.rules.difficulty].damage // 100)
    absorbed = min(victim.armour, damage)
    victim.armour -= absorbed
    victim.health = max(0, victim.health - (damage - absorbed))
    victim.last_hit, victim.last_hit_by = world.ticks, by.number
    where = victim.x, victim.y, victim.number, by.number, by.held
    if victim.health:
        world.events.append(Event(EventKind.HIT, *where, victim.kind.hit_sound))
        senses.notice(world, victim, by)
        return
    victim.dead, victim.died_at = True, world.ticks
    world.bodies.remove(victim)
    by.score += victim.kind.score if by is not victim else 0
    world.events.append(Event(EventKind.DEATH, *where, victim.kind.death_sound))
    inventory.spill(world, victim)
