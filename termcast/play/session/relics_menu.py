"""The menu that lists a player's relics, with what each does."""

from collections.abc import Callable, Iterable

from termcast.game.relics import counted
from termcast.level.relic import Relic
from termcast.play.session.menu import Choice, Menu
from termcast.text import padded, wrap

_NAME_CELLS = 20
_MOST_CELLS = 66


def relics_menu(relics: Iterable[Relic], columns: int, close: Callable[[], None]) -> Menu:
    """Make the menu for a window this wide. Its rows are choices, so that a long list scrolls."""
    room = max(10, min(_MOST_CELLS, columns - _NAME_CELLS - 8))
    rows = []
    for relic, copies in counted(relics):
        name = relic.name if copies == 1 else f"{relic.name} ×{copies}"
        for line in wrap(relic.description, room) or [""]:
            rows.append(padded(name, _NAME_CELLS) + line)
            name = ""
    return Menu("Relics", choices=[Choice(row, close) for row in rows])
