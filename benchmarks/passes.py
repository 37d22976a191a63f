"""Shows where a frame's time goes, and how much of that is the fixed cost of calling numpy."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from time import thread_time
from unittest.mock import patch

from benchmarks.frames import termcast_cost
from benchmarks.measures import table
from termcast.render import renderer
from termcast.render.frame import Size
from termcast.render.heights.surfaces import SectorHeights
from termcast.terminal.output import half_block_painter

# The functions that make up each pass. Where there are two, one is for levels with heights.
_PASSES: dict[str, list[tuple[object, str]]] = {
    "Finding walls and floors": [(renderer, "cast"), (SectorHeights, "spans")],
    "Drawing and lighting them": [(renderer, "draw_flat"), (renderer, "draw_spans")],
    "Choosing the sprites in view": [(renderer, "billboards_in")],
    "Drawing those sprites": [(renderer, "draw_billboards")],
    "Encoding": [(half_block_painter, "encode")],
}
_RUNS = [
    ("level", Size(80, 24)),
    ("level", Size(160, 48)),
    ("fight", Size(160, 48)),
    ("fight", Size(16, 5)),
]


def _profile(scene: str, size: Size) -> list[float]:
    """Return the mean seconds that a frame spends in each pass, in the rest, and in all."""
    spent: dict[str, float] = defaultdict(float)

    def timed(name: str, function: Callable[..., object]) -> Callable[..., object]:
        def wrapper(*arguments: object) -> object:
            start = thread_time()
            result = function(*arguments)
            spent[name] += thread_time() - start
            return result

        return wrapper

    with ExitStack() as patches:
        for name, functions in _PASSES.items():
            for owner, function in functions:
                wrapper = timed(name, getattr(owner, function))
                patches.enter_context(patch.object(owner, function, wrapper))
        frames = termcast_cost(scene, size).seconds
    if missed := _PASSES.keys() - spent.keys():
        raise RuntimeError(f"these passes no longer run the functions that are timed: {missed}")
    means = [spent[name] / len(frames) for name in _PASSES]
    whole = sum(frames) / len(frames)
    return [*means, whole - sum(means), whole]


def passes(_: Path) -> None:
    columns = [[f"{1e6 * seconds:.0f}" for seconds in _profile(*run)] for run in _RUNS]
    names = [*_PASSES, "The HUD, if any, and the rest", "All"]
    heads = ["Pass", *(f"{scene}, {size.columns}×{size.rows}" for scene, size in _RUNS)]
    table("The mean frame's µs, by pass", heads, list(zip(names, *columns, strict=True)))
