"""Toggles the cheats that `--cheats` allows."""

from termcast.game.aiming import aimed_at
from termcast.game.character import Character
from termcast.game.world import World


def apply(world: World, player: Character, cheat: str) -> None:
    """Toggle a cheat when its key goes down. Call it every tick, with the cheat that is held."""
    if world.body_of(player).dead:
        player.puppet = None
    if cheat and cheat != player.last_cheat and world.rules.cheats and not player.dead:
        _toggle(world, player, cheat)
    player.last_cheat = cheat


def _toggle(world: World, player: Character, cheat: str) -> None:
    body = world.body_of(player)
    player.cheating = body.cheating = True
    if cheat == "invulnerable":
        body.invulnerable = not body.invulnerable
    elif cheat == "walk-through-walls":
        if not body.ghostly or world.has_room(body.x, body.y, but=body):
            body.ghostly = not body.ghostly
    elif body is not player:
        player.puppet = None
    elif puppet := aimed_at(world, player, world.characters, player.angle):
        player.puppet = puppet.number
        puppet.cheating = True
