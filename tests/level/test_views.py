"""Sprites that look different from each side."""

import pytest
from PIL import Image

from termcast.art.sprites import read_sprite
from tests.support.maps import ROOM

HALL = "1111111\n1000001\n1000001\n100Y001\n1000001\n1N00001\n1111111"
SIDES = {"south": (3.5, 5.5, 0), "east": (5.5, 3.5, 270), "west": (1.5, 3.5, 90)}


def numbered_views(shop, count, name="{}.png"):
    """Write views whose red and green say their number, and give their paths."""
    (shop.folder / "views").mkdir()
    paths = [f"views/{name.format(number)}" for number in range(count)]
    for number, path in enumerate(paths):
        Image.new("RGB", (2, 2), (number % 256, number // 256, 9)).save(shop.folder / path)
    return paths


def numbers(sprite):
    return [frames[0].pixels[0, 0, :2].dot([1, 256]) for frames in sprite.views]


@pytest.mark.parametrize(("count", "name"), [(2, "{}.png"), (10, "{}.png"), (360, "{:03}.png")])
def test_a_folder_or_a_list_holds_up_to_360_views(shop, count, name):
    for value in ("views", " | ".join(numbered_views(shop, count, name))):
        sprite = shop.check(HALL, "Y_TYPE BILLBOARD", f"Y_SPRITE {value}").level.legend["Y"].sprite
        assert numbers(sprite) == list(range(count))


def test_more_views_than_that_are_refused(shop):
    for value in ("views", " | ".join(numbered_views(shop, 361))):
        (fault,) = shop.check(ROOM, f"SPRITE {value}").errors
        assert "360" in fault.message + fault.help


def test_a_gap_in_a_folders_numbers_is_named(shop):
    (shop.folder / numbered_views(shop, 10)[6]).unlink()
    with pytest.raises(ValueError, match="no view 6"):
        read_sprite(shop.folder / "views")


@pytest.mark.parametrize("count", [4, 8, 10, 359])
def test_the_other_engine_counts_its_views_the_other_way_and_ends_with_the_front(shop, count):
    lines = ["Y_TYPE BILLBOARD"]
    for number, path in enumerate(numbered_views(shop, count), 1):
        key = f"Y_STILL_{number}_SPRITE"
        lines += f"{key} {path}", f"{key}_UPDATE_DELAY 0.05", f"{key}_LOOP TRUE"
    kind = shop.check(HALL, *lines).level.legend["Y"]
    assert (numbers(kind.sprite), kind.facing) == (list(range(count))[::-1], "E")


def test_a_view_that_cannot_be_decoded_is_shown_at_its_line_and_a_neighbour_stands_in(shop):
    paths = numbered_views(shop, 4)
    shop.file(paths[1], "junk")
    lines = "Y_TYPE BILLBOARD", *(f"Y_STILL_{n}_SPRITE {p}" for n, p in enumerate(paths, 1))
    assert [fault.location.line for fault in shop.check(HALL, *lines).errors] == [9]
    assert numbers(shop.check(HALL, *lines, allow=["bad-file"]).level.legend["Y"].sprite) == [
        3, 2, 2, 0
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("lines", "seen"),
    [
        (["Y_TYPE BILLBOARD"], "RGB"),
        (["Y_TYPE BILLBOARD", "Y_FACING E"], "BRW"),
        (["Y_TYPE BILLBOARD", "Y_BLAST 1"], "RGB"),
        (["Y_TYPE ITEM"], "RGB"),
        (["Y_CONTROLLER NONE"], "RGB"),
        (["Y_TYPE BILLBOARD", "Y_SCALE 0.05", "SP views 3.5 3.5"], "RGB"),
    ],
)
def test_whatever_stands_in_the_world_turns(shop, lines, seen):
    colours = {"R": (255, 0, 0), "G": (0, 255, 0), "W": (255, 255, 255), "B": (0, 0, 255)}
    (shop.folder / "views").mkdir()
    for name, colour in zip("swne", colours.values(), strict=True):
        Image.new("RGB", (2, 2), colour).save(shop.folder / f"views/{name}.png")
    for at, letter in zip(SIDES.values(), seen, strict=True):
        picture = shop.game(HALL, "Y_SPRITE views", *lines, at=at).frame(hud=False).array()
        middle = picture[len(picture) // 2, picture.shape[1] // 2]
        assert tuple(255 * (middle > 100)) == colours[letter]
