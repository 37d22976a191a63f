"""The characters: each is one jointed model, posed for every frame and seen from eight sides."""

from .bloat import BLOAT
from .boar import BOAR
from .brute import BRUTE
from .cultist import CULTIST
from .elites import ELITES
from .figure import FACINGS
from .guard import GUARD
from .hero import HERO
from .hound import HOUND
from .keeper import KEEPER, KEEPER_WRATH
from .king import KING
from .knight import KNIGHT
from .zombie import ZOMBIE

__all__ = ["FACINGS", "FIGURES"]

FIGURES = (
    *(ZOMBIE, HOUND, GUARD, CULTIST, BRUTE, KNIGHT, BLOAT, BOAR),
    *ELITES,
    *(KING, KEEPER, KEEPER_WRATH, HERO),
)
