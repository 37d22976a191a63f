"""What a terminal can do: guessed from its environment, then learnt from its answers."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from termcast.terminal.output import kitty_graphics
from termcast.terminal.output.palettes import LINUX_CONSOLE, PALETTES, WIDE_BLOCK_PALETTES, Palette
from termcast.terminal.pictures import DEFAULT_PICTURE, PICTURES

COLOUR_PROBES = (
    b"\x1b[48;2;1;2;3m\x1bP$qm\x1b\\\x1b[m"  # DECRQSS: was that colour kept?
    b"\x1bP+q524742\x1b\\"  # XTGETTCAP: is there an `RGB` capability?
    b"\x1b[>q"  # XTVERSION: what is your name?
    b"\x1b[>c"  # secondary device attributes, for those too old to say
)
BACKGROUND_PROBE = b"\x1b]11;?\x1b\\"
CELL_SIZE_PROBE = b"\x1b[16t"
WIDTH_PROBE = "\x1b[H▀\x1b[6n".encode()  # how far does a block move the cursor?

_RELEASES = 2  # the kitty keyboard flag
_TRUECOLOR_REPLY = re.compile(
    r"P[01]\$r.*48[:;]2[:;]+(1[:;])?1[:;]2[:;]3|P1\+r524742|P>\||\[\?\d+u"
    r"|\[>(1|6[15]);[3-9]\d\d\d;"  # VTE, with its version
)
_TRUECOLOR_TERM = re.compile(r"direct|truecolor|kitty|ghostty|alacritty|wezterm|foot")
_SIXTEEN_TERM = re.compile(r"(linux|ansi|cons25|cygwin|pcansi)(-|$)|.*-(16|8)?color$")
_COLOURLESS_TERM = re.compile(r"dumb|vt\d|.*-(m|mono)$")
_POOR_AT_IMAGES = re.compile("wezterm|warp", re.IGNORECASE)  # they flicker, or leave images behind
_NEARLY_SQUARE = 0.03  # pixels this near are left square, which keeps art on whole pixels
_GNU_SCREEN = "[>83;"
_BACKGROUND_REPLY = re.compile(r"\]11;rgba?:" + "/".join([r"([0-9a-fA-F])[0-9a-fA-F]*"] * 3))


@dataclass
class Capabilities:
    """Colours go by the keys of PALETTES."""

    found_colours: str
    chosen_colours: str = "auto"
    knows_kitty_keys: bool = False
    releases: bool = False  # just now
    name: str = ""
    is_linux_console: bool = False
    wide_blocks: bool = False  # it draws `▀` and its like two cells wide, as for East Asian text
    light_background: bool = False
    is_multiplexer: bool = False  # tmux or GNU screen
    answers_graphics: bool = False
    insisted_picture: str | None = None  # the player says that it draws this one's characters
    stretch: float = 1.0  # how much taller than 1:2 its cells are

    @property
    def colours(self) -> str:
        return self.found_colours if self.chosen_colours == "auto" else self.chosen_colours

    @property
    def palette(self) -> Palette:
        if self.colours == "ascii":
            return PALETTES["ascii"]
        if self.is_linux_console and self.colours == "16":
            return LINUX_CONSOLE
        return (WIDE_BLOCK_PALETTES if self.wide_blocks else PALETTES)[self.colours]

    @classmethod
    def guess(cls, env: Mapping[str, str], utf8: bool) -> "Capabilities":
        term = env.get("TERM", "")
        return cls(
            _guess_colours(env) if utf8 else "ascii",
            is_linux_console=term.partition("-")[0] == "linux",
            is_multiplexer=term.startswith(("screen", "tmux")),
            light_background=env.get("COLORFGBG", "").rpartition(";")[2] in ("7", "15"),
        )

    def why_not(self, picture: str) -> str | None:
        """Why it cannot show a kind of picture, as the end of a sentence."""
        if picture == DEFAULT_PICTURE:
            return None
        if self.colours == "ascii":
            return "ASCII has no finer picture"
        needs = PICTURES[picture]
        if needs.is_image:
            if not self.answers_graphics:
                return "this terminal lacks the kitty graphics protocol"
            return "this terminal draws images badly" if _POOR_AT_IMAGES.match(self.name) else None
        if needs.needs_block_characters and (self.is_linux_console or self.wide_blocks):
            return "this terminal cannot draw those characters"
        is_known = needs.drawn_since is None or self._is_at_least(needs.drawn_since)
        if not is_known and picture != self.insisted_picture:
            return f"this terminal is not known to draw them; --picture {picture} insists"
        return None

    def may_draw(self, picture: str) -> bool:
        """Would the game show this picture if the player insisted on it?"""
        return not replace(self, insisted_picture=picture).why_not(picture)

    def _is_at_least(self, versions: Mapping[str, tuple[int, ...]]) -> bool:
        """Is this one of the terminals named, in the version given or a later one?"""
        found = re.match(r"([a-z]+)\W+(\d+(?:\.\d+)*)", self.name.lower())
        if not found or found[1] not in versions:
            return False
        return tuple(map(int, found[2].split("."))) >= versions[found[1]]

    def learn(self, reply: str) -> None:
        self.answers_graphics |= reply == kitty_graphics.QUERY_REPLY
        if cell := re.fullmatch(r"\[6;([1-9]\d{0,3});([1-9]\d{0,3})t", reply):
            stretch = min(1.6, max(0.6, int(cell[1]) / int(cell[2]) / 2))
            self.stretch = round(stretch, 2) if abs(stretch - 1) > _NEARLY_SQUARE else 1.0
        if flags := re.fullmatch(r"\[\?(\d+)u", reply):
            self.knows_kitty_keys, self.releases = True, bool(int(flags[1]) & _RELEASES)
        if background := _BACKGROUND_REPLY.match(reply):
            red, green, blue = (int(digit, 16) for digit in background.groups())
            self.light_background = 3 * red + 6 * green + blue > 75
        if reply.startswith("P>|"):
            self.name = reply[3:]
        elif reply.startswith(_GNU_SCREEN):
            self.name = "GNU screen"
        if _TRUECOLOR_REPLY.match(reply) and self.found_colours != "ascii":
            self.found_colours = "truecolor"


def _guess_colours(env: Mapping[str, str]) -> str:
    """A `TERM` that says nothing more is taken for xterm, which has 256 colours."""
    term = env.get("TERM", "")
    if env.get("NO_COLOR") or _COLOURLESS_TERM.match(term):
        return "ascii"
    # GNU screen passes COLORTERM on from outside, but garbles truecolor.
    claimed = env.get("COLORTERM") in ("truecolor", "24bit") and not term.startswith("screen")
    if claimed or _TRUECOLOR_TERM.search(term):
        return "truecolor"
    return "16" if _SIXTEEN_TERM.match(term) else "256"
