"""A menu that asks for a line of text."""

from collections.abc import Callable, Sequence

from termcast.play.session.menu import Menu
from termcast.play.session.session import Session
from termcast.render.frame import Frame
from termcast.render.hud import theme
from termcast.render.hud.panel import Line
from termcast.serve.text_field import TextField
from termcast.terminal.input.events import Key


class PromptMenu(Menu):
    """Shows a panel, and takes a line on the last row. Esc closes it, and Enter clears the line."""

    def __init__(
        self,
        session: Session,
        title: str,
        text: Sequence[Line],
        new_field: Callable[[], TextField],
        on_enter: Callable[[str], None],
    ) -> None:
        hint = Line("Type below, and press Enter. Esc goes back.", theme.FAINT)
        super().__init__(title, [*text, hint], on_key=self._press)
        self._session = session
        self._new_field = new_field
        self._line = new_field()
        self._on_enter = on_enter

    def draw(self, frame: Frame) -> None:
        super().draw(frame)
        self._line.draw(frame)

    def _press(self, key: Key) -> None:
        if key.name == "esc":
            self._session.close_menu()
        elif key.name == "enter":
            text = self._line.text
            self._line = self._new_field()
            self._on_enter(text)
        else:
            self._line.press(key)
