"""Snapshot tests of rendered frames, for pytest with syrupy (the `testing` extra).

assert game.frame() == snapshot.use_extension(FrameSnapshot)
"""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from syrupy.extensions.single_file import SingleFileSnapshotExtension

from termcast.screenshot import Screenshot

# The renderer is exact on every machine, but image libraries may round a texture differently.
TOLERANCE = 2  # of 255, in any one channel

_SCALE = 4  # so that a reviewer can see it
_GAP = 8


class FrameSnapshot(SingleFileSnapshotExtension):
    """Keeps each frame as a PNG. A mismatch writes expected, actual and difference side by side."""

    file_extension = "png"

    def serialize(self, data: Screenshot, **_: Any) -> bytes:
        return data.png(_SCALE)

    def read_snapshot_data_from_location(self, *, snapshot_location: str, **rest: Any) -> Any:
        stored = Path(snapshot_location)
        # Not beside the snapshot, where syrupy would take it for an unused one.
        tests = next(
            (up.parent for up in stored.parents if up.name == "__snapshots__"), stored.parent.parent
        )
        self._comparison = tests / "snapshot-failures" / stored.parent.name / stored.name
        return super().read_snapshot_data_from_location(snapshot_location=snapshot_location, **rest)

    def matches(self, *, serialized_data: Any, snapshot_data: Any) -> bool:
        expected, actual = _same_size(_pixels(snapshot_data), _pixels(serialized_data))
        wrong = _differing(expected, actual)
        if not wrong.any():
            self._comparison.unlink(missing_ok=True)
            return True
        marked = np.where(wrong[..., None], (255, 0, 255), expected // 4)
        gap = np.full((len(wrong), _GAP, 3), 255)
        self._comparison.parent.mkdir(parents=True, exist_ok=True)
        sheet = np.hstack([expected, gap, actual, gap, marked]).clip(0, 255).astype(np.uint8)
        Image.fromarray(sheet).save(self._comparison)
        return False

    def diff_lines(self, serialized_data: Any, snapshot_data: Any) -> Iterator[str]:
        if not snapshot_data:
            return
        wrong = _differing(*_same_size(_pixels(snapshot_data), _pixels(serialized_data)))
        yield f"{wrong.sum() // _SCALE**2} pixels differ; --snapshot-update accepts the new frame"
        yield f"expected, actual and difference: {self._comparison}"


def _pixels(png: bytes) -> NDArray[np.int16]:
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB")).astype(np.int16)


def _same_size(*images: NDArray[np.int16]) -> list[NDArray[np.int16]]:
    """Padded with a value that no pixel is near."""
    size = np.max([image.shape for image in images], axis=0)
    return [
        np.pad(image, [(0, more) for more in size - image.shape], constant_values=-99)
        for image in images
    ]


def _differing(expected: NDArray[np.int16], actual: NDArray[np.int16]) -> NDArray[np.bool_]:
    return np.asarray((np.abs(expected - actual) > TOLERANCE).any(axis=2))
