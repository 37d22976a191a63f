"""What `--cheats` allows. Each cheat is a toggle."""

from __future__ import annotations

from typing import TYPE_CHECKING

from termcast.game.character import Character
from termcast.game.targets import aimed_at

if TYPE_CHECKING:
    from termcast.game.world import World


def toggle(world: World, player: Character, cheat: str) -> None:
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
        player.puppet, puppet.cheating = puppet.number, True
