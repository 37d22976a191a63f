"""Records the README's animation: the real game on a pty, as a terminal emulator shows it.

python -m tools.film FONT.ttf
"""

import os
import subprocess
import sys
import termios
from select import select
from time import monotonic

import pyghostty
from PIL import Image, ImageDraw, ImageFont

from termcast.shipped import ROOT
from termcast.terminal.modes import FRAME_END

COLUMNS, ROWS = 100, 28
CELL = 8, 16
SECONDS, FRAMES_A_SECOND = 13, 10

_HALVES = {"▀": (0, 0.5), "▄": (0.5, 1), "█": (0, 1)}


def record() -> list[bytes]:
    """What the game writes in each frame's time, as it plays the start of the walkthrough."""
    master, slave = os.openpty()
    termios.tcsetwinsize(master, (ROWS, COLUMNS))
    screen = pyghostty.Terminal(COLUMNS, ROWS)
    replies = bytearray()
    screen.on_reply(replies.extend)
    command = [
        sys.executable,
        "-m",
        "termcast",
        "--mute",
        "--script",
        str(ROOT / "maps/walkthrough.txt"),
    ]
    env = os.environ | {"TERM": "xterm-256color", "LANG": "C.UTF-8"}
    chunks = [b""] * (SECONDS * FRAMES_A_SECOND)
    with subprocess.Popen(command, stdin=slave, stdout=slave, env=env) as game:
        select([master], [], [])
        start, unfinished = monotonic(), b""
        while (number := int((monotonic() - start) * FRAMES_A_SECOND)) < len(chunks):
            if select([master], [], [], 0.01)[0]:
                screen.feed(data := os.read(master, 1 << 16))
                del replies[: os.write(master, replies)]
                frames, found, unfinished = (unfinished + data).rpartition(FRAME_END)
                chunks[number] += frames + found
        game.kill()
    return chunks


def photograph(screen: pyghostty.Terminal, font: ImageFont.FreeTypeFont) -> Image.Image:
    image = Image.new("RGB", (COLUMNS * CELL[0], ROWS * CELL[1]))
    draw, (wide, tall) = ImageDraw.Draw(image), CELL
    for row, line in enumerate(screen.text().split("\n")):
        for column, glyph in enumerate(line.ljust(COLUMNS)):
            style, x, y = screen.style(column, row), column * wide, row * tall
            ink, paper = ((style[layer] or ("rgb", (0, 0, 0)))[1] for layer in ("fg", "bg"))
            draw.rectangle((x, y, x + wide - 1, y + tall - 1), paper)
            if half := _HALVES.get(glyph):
                draw.rectangle((x, y + half[0] * tall, x + wide - 1, y + half[1] * tall - 1), ink)
            elif glyph != " ":
                draw.text((x, y), glyph, ink, font)
    return image


if __name__ == "__main__":
    typeface = ImageFont.truetype(sys.argv[1], 13)
    emulator, photos = pyghostty.Terminal(COLUMNS, ROWS), []
    for chunk in record():
        emulator.feed(chunk)
        photos.append(photograph(emulator, typeface))
    first, *rest = (photo.quantize(128, dither=Image.Dither.NONE) for photo in photos[2:])
    first.save(
        ROOT / "docs" / "play.gif",
        save_all=True,
        append_images=rest,
        duration=1000 // FRAMES_A_SECOND,
        loop=0,
    )
