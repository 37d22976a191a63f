"""Tests the local terminal and its link, and says how to get more from them."""

import os
import subprocess
import sys
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from time import monotonic

import blessed
import numpy as np

from termcast.play.local.local_session import speaks_utf8
from termcast.play.local.sound import SPEAKER, why_silent
from termcast.play.local.tty_io import Tty, open_terminal
from termcast.play.settings import Preferences
from termcast.render.frame import Frame, Size
from termcast.terminal import mode_sequences
from termcast.terminal.capabilities import COLOUR_PROBES, GNU_SCREEN, Capabilities
from termcast.terminal.image_capabilities import IMAGE_PROBES, ImageProtocol
from termcast.terminal.input.events import Reply
from termcast.terminal.input.parser import Parser
from termcast.terminal.output.half_block_painter import encode
from termcast.terminal.pictures import PICTURES

_PATIENCE = 2.0
_LONG_ENOUGH = 0.25  # seconds of one transfer, to time the rate
_MOST_TO_TIME = 2_000_000  # bytes
_EXACT_BYTES_PER_CELL = 11  # about what a moving frame takes


@dataclass
class Findings:
    """What the doctor has learnt about the terminal and its link."""

    capabilities: Capabilities
    size: Size
    round_trip: float | None = None
    rate: float | None = None  # bytes a second


def examine(preferences: Preferences) -> Findings:
    """Test the terminal, undoing any modes that a game has left on, before and after."""
    tty = Tty()
    found = Findings(Capabilities.guess(os.environ, speaks_utf8()), tty.size)
    found.capabilities.chosen_colours = preferences.color
    found.capabilities.images.window = tty.pixels
    terminal = open_terminal()
    with terminal.cbreak():
        try:
            _send(mode_sequences.REPAIR + mode_sequences.ENTER)
            if terminal.get_location(timeout=_PATIENCE) != (-1, -1):
                _ask(open_terminal(queries=True), found)
        finally:
            tty.hold()
            tty.release(
                mode_sequences.leave(kitty_keys=False), 5 * _PATIENCE if found.round_trip else 0.2
            )
    return found


def _ask(terminal: blessed.Terminal, found: Findings) -> None:
    able = found.capabilities
    # The colours and images must be those that the game would choose, so it asks as the game does.
    _probe(terminal, COLOUR_PROBES, found)
    if not able.is_multiplexer:
        _probe(terminal, IMAGE_PROBES, found)
    if software := terminal.get_software_version(timeout=_PATIENCE):
        able.name = able.name or software.raw
    with terminal.enable_kitty_keyboard(report_events=True, timeout=_PATIENCE):
        keyboard = terminal.get_kitty_keyboard_state(timeout=_PATIENCE, force=True)
    if keyboard:
        able.learn(f"[?{keyboard.value}u", found.size)
    if able.colours != "ascii":
        _send("\r▀".encode())
        able.wide_blocks = terminal.get_location(timeout=_PATIENCE)[1] == 2
    found.round_trip = min(_timed(terminal, b"") for _ in range(3))
    found.rate = _rate(terminal, found)


def _probe(terminal: blessed.Terminal, probes: bytes, found: Findings) -> None:
    _timed(terminal, probes)
    for event in Parser().feed(terminal.flushinp().encode(), 0):
        if isinstance(event, Reply):
            found.capabilities.learn(event.text, found.size)


def _send(data: bytes) -> None:
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


def report(found: Findings, preferences: Preferences) -> Iterator[str]:
    """Yield the lines of the report, with any advice."""
    able = found.capabilities
    silent = why_silent(preferences.sound) or _why_no_device()
    rows = {
        "Terminal": f"{able.name or 'unnamed'}, TERM={os.environ.get('TERM', '')}",
        "Size": found.size,
        "Colours": able.colours,
        "Pictures": ", ".join(picture for picture in PICTURES if not able.why_not(picture)),
        "Images": _images(able),
        "Key releases": "yes" if able.releases else "no, so holds are emulated",
        "Round trip": "no answer"
        if found.round_trip is None
        else f"{found.round_trip * 1000:.0f} ms",
        "Rate": "unknown" if found.rate is None else f"{found.rate * 8 / 1e6:.1f} Mbit/s",
        "Sound": f"off: {silent}" if silent else "yes",
        "Modes": "reset, in case a game had left any on",
    }
    yield from (f"{name:<14}{value}" for name, value in rows.items())
    if advice := list(_advice(found)):
        yield from ("", "Advice")
        for line in advice:
            yield from textwrap.wrap(
                f"- {line}", max(20, found.size.columns), subsequent_indent="  "
            )


def _images(able: Capabilities) -> str:
    protocol = able.image_protocol()
    if protocol is ImageProtocol.SIXEL:
        width, height, registers, _, _ = able.images.sixel_limits
        return f"sixel, with {registers} colours and cells of {width:.3g}x{height:.3g} pixels"
    return protocol.value if protocol else f"none: {able.why_no_images()}"


def _how_to_get_images(able: Capabilities) -> str:
    if able.is_multiplexer:
        return "For real pixels, play outside tmux, screen and Zellij."
    if able.name.startswith("XTerm") and able.images.has_sixel:
        return "For real pixels, take 19 (GetScreenSizeChars) out of xterm's disallowedWindowOps."
    if able.name.startswith("XTerm"):
        return "For real pixels, start xterm with -ti vt340."
    if able.name.startswith("xterm.js") or os.environ.get("TERM_PROGRAM") == "vscode":
        return "For real pixels in VS Code, turn on terminal.integrated.enableImages."
    return (
        "For real pixels, play in kitty, Ghostty, Konsole, foot, WezTerm, iTerm2 or Windows "
        "Terminal 1.22 or later."
    )


def _advice(found: Findings) -> Iterator[str]:
    able = found.capabilities
    env = os.environ
    in_tmux = able.name.startswith("tmux") or "TMUX" in env
    if not speaks_utf8():
        yield "The locale is not UTF-8, so the picture is ASCII. Try LC_ALL=C.UTF-8."
    elif env.get("NO_COLOR"):
        yield "NO_COLOR is set, so the picture is ASCII. --color truecolor overrides it."
    elif in_tmux:
        yield "For truecolor through tmux, add to ~/.tmux.conf: set -as terminal-features ,*:RGB"
    elif able.name == GNU_SCREEN:
        yield "GNU screen has 256 colours at most. Play outside it for truecolor."
    elif able.is_linux_console:
        yield "The Linux console has 16 colours and no half blocks, so a cell is one pixel."
    elif able.colours != "truecolor":
        yield "The terminal does not claim truecolor. If it has it, pass --color truecolor."
    if able.wide_blocks:
        yield (
            "Block characters are two cells wide here, so a cell is one pixel and not two. For the "
            "full picture, make ambiguous-width characters narrow (in xterm, drop -cjk_width)."
        )
    if able.colours != "ascii" and not able.image_protocol():
        yield _how_to_get_images(able)
    for picture in PICTURES:
        if able.why_not(picture) and not able.if_insisting_on(picture).why_not(picture):
            yield f"If the sample of {picture} below looks right, --picture {picture} will work."
    if not able.releases:
        where = "outside tmux, screen and mosh, " if in_tmux or able.name == GNU_SCREEN else ""
        yield f"For real key holds, play {where}in kitty, Ghostty, foot, Alacritty or iTerm2."
        yield "Otherwise, the help panel has keys that turn, aim and walk with a single press."
    cells = found.size.columns * found.size.rows
    if found.rate is None:
        yield "The terminal answers no queries, so frames go at a careful fixed rate."
    elif found.rate < 45 * _EXACT_BYTES_PER_CELL * cells:
        fix = "Connect with ssh -C, or use" if "SSH_CONNECTION" in env else "Use"
        yield f"A moving picture will be approximate. {fix} a smaller window."
    if found.size.columns < 80 or found.size.rows < 24:
        yield "The game is made for 80x24 or more."


def _timed(terminal: blessed.Terminal, data: bytes) -> float:
    """Send data, and return the seconds until the terminal has dealt with it."""
    start = monotonic()
    _send(data)
    terminal.get_location(timeout=5 * _PATIENCE)
    return monotonic() - start


def _rate(terminal: blessed.Terminal, found: Findings) -> float:
    """Measure bytes a second, by sending more and more of a dim picture."""
    columns, rows = min(found.size.columns, 60), min(found.size.rows, 4)
    dim = np.random.default_rng(0).integers(20, 26, (2 * rows, columns), np.uint32) * 0x010101
    palette = found.capabilities.palette
    data = encode(None, Frame(palette.reduce(dim)), palette)
    while True:
        took = _timed(terminal, data) - (found.round_trip or 0)
        if took >= _LONG_ENOUGH or len(data) >= _MOST_TO_TIME:
            return len(data) / max(took, 1e-3)
        data *= 3


def _why_no_device() -> str:
    try:
        checked = subprocess.run([*SPEAKER, "--check"], capture_output=True, text=True, timeout=5)
    except subprocess.TimeoutExpired:
        return "the sound device does not respond"
    return checked.stdout.strip() or ("simpleaudio crashes here" if checked.returncode else "")
