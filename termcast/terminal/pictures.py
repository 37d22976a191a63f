"""The table of pictures: the ways of drawing the view that a player may choose.

`--help` reads this table, so it imports no numpy. A row names its code, which is imported on first
use. A new picture needs a row, a `Technique` and a line in docs/terminals.md.
"""

from collections.abc import Mapping
from functools import cache
from pkgutil import resolve_name
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from termcast.terminal.output.painter import Technique

_imported = cache(resolve_name)


class Picture(NamedTuple):
    """One way of drawing the view, and what it needs of a terminal."""

    code: str  # its Technique, as `module:name` in `terminal.output`
    is_image: bool = False  # it is sent as an image, and not as characters
    needs_block_characters: bool = False
    # No query tells of new characters. These terminals draw them, from this version, in any font.
    drawn_since: Mapping[str, tuple[int, ...]] | None = None

    @property
    def technique(self) -> "Technique":
        technique: Technique = _imported(f"termcast.terminal.output.{self.code}")
        return technique


DEFAULT_PICTURE = "blocks"  # every terminal can show it

# From the coarsest to the finest.
PICTURES = {
    DEFAULT_PICTURE: Picture("half_block_painter:HALF_BLOCK_TECHNIQUE"),
    "quadrants": Picture("mosaic_painter:QUADRANT_TECHNIQUE", needs_block_characters=True),
    "octants": Picture(
        "mosaic_painter:OCTANT_TECHNIQUE",
        needs_block_characters=True,
        drawn_since={"ghostty": (1, 2), "kitty": (0, 40), "foot": (1, 20), "vte": (7800,)},
    ),
    "pixels": Picture("kitty_or_sixel:IMAGE_TECHNIQUE", is_image=True),
}
