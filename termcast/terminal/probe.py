"""What a terminal can do: guessed from its environment, then learnt from its answers."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

PROBES = (
    b"\x1b[?u"  # which kitty keyboard flags are on?
    b"\x1b[48;2;1;2;3m\x1bP$qm\x1b\\\x1b[m"  # DECRQSS: was that colour kept?
    b"\x1bP+q524742\x1b\\"  # XTGETTCAP: is there an `RGB` capability?
    b"\x1b[>q"  # XTVERSION: what is your name?
    b"\x1b[>c"  # secondary device attributes, for those too old to say
)

_RELEASES = 2  # the kitty keyboard flag
_TRUECOLOR_REPLY = re.compile(
    r"P[01]\$r.*48[:;]2[:;]+(1[:;])?1[:;]2[:;]3|P1\+r524742|P>\||\[\?\d+u"
    r"|\[>(1|6[15]);[3-9]\d\d\d;"  # VTE, with its version
)
_TRUECOLOR_TERM = re.compile(r"direct|truecolor|kitty|ghostty|alacritty|wezterm|foot")
_SIXTEEN_TERM = re.compile(r"(linux|ansi|cons25|cygwin|pcansi)(-|$)|.*-(16|8)?color$")
_COLOURLESS_TERM = re.compile(r"dumb|vt\d|.*-(m|mono)$")
_GNU_SCREEN = "[>83;"


@dataclass
class Capabilities:
    """Colours go by the keys of PALETTES."""

    found_colours: str
    chosen_colours: str = "auto"
    releases: bool = False
    name: str = ""

    @property
    def colours(self) -> str:
        return self.found_colours if self.chosen_colours == "auto" else self.chosen_colours

    @classmethod
    def guess(cls, env: Mapping[str, str], utf8: bool) -> "Capabilities":
        """A `TERM` that says nothing more is taken for xterm, which has 256 colours."""
        term = env.get("TERM", "")
        if env.get("NO_COLOR") or not utf8 or _COLOURLESS_TERM.match(term):
            return cls("ascii")
        # GNU screen passes COLORTERM on from outside, but garbles truecolor.
        claimed = env.get("COLORTERM") in ("truecolor", "24bit") and not term.startswith("screen")
        if claimed or _TRUECOLOR_TERM.search(term):
            return cls("truecolor")
        return cls("16" if _SIXTEEN_TERM.match(term) else "256")

    def learn(self, reply: str) -> None:
        if flags := re.fullmatch(r"\[\?(\d+)u", reply):
            self.releases = bool(int(flags[1]) & _RELEASES)
        if reply.startswith("P>|"):
            self.name = reply[3:]
        elif reply.startswith(_GNU_SCREEN):
            self.name = "GNU screen"
        if _TRUECOLOR_REPLY.match(reply) and self.found_colours != "ascii":
            self.found_colours = "truecolor"
