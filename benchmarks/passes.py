"""Shows where a frame's time goes, and how much of that is the fixed cost of calling numpy."""

from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from time import thread_time
from unittest.mock import patch

from benchmarks.frames import termcast_cost
from benchmarks.measures import table
from termcast.render import renderer
from termcast.render.frame import Size
from termcast.terminal.output import half_block_painter

_PASSES = {
    "Rays": (renderer, "cast"),
    "Walls, floor and light": (renderer, "draw_flat"),
    "Choosing what stands in view": (renderer, "billboards_in"),
    "Drawing it": (renderer, "draw_billboards"),
    "Encoding": (half_block_painter, "encode"),
}
_SIZES = Size(160, 48), Size(16, 5)


def _profile(size: Size) -> list[float]:
    spent: Counter[str] = Counter()

    def timed(name: str, function: Callable[..., object]) -> Callable[..., object]:
        def wrapper(*arguments: object) -> object:
            start = thread_time()
            result = function(*arguments)
            spent[name] += round(1e6 * (thread_time() - start))
            return result

        return wrapper

    with ExitStack() as patches:
        for name, (module, function) in _PASSES.items():
            patches.enter_context(
                patch.object(module, function, timed(name, getattr(module, function)))
            )
        frames = termcast_cost("fight", size).seconds
    means = [spent[name] / len(frames) for name in _PASSES]
    whole = 1e6 * sum(frames) / len(frames)
    return [*means, whole - sum(means), whole]


def passes(_: Path) -> None:
    rows = zip([*_PASSES, "The rest", "All"], *map(_profile, _SIZES), strict=True)
    heads = ["", *("µs at {}×{}".format(*size) for size in _SIZES)]
    table(
        "The fight's mean frame, by pass",
        heads,
        [(name, f"{full:.0f}", f"{tiny:.0f}") for name, full, tiny in rows],
    )
