"""The colours that a terminal has: which one a pixel gets, and how to ask for it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from termcast.arrays import Ints
from termcast.render.frame import USUAL_LOOK, Look
from termcast.render.pixels import Pixels, mean_of
from termcast.terminal.output.colour_matching import Grade, Matcher
from termcast.terminal.output.packed_text import Packed, numbers, packed
from termcast.text import plain_ascii

_NUMBER, _NEXT_NUMBER = numbers(""), packed(f";{number}" for number in range(256))

# What goes before a colour: it starts a sequence, or joins the one that set the foreground.
FOREGROUND, BACKGROUND, ALSO_BACKGROUND = range(3)
_OPENINGS = packed(["\x1b[38", "\x1b[48", ";48"])
Layers = NDArray[np.uint8] | int


class Palette(ABC):
    """A terminal's colours, and the sequences that select them."""

    length: int  # how many words `select` gives
    look = USUAL_LOOK
    erases_to_paper = False  # terminfo's `bce`

    def reduce(self, pixels: Pixels) -> Pixels:
        """Return the picture as the terminal will show it: graded, and then matched."""
        return pixels

    def nearest(self, pixels: Pixels) -> Pixels:
        """Match pixels without grading them, so that a reduced picture stays as it is."""
        return pixels

    @abstractmethod
    def select(self, colours: Pixels, layer: Layers) -> Sequence[Packed | np.uint32]:
        """Return the words that select each of these reduced colours, less the closing `m`."""

    def spell(self, text: str) -> str:
        """Respell text in characters that this terminal shows at their usual width."""
        return text


class TrueColour(Palette):
    """Any colour, given by its red, green and blue."""

    length = 5
    _DIRECT = packed([";2"])[0]

    def __init__(self, erases_to_paper: bool = True) -> None:
        self.erases_to_paper = erases_to_paper

    def select(self, colours: Pixels, layer: Layers) -> Sequence[Packed | np.uint32]:
        octets = colours.view(np.uint8).reshape(-1, 4).T  # blue first
        channels = _NEXT_NUMBER.take(octets[:3], mode="wrap")
        return _OPENINGS.take(layer), self._DIRECT, channels[2], channels[1], channels[0]


class Indexed(Palette):
    """A fixed set of colours, known by their numbers."""

    def __init__(self, colours: dict[int, int], grade: Grade) -> None:
        ordered = sorted(colours, key=colours.__getitem__)
        self._numbers = np.array(ordered)
        self._colours = np.array([colours[number] for number in ordered], np.uint32)
        self._graded, self._plain = Matcher(self._colours, grade), Matcher(self._colours, Grade())

    def reduce(self, pixels: Pixels) -> Pixels:
        return self._graded.match(pixels)

    def nearest(self, pixels: Pixels) -> Pixels:
        return self._plain.match(pixels)

    def _number(self, colours: Pixels) -> Ints:
        return self._numbers.take(self._colours.searchsorted(colours))


class Xterm256(Indexed):
    """xterm's colour cube and greys. The first 16 are left out, since themes change them."""

    length = 3
    _INDEXED = packed([";5;"])[0]

    def __init__(self) -> None:
        levels = (0, 95, 135, 175, 215, 255)
        cube = [r << 16 | g << 8 | b for r in levels for g in levels for b in levels]
        greys = [(8 + 10 * step) * 0x010101 for step in range(24)]
        super().__init__(dict(enumerate(cube + greys, 16)), Grade(gamma=0.8, saturation=1.3))

    def select(self, colours: Pixels, layer: Layers) -> Sequence[Packed | np.uint32]:
        return _OPENINGS.take(layer), self._INDEXED, _NUMBER.take(self._number(colours))


# The 16 ANSI colours by their codes as inks, taken to be VGA's, which most themes resemble.
_VGA = (
    *(0x000000, 0xAA0000, 0x00AA00, 0xAA5500, 0x0000AA, 0xAA00AA, 0x00AAAA, 0xAAAAAA),
    *(0x555555, 0xFF5555, 0x55FF55, 0xFFFF55, 0x5555FF, 0xFF55FF, 0x55FFFF, 0xFFFFFF),
)
_ANSI_COLOURS = dict(zip([*range(30, 38), *range(90, 98)], _VGA, strict=True))
_ANSI_GRADE = Grade(gamma=0.8, saturation=2.4, hue_weight=0.9, flare=0.04)
_ANSI_OPENINGS = packed(["\x1b[", "\x1b[", ";"])


class Ansi16(Indexed):
    """The 16 ANSI colours, each of which may be ink or paper."""

    length = 2
    look = Look(high_contrast=True)

    def __init__(self) -> None:
        super().__init__(_ANSI_COLOURS, _ANSI_GRADE)

    def select(self, colours: Pixels, layer: Layers) -> Sequence[Packed | np.uint32]:
        code = self._number(colours) + 10 * (np.asarray(layer) != FOREGROUND)
        return _ANSI_OPENINGS.take(layer), _NUMBER.take(code)


class LinuxConsole(Indexed):
    """The Linux console's 16 inks and 8 papers. Its usual fonts have `█` but no half blocks.

    So a cell is one colour, in ink. A bright ink is bold, which lasts until it is turned off.
    """

    length = 2
    look = Look(high_contrast=True, text_markers=True)
    _INKS = packed(f"{bold};3{hue}" for bold in (0, 1) for hue in range(8))
    _PAPERS = packed(f"4{hue}" for _ in range(2) for hue in range(8))

    def __init__(self) -> None:
        super().__init__(_ANSI_COLOURS, _ANSI_GRADE)

    def reduce(self, pixels: Pixels) -> Pixels:
        return super().reduce(_whole_cells(pixels))

    def select(self, colours: Pixels, layer: Layers) -> Sequence[Packed | np.uint32]:
        code = self._number(colours)
        index = code % 10 + 8 * (code >= 90)
        is_ink = np.asarray(layer) == FOREGROUND
        return _ANSI_OPENINGS.take(layer), np.where(is_ink, self._INKS[index], self._PAPERS[index])


class WideBlocks(Palette):
    """Another palette's colours on plain spaces, for a terminal whose blocks are two cells wide."""

    def __init__(self, colours: Palette) -> None:
        self._colours = colours
        self.length = colours.length
        self.look = colours.look._replace(text_markers=True)

    def reduce(self, pixels: Pixels) -> Pixels:
        return self._colours.reduce(_whole_cells(pixels))

    def nearest(self, pixels: Pixels) -> Pixels:
        return self._colours.nearest(pixels)

    def select(self, colours: Pixels, layer: Layers) -> Sequence[Packed | np.uint32]:
        return self._colours.select(colours, layer)

    def spell(self, text: str) -> str:
        return plain_ascii(text, only_ambiguous=True)


def _whole_cells(pixels: Pixels) -> Pixels:
    """Set both halves of each cell to their mean."""
    return mean_of(pixels[0::2], pixels[1::2]).repeat(2, axis=0)


class Ascii(Palette):
    """Characters in place of colours: the brighter a cell, the denser its character."""

    length = 0
    look = Look(high_contrast=True, text_markers=True, colourless=True)
    RAMP = " .:-=+*#%@"
    _THRESHOLDS = np.array([16, 38, 56, 72, 88, 106, 126, 148, 176])  # of luma, for each next one

    def reduce(self, pixels: Pixels) -> Pixels:
        red, green, blue = pixels >> 16, pixels >> 8 & 255, pixels & 255
        luma = (77 * red + 150 * green + 29 * blue).reshape(-1, 2, pixels.shape[1]).sum(axis=1) >> 9
        step = self._THRESHOLDS.searchsorted(luma, side="right")
        return np.asarray(step * 28 * 0x010101, np.uint32).repeat(2, axis=0)

    def select(self, colours: Pixels, layer: Layers) -> Sequence[Packed | np.uint32]:
        return ()

    def spell(self, text: str) -> str:
        return plain_ascii(text)

    def steps(self, reduced: Pixels) -> Pixels:
        """Return the index in RAMP of each cell's character."""
        return (reduced & 255) // 28


ASCII = Ascii()
PALETTES = {"truecolor": TrueColour(), "256": Xterm256(), "16": Ansi16(), "ascii": ASCII}
WIDE_BLOCK_PALETTES = {name: WideBlocks(palette) for name, palette in PALETTES.items()}
LINUX_CONSOLE = LinuxConsole()
GNU_SCREEN_TRUECOLOR = TrueColour(erases_to_paper=False)  # version 5 has it, if it is turned on
