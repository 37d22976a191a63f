"""Draws the still pictures of the README and the manual.

python -m tools.manual_pictures
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw, ImageFont

import termcast
from termcast.art.sprites import shipped_sprite
from termcast.shipped import ROOT
from termcast.terminal.output.pictures import PICTURES

_DOCS, _ASSETS = ROOT / "docs", ROOT / "assets"
_PANEL = 640, 352  # the view of an 80×24 window, without the bar, whose words a PNG lacks
_GAP = 8
_TILE, _TILES_ACROSS = (128, 92), 10


def _view(game: termcast.Game, picture: str) -> Image.Image:
    view = Image.fromarray(game.frame(80, 22, hud=False, picture=picture).array())
    return view.resize(_PANEL, Image.Resampling.NEAREST)


def pictures() -> Image.Image:
    """One moment of the campaign in each kind of picture."""
    game = termcast.load("forge", at=(18.5, 22.5, 0)).run("20 forward\n50")
    sheet = Image.new("RGB", (2 * _PANEL[0] + _GAP, 2 * _PANEL[1] + _GAP), "white")
    draw, font = ImageDraw.Draw(sheet), ImageFont.load_default(22)
    for number, picture in enumerate(PICTURES):
        left, top = number % 2 * (_PANEL[0] + _GAP), number // 2 * (_PANEL[1] + _GAP)
        sheet.paste(_view(game, picture), (left, top))
        draw.text((left + 12, top + 8), picture, "white", font, stroke_width=2, stroke_fill="black")
    return sheet


def stairs() -> Image.Image:
    """The first map on the page about heights."""
    with TemporaryDirectory() as folder:
        path = Path(folder) / "stairs.cub"
        path.write_text((_DOCS / "zones.md").read_text().split("```\n")[1])
        return _view(termcast.load(path), "pixels")


def art() -> Image.Image:
    """Every texture and sprite. A figure's other animations lie beside its `idle`."""
    folders = "walls", "floors", "skies", "props", "items", "hands", "effects"
    paths = [path for folder in folders for path in sorted((_ASSETS / folder).iterdir())]
    paths += sorted(_ASSETS.glob("sprites/*/idle"))
    (width, height), rows = _TILE, -(-len(paths) // _TILES_ACROSS)
    sheet = Image.new("RGB", (width * _TILES_ACROSS, height * rows + 24), (40, 42, 52))
    draw = ImageDraw.Draw(sheet)
    draw.font = ImageFont.load_default(10)
    draw.text((8, 6), "All are under assets/. A name with no suffix is an animated folder.")
    for number, path in enumerate(paths):
        name = path.relative_to(_ASSETS).as_posix()
        image = Image.fromarray(shipped_sprite(name).frames[0].pixels)
        image.thumbnail((width - 8, 64))
        middle, top = (
            (number % _TILES_ACROSS) * width + width // 2,
            number // _TILES_ACROSS * height + 28,
        )
        sheet.paste(image, (middle - image.width // 2, top + 64 - image.height), image)
        draw.text((middle, top + 68), name, anchor="ma")
    return sheet


if __name__ == "__main__":
    for draw_one in (pictures, stairs, art):
        draw_one().save(_DOCS / f"{draw_one.__name__}.png", optimize=True)
