"""Draws a box of terminal text in the middle of the screen."""

from collections.abc import Sequence
from typing import NamedTuple

from termcast.render.frame import Frame
from termcast.render.hud import theme
from termcast.text import displayable, fit, width_of


class Line(NamedTuple):
    text: str
    ink: int = theme.TEXT
    paper: int = theme.PAPER


def draw_panel(frame: Frame, title: str, lines: Sequence[Line], top: int | None = None) -> None:
    """Draw a titled box of lines. What does not fit is cut from the right and the bottom."""
    columns, rows = frame.size
    title = displayable(title)
    lines = [line._replace(text=displayable(line.text)) for line in lines]
    inner = min(max(width_of(title) + 2, *(width_of(line.text) for line in lines)) + 2, columns - 2)
    lines = lines[: max(0, rows - 2)]
    left = (columns - inner - 2) // 2
    top = max(0, min((rows - len(lines) - 2) // 2 if top is None else top, rows - len(lines) - 2))
    heading = fit(f" {title} " if title else "", inner)
    rule = "─" * (inner - width_of(heading))
    half = len(rule) // 2
    frame.write(left, top, f"┌{rule[:half]}{heading}{rule[half:]}┐", theme.GOLD, theme.PAPER)
    for row, (text, ink, paper) in enumerate(lines, top + 1):
        text = fit(f" {text}", inner)
        frame.write(left, row, "│", theme.GOLD, theme.PAPER)
        frame.write(left + 1, row, text + " " * (inner - width_of(text)), ink, paper)
        frame.write(left + 1 + inner, row, "│", theme.GOLD, theme.PAPER)
    frame.write(left, top + len(lines) + 1, f"└{'─' * inner}┘", theme.GOLD, theme.PAPER)
