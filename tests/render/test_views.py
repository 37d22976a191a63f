import tracemalloc
from itertools import combinations

import numpy as np
import pytest
from PIL import Image

import termcast
from termcast.game.command import Command
from termcast.game.pose import Pose
from termcast.game.spawning import add_player
from termcast.render.entity_sprites import PLAYER_COLOURS
from termcast.render.frame import Frame
from termcast.render.pixels import unpack
from termcast.render.renderer import Renderer
from termcast.screenshot import Screenshot
from termcast.shipped import shipped_maps
from tests.support.maps import CAST

RED, GREEN, BLUE = 0, 1, 2
BOX = "1111111\n1000001\n1000001\n100N001\n1000001\n1000001\n1111111"


def view(game, columns=80, rows=40):
    return game.frame(columns, rows, hud=False).array().astype(int)


def strongest(pixel):
    return int(np.argmax(pixel))


def paint(shop, name, pixels):
    Image.fromarray(np.array(pixels, np.uint8)).save(shop.folder / name)


@pytest.mark.parametrize(("key", "degrees"), [("NO", 0), ("EA", 90), ("SO", 180), ("WE", 270)])
def test_each_face_has_its_texture_upright_and_unmirrored(shop, key, degrees):
    paint(shop, "quarters.png", [[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (0, 0, 255)]])
    picture = view(shop.game(BOX, at=(3.5, 3.5, degrees), define=[f"{key} quarters.png"]))
    assert [strongest(picture[y, x]) for y, x in ((36, 36), (36, 43), (43, 36))] == [
        RED,
        GREEN,
        BLUE,
    ]


def test_a_flat_wall_has_no_fisheye_and_pixels_are_square(shop):
    is_wall = view(shop.game(BOX, define=["NO 255,0,0"]), 132, 50)[..., GREEN] == 0
    assert set(is_wall.sum(axis=0)) == {40}  # a cell at 2.5 cells, with a focal length of 100


def test_distance_darkens(shop):
    near, far = (
        view(shop.game(BOX, at=(3.5, y, 0), define=["NO 255,0,0"]))[40, 40, RED] for y in (1.5, 5.5)
    )
    assert near == 255 > far > 128


def test_fine_detail_is_averaged_in_the_distance(shop):
    paint(shop, "checks.png", (np.indices((256, 256)).sum(axis=0) % 2) * 255)
    assert np.ptp(view(shop.game(BOX, define=["NO checks.png"]))[32:48, 20:60]) == 0


def test_billboards_are_sorted_see_through_and_clipped_by_walls(shop):
    ring = np.full((8, 8, 4), (255, 0, 0, 255))
    ring[3:5, 3:5] = 0
    paint(shop, "ring.png", ring)
    lines = ["a_TYPE BILLBOARD", "a_SPRITE ring.png", "b_TYPE BILLBOARD", "b_SPRITE 0,255,0"]
    blue_walls = [f"{key} 0,0,255" for key in ("NO", "SO", "WE", "EA")]
    picture = view(shop.game("111\n1b1\n1a1\n101\n1N1\n111", *lines, define=blue_walls))
    assert [strongest(picture[40, x]) for x in (40, 33)] == [GREEN, RED]
    picture = view(
        shop.game("1111\n1b01\n1001\n1101\n11N1\n1111", *lines, at=(2.5, 4.5, 0), define=blue_walls)
    )
    assert [strongest(picture[40, x]) for x in (14, 25)] == [BLUE, GREEN]


def test_rays_sets_how_many_columns_differ(shop):
    picture = view(shop.game(BOX, "RAYS 10"))
    assert (picture == picture[:, ::8].repeat(8, axis=1)).all()


def test_a_secret_door_looks_just_like_a_wall(shop):
    lines = ["?_TYPE DOOR", "?_SECRET TRUE", "?_SPRITE assets/walls/stone.png"]
    secret, plain = (
        view(
            shop.game(
                f"11111\n11011\n11{door}11\n10001\n1N001\n11111",
                *lines,
                at=(1.5, 4.5, 30),
                allow=["unreachable"],
            )
        )
        for door in "?1"
    )
    assert (secret == plain).all()


def test_a_character_facing_the_viewers_left_is_drawn_facing_left(shop):
    """The zombie holds its arms out ahead, so they stick out on the side that it faces."""
    for degrees, at, facing in (
        (0, (3.5, 5.5), "W"),
        (90, (1.5, 3.5), "N"),
        (180, (3.5, 1.5), "E"),
    ):
        grid = BOX.replace("N", "Z").replace("1000001", "1N00001", 1)
        with_it, without = (
            view(shop.game(g, CAST, f"Z_FACING {facing}", at=(*at, degrees)), 160, 40)
            for g in (grid, grid.replace("Z", "0"))
        )
        chest = np.flatnonzero((with_it != without).any(axis=2)[36:50].any(axis=0))
        assert 80 - chest.min() > 1.5 * (chest.max() - 80)


def test_a_zombie_in_every_state_from_every_side(shop, frame_snapshot):
    world = shop.world("111\n1Z1\n101\n101\n1N1\n111", CAST)
    renderer, zombie = Renderer(world.level), world.monsters[0]
    world.place(world.player, Pose(1.5, 3.1, 0))
    states = [
        {},
        {"last_command": Command(forward=1)},
        {"last_use": 0, "using_until": 9},
        {"last_hit": 0},
        {"dead": True, "died_at": -99},
    ]
    rows = []
    for state in states:
        for name, value in state.items():
            setattr(zombie, name, value)
        rows.append([])
        for step in range(8):
            zombie.angle = (18000 + 4500 * step) % 36000
            rows[-1].append(renderer.view(world, world.player, 64, 32).pixels[:, 16:48])
    sheet = Frame(np.block(rows))
    assert Screenshot(sheet) == frame_snapshot


@pytest.mark.parametrize("degrees", [0, 90, 200, 300])
def test_arena(degrees, frame_snapshot):
    assert termcast.load("arena").run(f"1 turn={degrees}").frame(hud=False) == frame_snapshot


@pytest.mark.parametrize("name", [name for name in shipped_maps() if name != "arena"])
def test_each_shipped_map_opens_well(name, frame_snapshot):
    assert termcast.load(name).frame() == frame_snapshot


@pytest.mark.parametrize("color", ["truecolor", "256", "16"])
def test_a_fight_in_each_palette(color, frame_snapshot):
    assert (
        termcast.load("gatehouse").run("62 forward\n3 use").frame(80, 24, color=color)
        == frame_snapshot
    )


def test_a_fight_in_ascii(snapshot):
    assert termcast.load("gatehouse").run("62 forward\n3 use").frame(80, 24).text() == snapshot


def test_a_door_half_open(frame_snapshot):
    assert (
        termcast.load("arena", at=(12.3, 6.8, 10)).run("14 interact").frame(hud=False)
        == frame_snapshot
    )


@pytest.mark.parametrize(
    "size", [(1, 1), (2, 50), (19, 8), (20, 8), (500, 8), (21, 150), (500, 150)]
)
def test_any_size_renders(size):
    game = termcast.load("gatehouse").run("200 forward")
    for hud in (True, False):
        assert game.frame(*size, hud=hud).array().shape == (2 * size[1], size[0], 3)
        assert {len(line) for line in game.frame(*size, hud=hud).text().splitlines()} == {size[0]}


def test_rapid_fire_up_close_flashes_no_large_area(shop):
    """By WCAG's measure: relative luminance that swings by a tenth, over a quarter of the view."""
    lines = ("0_INVENTORY g", "AMMO 99", "B_CONTROLLER NONE", "B_MAX_HEALTH 9999")
    game = shop.game("111\n1B1\n1N1\n111", CAST, *lines)
    luminance = np.array(
        [
            (game.run("1 use").frame(80, 24).array() / 255) ** 2.2 @ (0.2126, 0.7152, 0.0722)
            for _ in range(60)
        ]
    )
    change = np.diff(luminance, axis=0)
    assert (
        max((change > 0.1).mean(axis=(1, 2)).max(), (change < -0.1).mean(axis=(1, 2)).max()) < 0.25
    )


@pytest.mark.parametrize("number", [1, 2, 3])
def test_magenta_on_a_player_takes_their_colour(shop, number):
    world = shop.world(BOX, "SPRITE 255,0,255")
    add_player(world, (3.5, 2.5, 0)).colour = number
    pixel = unpack(Renderer(world.level).view(world, world.player, 20, 20).pixels)[10, 10]
    assert pixel == pytest.approx(unpack(np.uint32(PLAYER_COLOURS[number])), abs=25)


def test_floor_and_ceiling_keep_their_own_textures_whatever_their_sizes(shop):
    paint(shop, "red.png", np.full((3, 50, 3), (255, 0, 0)))
    paint(shop, "blue.png", np.full((128, 16, 3), (0, 0, 255)))
    game = shop.game(BOX, define=["F 0,255,0", "C red.png blue.png"])
    for above in (RED, BLUE):
        picture = view(game)
        assert {strongest(pixel) for pixel in picture[:20].reshape(-1, 3)} == {above}
        assert {strongest(pixel) for pixel in picture[60:].reshape(-1, 3)} == {GREEN}
        game.run("8")


def test_a_hall_too_long_to_see_across_has_a_bare_horizon(shop):
    rows = ["1" + "0" * 200 + "1"] * 200
    grid = "\n".join(["1" * 202, *rows, "1" + "N".center(200, "0") + "1", "1" * 202])
    picture = view(shop.game(grid, define=["F 0,255,0", "C 0,0,255"]), 21, 10)
    assert [{strongest(pixel) for pixel in picture[row]} for row in (9, 10)] == [{BLUE}, {GREEN}]


def test_a_billboard_keeps_its_pixels_as_it_slides_across_the_view(shop):
    paint(shop, "noise.png", np.random.default_rng(0).integers(100, 256, (32, 32, 3)) * (1, 1, 0))
    lines = ["a_TYPE BILLBOARD", "a_SPRITE noise.png"]
    blue = [f"{key} 0,0,255" for key in ("NO", "SO", "WE", "EA", "F", "C")]
    grid = BOX.replace("1000001", "100a001", 1)
    pictures = (view(shop.game(grid, *lines, at=(x, 5.3, 0), define=blue)) for x in (3.5, 3.52, 4))
    first, *others = (picture[picture[..., BLUE] == 0].tolist() for picture in pictures)
    assert len(first) > 100 and others == [first, first]


def test_thinning_a_forest_leaves_the_picture_all_but_unchanged(shop, monkeypatch):
    rows = ["1" + ("b0" * 60 if y % 2 else "0" * 120) + "1" for y in range(120)]
    grid = "\n".join(["1" * 122, *rows, "1" + "N".center(120, "0") + "1", "1" * 122])
    game = shop.game(grid, CAST).run("1 turn=17")
    thinned = view(game, 120, 20)
    monkeypatch.setattr("termcast.render.visibility._FAR_OFF", 0)
    differs = (np.abs(view(game, 120, 20) - thinned) > 16).any(axis=2)
    assert differs.mean() < 0.005 and not differs[22:].any()


def open_hall(*things):
    """41 cells a side, with the player in the middle of its south edge."""
    rows = [["0"] * 41 for _ in range(41)]
    for symbol, x, y in (("N", 20, 40), *things):
        rows[y][x] = symbol
    return "\n".join(["1" * 43, *("1" + "".join(row) + "1" for row in rows), "1" * 43])


def shows_red(game):
    return bool((view(game, 160, 48)[..., RED] > 128).any())


GREY = [f"{key} 40,40,40" for key in ("NO", "SO", "WE", "EA", "F", "C")]


@pytest.mark.parametrize("kind", ["BILLBOARD", "CHARACTER"])
def test_a_wide_billboard_shows_though_its_middle_is_far_out_of_view(shop, kind):
    paint(shop, "wide.png", np.full((4, 32, 3), (255, 0, 0)))
    lines = [f"a_TYPE {kind}", "a_SPRITE wide.png", "a_SCALE 4"]
    assert shows_red(shop.game(open_hall(("a", 34, 36)), *lines, define=GREY))


def test_a_billboard_thinner_than_a_pixel_still_shows(shop):
    paint(shop, "pole.png", np.full((256, 4, 3), (255, 0, 0)))
    lines = ["a_TYPE BILLBOARD", "a_SPRITE pole.png"]
    assert shows_red(shop.game(open_hall(("a", 20, 35)), *lines, define=GREY))


def test_a_small_near_prop_does_not_thin_out_a_far_one(shop):
    lines = ["a_TYPE BILLBOARD", "a_SPRITE 255,0,0", "b_TYPE BILLBOARD", "b_SPRITE 0,255,0"]
    litter = [("b", 20, y) for y in range(6, 39)] + [("b", x, 9) for x in range(41)]
    grid = open_hall(("a", 20, 2), *litter)
    assert shows_red(shop.game(grid, *lines, "b_SCALE 0.1", define=GREY))


def test_a_long_animation_plays_in_bounded_memory(shop):
    first, *rest = (Image.new("RGB", (256, 256), (n, 200, 200)) for n in range(150))
    first.save(shop.folder / "long.png", save_all=True, append_images=rest)
    game = shop.game(define=["NO long.png", "F long.png"])
    tracemalloc.start()
    reds = [game.run("8").frame(20, 8, hud=False).array()[8, 10, 0] for _ in range(149)]
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert reds == list(range(1, 150))
    assert peak < 100 * 2**20


@pytest.mark.parametrize("picture", ["quadrants", "octants", "pixels"])
def test_the_finer_pictures(frame_snapshot, picture):
    game = termcast.load("gatehouse").run("30 forward\n150")
    assert game.frame(60, 18, picture=picture) == frame_snapshot


def test_monsters_ten_cells_off_stand_out_and_differ(shop):
    def view(symbol):
        grid = f"11111\n10{symbol}01\n" + "10001\n" * 9 + "10N01\n11111"
        return shop.game(grid, CAST).frame(80, 24, hud=False).array().astype(int)

    wall, colours = view("0"), []
    for figure in map(view, "ZHGCBQ"):
        stands_out = (figure - wall).max(axis=2) > 50
        assert stands_out.sum() >= 12
        colours.append(figure[stands_out].mean(axis=0))
    assert min(np.abs(one - other).max() for one, other in combinations(colours, 2)) > 20
