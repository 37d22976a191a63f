"""Rooms with height, beside a renderer that follows one pixel's ray at a time."""

import math
import random
from math import inf

import numpy as np
import pytest

from termcast.game.pose import Pose
from termcast.render.heights.spans import SAMPLED_AT
from termcast.render.heights.surfaces import SKYLINE
from termcast.render.pixels import unpack
from termcast.render.renderer import Renderer
from tests.support.maps import CAST
from tests.support.play import play

# Light changes how bright a colour is, but not which of its channels are lit.
FLOOR, CEILING, SIDE, WALL, DOOR = (1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 0, 1), (0, 1, 1)
SIZE = 9


def colour(channels):
    return ",".join(str(200 * channel) for channel in channels)


HEADER = "".join(f"{key} {colour(WALL)}\n" for key in ("NO", "SO", "WE", "EA"))
HEADER += f"F {colour(FLOOR)}\nC {colour(CEILING)}\nD_SPRITE {colour(DOOR)}\n"


class Landscape:
    """A random map, kept as plain lists."""

    def __init__(self, seed):
        self.dice = dice = random.Random(seed)
        self.zones = {}
        for symbol in "abcde":
            floor = round(dice.uniform(0, 1.5), 2)
            ceiling = round(floor + dice.choice([0, dice.uniform(0.2, 3)]), 2)
            self.zones[symbol] = floor, ceiling, dice.random() < seed % 3 * 0.4
        self.zones["a"] = self.zones["a"][0], self.zones["a"][0] + 1.5, self.zones["a"][2]
        inside = range(1, SIZE - 1)
        self.grid = [
            [dice.choice("000000001") if x in inside and y in inside else "1" for x in range(SIZE)]
            for y in range(SIZE)
        ]
        self.overlay = [[dice.choice("aabcde") for _ in range(SIZE)] for _ in range(SIZE)]
        self.grid[4][4], self.overlay[4][4] = "N", "a"
        self.grid[2][3:6] = "1D1"
        self.grid[1][4] = self.grid[3][4] = "0"

    def text(self):
        lines = []
        for symbol, (floor, ceiling, sky) in self.zones.items():
            keys = f"FLOOR {floor}", f"CEILING {ceiling}", f"SIDE {colour(SIDE)}", *["C SKY"] * sky
            lines += [f"ZONE_{symbol}_{key}" for key in keys]
        rows = [*map("".join, self.grid), "", "ZONES", *map("".join, self.overlay)]
        return "\n".join(rows), *lines

    def cell(self, column, row):
        """Its symbol, floor, ceiling, and the top of whatever is built there."""
        if not (0 <= column < SIZE and 0 <= row < SIZE):
            return " ", 0, inf, 0
        symbol, (floor, top, sky) = self.grid[row][column], self.zones[self.overlay[row][column]]
        ceiling = inf if sky else top
        top = max(top, floor + 1) if sky and symbol == "D" else top
        return symbol, floor, min(ceiling, floor + 1) if symbol in "1D" else ceiling, top

    def look(self, x, y, z, dx, dy, dz):
        """The depth and the colour of what one ray meets. The sky has no colour."""
        column, row, depth, is_over = int(x), int(y), 0, False
        while True:
            symbol, floor, ceiling, top = self.cell(column, row)
            is_roof = is_over and ceiling < inf
            if is_over:
                floor, ceiling = top if is_roof else floor, inf
            to_x, to_y = (column + (dx > 0) - x) / dx, (row + (dy > 0) - y) / dy
            leaves = inf if symbol == " " else min(to_x, to_y)
            panel = (row + 0.5 - y) / dy if symbol == "D" and not is_over else -1
            plane = ((floor if dz < 0 else ceiling) - z) / dz
            if depth < panel < min(leaves, plane):
                return panel, DOOR
            if plane < leaves:
                return plane, CEILING if dz > 0 or (is_roof and symbol != "1") else FLOOR
            if symbol == " ":
                return SKYLINE, None
            depth, height = leaves, z + dz * leaves
            column += int(math.copysign(1, dx)) * (to_x < to_y)
            row += int(math.copysign(1, dy)) * (to_x >= to_y)
            behind, next_floor, next_ceiling, next_top = self.cell(column, row)
            face = WALL if behind == "1" else SIDE
            if ceiling == inf and next_ceiling < inf and not is_over:
                eaves = next_top if behind in "1D" else max(top, next_ceiling)
                is_over = height > eaves
            if is_over and height < (next_top if next_ceiling < inf else next_floor):
                return depth, WALL if behind == " " else face
            if not is_over and (behind == "1" or not next_floor < height < next_ceiling):
                return depth, face


@pytest.mark.parametrize("seed", range(45))
def test_spans_equal_a_scalar_renderer(shop, seed):
    land = Landscape(seed)
    report = shop.check(*land.text(), header=HEADER, allow=["unreachable"])
    world = shop.world_of(report)
    me, dice = world.player, land.dice
    me.x, me.y, me.angle = dice.uniform(4, 5), dice.uniform(4, 5), dice.randrange(36000)
    me.z_lag = dice.uniform(-0.25, 0.8)
    view = Renderer(world.level).view(world, me, 40, 30)
    camera, lit = view.visibility.camera, unpack(view.pixels) > 0
    for column, (dx, dy) in enumerate(camera.rays().T.tolist()):
        for row in range(30):
            dz = (15 - row - SAMPLED_AT) / camera.lens.focal_up
            depth, channels = land.look(me.x, me.y, camera.z, dx, dy, dz)
            assert view.visibility.depths[row, column] == pytest.approx(depth, 1e-4, 0.011)
            assert channels is None or tuple(lit[row, column]) == channels


def test_a_plain_zone_looks_as_a_flat_map_does(shop):
    grid = "111111\n100001\n1000D1\n1N0001\n111111"
    lines = "F assets/floors/tiles.png", "ZONE_a_CEILING 1"
    flat, zoned = (
        shop.game(each, at=(1.3, 3.2, 50), define=lines)
        .frame(80, 24, hud=False)
        .array()
        .astype(int)
        for each in (grid, grid + "\nZONES\naaaaaa\naaaaaa")
    )
    assert np.mean(np.abs(flat - zoned).max(axis=2) > 12) < 0.03


HALL = (
    "11111\n10Z01\n10001\n10001\n10N01\n11111\nZONES\n.....\n.{0}{0}{0}.\n.{1}{1}{1}.\n.hhh.\n.hhh."
)


def rows_of_monster(shop, zones, *lines):
    heights = "ZONE_h_CEILING 3", "ZONE_a_CEILING 3", *lines
    world = shop.world(HALL.format(*zones), CAST, *heights)
    return np.flatnonzero(
        Renderer(world.level).view(world, world.player, 160, 120).salient.any(axis=1)
    )


def test_a_billboard_stands_on_its_floor_and_a_low_wall_hides_its_legs(shop):
    level = rows_of_monster(shop, "hh")
    raised = rows_of_monster(shop, "aa", "ZONE_a_FLOOR 0.25")
    behind = rows_of_monster(shop, "ha", "ZONE_a_FLOOR 0.5")
    assert list(raised) == list(level - 10)  # a cell spans 40 pixels at that depth
    assert list(behind) == [row for row in level if row < 60]
    assert not rows_of_monster(shop, "ha", "ZONE_a_FLOOR 1").size


def test_a_hanging_billboard_touches_the_ceiling(shop):
    lines = "ZONE_h_CEILING 2", "Z_TYPE BILLBOARD", "Z_SPRITE 255,0,0", "Z_SCALE 0.5", "Z_HANG TRUE"
    world = shop.world(HALL.format("h", "h"), *lines)
    red, green, _ = unpack(Renderer(world.level).view(world, world.player, 160, 160).pixels).T
    rows = np.flatnonzero(((red > 200) & (green == 0)).any(axis=0))
    assert (rows[0], rows[-1]) == (20, 39)


def test_a_still_view_follows_a_moving_floor_and_a_thrown_switch(shop):
    lines = "s_TYPE SWITCH", "s_SENDS up", "ZONE_a_AWAITS up", "ZONE_a_FLOOR_TO 0.5"
    world = shop.world("11s11\n10001\n10N01\n11111\nZONES\n.\n...a", *lines)
    world.place(world.player, Pose(2.5, 1.95, 25))
    renderer, seen = Renderer(world.level), []
    for script in ("1", "1 interact", "20", "20", "20"):
        play(world, script)
        seen.append(renderer.view(world, world.player, 80, 48).pixels.tobytes())
    assert len(set(seen)) == 4 and seen[-1] == seen[-2]


@pytest.mark.parametrize("length", [20, 40, 110])
def test_a_wall_is_found_however_long_the_hall(shop, length):
    rows = "1" * (length + 2), "1E" + "0" * (length - 1) + "1", "1" * (length + 2)
    world = shop.world("\n".join([*rows, "ZONES", ".", "." + "a" * length]), "ZONE_a_CEILING 4")
    depths = Renderer(world.level).view(world, world.player, 81, 48).visibility.depths
    assert depths[23, 40] == pytest.approx(length - 0.5, abs=0.011)


@pytest.mark.parametrize("seed", range(6))
def test_rays_through_the_very_corners_of_cells_leave_no_streaks(shop, seed):
    land = Landscape(seed)
    world = shop.world_of(shop.check(*land.text(), header=HEADER, allow=["unreachable"]))
    me, renderer = world.player, Renderer(world.level)
    for me.x, me.y in ((4.5, 4.5), (4, 4), (4, 4.5)):
        for me.angle in range(0, 36000, 4500):
            exact = renderer.view(world, me, 41, 30).pixels  # the middle ray goes straight ahead
            me.x, me.y = (x := me.x) + 1e-7, (y := me.y) + 0.618e-7
            beside = renderer.view(world, me, 41, 30).pixels
            me.x, me.y = x, y
            assert np.array_equal(unpack(exact)[:, 20] > 0, unpack(beside)[:, 20] > 0)


@pytest.mark.parametrize("seed", range(6))
def test_the_picture_is_the_same_wherever_the_eye_is_in_its_block(shop, monkeypatch, seed):
    land = Landscape(seed)
    world = shop.world_of(shop.check(*land.text(), header=HEADER, allow=["unreachable"]))
    pictures = set()
    for side in (8, 2, 3, 5):  # which put the cell 4, 4 in the middle, first and last
        monkeypatch.setattr("termcast.render.heights.borders._BLOCK", side)
        renderer, me = Renderer(world.level), world.player
        views = [renderer.view(world, me, 40, 30) for me.angle in range(100, 36000, 6000)]
        pictures.add(b"".join(view.pixels.tobytes() for view in views))
    assert len(pictures) == 1


def test_a_ghost_inside_a_wall_sees_the_next_cell_of_it(shop):
    world = shop.world("11111\n11111\n10N01\n11111\nZONES\n.\n.\n.a", "ZONE_a_CEILING 2")
    world.player.y = 1.75
    depths = Renderer(world.level).view(world, world.player, 41, 30).visibility.depths
    assert depths[15, 20] == pytest.approx(0.75, abs=0.011)


def test_what_is_kept_between_frames_changes_no_viewers_picture(shop):
    grid = "11111\n10Z01\n10001\n11D11\n10N01\n11111\nZONES\n.\n.aaa"
    world = shop.world(grid, CAST, "ZONE_a_FLOOR 0.25", "ZONE_a_CEILING 2")
    shared = Renderer(world.level)
    for script in ("1", "1 interact", *["9"] * 3, *["6 forward"] * 5, *["20 turn-left"] * 3):
        play(world, script)
        for viewer in world.characters:
            kept, fresh = (r.view(world, viewer, 40, 24) for r in (shared, Renderer(world.level)))
            assert np.array_equal(kept.pixels, fresh.pixels)
