"""Where other people's maps are. They are theirs, so they stay outside the repository."""

import os
from pathlib import Path

from termcast.shipped import ROOT

CORPUS = Path(os.environ.get("TERMCAST_CORPUS", ROOT.parent / "shared" / "cub-corpus"))
