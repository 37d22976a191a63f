"""What a terminal can do: guessed from its environment, and then learnt from its replies."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from termcast.render.frame import Size
from termcast.terminal.image_capabilities import ImageCapabilities, ImageProtocol
from termcast.terminal.output.palettes import (
    GNU_SCREEN_TRUECOLOR,
    LINUX_CONSOLE,
    PALETTES,
    WIDE_BLOCK_PALETTES,
    Palette,
)
from termcast.terminal.pictures import DEFAULT_PICTURE, PICTURES

COLOUR_PROBES = (
    b"\x1b[48;2;1;2;3m\x1bP$qm\x1b\\\x1b[m"  # DECRQSS: was that colour kept?
    b"\x1bP+q524742\x1b\\"  # XTGETTCAP: is there an `RGB` capability?
    b"\x1b[>q"  # XTVERSION: what is your name?
    b"\x1b[>c"  # secondary device attributes, for those too old to say
)
BACKGROUND_PROBE = b"\x1b]11;?\x1b\\"
WIDTH_PROBE = "\x1b[H▀\x1b[6n".encode()  # how far does a block move the cursor?
GNU_SCREEN = "GNU screen"

_RELEASES = 2  # the kitty keyboard flag
_TRUECOLOR_REPLY = re.compile(
    r"P[01]\$r.*48[:;]2[:;]+(1[:;])?1[:;]2[:;]3|P1\+r524742|P>\||\[\?\d+u"
    r"|\[>(1|6[15]);[3-9]\d\d\d;"  # VTE, with its version
    r"|\[\?62;4;9;22c"  # xterm.js, with images on
)
_TRUECOLOR_TERM = re.compile(r"direct|truecolor|kitty|ghostty|alacritty|wezterm|foot")
_SIXTEEN_TERM = re.compile(r"(linux|ansi|cons25|cygwin|pcansi)(-|$)|.*-(16|8)?color$")
_COLOURLESS_TERM = re.compile(r"dumb|vt\d|.*-(m|mono)$")
_BACKGROUND_REPLY = re.compile(r"\]11;rgba?:" + "/".join([r"([0-9a-fA-F])[0-9a-fA-F]*"] * 3))
# These give no name, at least in older versions, but their device attributes give them away.
_SIGNATURES = {"[>83;": GNU_SCREEN, "[>1;115;0c": "Konsole", "[?62;4;9;22c": "xterm.js"}
_MULTIPLEXERS = "tmux", GNU_SCREEN, "Zellij"


@dataclass
class Capabilities:
    """What is known of one terminal. Its colours are named by the keys of PALETTES."""

    found_colours: str
    chosen_colours: str = "auto"
    knows_kitty_keys: bool = False
    releases: bool = False  # it is reporting key releases just now
    name: str = ""
    is_linux_console: bool = False
    wide_blocks: bool = False  # it draws `▀` and its like two cells wide, as for East Asian text
    light_background: bool = False
    is_multiplexer: bool = False  # such as tmux or GNU screen
    images: ImageCapabilities = field(default_factory=ImageCapabilities)
    insisted_picture: str | None = None  # the player says that it can draw this one

    @classmethod
    def guess(cls, env: Mapping[str, str], utf8: bool) -> "Capabilities":
        """Make a first guess from the environment, before the terminal has answered anything."""
        term = env.get("TERM", "")
        return cls(
            _guess_colours(env) if utf8 else "ascii",
            is_linux_console=term.partition("-")[0] == "linux",
            is_multiplexer=term.startswith(("screen", "tmux")),
            light_background=env.get("COLORFGBG", "").rpartition(";")[2] in ("7", "15"),
        )

    def learn(self, reply: str, size: Size) -> None:
        """Learn from a reply, given without its ESC, that came from a window of this size."""
        if flags := re.fullmatch(r"\[\?(\d+)u", reply):
            self.knows_kitty_keys = True
            self.releases = bool(int(flags[1]) & _RELEASES)
        if background := _BACKGROUND_REPLY.match(reply):
            red, green, blue = (int(digit, 16) for digit in background.groups())
            self.light_background = 3 * red + 6 * green + blue > 75
        if reply.startswith("P>|"):
            self.name = reply[3:]
        for signature, name in _SIGNATURES.items():
            if reply.startswith(signature) and not self.name:
                self.name = name
        if self.name.startswith(_MULTIPLEXERS):
            self.is_multiplexer = True
        if _TRUECOLOR_REPLY.match(reply) and self.found_colours != "ascii":
            self.found_colours = "truecolor"
        if self.name == GNU_SCREEN and self.found_colours == "truecolor":
            self.found_colours = "256"  # it garbles truecolor, whatever the terminal outside has
        self.images.learn(reply, self.name, size)

    @property
    def colours(self) -> str:
        return self.found_colours if self.chosen_colours == "auto" else self.chosen_colours

    @property
    def palette(self) -> Palette:
        if self.colours == "ascii":
            return PALETTES["ascii"]
        if self.is_linux_console and self.colours == "16":
            return LINUX_CONSOLE
        if self.name == GNU_SCREEN and self.colours == "truecolor" and not self.wide_blocks:
            return GNU_SCREEN_TRUECOLOR
        return (WIDE_BLOCK_PALETTES if self.wide_blocks else PALETTES)[self.colours]

    def image_protocol(self) -> ImageProtocol | None:
        """Return the protocol in which the terminal can be sent images, if there is one."""
        if self.is_multiplexer:  # they claim sixel even if the terminal outside has none
            return None
        is_insisted = bool(self.insisted_picture and PICTURES[self.insisted_picture].is_image)
        return self.images.protocol(self.name, is_insisted)

    def why_no_images(self) -> str:
        """Say why there is no `image_protocol`, as the end of a sentence."""
        if self.is_multiplexer:
            return f"images do not pass through {self.name or 'tmux or screen'}"
        if self.images.has_sixel:
            return "this terminal has sixel, but gives no cell size"
        if self.images.answers_kitty:
            return "this terminal is not known to draw images well"
        return "this terminal has no sixel or kitty graphics"

    def why_not(self, picture: str) -> str | None:
        """Say why the terminal cannot show a picture, as the end of a sentence, if it cannot."""
        if picture == DEFAULT_PICTURE:
            return None
        if self.colours == "ascii":
            return "ASCII has no finer picture"
        needs = PICTURES[picture]
        if needs.is_image and not self.image_protocol():
            return self.why_no_images()
        if needs.needs_block_characters and (self.is_linux_console or self.wide_blocks):
            return "this terminal cannot draw those characters"
        is_known = needs.drawn_since is None or self._is_at_least(needs.drawn_since)
        if not is_known and picture != self.insisted_picture:
            return f"this terminal is not known to draw them; --picture {picture} insists"
        return None

    def if_insisting_on(self, picture: str) -> "Capabilities":
        """Return what the game would believe if the player asked for a picture by its flag."""
        return replace(self, insisted_picture=picture)

    def _is_at_least(self, versions: Mapping[str, tuple[int, ...]]) -> bool:
        """Is this one of the terminals named, in the version given or a later one?"""
        found = re.match(r"([a-z]+)\W+(\d+(?:\.\d+)*)", self.name.lower())
        if not found or found[1] not in versions:
            return False
        return tuple(map(int, found[2].split("."))) >= versions[found[1]]


def _guess_colours(env: Mapping[str, str]) -> str:
    """Guess the colours from the environment. An unknown `TERM` is taken for xterm's 256."""
    term = env.get("TERM", "")
    if env.get("NO_COLOR") or _COLOURLESS_TERM.match(term):
        return "ascii"
    # GNU screen passes COLORTERM on from outside, but garbles truecolor.
    claimed = env.get("COLORTERM") in ("truecolor", "24bit") and not term.startswith("screen")
    if claimed or _TRUECOLOR_TERM.search(term):
        return "truecolor"
    return "16" if _SIXTEEN_TERM.match(term) else "256"
