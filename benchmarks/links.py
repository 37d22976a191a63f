"""Plays through simulated links into a real terminal emulator, and judges what it shows."""

from pathlib import Path
from statistics import mean, median
from typing import Any
from unittest.mock import patch

import numpy as np
import pyghostty

import termcast
from benchmarks.instrumented import TickLog, command_line, read_log
from benchmarks.link_simulator import LINKS, Link, Measures, Player
from benchmarks.measures import TERMCAST, decibels, quality_text, squared_error, table
from benchmarks.scenes import FIGHT, HALL, LEVEL, LIVE_FIGHT
from termcast.files import read_lines
from termcast.formats.script import parse_script
from termcast.render.frame import CellGeometry, Size
from termcast.render.pixels import Pixels, pack
from termcast.terminal.output.pacer import budget_at
from termcast.terminal.output.palettes import PALETTES
from termcast.terminal.pictures import PICTURES
from termcast.terminal.screen import affords_flashes
from tools.emulator import screen_pixels

SIZE = Size(120, 40)
HEADS = "fps", "PSNR dB", "kB a frame", "Lag ms, median / worst"

_SAMPLES_A_TURN = 5
_OLDEST = 0.12  # seconds, beyond the link's own delay, that a picture may be out of date


def quality(
    player: Player, found: Measures, link: Link, game: termcast.Game, log: TickLog, **look: Any
) -> float:
    """Return the PSNR of the screen at even moments of play, against the frames of each moment.

    A picture that has frozen or fallen behind is unlike all of them, and scores badly.
    `look` is passed to `Game.frame`, for those frames. They have the flash and the hand's sway only
    if the link is quick enough for the game to draw them.
    """
    moments = np.concatenate([np.linspace(*turn, _SAMPLES_A_TURN) for turn in found.turns]).tolist()
    size = Size(*player.screen.size)
    ticks = iter(log)
    errors = []
    technique = PICTURES[look.get("picture", "blocks")].technique
    drawn = technique.still_look(PALETTES["truecolor"])
    drawn = drawn._replace(is_lively=affords_flashes(budget_at(link.rate), size))
    cell = drawn.cell
    as_drawn = technique._replace(still_look=lambda palette: drawn)
    rows = _rows_of_view(size.rows - game.frame(*size, **look)._frame.bar_rows, cell)
    for moment, shown in zip(moments, _screens_at(player, moments, cell), strict=True):
        latest = moment - link.round_trip / 2
        candidates = []
        for at, command in ticks:
            game.tick(command)
            if at > latest - _OLDEST:
                with patch("termcast.terminal.pictures.Picture.technique", as_drawn):
                    candidates.append(pack(game.frame(*size, **look).array()))
            if at > latest:
                break
        errors.append(min(squared_error(shown[rows], exact[rows]) for exact in candidates))
    return decibels(mean(errors))


def _rows_of_view(view: int, cell: CellGeometry) -> list[int]:
    """List the rows of pixels to judge. Words and meters are exact, and would flatter."""
    cells = (row for row in range(4, view - 1) if row != view - view // 5)
    return [cell.down * row + part for row in cells for part in range(cell.down)]


def _screens_at(player: Player, moments: list[float], cell: CellGeometry) -> list[Pixels]:
    """Replay the output to read the screen at each moment, which in play would stall the link."""
    screen = pyghostty.Terminal(*player.screen.size)
    screens = []
    later = player.shown[::-1]
    for moment in moments:
        while later and later[-1][0] <= moment:
            screen.feed(later.pop()[1])
        screens.append(screen_pixels(screen, cell))
    return screens


def play(
    folder: Path,
    scene: str,
    link: str,
    terminal: str,
    size: Size,
    picture: str = "blocks",
    **look: Any,
) -> tuple[Player, Measures, list[object]]:
    """Play a scene over a link. Return the player, its measures, and its figures under HEADS."""
    log = folder / "ticks.pickle"
    flags = [f"--picture={picture}"]
    if scene == "fight":
        game = termcast.load(FIGHT, at=parse_script(read_lines(LIVE_FIGHT)).at)
        flags.append(f"--script={LIVE_FIGHT}")
    else:
        path = {"hall": HALL, "level": LEVEL}[scene]
        game = termcast.load(path)
        flags += [str(path), "--seed=0"]
    player = Player(command_line(log, *flags), LINKS[link], terminal, size)
    found = player.measure()
    look["picture"] = picture
    psnr = quality_text(quality(player, found, LINKS[link], game, read_log(log), **look))
    return (
        player,
        found,
        [f"{found.fps:.1f}", psnr, f"{found.bytes_a_frame / 1000:.1f}", found.lag_ms],
    )


def _row(folder: Path, scene: str, link: str, terminal: str, size: Size = SIZE) -> list[object]:
    color = "256" if terminal in ("basic", "mute") else "truecolor"
    _, found, figures = play(folder, scene, link, terminal, size, color=color)
    costs = f"{found.megabytes:.0f}", ", ".join(found.exit_faults) or "none"
    return [f"{scene} {size.columns}×{size.rows}", link, terminal, *figures, *costs]


def _first_frame_ms(link: str, terminal: str, name: str) -> str:
    times = []
    for _ in range(5):
        player = Player([*TERMCAST, name], LINKS[link], terminal, Size(80, 24))
        times.append(player.first_frame())
        player.quit()
    return f"{1000 * median(times):.0f}"


def links(folder: Path) -> None:
    rows = [_row(folder, "level", link, "modern") for link in LINKS]
    rows += [_row(folder, scene, link, "modern") for scene in ("hall", "fight") for link in LINKS]
    rows += [_row(folder, "hall", "hotel", terminal) for terminal in ("legacy", "basic")]
    rows += [_row(folder, "hall", "lan", "mute")]
    table("Over links", ("Scene", "Link", "Terminal", *HEADS, "MB", "Exit faults"), rows)
    table(
        "From starting to the first frame, in ms",
        ("Link", "Terminal", "The hall", "The campaign"),
        [
            (link, kind, *(_first_frame_ms(link, kind, name) for name in (str(HALL), "gatehouse")))
            for link, kind in (("lan", "modern"), ("lan", "mute"), ("tether", "modern"))
        ],
    )
