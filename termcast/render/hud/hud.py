"""Puts together one player's whole screen: the view, with the HUD on and below it."""

import re
from collections.abc import Callable

import numpy as np

from termcast.game.aiming import target_of
from termcast.game.character import Character
from termcast.game.world import World
from termcast.level.model import Level
from termcast.render.frame import USUAL_LOOK, Frame, Look, Size
from termcast.render.hud import theme
from termcast.render.hud.automap.screen import MapScreen
from termcast.render.hud.crosshair import draw_crosshair
from termcast.render.hud.fight_captions import draw_relic, draw_warnings
from termcast.render.hud.health import draw_health
from termcast.render.hud.held_item import draw_flash, draw_hand
from termcast.render.hud.markers import (
    caption_row,
    draw_hit_arrow,
    draw_name_tags,
    draw_prompt,
    draw_tip,
)
from termcast.render.hud.messages import Messages
from termcast.render.hud.monster_bars import draw_boss_bar, draw_health_bars, fighting_boss
from termcast.render.hud.panel import Line, draw_panel
from termcast.render.hud.status_bar import status_bar
from termcast.render.renderer import Renderer
from termcast.render.visibility import Visibility

SMALLEST = Size(20, 8)


def bare_frame(
    renderer: Renderer, world: World, player: Character, size: Size, look: Look = USUAL_LOOK
) -> Frame:
    """Draw a player's view with no HUD."""
    return _view(renderer, world, world.body_of(player), size, look)[0]


def _view(
    renderer: Renderer, world: World, who: Character, size: Size, look: Look
) -> tuple[Frame, Visibility]:
    height, width = look.cell.shape_of(size)
    view = renderer.view(world, who, width, height, look)
    return Frame(
        view.pixels, salient=view.salient, cell=look.cell, contents=view.contents
    ), view.visibility


class Hud:
    """Draws one player's screen, and keeps their messages from frame to frame."""

    def __init__(self, key_for: Callable[[str], str]) -> None:
        """Start an empty HUD. `key_for` names the key of an action, or gives "" if it has none."""
        self._key_for = key_for
        self.messages = Messages(key_for)
        self.tip = ""
        self.map: MapScreen | None = None  # while it is open
        self.notice: tuple[str, list[Line]] | None = None  # a panel that does not stop play

    def with_keys(self, text: str) -> str:
        """Put the key of each action in place of its `{action}` in a map's words."""
        return re.sub(r"\{([a-z0-9-]+)\}", lambda found: self._key_for(found[1]) or found[0], text)

    def announce_level(self, level: Level) -> None:
        """Show the title and the hint of a level that is beginning."""
        for text, ink in ((level.settings.title, theme.GOLD), (level.settings.hint, theme.TEXT)):
            if text:
                self.messages.say(self.with_keys(text), ink, seconds=6)

    def frame(
        self,
        renderer: Renderer,
        world: World,
        player: Character,
        size: Size,
        look: Look = USUAL_LOOK,
    ) -> Frame:
        """Draw the view with the HUD, or the map while that is open."""
        if size.columns < SMALLEST.columns or size.rows < SMALLEST.rows:
            return _too_small(size, look)
        if self.map:
            hint = self.with_keys(world.level.settings.hint)
            return self.map.draw(world, player, size, look, hint, self._key_for("map"))
        who = world.body_of(player)
        bar = status_bar(world, who, size, self._key_for("help"), look)
        view_size = Size(size.columns, size.rows - bar.size.rows)
        frame, visibility = _view(renderer, world, who, view_size, look)

        if look.is_lively:
            draw_flash(frame, world, who, visibility)
        draw_health_bars(frame, world, who, visibility, look)
        draw_hand(frame, world, who, sways=look.is_lively)
        draw_health(frame, who, look)
        hit_angles = [] if who.dead else self.messages.hit_angles(who)
        for angle in hit_angles:
            draw_hit_arrow(frame, angle, look.text_markers)
        if not who.dead:
            self._draw_aim(frame, world, who, look)
        # Words come last, since nothing can be drawn over them. They keep clear of the arrows.
        draw_name_tags(frame, world, visibility, look)
        draw_tip(frame, self.tip)
        if boss := fighting_boss(world, who):
            draw_boss_bar(frame, boss)
        bottom = caption_row(frame) + 1 if hit_angles else view_size.rows // 2
        self.messages.draw_messages(frame, 1 if boss else 0, bottom)
        if not who.dead:
            draw_warnings(frame, world, who, self._key_for)

        frame.pixels = np.concatenate([frame.pixels, bar.pixels])
        frame.labels += bar.labels
        frame.bar_rows = bar.size.rows
        if self.notice:
            draw_panel(frame, *self.notice, top=0)
        return frame

    def _draw_aim(self, frame: Frame, world: World, who: Character, look: Look) -> None:
        """Draw the crosshair, and caption the door, switch or relic that the player faces."""
        target = target_of(world, who)
        entity = target.entity if target else None
        on_target = isinstance(entity, Character)
        draw_crosshair(frame, world, who, on_target, look.text_markers)
        if isinstance(entity, int) and not world.exit:
            draw_prompt(frame, world, who, entity, self._key_for("interact"))
        if not on_target:
            draw_relic(frame, world, who, caption_row(frame))


def _too_small(size: Size, look: Look) -> Frame:
    frame = Frame.filled(size, look.cell, theme.PAPER)
    words = ["Enlarge", "the", "window"] if size.columns >= len("Enlarge") else ["+"]
    for row, word in enumerate(words):
        frame.write(0, row, word, theme.TEXT, theme.PAPER)
    return frame
