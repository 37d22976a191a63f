"""The line on which a visitor types a message, a command or a name. blessed edits it."""

from blessed import LineEditor
from blessed.keyboard import Keystroke

from termcast.render.frame import Frame
from termcast.render.hud import theme
from termcast.terminal.input.events import Key
from termcast.text import fit, fit_end, graphemes, width_of

_CHARACTERS_A_CELL = 4  # at most, since marks take no cells


class TextField:
    """A prompt, and the text that has been typed after it."""

    def __init__(self, prompt: str, cells: int) -> None:
        self._prompt = f" {prompt}: "
        self._cells = cells
        self._editor = LineEditor(limit=cells)

    @property
    def text(self) -> str:
        return self._editor.line

    def press(self, key: Key) -> None:
        if not key.text:
            if key.name != "enter":  # which would clear a line that is yet to be sent
                name = f"KEY_{key.name.upper().replace('-', '_')}"
                self._editor.feed_key(Keystroke(key.name, name=name))
        elif (
            len(longer := self.text + key.text) <= _CHARACTERS_A_CELL * self._cells
            and width_of(longer) <= self._cells
        ):
            self._editor.insert_text(key.text)

    def draw(self, frame: Frame) -> None:
        """Draw it over the last row. A long line scrolls, so that the cursor always shows."""
        columns, rows = frame.size
        before = fit(self.text, self._editor.display.cursor)
        under, *after = graphemes(self.text[len(before) :] + " ")
        if width_of(before) > (room := columns - len(self._prompt) - 2):
            before = "…" + fit_end(before, room - 1)
        pieces = (
            (self._prompt + before, theme.PAPER, theme.GOLD),
            (under if under != " " else "_", theme.GOLD, theme.PAPER),
            ("".join(after) + " " * columns, theme.PAPER, theme.GOLD),
        )
        column = 0
        for piece, ink, paper in pieces:
            frame.write(column, rows - 1, piece, ink, paper)
            column += width_of(piece)
