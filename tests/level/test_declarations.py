import os

import pytest
from PIL import Image

from termcast.level.linked_maps import check_linked_maps
from termcast.level.options import ValidationOptions
from termcast.level.symbol_types import BillboardType, CharacterType, DoorType
from termcast.level.validate import check
from tests.support.maps import CAST, HEADER, ROOM


def test_the_map_overrides_its_legends_and_define_overrides_the_map(shop):
    shop.file("inner.legend", "Y_MAX_HEALTH 1\nY_AMMO 1\nY_SCORE 1")
    shop.file("outer.legend", "y_type billboard\nY_AMMO 2\nINCLUDE inner.legend")
    level = shop.check(
        ROOM, "Y_SCORE 3", "Y_SPEED 3", "INCLUDE outer.legend", define=["Y_SPEED 4"]
    ).level
    monster = level.legend["Y"]
    assert (monster.max_health, monster.ammo, monster.score, monster.speed) == (1, 2, 3, 4)
    assert isinstance(monster, CharacterType)
    assert isinstance(level.legend["y"], BillboardType)


def test_a_symbol_given_another_type_loses_the_legends_keys(shop):
    assert shop.rules(ROOM, CAST, "H_TYPE WALL") == []


def test_the_documented_character_lines_load_as_written(shop):
    lines = """
        Z_0_INVENTORY w
        Z_1_INVENTORY p
        Z_2_INVENTORY h
        Z_MAX_HEALTH 150
        Z_AMMO 50
        Z_SCORE 100
        Z_FOV 66.0
        Z_DROP_ITEMS TRUE
        Z_WALKING assets/sprites/zombie/walk
        Z_DEATH assets/sprites/zombie/death
        Z_HIT assets/sprites/zombie/hit
        Z_HIT assets/sounds/zombie_hit.wav
        Z_DEATH assets/sounds/zombie_death.wav
        Z_DROP d
    """
    zombie = shop.check(ROOM, CAST, lines).level.legend["Z"]
    assert zombie.inventory[:4] == ("w", "p", "h", None)
    assert (zombie.max_health, zombie.ammo, zombie.fov, zombie.drop, zombie.drop_items) == (
        150,
        50,
        66,
        "d",
        True,
    )
    assert (len(zombie.hit.views), len(zombie.death.frames)) == (8, 5)
    assert zombie.hit_sound is not zombie.death_sound


def test_other_projects_keys(shop):
    barrel, lamp = "assets/props/barrel.png", "assets/props/lamp.png"
    lines = [
        "R 640 480",
        "DO assets/walls/metal.png",
        f"S {barrel}",
        f"3 {barrel} {lamp}",
        f"SP {lamp} 1.2 1.5",
        f"SP {lamp} 3 1",
    ]
    level = shop.check("11111\n12D31\n10N01\n11111", *lines).level
    assert isinstance(level.legend["D"], DoorType)
    assert level.legend["D"].sprite is shop.check(define=["F assets/walls/metal.png"]).level.floor
    assert not any(level.legend[digit].hard for digit in "23")
    assert [len(level.legend[digit].sprite.frames) for digit in "23"] == [1, 2]
    assert [placed[:2] for placed in level.placed] == [(1.2, 1.5), (3, 1)]


@pytest.mark.parametrize(
    ("line", "rule", "words"),
    [
        ("Z_9_INVENTORY w", "bad-declaration", "no slot 9"),
        ("Z_10_INVENTORY w", "bad-declaration", "no slot 10"),
        ("9_INVENTORY w", "bad-declaration", "no slot 9"),
        ("Z_0_INVENTORY Y", "bad-declaration", "not declared"),
        ("K_KEY Z", "bad-declaration", "is a CHARACTER"),
        ("Z_MAX_HEALTH lots", "bad-declaration", "whole number"),
        ("Z_SPEED 1,5", "bad-declaration", "with a point"),
        ("Z_SPEED 8.1", "bad-declaration", "from 0 to 8,"),
        ("AMBIENT 0", "bad-header-value", "from 0.1 to 1,"),
        ("Z_DAMAGE 3", "bad-declaration", "has no key DAMAGE"),
        ("Y_TYPE WEPON", "bad-declaration", "WEAPON"),
        ("Y_TYPE DROP", "bad-declaration", "Y_ITEM"),
        ("Y_DAMAGE 3", "bad-declaration", "has no type"),
        ("1_TYPE DOOR", "bad-declaration", "cannot be declared"),
        ("Z_MAX_HEALT 3", "unknown-header", "Z_MAX_HEALTH"),
        ("Z_INVENTORY w", "unknown-header", "Z_0_INVENTORY"),
        ("T_SPEED 3", "bad-declaration", "T_TYPE CHARACTER"),
        ("Z_AMMO 3 # few", "bad-declaration", "a line of its own"),
        ("MAX_HEALTH 0", "bad-header-value", "from 1"),
        ("Z_WALKING assets/sounds", "bad-file", "folder of views"),
        ("p_USE_SOUND assets/items/axe.png", "bad-file", "WAV"),
        ("X_MAP_PATH nowhere.cub", "missing-file", "nowhere.cub"),
        ("b_SPRITE assets/props/barel.png", "missing-file", "barrel.png"),
    ],
)
def test_a_mistake_in_a_declaration_is_a_diagnostic(shop, line, rule, words):
    (fault,) = shop.check(ROOM, CAST, line).diagnostics
    assert (fault.rule, fault.location.line) == (rule, 8)
    assert words in f"{fault.message} {fault.help}"


def test_an_include_cycle_is_reported_in_the_legend_that_closes_it(shop):
    shop.file("a.legend", "INCLUDE b.legend")
    shop.file("b.legend", "\nINCLUDE a.legend")
    (fault,) = shop.check(ROOM, "INCLUDE a.legend").diagnostics
    assert (fault.rule, fault.location.source.path.name, fault.location.line) == (
        "bad-declaration",
        "b.legend",
        2,
    )


def test_no_other_file_can_be_passed_off_as_a_legend(shop):
    (shop.folder / "link.legend").symlink_to(shop.file("private.txt", "password hunter2"))
    for name in ("private.txt", "link.legend"):
        assert shop.rules(ROOM, f"INCLUDE {name}") == ["bad-header-value"]


@pytest.mark.parametrize(("depth", "found"), [(0, True), (4, True), (5, False)])
def test_files_are_sought_up_to_four_folders_above(shop, depth, found):
    (shop.folder / "my art").mkdir()
    Image.new("RGB", (700, 3), "red").save(shop.folder / "my art/red.png")
    path = shop.map(
        header=HEADER.replace("assets/walls/stone.png", "./my art/red.png"),
        name="d/" * depth + "a.cub",
    )
    assert check(path, ValidationOptions()).valid == found


def test_a_maps_own_folder_comes_before_the_working_folder_and_that_before_termcasts(
    shop, monkeypatch
):
    def floor():
        level = shop.check(define=["F assets/walls/stone.png"]).level
        return level.floor.frames[0].pixels.shape[:2]

    (work := shop.folder / "work").mkdir()
    monkeypatch.chdir(work)
    for side, folder in enumerate((work, shop.folder), 1):
        (folder / "assets/walls").mkdir(parents=True)
        Image.new("RGB", (side, side)).save(folder / "assets/walls/stone.png")
        assert floor() == (side, side)


def test_define_amends_the_first_map_only(shop):
    shop.map(name="next.cub")
    path = shop.map("1X1\n1N1\n111", "X_TYPE ELEVATOR", "X_MAP_PATH next.cub")
    levels = check_linked_maps(path, ValidationOptions.of(False, [], ["AMMO 9"]))
    assert [level.player.ammo for level in levels] == [9, 0]


def test_a_lost_legend_is_one_fault_whatever_it_declared(shop):
    assert shop.rules("1111\n1NZ1\n1111", "INCLUDE gone.legend", "0_INVENTORY p") == [
        "missing-file"
    ]


def test_the_defaults_of_a_weapon(shop):
    weapon = shop.check(ROOM, "Y_TYPE WEAPON").level.legend["Y"]
    assert (weapon.damage, weapon.use_delay, weapon.ammo_usage, weapon.pellets) == (10, 0.5, 0, 1)


def test_bad_images_are_named_and_explained(shop):
    Image.new("1", (5000, 10)).save(shop.folder / "wide.png")
    Image.effect_noise((64, 64), 50).save(shop.folder / "whole.png")
    shop.file("cut.png", (shop.folder / "whole.png").read_bytes()[:900])
    shop.file("huge.xpm", '"99999 99999 1 1","a c red"')
    shop.file("empty.png", "")
    os.mkfifo(shop.folder / "pipe.png")
    expected = {
        "wide.png": "too-large",
        "huge.xpm": "too-large",
        "cut.png": "bad-file",
        "empty.png": "bad-file",
        "pipe.png": "bad-file",
    }
    assert {
        name: shop.rules(define=[f"NO {name}"], allow=["missing-file"])[0] for name in expected
    } == expected


@pytest.mark.parametrize(
    ("columns", "rows", "words"),
    [
        (65_537, 1, "65,536"),
        (1, 65_537, "65,536"),
        (1, 99_999, "65,536"),
        (4097, 4096, "16,777,216"),
    ],
)
def test_a_grid_past_a_limit_is_refused_with_that_limit(shop, columns, rows, words):
    (fault,) = shop.check("1" * columns + "\n1" * (rows - 1)).diagnostics
    assert (fault.rule, words in fault.message) == ("too-large", True)


@pytest.mark.parametrize(("columns", "rows"), [(6522, 23), (23, 6522)])
def test_the_limit_is_on_cells_in_all(shop, columns, rows):
    middle = ["1" + "0" * (columns - 2) + "1"] * (rows - 2)
    grid = "\n".join(["1" * columns, *middle, "1" * columns]).replace("0", "N", 1)
    assert shop.game(grid).frame(40, 12).array().any()


@pytest.mark.parametrize(("extra", "rules"), [(0, []), (1, ["too-large"])])
def test_the_limits_on_headers_legends_and_things(shop, extra, rules):
    placed = ["SP assets/props/lamp.png 1 1"] * (8192 - 6 + extra)
    legends = [f"INCLUDE {shop.file(f'{n}.legend', 'AMMO 1').name}" for n in range(64 + extra)]
    row = f"1N{'/' * (10_000 + extra)}1"
    assert shop.rules(ROOM, *placed) == rules
    assert shop.rules(ROOM, "TITLE ".ljust(4096 + extra, "a")) == rules
    assert shop.rules(ROOM, *legends) == rules
    assert shop.rules("\n".join(["1" * len(row), row, "1" * len(row)])) == rules


def test_blank_lines_do_not_count_against_a_legend(shop):
    shop.file("long.legend", "# a line\n\n\n\n" * 2100)
    assert shop.rules(ROOM, "INCLUDE long.legend") == []


def test_a_maps_art_has_a_limit_in_all(shop, monkeypatch):
    monkeypatch.setattr("termcast.level.read.asset_files.MAX_ART_BYTES", 2**20)
    for name in "abcd":
        Image.new("RGB", (256, 256)).save(shop.folder / f"{name}.png")
    assert shop.rules(ROOM, "SKY a.png a.png a.png a.png b.png") == []
    assert shop.rules(ROOM, "SKY a.png b.png c.png d.png") == ["too-large"]
