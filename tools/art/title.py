"""The logo, placed pixel by pixel since it is only ever shown at whole multiples."""

from .canvas import Canvas
from .palette import FIRE
from .shapes import box, rows, union

_LETTERS = """\
######## ####### ######   ###    ###   #####    ##     ###### ########
######## ####### #######  ###    ###  ######   ####   ####### ########
#  ##  #  ##   #  ##  ###  ###  ###  ###  ##   ####   ##   ## #  ##  #
   ##     ##      ##   ##  ###  ###  ##    #  ######  ##    #    ##
   ##     ##  #   ##  ###  ########  ##       ##  ##  ###        ##
   ##     #####   ######   ########  ##       ##  ##  #####      ##
   ##     #####   #####    ## ## ##  ##       ##  ##   #####     ##
   ##     ##  #   ## ##    ## ## ##  ##       ######    #####    ##
   ##     ##      ## ###   ##    ##  ##       ######      ###    ##
   ##     ##      ##  ##   ##    ##  ##    #  ##  ##  #    ##    ##
   ##     ##   #  ##  ##   ##    ##  ###  ##  ##  ##  ##   ##    ##
  ####   ####### #### ### ####  ####  ###### ###  ### #######   ####
  ####   ####### #### ### ####  ####   ####  ###  ### ######    ####
"""


def logo() -> Canvas:
    """Return the name in metal that is hottest at the top."""
    canvas = Canvas(72, 16)
    letters = union(
        box(x, y, x + 1, y + 1)
        for y, line in enumerate(_LETTERS.splitlines(), 1)
        for x, mark in enumerate(line, 1)
        if mark == "#"
    )
    canvas.fill(letters.moved(0, 1), FIRE.deep)
    for top, colour in ((0, FIRE.glint), (3, FIRE.light), (9, FIRE.base)):
        canvas.fill(letters & rows(top, 16), colour)
    canvas.outline()
    return canvas
