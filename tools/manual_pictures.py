"""Draws the still pictures of the README and the manual.

python -m tools.manual_pictures
"""

from itertools import islice
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

import termcast
from termcast.animation import cell_for, still
from termcast.art.sprites import shipped_sprite
from termcast.files import read_lines
from termcast.formats.script import parse_script
from termcast.generate import generate
from termcast.level.options import ValidationOptions
from termcast.level.validate import check
from termcast.render.hud.automap.screen import MapScreen
from termcast.report.floor_plan import draw_plan
from termcast.shipped import ROOT
from termcast.terminal.pictures import PICTURES

_DOCS, _ASSETS = ROOT / "docs", ROOT / "assets"
_PANEL = 640, 352  # the view of an 80×24 window, without the bar
_GAP = 8
_AUTOMAP_TICKS = 13_380
_TILE = 128, 92
_TILES_ACROSS = 10
_LEAKY_GRID = "\n1111111\n1N00001\n1000001\n111 111\n"  # as in the report on validation.md
_EPISODE_VIEWS = {
    "gatehouse": (16.5, 32.4, 0),
    "library": (10.5, 26.8, 350),
    "crypt": (17.6, 40.6, 7),
    "harbour": (20.5, 39.5, 0),
    "clockwork": (22.5, 29.5, 0),
    "observatory": (24.5, 37.4, 0),
}
_GARDEN = """\
INCLUDE assets/stone.legend
F assets/floors/grass.png
SKY assets/skies/dusk.png
0_INVENTORY p
1_INVENTORY w
AMMO 20
Z_CONTROLLER NONE
G_FACING W
111111111
100T000T1
10000Z001
1000f0001
100000001
10000h001
10000N0G1
111111111
"""
_CALLOUTS = [  # the words, the row that they stand beside, and the column and row that they mean
    ("Messages", 0, (19, 0)),
    ("A hurt monster's health", 5, (46, 5.25)),
    ("The crosshair", 10, (45, 10.75)),
    ("Where a hit came from", 14, (60, 13)),
    ("The item in your hand", 18, (43, 18)),
    ("Your nine slots", 21, (46, 22)),
    ("Health, armour, ammo and score", 23, (80, 23)),
]


def _example(page: str) -> str:
    """Read the first map on a page of the manual."""
    return (_DOCS / page).read_text().split("```\n")[1]


def _few_colours(image: Image.Image, count: int = 255) -> Image.Image:
    """Reduce an image to a palette, for a smaller file."""
    return image.quantize(count, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)


def _plan(text: str) -> Image.Image:
    report = check(Path("example.cub"), ValidationOptions(), text)
    assert report.grid
    return _few_colours(draw_plan(report, report.grid))


def _view(game: termcast.Game, picture: str) -> Image.Image:
    view = Image.fromarray(game.frame(80, 22, hud=False, picture=picture).array())
    return view.resize(_PANEL, Image.Resampling.NEAREST)


def pictures() -> Image.Image:
    """Draw one moment of the campaign in each kind of picture."""
    game = termcast.load("forge", at=(18.5, 22.5, 0)).run("20 forward\n50")
    sheet = Image.new("RGB", (2 * _PANEL[0] + _GAP, 2 * _PANEL[1] + _GAP), "white")
    draw = ImageDraw.Draw(sheet)
    font = ImageFont.load_default(22)
    for number, picture in enumerate(PICTURES):
        left, top = number % 2 * (_PANEL[0] + _GAP), number // 2 * (_PANEL[1] + _GAP)
        sheet.paste(_view(game, picture), (left, top))
        draw.text((left + 12, top + 8), picture, "white", font, stroke_width=2, stroke_fill="black")
    return sheet


def episodes() -> Image.Image:
    """Draw three levels of each episode, with a row for each episode."""
    wide, tall = 288, 160
    gap = 4
    sheet = Image.new("RGB", (3 * wide + 2 * gap, 2 * tall + gap), "white")
    for number, (level, at) in enumerate(_EPISODE_VIEWS.items()):
        frame = termcast.load(level, at=at).frame(wide // 4, tall // 8, hud=False, picture="pixels")
        corner = number % 3 * (wide + gap), number // 3 * (tall + gap)
        sheet.paste(Image.fromarray(frame.array()), corner)
    return sheet.quantize(255, Image.Quantize.MAXCOVERAGE, 2, dither=Image.Dither.NONE)


def screen() -> Image.Image:
    """Draw a fight in an 80×24 window, and name the parts of the HUD."""
    game = termcast.loads(_GARDEN).run("15 forward\n1 use")
    while not any(event.kind == "hit" for event in game.tick()):
        pass
    game.run("20")  # until the flash has gone
    window = still(game.frame(80, 24))
    sheet = Image.new("RGB", (window.width + 250, window.height + 2 * _GAP), "white")
    sheet.paste(window, (_GAP, _GAP))
    draw = ImageDraw.Draw(sheet)
    font = ImageFont.load_default(14)
    wide, tall = cell_for("blocks")
    for words, beside, (column, row) in _CALLOUTS:
        left, middle = window.width + 4 * _GAP, _GAP + (beside + 0.5) * tall
        spot = _GAP + column * wide, _GAP + (row + 0.5) * tall
        draw.line([spot, (left - 2 * _GAP, spot[1]), (left - 4, middle)], "magenta")
        draw.text((left, middle), words, "black", font, anchor="lm")
    return sheet


def automap() -> Image.Image:
    """Draw the map of The Cistern, as the walkthrough has it soon after the switch."""
    game = termcast.load("harbour")
    script = parse_script(read_lines(ROOT / "maps" / "walkthrough-2.txt"))
    for command in islice(script.commands(), _AUTOMAP_TICKS):
        game.tick(command)
    game._hud.map = MapScreen(is_paused=True)
    return game.frame(80, 24).image(8)


def first_map() -> Image.Image:
    return _view(termcast.loads(_example("maps.md"), at=(1.5, 1.5, 110)), "pixels")


def snapshot() -> Image.Image:
    return still(termcast.loads(_example("python.md")).frame(80, 24))


def stairs() -> Image.Image:
    return _view(termcast.loads(_example("zones.md")), "pixels")


def stairs_plan() -> Image.Image:
    return _plan(_example("zones.md"))


def leak() -> Image.Image:
    return _plan(_example("maps.md").partition("1111111")[0] + _LEAKY_GRID)


def wisp() -> Image.Image:
    return _view(
        termcast.loads(_example("declarations.md"), at=(4.9, 3.9, 330)).run("62"), "pixels"
    )


def windups() -> Image.Image:
    """Draw each of the three windups as its target sees it, half-way through."""
    header, grid = _example("fights.md").split("\n\n")[::3]
    header = header.replace("relics.legend", "endless.legend")
    screens = []
    for monster in "GLB":
        room = grid.replace("Z", monster).replace("<000>", "00000")
        game = termcast.loads(f"{header}\n\n{room}")
        while all(event.kind != "windup" for event in game.tick()):
            pass
        screens.append(game.run("30").frame(80, 24).image(6))
    width, height = screens[0].size
    sheet = Image.new("RGB", (3 * width + 2 * _GAP, height), "white")
    for number, each in enumerate(screens):
        sheet.paste(each, (number * (width + _GAP), 0))
    return _few_colours(sheet)


def openings() -> Image.Image:
    """Draw the first frames of a run's first twelve levels, which all open differently."""
    wide, tall = 240, 132
    gap = 4
    sheet = Image.new("RGB", (4 * wide + 3 * gap, 3 * tall + 2 * gap), "white")
    for number in range(12):
        view = _view(termcast.loads(generate(seed=7, depth=1 + number)), "blocks")
        corner = number % 4 * (wide + gap), number // 4 * (tall + gap)
        sheet.paste(view.resize((wide, tall), Image.Resampling.NEAREST), corner)
    return _few_colours(sheet)


def generated() -> Image.Image:
    return _plan(generate(seed=7, depth=3))


def art() -> Image.Image:
    """Draw every texture and sprite, with its path. A figure is shown by its `idle`."""
    folders = "walls", "floors", "skies", "props", "items", "hands", "effects", "relics"
    paths = [path for folder in folders for path in sorted((_ASSETS / folder).iterdir())]
    paths += sorted(_ASSETS.glob("sprites/*/idle"))
    width, height = _TILE
    rows = -(-len(paths) // _TILES_ACROSS)
    sheet = Image.new("RGB", (width * _TILES_ACROSS, height * rows + 24), (40, 42, 52))
    draw = ImageDraw.Draw(sheet)
    draw.font = ImageFont.load_default(10)
    draw.text((8, 6), "All are under assets/. A name with no suffix is an animated folder.")
    for number, path in enumerate(paths):
        name = path.relative_to(_ASSETS).as_posix()
        image = Image.fromarray(shipped_sprite(name).frames[0].pixels)
        image.thumbnail((width - 8, 64))
        middle = number % _TILES_ACROSS * width + width // 2
        top = number // _TILES_ACROSS * height + 28
        sheet.paste(image, (middle - image.width // 2, top + 64 - image.height), image)
        draw.text((middle, top + 68), name, anchor="ma")
    return sheet


if __name__ == "__main__":
    views = pictures, episodes, screen, automap, first_map, snapshot, stairs, wisp, windups, art
    for draw_one in (*views, stairs_plan, leak, openings, generated):
        draw_one().save(_DOCS / f"{draw_one.__name__.replace('_', '-')}.png", optimize=True)
