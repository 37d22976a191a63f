"""Snapshot tests of rendered frames, for pytest with syrupy (the `testing` extra).

assert game.frame() == frame_snapshot
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from syrupy.extensions.single_file import SingleFileSnapshotExtension

from termcast.arrays import Mask, enlarged
from termcast.render.frame import Label
from termcast.screenshot import Screenshot
from termcast.snapshot_file import NotASnapshotError, Snapshot, decode, encode
from termcast.text import counted, printable, width_of

# The renderer is exact on every machine, but image libraries may round a texture differently.
TOLERANCE = 2  # of 255, in any one channel

_GAP = 8  # pixels between the panels of a comparison
_MARK = (255, 0, 255)


class FrameSnapshot(SingleFileSnapshotExtension):
    """Keeps each frame as a PNG, and fails if any of its words or pixels changes.

    A mismatch writes the expected frame, the actual frame and their difference side by side.
    """

    file_extension = "png"

    def serialize(self, data: Screenshot, **_: Any) -> bytes:
        if not isinstance(data, Screenshot):
            raise TypeError(f"a frame snapshot takes game.frame(), not {type(data).__name__}")
        return encode(data)

    def read_snapshot_data_from_location(self, *, snapshot_location: str, **rest: Any) -> Any:
        stored = Path(snapshot_location)
        # Not beside the snapshot, where syrupy would take it for an unused one.
        tests = next(
            (up.parent for up in stored.parents if up.name == "__snapshots__"), stored.parent.parent
        )
        self._sheet_path = tests / "snapshot-failures" / stored.parent.name / stored.name
        return super().read_snapshot_data_from_location(snapshot_location=snapshot_location, **rest)

    def matches(self, *, serialized_data: Any, snapshot_data: Any) -> bool:
        self._sheet_path.unlink(missing_ok=True)
        try:
            comparison = _Comparison(decode(snapshot_data), decode(serialized_data))
        except NotASnapshotError:
            return False
        if not any(comparison.differences()):
            return True
        self._sheet_path.parent.mkdir(parents=True, exist_ok=True)
        comparison.sheet().save(self._sheet_path)
        return False

    def diff_lines(self, serialized_data: Any, snapshot_data: Any) -> Iterator[str]:
        if not isinstance(snapshot_data, bytes):  # there is no file yet
            yield "--snapshot-update writes it"
            return
        try:
            yield from _Comparison(decode(snapshot_data), decode(serialized_data)).differences()
        except NotASnapshotError as error:
            yield f"The stored file {error}; --snapshot-update replaces it"
            return
        yield "--snapshot-update accepts the new frame"
        yield f"expected, actual and difference: {self._sheet_path}"


class _Comparison:
    """Compares two snapshots: their words as text, and their other pixels within TOLERANCE."""

    def __init__(self, expected: Snapshot, actual: Snapshot) -> None:
        self._expected = expected
        self._actual = actual
        self._old_labels = expected.labels or []
        self._new_labels = actual.labels or []
        self._is_same_size = expected.pixels.shape == actual.pixels.shape

    def differences(self) -> Iterator[str]:
        """Yield a line for each difference, with the words first."""
        if self._expected.labels is not None:
            yield from self._changed_rows()
        elif self._new_labels:
            yield "The stored file has no words to compare, as termcast 0.2 and earlier kept none"
        if not self._is_same_size:
            old, new = (
                "{1}×{0}".format(*each.pixels.shape) for each in (self._expected, self._actual)
            )
            yield f"The picture was {old} pixels, and is now {new}"
        elif count := int(self._changed_pixels().sum()):
            yield f"{counted(count, 'pixel')} {'differs' if count == 1 else 'differ'}"

    def sheet(self) -> Image.Image:
        """Draw the two frames, and then the new one dimmed, with what has changed marked."""
        actual = self._actual
        panels = [self._expected.rgb, actual.rgb]
        if self._expected.scale != actual.scale:
            panels[0] = enlarged(self._expected.pixels, actual.scale)
        if self._is_same_size:
            changed_labels = list(set(self._old_labels) ^ set(self._new_labels))
            changed = self._changed_pixels() | self._under(changed_labels)
            panels.append(actual.rgb // 4)
            panels[-1][enlarged(changed, actual.scale)] = _MARK
        return _side_by_side(panels)

    def _changed_rows(self) -> Iterator[str]:
        gone = [label for label in self._old_labels if label not in self._new_labels]
        come = [label for label in self._new_labels if label not in self._old_labels]
        for row in sorted({label.row for label in gone + come}):
            old, new = _words_in(gone, row), _words_in(come, row)
            change = "moved or changed colour" if old == new else f"is now {new}"
            yield f"Row {row + 1}: {old} {change}"

    def _changed_pixels(self) -> Mask:
        gaps = np.abs(self._expected.pixels.astype(np.int16) - self._actual.pixels)
        words = self._under(self._old_labels + self._new_labels)
        return np.asarray((gaps > TOLERANCE).any(axis=2) & ~words)

    def _under(self, labels: list[Label]) -> Mask:
        """Return a mask of the frame's pixels that lie under these labels."""
        assert self._actual.cell
        mask = np.zeros(self._actual.pixels.shape[:2], np.bool_)
        for label in labels:
            mask[self._actual.cell.pixels_of(label.column, label.row, width_of(label.text))] = True
        return mask


def _words_in(labels: list[Label], row: int) -> str:
    """Quote the words that these labels put in one row."""
    words = "  ".join(label.text.strip() for label in labels if label.row == row).strip()
    return f'"{printable(words)}"' if words else "nothing"


def _side_by_side(panels: list[NDArray[np.uint8]]) -> Image.Image:
    width = sum(panel.shape[1] + _GAP for panel in panels) - _GAP
    sheet = Image.new("RGB", (width, max(map(len, panels))), "white")
    left = 0
    for panel in panels:
        sheet.paste(Image.fromarray(panel), (left, 0))
        left += panel.shape[1] + _GAP
    return sheet
