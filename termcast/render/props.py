"""The billboards of what never moves."""

from collections.abc import Iterator

from termcast.level.model import Level
from termcast.level.types import BillboardType
from termcast.render.billboards import GLOWING, Billboard
from termcast.render.looping import frame_at
from termcast.render.sight import Sight


class Props:
    def __init__(self, level: Level) -> None:
        self._level, self._stands = level, level.where(BillboardType)
        self._kinds = {ord(s): t for s, t in level.legend.items() if isinstance(t, BillboardType)}

    def billboards(self, sight: Sight, ticks: int) -> Iterator[Billboard]:
        for x, y, symbol in sight.ahead(self._near(sight)):
            kind = self._kinds[symbol]
            picture = frame_at(kind.sprite.frames, ticks)
            if spot := sight.spot(x, y, kind.scale * picture.aspect):
                yield Billboard(spot, picture, kind.scale, 0, GLOWING if kind.light else 1)
        for x, y, sprite in sight.ahead(self._level.placed):
            picture = frame_at(sprite.frames, ticks)
            if spot := sight.spot(x, y, picture.aspect):
                yield Billboard(spot, picture)

    def _near(self, sight: Sight) -> Iterator[tuple[float, float, int]]:
        """Only the part of the map round the view is searched, so the rest costs nothing."""
        down, across = box = sight.box()
        rows, columns = found = self._stands[box].nonzero()
        x, y = columns + (across.start + 0.5), rows + (down.start + 0.5)
        symbols = self._level.cells[box][found]
        return zip(x.tolist(), y.tolist(), symbols.tolist(), strict=True)
