"""The keys of the full-screen map. It is a menu, so it pauses whatever a menu pauses."""

from termcast.play.session.menu import Menu
from termcast.render.frame import Frame
from termcast.render.hud.automap.screen import MapScreen

_PANS = {  # by key, or by action
    **dict.fromkeys(("up", "forward"), (0, -1)),
    **dict.fromkeys(("down", "back"), (0, 1)),
    **dict.fromkeys(("left", "strafe-left", "turn-left"), (-1, 0)),
    **dict.fromkeys(("right", "strafe-right", "turn-right"), (1, 0)),
}
_ZOOMS = {"+": 1, "=": 1, "-": -1}


class MapMenu(Menu):
    """Pans and zooms a map."""

    def __init__(self, is_paused: bool) -> None:
        super().__init__("Map")
        self.screen = MapScreen(is_paused)

    def press(self, key: str, action: str | None) -> None:
        if pan := _PANS.get(key) or _PANS.get(action or ""):
            self.screen.pan(*pan)
        elif key in _ZOOMS:
            self.screen.zoom(_ZOOMS[key])

    def draw(self, frame: Frame) -> None:
        """Draw nothing. The HUD draws the map, so that a match's news can lie over it."""
