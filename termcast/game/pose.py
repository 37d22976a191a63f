"""Where someone stands and which way they face, as a user writes it."""

import re
from typing import NamedTuple

from termcast.text import quoted

NUMBER = r"[-+]?(?:\d{1,9}(?:\.\d*)?|\.\d+)"


class Pose(NamedTuple):
    """A place on the map, and a heading in degrees."""

    x: float
    y: float
    degrees: float

    @classmethod
    def parse(cls, text: str) -> "Pose":
        """Read `X,Y,DEGREES`. Raises ValueError."""
        found = re.fullmatch(r"\s*,\s*".join([f"({NUMBER})"] * 3), text.strip())
        if not found:
            raise ValueError(f"{quoted(text)} is not X,Y,DEGREES, such as 3.5,2.5,90")
        return cls(*map(float, found.groups()))
