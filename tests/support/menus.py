"""Works the menus through a terminal, as a player does."""

import re

from tests.support.terminal import DOWN


def choose(player, *labels, also=()):
    """Move to each choice in turn, by the start of its label, and press Enter."""
    for label in labels:
        _choose(player, label, also)
    return player


def _choose(player, label, also):
    """Go by the cursor's own row, since a frame in budget may leave an old panel's rows a while."""

    def cursors():
        return [row.rstrip() for row in re.findall("│ > ([^│\n]*)(?=│)", player.screen.text())]

    def until(condition):
        def is_met():
            return not player.screen.mode(2026) and len(cursors()) < 2 and condition()

        player.until(is_met, also=also)

    def rows():
        return re.findall("│([^│\n]*)(?=│)", player.screen.text())

    def press(key, watched):
        before = watched()
        player.send(key)
        until(lambda: watched() != before)

    def is_offered():
        is_scrolled = "and Enter" not in player.screen.text()
        return is_scrolled or any(row[3:].startswith(label) for row in rows())

    until(lambda: cursors() and is_offered())
    while not cursors()[0].startswith(label):
        press(DOWN, cursors)
    press("\r", rows)
