"""Measures the validator, the tick and the frame on large maps and with large crowds."""

from collections.abc import Callable
from math import inf
from pathlib import Path
from statistics import mean, median
from time import thread_time

from benchmarks.measures import run_timed, table
from benchmarks.scenes import HALL, playthrough_on
from termcast.game.ai.senses import notice
from termcast.game.command import Command
from termcast.render.frame import Size
from termcast.render.hud.hud import bare_frame
from termcast.render.renderer import Renderer
from termcast.terminal.output.half_block_painter import HalfBlockPainter
from termcast.terminal.output.palettes import PALETTES
from tools.corpus import CORPUS

_FLAT = "NO 9,9,9\nSO 9,9,9\nWE 9,9,9\nEA 9,9,9\nF 1,1,1\nC 2,2,2\n"
_TEXTURED = "".join(f"{key} assets/walls/stone.png\n" for key in ("NO", "SO", "WE", "EA")) + (
    "F assets/floors/flagstones.png\nC assets/floors/beams.png\nINCLUDE assets/cast.legend\n"
    "MAX_HEALTH 1000000\n"
)


def _write_map(
    folder: Path, side: int, inside: Callable[[int, int], str], header: str = _FLAT
) -> Path:
    """Write a square, walled map, with the symbol that `inside` gives for each x and y."""
    rows = [
        "1" + "".join(inside(x, y) for x in range(1, side - 1)) + "1" for y in range(1, side - 1)
    ]
    path = folder / "map.cub"
    path.write_text("\n".join([header, "1" * side, *rows, "1" * side]))
    return path


def _with_hills(path: Path, side: int) -> Path:
    """Cover a map with stepped mounds, each with a ledge on two sides."""
    zones = "".join(f"ZONE_{n}_FLOOR {n / 4}\nZONE_{n}_CEILING 3\n" for n in range(4))
    rows = ["".join(str(min(x % 8, y % 8) // 2) for x in range(side)) for y in range(side)]
    path.write_text("\n".join([zones + path.read_text(), "ZONES", *rows]))
    return path


def _open(x: int, y: int) -> str:
    return "N" if x == y == 1 else "0"


def _winding(x: int, y: int) -> str:
    """Give the cells of a corridor that winds up and down: the worst case for work done by rows."""
    return _open(x, y) if x % 2 or y == (1 if x % 4 == 0 else 1998) else "1"


def validation(folder: Path) -> None:
    lenient = ("--validate", "--strict", "--allow", "missing-file")
    rows = [
        ("The hall, with its seven images", *run_timed("--validate", HALL)),
        ("2,000×2,000, an open hall", *run_timed("--validate", _write_map(folder, 2000, _open))),
        (
            "2,000×2,000, one winding corridor",
            *run_timed("--validate", path := _write_map(folder, 2000, _winding)),
        ),
    ]
    path.write_text(path.read_text()[:-3] + "011")
    rows.append(("The same, with a leak at its far end", *run_timed("--validate", path, status=1)))
    if CORPUS.is_dir():
        rows.append(("256 real maps", *run_timed(*lenient, CORPUS / "maps", status=1)))
    else:
        print("\nThe corpus of other people's maps is absent, so its row is left out.")
    table(
        "Validation",
        ("", "Seconds", "MB"),
        [(name, f"{s:.2f}", f"{mb:.0f}") for name, s, mb in rows],
    )


def _frame_ms(path: Path, command: Command) -> float:
    """Return the median time to render and encode a frame, while the player turns to and fro."""
    playthrough = playthrough_on(path)
    painter = HalfBlockPainter(PALETTES["truecolor"])
    times = []
    renderer = Renderer(playthrough.world.level)
    for tick in range(240):
        playthrough.tick(command._replace(turn=command.turn * (1 if (tick + 10) // 20 % 2 else -1)))
        start = thread_time()
        painter.paint(
            bare_frame(renderer, playthrough.world, playthrough.world.player, Size(160, 48)), inf
        )
        times.append(thread_time() - start)
    return 1000 * median(times)


def frame_growth(folder: Path) -> None:
    def rooms(x: int, y: int) -> str:
        wall = (x % 8 == 0 and y % 8 != 2) or (y % 8 == 0 and x % 8 != 2)
        return "S" if x == y == 4 else "1" if wall else "b" if (x % 8, y % 8) == (5, 6) else "0"

    def hall(x: int, y: int) -> str:
        return "S" if x == y == 100 else "0"

    def barrels(x: int, y: int) -> str:
        return "b" if x % 2 and y % 2 else hall(x, y)

    def monsters(count: int) -> Callable[[int, int], str]:
        places = [(x, y) for y in range(6, 11) for x in (7, 9, 11, 13)][:count]
        return lambda x, y: "S" if (x, y) == (10, 1) else "Z" if (x, y) in places else "0"

    still = _TEXTURED + "Z_CONTROLLER NONE\n"
    scenes = [
        ("Rooms, 34×34", 34, rooms),
        ("The same rooms, 2,002×2,002", 2002, rooms),
        ("An open hall, 300×300", 300, hall),
        ("An open hall, 2,000×2,000", 2000, hall),
        ("The smaller hall, with a barrel in every fourth cell", 300, barrels),
        ("A room with no sprites", 21, monsters(0)),
        ("The same with 20 monsters in view", 21, monsters(20)),
    ]
    rows = [
        (name, f"{_frame_ms(_write_map(folder, side, inside, still), Command(turn=30)):.2f}")
        for name, side, inside in scenes
    ]
    for side in (34, 2002):
        path = _with_hills(_write_map(folder, side, rooms, still), side)
        rows.append(
            (f"Rooms with heights, {side:,}×{side:,}", f"{_frame_ms(path, Command(turn=30)):.2f}")
        )
    table("Frame time at 160×48, by map size and sprites", ("", "ms"), rows)


def ticks(folder: Path) -> None:
    rows = []
    for count, is_hilly in ((50, False), (50, True), (500, False)):
        spots = sorted(
            ((x, y) for x in range(3, 57, 2) for y in range(3, 57, 2)),
            key=lambda at: (at[0] * 7 + at[1] * 13) % 101,
        )
        crowd = {at: "ZZHGC"[number % 5] for number, at in enumerate(spots[:count])}

        def arena(x: int, y: int, crowd: dict[tuple[int, int], str] = crowd) -> str:
            return "N" if x == y == 30 else crowd.get((x, y), "1" if x % 6 == y % 6 == 2 else "0")

        path = _write_map(folder, 60, arena, _TEXTURED)
        playthrough = playthrough_on(_with_hills(path, 60) if is_hilly else path)
        times = []
        for _ in range(900):
            for monster in playthrough.world.monsters:
                notice(playthrough.world, monster, playthrough.world.player)
            start = thread_time()
            playthrough.tick(Command(forward=1, turn=100))
            times.append(thread_time() - start)
        ground = "hills" if is_hilly else "flat"
        rows.append(
            (count, ground, f"{1000 * mean(times):.2f}", f"{1000 * sorted(times)[891]:.2f}")
        )
    table(
        "A tick, with every monster hunting a moving player",
        ("Monsters", "Ground", "Mean ms", "99th percentile"),
        rows,
    )
