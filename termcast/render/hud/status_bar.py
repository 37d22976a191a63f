"""Draws the bar below the view: the nine slots, then health, armour, ammo and score."""

from functools import lru_cache
from typing import NamedTuple

from termcast.art.sprites import Sprite
from termcast.game.character import Character
from termcast.game.world import World
from termcast.level.symbol_types import SLOT_COUNT
from termcast.render.blit import blit, icon
from termcast.render.frame import Frame, Look, Size
from termcast.render.hud import theme
from termcast.render.hud.health import is_low, share_of
from termcast.text import displayable, fit_words, width_of

_ICON_ROWS = 3
_ROOMY = Size(96, 34)  # enough for icons
_WIDEST_SLOT = 13
_METER = 10
_UNNAMED = "·"  # an item whose name has no room


class _Status(NamedTuple):
    slots: tuple[tuple[str, Sprite] | None, ...]
    slot: int
    health: int
    max_health: int
    armour: int
    ammo: int
    score: int | None  # a deathmatch has none
    cheating: bool
    help_key: str
    look: Look


def status_bar(world: World, who: Character, size: Size, help_key: str, look: Look) -> Frame:
    """Draw the bar for the bottom of a screen of that size. It is cached, so do not change it."""
    slots = tuple(
        (item_name(world, s), world.items[s].sprite) if s else None for s in who.inventory
    )
    score = None if world.rules.deathmatch else who.score
    numbers = who.health, who.kind.max_health, who.armour, who.ammo, score
    icons = bool(world.items) and size.columns >= _ROOMY.columns and size.rows >= _ROOMY.rows
    status = _Status(slots, who.slot, *numbers, who.cheating, help_key, look)
    return _draw(status, size, icons and not look.colourless)


def item_name(world: World, symbol: str) -> str:
    return displayable(world.items[symbol].name) or symbol


@lru_cache(maxsize=64)
def _draw(status: _Status, size: Size, icons: bool) -> Frame:
    rows = 1 + (_ICON_ROWS if icons else 1)
    bar = Frame.filled(Size(size.columns, rows), status.look.cell, theme.PAPER)
    if icons:
        _draw_icons(bar, status)
    else:
        _draw_names(bar, status)
    _draw_numbers(bar, rows - 1, status, name_held=icons)
    bar.labels = [label._replace(row=label.row + size.rows - rows) for label in bar.labels]
    return bar


def _draw_icons(bar: Frame, status: _Status) -> None:
    width = min(_WIDEST_SLOT, bar.size.columns // SLOT_COUNT)
    across, height = bar.cell.across, _ICON_ROWS * bar.cell.down
    for slot, held in enumerate(status.slots):
        left = (bar.size.columns - SLOT_COUNT * width) // 2 + slot * width
        chosen = slot == status.slot
        bar.pixels[bar.cell.pixels_of(left, 0, width - 1, _ICON_ROWS)] = theme.RAISED
        ink, paper = (theme.PAPER, theme.GOLD) if chosen else (theme.FAINT, theme.RAISED)
        bar.pixels[bar.cell.pixels_of(left, 0, 1, _ICON_ROWS)] = paper
        bar.write(left, 1, str(slot + 1), ink, paper)
        if held:
            cutout = icon(held[1].frames[0], (width - 3) * across, height, bar.cell.stretch)
            tall, wide = cutout.opaque.shape
            blit(
                bar.pixels,
                cutout,
                left * across + (width * across - wide) // 2,
                height // 2 - tall // 2,
            )


def _draw_names(bar: Frame, status: _Status) -> None:
    column = 0
    for slot, text in enumerate(_slot_texts(status, bar.size.columns)):
        ink, paper = (theme.TEXT if status.slots[slot] else theme.FAINT), theme.RAISED
        if slot == status.slot:
            ink, paper = theme.PAPER, theme.GOLD
        bar.write(column, 0, text, ink, paper)
        column += width_of(text)


def _slot_texts(status: _Status, columns: int) -> list[str]:
    """Fit the slots' names into a row: close the gaps, and then drop words from the longest."""
    names = [held[0].split() if held else [] for held in status.slots]
    left, right = "[]" if status.look.colourless else "  "

    def texts(gap: str) -> list[str]:
        plain = [
            " ".join([str(slot + 1), *(words or ([_UNNAMED] if status.slots[slot] else []))])
            for slot, words in enumerate(names)
        ]
        return [
            f"{left}{text}{right}" if slot == status.slot else f" {text}{gap}"
            for slot, text in enumerate(plain)
        ]

    if width_of("".join(texts(" "))) <= columns:
        return texts(" ")
    while width_of("".join(texts(""))) > columns and any(names):
        order = [
            (len(w) > 1, s != status.slot, width_of(" ".join(w)), s)
            for s, w in enumerate(names)
            if w
        ]
        names[max(order)[-1]].pop()
    return texts("")


def _draw_numbers(bar: Frame, row: int, status: _Status, name_held: bool) -> None:
    columns = bar.size.columns
    full = share_of(status.health, status.max_health, _METER)
    health_ink = theme.RED if is_low(status.health, status.max_health) else theme.GREEN
    meter = f" {'█' * full}{'░' * (_METER - full)}" if columns >= 76 else ""
    names = ("Health", "Armour", "Ammo", "Score") if columns >= 56 else ("H", "Ar", "Am", "S")
    held = status.slots[status.slot]
    fields = [
        (f"{names[0]} {status.health:<3}{meter}", health_ink),
        (f"{names[1]} {status.armour:<3}", theme.BLUE),
        (f"{names[2]} {status.ammo:<3}", theme.GOLD),
        ("" if status.score is None else f"{names[3]} {status.score:<5}", theme.TEXT),
        (fit_words(held[0], 20) if held and name_held else "", theme.TEXT),
    ]
    column = 1
    for text, ink in fields:
        if column + width_of(text.rstrip()) <= columns:
            bar.write(column, row, text, ink, theme.PAPER)
        column += width_of(text) + 2
    hint, ink = f"{status.help_key} help" if status.help_key else "", theme.FAINT
    if status.cheating:
        hint, ink = "CHEATING", theme.RED
    if status.cheating or column + len(hint) <= columns + 2:
        bar.write(columns - len(hint) - 1, row, hint, ink, theme.PAPER)
