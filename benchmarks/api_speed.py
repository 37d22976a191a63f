"""Times a tick and a 160×120 array through the Python API, beside ViZDoom's.

These are wall-clock times, since ViZDoom's engine runs in a process of its own.
"""

from contextlib import chdir
from pathlib import Path
from statistics import median
from time import perf_counter

import vizdoom

import termcast
from benchmarks.measures import RATIOS, table
from benchmarks.scenes import LEVEL, level_steps

_SHAPE = (120, 160, 3)
_VIZDOOM_STEPS = 3000


def _termcast_seconds() -> list[float]:
    game = termcast.load(LEVEL)
    seconds = []
    for command, is_drawn in level_steps():
        start = perf_counter()
        game.tick(command)
        if is_drawn:
            array = game.frame(160, 60).array()
            seconds.append(perf_counter() - start)
            assert array.shape == _SHAPE
    return seconds


def _vizdoom_seconds() -> list[float]:
    """Walk and turn in Freedoom's first map, with the HUD on."""
    game = vizdoom.DoomGame()
    game.set_doom_game_path(str(Path(vizdoom.__file__).with_name("freedoom2.wad")))
    game.set_doom_map("map01")
    game.set_screen_resolution(vizdoom.ScreenResolution.RES_160X120)
    game.set_screen_format(vizdoom.ScreenFormat.RGB24)
    game.set_render_hud(True)
    game.set_window_visible(False)
    game.set_available_buttons([vizdoom.Button.MOVE_FORWARD, vizdoom.Button.TURN_LEFT])
    game.set_seed(0)
    game.init()
    seconds = []
    try:
        for step in range(_VIZDOOM_STEPS):
            start = perf_counter()
            game.make_action([True, step % 70 < 20])
            state = game.get_state()
            seconds.append(perf_counter() - start)
            if state is None:  # the player has died
                game.new_episode()
            else:
                assert state.screen_buffer.shape == _SHAPE
    finally:
        game.close()
    return seconds


def api_speed(folder: Path) -> None:
    ours = median(_termcast_seconds())
    with chdir(folder):  # ViZDoom writes its settings into the working folder
        theirs = median(_vizdoom_seconds())
    RATIOS["api_time_vs_vizdoom"] = ours / theirs
    rows = [
        (name, f"{1000 * seconds:.2f}", f"{1 / seconds:,.0f}")
        for name, seconds in (("termcast, in `level`", ours), ("ViZDoom", theirs))
    ]
    table("A tick and a 160×120 array from Python", ("", "Median ms", "A second"), rows)
