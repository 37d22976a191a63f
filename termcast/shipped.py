"""Where the maps and assets that come with termcast are."""

import os
from pathlib import Path
from typing import NamedTuple

_PACKAGE = Path(__file__).resolve().parent

# A wheel carries maps/ and assets/ inside the package; a checkout has them beside it.
ROOT = _PACKAGE if (_PACKAGE / "maps").is_dir() else _PACKAGE.parent


class Episode(NamedTuple):
    """A shipped series of levels."""

    name: str  # of its save
    title: str
    first: Path  # its elevators lead to the rest


EPISODES = (
    Episode("campaign", "The Hollow King", ROOT / "maps" / "gatehouse.cub"),
    Episode("spire", "The Drowned Spire", ROOT / "maps" / "harbour.cub"),
)
CAMPAIGN = EPISODES[0].first
ARENAS = tuple(ROOT / "maps" / f"{name}.cub" for name in ("pit", "quarry", "cloister", "foundry"))


def shipped_maps() -> dict[str, Path]:
    """List the paths of the shipped maps, by their names."""
    return {path.stem: path for path in sorted((ROOT / "maps").glob("*.cub"))}


def find_map(name: str | Path) -> Path:
    """Find the file called `name`, or else the shipped map of that name."""
    path = Path(name)
    return path if os.path.isfile(path) else shipped_maps().get(str(name), path)
