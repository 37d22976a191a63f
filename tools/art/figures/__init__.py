"""The characters: each is one jointed model, posed for every frame and seen from eight sides."""

from .brute import BRUTE
from .cultist import CULTIST
from .figure import FACINGS
from .guard import GUARD
from .hero import HERO
from .hound import HOUND
from .king import KING
from .zombie import ZOMBIE

__all__ = ["FACINGS", "FIGURES"]

FIGURES = (ZOMBIE, HOUND, GUARD, CULTIST, BRUTE, KING, HERO)
