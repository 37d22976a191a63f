"""A panel that takes the keys while it is open."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from termcast.render.frame import Frame
from termcast.render.hud import theme
from termcast.render.hud.panel import Line, draw_panel
from termcast.terminal.input.events import Key


class Choice(NamedTuple):
    """One line of a menu, and what choosing it does."""

    label: str | Callable[[], str]  # a callable for one that shows a value
    action: Callable[[], object]


@dataclass(eq=False)
class Menu:
    """A title, some lines of text, and choices to move through."""

    title: str
    text: Sequence[Line] = ()
    choices: Sequence[Choice] = ()
    closable: bool = True
    backdrop: Callable[[Frame], int] | None = None  # replaces the HUD, and gives the panel's row
    cursor: int = 0
    on_key: Callable[[Key], None] | None = None  # takes every key, whatever it is bound to

    def press(self, key: str, action: str | None) -> None:
        """Move the cursor, or take the choice under it."""
        if not self.choices:
            return
        if key == "up" or action == "forward":
            self.cursor = (self.cursor - 1) % len(self.choices)
        elif key == "down" or action == "back":
            self.cursor = (self.cursor + 1) % len(self.choices)
        elif key == "enter" or (action in ("use", "interact") and self.closable):
            self.choices[self.cursor].action()  # a menu that opens by itself may meet a held key

    def draw(self, frame: Frame) -> None:
        lines = [*self.text, *([Line("")] if self.text and self.choices else [])]
        for number, (label, _) in enumerate(self.choices):
            text = label if isinstance(label, str) else label()
            chosen = number == self.cursor
            lines.append(
                Line(f"> {text}  ", theme.PAPER, theme.GOLD) if chosen else Line(f"  {text}  ")
            )
        if self.choices:
            lines.append(Line("  ↑ ↓ and Enter", theme.FAINT))
            # On a short screen, scroll so that the cursor shows.
            cursor_line = len(lines) - len(self.choices) + self.cursor
            lines = lines[max(0, cursor_line - (frame.size.rows - 2)) :]
        draw_panel(frame, self.title, lines, self.backdrop(frame) if self.backdrop else None)
