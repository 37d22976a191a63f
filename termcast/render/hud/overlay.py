"""One player's whole screen: the view, with the HUD on and below it."""

import numpy as np

from termcast.game.character import Character
from termcast.game.targets import target_of
from termcast.game.world import World
from termcast.render.frame import Frame, Size
from termcast.render.hud import theme
from termcast.render.hud.automap import Automap
from termcast.render.hud.markers import draw_crosshair, draw_hand, draw_name_tags, draw_target
from termcast.render.hud.news import News
from termcast.render.hud.panel import Line, draw_panel
from termcast.render.hud.status import status_bar
from termcast.render.view import Renderer

SMALLEST = Size(20, 8)


def bare_frame(
    renderer: Renderer, world: World, player: Character, size: Size, stark: bool = False
) -> Frame:
    """The view alone."""
    view = renderer.view(world, world.body_of(player), size.columns, 2 * size.rows, stark)
    return Frame(view.pixels, salient=view.salient)


class Hud:
    def __init__(self, world: World) -> None:
        self.news = News()
        self.automap = Automap(world.level)
        self.shows_map = False
        self.notice: tuple[str, list[Line]] | None = None  # a panel that does not stop play

    def frame(
        self, renderer: Renderer, world: World, player: Character, size: Size, stark: bool = False
    ) -> Frame:
        if size.columns < SMALLEST.columns or size.rows < SMALLEST.rows:
            return _too_small(size)
        if self.automap.level is not world.level:
            self.automap = Automap(world.level)
        who = world.body_of(player)
        bar = status_bar(world, who, size)
        view_rows = size.rows - bar.size.rows
        view = renderer.view(world, who, size.columns, 2 * view_rows, stark)
        frame = Frame(view.pixels, salient=view.salient)
        self.automap.survey(view)

        draw_hand(frame, world, who)
        target = None if who.dead else target_of(world, who)
        draw_crosshair(frame, on_target=bool(target and isinstance(target.entity, Character)))
        self.news.draw_wounds(frame, who)
        if self.shows_map:
            self.automap.draw(frame, world, who)
        # Words come last, since nothing can be drawn over them.
        draw_name_tags(frame, world, view.sight)
        if target:
            draw_target(frame, world, who, target)
        self.news.draw_messages(frame)

        frame.pixels = np.concatenate([frame.pixels, bar.pixels])
        frame.labels += bar.labels
        if self.notice:
            draw_panel(frame, *self.notice, top=0)
        return frame


def _too_small(size: Size) -> Frame:
    frame = Frame(np.full((2 * size.rows, size.columns), theme.PAPER, np.uint32))
    words = ["Enlarge", "the", "window"] if size.columns >= len("Enlarge") else ["+"]
    for row, word in enumerate(words):
        frame.write(0, row, word, theme.TEXT, theme.PAPER)
    return frame
