"""Gives pytest the `frame_snapshot` fixture.

pytest imports this wherever termcast is installed, so the rest waits until a test asks for it.
"""

from importlib.util import find_spec
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from syrupy.assertion import SnapshotAssertion


@pytest.fixture
def frame_snapshot(request: pytest.FixtureRequest) -> "SnapshotAssertion":
    """Compare a termcast frame with a stored PNG: `assert game.frame() == frame_snapshot`."""
    if find_spec("syrupy") is None:
        pytest.fail("frame_snapshot needs syrupy: install termcast's `testing` extra", False)
    from termcast.testing import FrameSnapshot

    snapshot: SnapshotAssertion = request.getfixturevalue("snapshot")
    return snapshot.use_extension(FrameSnapshot)
