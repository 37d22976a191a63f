"""Tells what a view shows at each pixel: how far off it is, and whose figure it is."""

from math import inf
from typing import NamedTuple

import numpy as np

from termcast.arrays import Depths, Mask
from termcast.render.heights.surfaces import SKYLINE
from termcast.render.visibility import Visibility

_NOBODY = -1


class Stamp(NamedTuple):
    """The pixels that one billboard was drawn on."""

    box: tuple[slice, slice]
    shows: Mask  # within the box
    depth: float
    character: int | None  # its number, if it is one


class ViewContents(NamedTuple):
    """What a view was drawn from. It costs a frame nothing until it is asked a question."""

    visibility: Visibility
    has_sky: bool  # in place of a flat level's ceiling
    stamps: list[Stamp]  # from far to near

    def depths(self) -> Depths:
        """Return each pixel's depth, billboards included. The sky's is infinite."""
        visibility = self.visibility
        depths = np.array(visibility.pixel_depths(), np.float32)
        if visibility.depths is not None:
            depths[depths == SKYLINE] = inf
        elif self.has_sky:
            above = depths[: len(depths) // 2]
            above[above < visibility.wall_depths.astype(np.float32)] = inf
        for box, shows, depth, _ in self.stamps:
            depths[box][shows] = depth
        return depths

    def characters(self) -> list[int]:
        """Return the numbers of the characters with a pixel that nothing nearer has covered."""
        owners = np.full(self.visibility.pixel_depths().shape, _NOBODY)
        for box, shows, _, character in self.stamps:
            owners[box][shows] = _NOBODY if character is None else character
        return [number for number in np.unique(owners).tolist() if number != _NOBODY]
