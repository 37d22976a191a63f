"""The PNG that a snapshot test stores.

It looks like the terminal, words and all. The words are also kept as JSON in a text chunk, and
only that copy is compared, so the way in which a font is drawn can never fail a test.
"""

import io
import json
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from termcast.lettering import scale_for_words
from termcast.render.frame import CellGeometry, Label
from termcast.screenshot import Screenshot

VERSION = 2

_CHUNK = "termcast"
_VERSION_1_SCALE = 4  # version 1 has no chunk, and no words


class NotASnapshotError(ValueError):
    """A file cannot be read as a snapshot. The message completes "The stored file ..."."""


class Snapshot(NamedTuple):
    """What a snapshot's file holds."""

    rgb: NDArray[np.uint8]  # the image as a reviewer sees it
    scale: int  # how many of its pixels, each way, show one of the frame's
    cell: CellGeometry | None  # in the frame's pixels; unknown in version 1
    labels: list[Label] | None  # unknown in version 1

    @property
    def pixels(self) -> NDArray[np.uint8]:
        """The image at the frame's own size. What it has under the words means nothing."""
        return self.rgb[:: self.scale, :: self.scale]


def encode(screenshot: Screenshot) -> bytes:
    scale = scale_for_words(screenshot.cell)
    fields = {
        "version": VERSION,
        "scale": scale,
        "cell": [screenshot.cell.across, screenshot.cell.down],
        "words": [
            [label.column, label.row, label.text, int(label.ink), int(label.paper)]
            for label in sorted(screenshot.labels, key=lambda label: (label.row, label.column))
        ],
    }
    chunks = PngInfo()
    chunks.add_text(_CHUNK, json.dumps(fields))
    file = io.BytesIO()
    screenshot.image(scale).save(file, "PNG", pnginfo=chunks)
    return file.getvalue()


def decode(png: bytes) -> Snapshot:
    """Read a snapshot of any version up to this one. Raises NotASnapshotError."""
    try:
        with Image.open(io.BytesIO(png), formats=["PNG"]) as image:
            rgb = np.asarray(image.convert("RGB"))
            chunk = image.info.get(_CHUNK)
    except (OSError, SyntaxError, ValueError):  # Pillow raises each of these for some damage
        raise NotASnapshotError("is not a PNG") from None
    if chunk is None:
        return Snapshot(rgb, _VERSION_1_SCALE, None, None)
    try:
        fields = json.loads(chunk)
        if fields["version"] == VERSION:
            labels = [Label(*label) for label in fields["words"]]
            return Snapshot(rgb, fields["scale"], CellGeometry(*fields["cell"]), labels)
    except (KeyError, TypeError, ValueError):
        raise NotASnapshotError("has a damaged list of words") from None
    raise NotASnapshotError("was written by a newer termcast")
