"""Draws one moment of the campaign in each kind of picture, side by side, for the README.

python -m tools.compare_pictures
"""

from PIL import Image, ImageDraw, ImageFont

import termcast
from termcast.shipped import ROOT
from termcast.terminal.output.pictures import PICTURES

_PANEL = 640, 352  # the view of an 80×24 window, without the bar, whose words a PNG lacks
_GAP = 8

if __name__ == "__main__":
    game = termcast.load("forge", at=(18.5, 22.5, 0)).run("20 forward\n50")
    sheet = Image.new("RGB", (2 * _PANEL[0] + _GAP, 2 * _PANEL[1] + _GAP), "white")
    draw, font = ImageDraw.Draw(sheet), ImageFont.load_default(22)
    for number, picture in enumerate(PICTURES):
        view = Image.fromarray(game.frame(80, 22, hud=False, picture=picture).array())
        left, top = number % 2 * (_PANEL[0] + _GAP), number // 2 * (_PANEL[1] + _GAP)
        sheet.paste(view.resize(_PANEL, Image.Resampling.NEAREST), (left, top))
        draw.text((left + 12, top + 8), picture, "white", font, stroke_width=2, stroke_fill="black")
    sheet.save(ROOT / "docs" / "pictures.png", optimize=True)
