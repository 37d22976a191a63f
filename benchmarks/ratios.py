"""Prints the tables of frame time and bytes, and records the ratios to the peers."""

from pathlib import Path

from benchmarks.answerer import play_hall
from benchmarks.api_speed import api_speed
from benchmarks.frames import Cost, bytes_at_good_psnr, bytes_sent, race, termcast_cost
from benchmarks.measures import RATIOS, MeanBytes, table
from benchmarks.pictures import picture_costs
from benchmarks.scenes import FLAT_SCENES, SCENES
from termcast.render.frame import Size

_SMALL = Size(80, 24)
_MEDIUM = Size(160, 48)
_SIZES = [_SMALL, _MEDIUM, Size(240, 67)]

_TIMED = {
    "termcast": "termcast, exact",
    "budgeted": "termcast, in budget",
    "batgrl": "batgrl",
    "terminal_dungeon": "terminal_dungeon",
}
_ENCODERS = ("termcast", "gambaterm", "batgrl")

_Races = dict[tuple[str, Size], dict[str, Cost]]  # by scene and size, and then by contender


def peers(folder: Path) -> None:
    races: _Races = {}
    for size in _SIZES:  # outermost, so that the times in a ratio are taken close together
        races["level", size] = race("level", size, ["termcast", "budgeted"])
        races["hall", size] = race("hall", size)
        races["stairs", size] = race("stairs", size, ["termcast"])
        races["fight", size] = race("fight", size)
    races = {(scene, size): races[scene, size] for scene in SCENES for size in _SIZES}
    _print_times(races)
    api_speed(folder)
    _print_bytes(races)
    _record_ratios_with_heights(races)
    _record_flat_ratios(races)
    picture_costs(folder)


def _print_times(races: _Races) -> None:
    rows = [
        [
            scene,
            "{}×{}".format(*size),
            *(f"{costs[name].median_ms:.2f}" if name in costs else "" for name in _TIMED),
            f"{costs['termcast'].p99_ms:.2f}",
        ]
        for (scene, size), costs in races.items()
    ]
    heads = ["Scene", "Cells", *_TIMED.values(), "termcast's 99th percentile"]
    table("Median ms of CPU time for a frame", heads, rows)


def _print_bytes(races: _Races) -> None:
    rows = [
        [
            scene,
            "{}×{}".format(*size),
            *(bytes_sent(scene, size, name) if name in costs else "" for name in _ENCODERS),
        ]
        for (scene, size), costs in races.items()
    ]
    table("Mean kB of an exact frame, raw / through zlib", ["Scene", "Cells", *_ENCODERS], rows)


def _record_ratios_with_heights(races: _Races) -> None:
    """Compare the scenes that have heights with the flat hall, which the peers can draw."""
    for key, scene, size, yardstick in (
        ("level_cpu_vs_batgrl", "level", _MEDIUM, "batgrl"),
        ("small_level_cpu_vs_batgrl", "level", _SMALL, "batgrl"),
        ("zones_cpu_vs_flat", "stairs", _MEDIUM, "termcast"),
    ):
        ours = races[scene, size]["termcast"]
        RATIOS[key] = ours.median_ms / races["hall", size][yardstick].median_ms


def _record_flat_ratios(races: _Races) -> None:
    """Print the ratios of each flat scene, and record the worse of each."""
    by_scene = [_flat_ratios(scene, races[scene, _MEDIUM]) for scene in FLAT_SCENES]
    rows = []
    for key in by_scene[0]:
        RATIOS[key] = max(ratios[key] for ratios in by_scene)
        rows.append([f"`{key}`", *(f"{ratios[key]:.3f}" for ratios in by_scene)])
    table("Ratios in the flat scenes at 160×48", ["Key", *FLAT_SCENES], rows)


def _flat_ratios(scene: str, costs: dict[str, Cost]) -> dict[str, float]:
    ms = {name: cost.median_ms for name, cost in costs.items()}
    sent: dict[str, MeanBytes] = {name: bytes_sent(scene, _MEDIUM, name) for name in _ENCODERS}
    return {
        "budgeted_cpu_vs_exact": ms["budgeted"] / ms["termcast"],
        "cpu_vs_batgrl": ms["termcast"] / ms["batgrl"],
        "cpu_vs_terminal_dungeon": ms["termcast"] / ms["terminal_dungeon"],
        **sent["termcast"].ratios("exact_bytes_vs_gambaterm", sent["gambaterm"]),
        **bytes_at_good_psnr(scene, _MEDIUM).ratios("bytes_at_35db_vs_batgrl", sent["batgrl"]),
    }


def sizes(_: Path) -> None:
    rows = []
    for size in (Size(110, 40), Size(400, 110)):
        costs = (termcast_cost(scene, size) for scene in SCENES)
        figures = [f"{cost.median_ms:.2f} / {cost.p99_ms:.2f}" for cost in costs]
        rows.append(["{}×{}".format(*size), *figures, f"{play_hall(size)[0]:.1f}"])
    heads = ["Cells", *(f"{scene} ms, median / p99" for scene in SCENES), "fps in hall, on a pty"]
    table("Ten times the cells", heads, rows)
