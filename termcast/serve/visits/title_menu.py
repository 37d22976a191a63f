"""The title screen as a server shows it, with its shared games, its boards and its admins."""

from collections.abc import Callable
from functools import partial

from termcast.game.rules import GameRules
from termcast.play.modes.app import App
from termcast.play.modes.title_screen import TitleScreen
from termcast.play.session.menu import Choice
from termcast.render.hud import theme
from termcast.render.hud.panel import Line
from termcast.serve.command_parsing import SERVER_COMMANDS
from termcast.serve.identity import Visitor
from termcast.serve.limits import CHAT_CELLS, cleaned
from termcast.serve.storage.boards import Boards
from termcast.serve.text_field import TextField
from termcast.serve.visits.board_menus import BoardMenus
from termcast.serve.visits.offerings import Offerings
from termcast.serve.visits.prompt_menu import PromptMenu
from termcast.serve.visits.ranking import Ranking
from termcast.text import width_of, wrap

_CROWD_CELLS = 30
_NOTE_CELLS = 60


class ServerTitleScreen(TitleScreen):
    """Offers the server's own choices after the modes for one player."""

    def __init__(
        self,
        app: App,
        offerings: Offerings,
        visitor: Visitor,
        ranking: Ranking | None,
        note: str,
        join: Callable[[str], None],
    ) -> None:
        """Offer the modes, under a `note` for any guest. `join` goes to a shared game by name."""
        super().__init__(app, offerings.modes, GameRules(), self._server_choices)
        self._offerings = offerings
        self._visitor = visitor
        self._ranking = ranking
        self._note = note
        self._join = join

    def open(self) -> None:
        super().open()
        menu = self.session.menus[0]
        menu.text = [
            *(Line(text, theme.BLUE) for text in wrap(self._note, _NOTE_CELLS)),
            *menu.text,
        ]

    def _server_choices(self, app: App) -> list[Choice]:
        offerings = self._offerings
        boards = BoardMenus(
            app, Boards(offerings.database), offerings.modes, self._ranking, self._admin_name
        )
        choices = [
            Choice(partial(self._game_label, name), partial(self._join, name))
            for name in offerings.doors
        ]
        choices.append(Choice("Leaderboards", boards.open))
        if self._admin_name():
            choices.append(Choice("Admin", self._open_console))
        return choices

    def _game_label(self, game: str) -> str:
        """Name a shared game and those who are in it, as many as fit."""
        names = self._offerings.context.crowds.get(game, [])
        shown = len(names)
        while shown > 1 and width_of(", ".join(names[:shown])) > _CROWD_CELLS:
            shown -= 1
        rest = f" and {len(names) - shown} more" if shown < len(names) else ""
        return f"{game}: {', '.join(names[:shown]) or 'nobody yet'}{rest}"

    def _admin_name(self) -> str | None:
        is_admin = self._offerings.context.admission.is_admin(self._visitor.login)
        return self._visitor.name if is_admin else None

    def _open_console(self) -> None:
        def run(typed: str) -> None:
            if line := cleaned(typed, CHAT_CELLS).removeprefix("/"):
                self._offerings.context.hub.command(self._visitor.number, f"/{line}")

        usages = [Line(f"/{word} {usage}") for word, usage in SERVER_COMMANDS.items()]
        new_field = partial(TextField, "Command", CHAT_CELLS)
        self.session.open_submenu(PromptMenu(self.session, "Admin", usages, new_field, run))
