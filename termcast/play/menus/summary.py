"""How a level went."""

from termcast.game import doors
from termcast.game.command import TICKS_PER_SECOND
from termcast.game.world import World
from termcast.level.collision_grid import SECRET_DOOR
from termcast.render.hud import theme
from termcast.render.hud.panel import Line
from termcast.text import wrap


def summary_lines(world: World) -> list[Line]:
    minutes, seconds = divmod(world.ticks // TICKS_PER_SECOND, 60)
    slain = sum(monster.dead for monster in world.monsters)
    found = sum(doors.kind_of(world, cell).secret for cell in world.doors)
    secrets = int((world.level.collision.cells == SECRET_DOOR).sum())
    rows = [("Time", f"{minutes}:{seconds:02}")]
    if world.monsters:
        rows.append(("Monsters", f"{slain} of {len(world.monsters)}"))
    if secrets:
        rows.append(("Secrets", f"{found} of {secrets}"))
    rows.append(("Score", str(world.player.score)))
    story = [Line(text, theme.GOLD) for text in wrap(world.level.settings.epilogue, 50)]
    if story:
        story.append(Line(""))
    return story + [Line(f"  {name:<10}{value:>10}") for name, value in rows]
