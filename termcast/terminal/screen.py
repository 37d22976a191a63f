"""A terminal's display, at the far end of a link: it probes, paces and paints."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

from termcast.render.frame import MAX_SIZE, Frame, Look, Size
from termcast.terminal import mode_sequences
from termcast.terminal.capabilities import (
    BACKGROUND_PROBE,
    COLOUR_PROBES,
    WIDTH_PROBE,
    Capabilities,
)
from termcast.terminal.image_capabilities import (
    CELL_SIZE_PROBE,
    ENOUGH_REGISTERS,
    IMAGE_PROBES,
    LARGEST_IMAGE_PROBE,
    ImageProtocol,
    set_registers,
)
from termcast.terminal.input.events import CursorReport, Reply
from termcast.terminal.output import sixel
from termcast.terminal.output.half_block_painter import HalfBlockPainter
from termcast.terminal.output.pacer import ONLY_TEXT, Drawing, Pacer
from termcast.terminal.output.painter import Canvas, Painter, SixelLimits
from termcast.terminal.output.palettes import ASCII, Palette
from termcast.terminal.pictures import DEFAULT_PICTURE, PICTURES

_BLANK_FRAMES = 3  # that time a terminal's drawing of sixel, before its first real frame
_FLASH_BYTES = 10  # for each cell: the budget with which a muzzle flash fits in one frame


def affords_flashes(budget: int, size: Size) -> bool:
    """Is a frame's budget large enough to light the whole room with a shot?"""
    return budget > _FLASH_BYTES * size.columns * size.rows


class _Painting(NamedTuple):
    """Everything that a painter is made from. A change to it needs a new painter."""

    picture: str
    canvas: Canvas


class Screen:
    """A terminal's display. It does no I/O: its methods return the bytes to send."""

    def __init__(self, capabilities: Capabilities, size: Size) -> None:
        self.capabilities = capabilities
        self.always_exact = False
        self.max_fps = 60
        self.on_paint: Callable[[bytes, float], None] = lambda painted, now: None
        self.pacer = Pacer()
        self.picture = DEFAULT_PICTURE  # the one that is wanted
        self.is_recorded = False  # as an asciicast, which can hold no images
        self._painter: Painter = HalfBlockPainter(self.palette)
        self._painting: _Painting | None = None
        self._leftovers = b""  # of the last painter, to be erased with the next frame
        self._next_frame_at = 0.0
        self._awaits_width = False
        self._blanks_left = _BLANK_FRAMES
        self._drawing = ONLY_TEXT  # of the frame that has yet to get its mark
        self._usual_registers: int | None = None  # if the game has asked for more
        self.resize(size)

    @property
    def palette(self) -> Palette:
        return self.capabilities.palette

    @property
    def is_exact(self) -> bool:
        """Does the terminal show the last frame as well as its picture can?"""
        return self._painter.is_exact and self._painting == self._wanted_painting

    @property
    def has_answered(self) -> bool:
        """Has the terminal answered a mark, and so every probe that it ever will?"""
        return self.pacer.round_trip is not None

    @property
    def shown_picture(self) -> str:
        return DEFAULT_PICTURE if self.why_not(self.picture) else self.picture

    def why_not(self, picture: str) -> str | None:
        """Say why a picture cannot be shown, as the end of a sentence, if it cannot."""
        if PICTURES[picture].is_image and self.is_recorded:
            return "an asciicast cannot hold images"
        return self.capabilities.why_not(picture)

    def erase(self) -> bytes:
        """Return what removes every image, and gives back any colour registers that were taken."""
        if not self._usual_registers:
            return self._erase_images()
        registers, self._usual_registers = self._usual_registers, None
        self.capabilities.images.registers = registers
        return self._erase_images() + set_registers(registers)

    def _erase_images(self) -> bytes:
        leftovers, self._leftovers = self._leftovers, b""
        return leftovers + self._painter.erase()

    def resize(self, size: Size, pixels: tuple[int, int] = (0, 0), most: Size = MAX_SIZE) -> None:
        """Take the window's size, in cells and pixels as the pty has them. Draw on `most` of it."""
        self._window = Size(max(1, size.columns), max(1, size.rows))
        self.capabilities.images.window = pixels
        self.size = Size(*map(min, self._window, most, MAX_SIZE))
        self.wipe()
        self._asks_cell_size = True  # the font may have changed

    def wipe(self) -> None:
        """Start the next frame from a cleared screen."""
        self._leftovers = self._erase_images()
        self._painter.forget()
        self._needs_clearing = True

    def probe(self, now: float) -> bytes:
        """Return the queries that find out what the terminal can do.

        Some terminals print queries that they do not know, so the first frame clears the screen.
        """
        self.pacer = Pacer()
        self._blanks_left = _BLANK_FRAMES
        self.wipe()
        self._awaits_width = self.palette is not ASCII
        return b"".join(
            [
                mode_sequences.KITTY_KEYS_QUERY + COLOUR_PROBES,
                WIDTH_PROBE if self._awaits_width else b"",
                b"" if self.capabilities.is_linux_console else BACKGROUND_PROBE,
                # A multiplexer would take kitty's query for a window's title.
                b"" if self.capabilities.is_multiplexer else IMAGE_PROBES,
                self.knock(now),
            ]
        )

    def hear(self, event: Reply | CursorReport, now: float) -> None:
        """Learn from a reply to a probe or a mark."""
        if isinstance(event, Reply):
            capabilities = self.capabilities
            before = capabilities.light_background, capabilities.images.stretch
            capabilities.learn(event.text, self._window)
            if (capabilities.light_background, capabilities.images.stretch) != before:
                self.wipe()
        elif self._awaits_width and event.row == 1:
            self._awaits_width = False
            self.capabilities.wide_blocks = event.column == 3
        elif event.row == self._mark_row:
            self.pacer.answer(now, event.column)

    def ready_at(self, now: float) -> float:
        """Return the time at which the next frame may be sent."""
        return max(self._next_frame_at, self.pacer.free_at(now))

    def ping(self, now: float, idle: bool) -> bytes:
        """Return a bare mark if the pacer wants one, and otherwise nothing."""
        return self.knock(now) if self.pacer.wants_ping(now, idle) else b""

    def knock(self, now: float) -> bytes:
        """Return a bare mark, whose reply shows that the terminal is still there."""
        return self.mark(now, 0)

    def look(self) -> Look:
        """Choose the painter for the next frame, and return how that frame should be drawn."""
        if (painting := self._wanted_painting) != self._painting:
            # Half blocks in other colours can simply be painted over the old, with no black flash.
            is_plain = painting.picture == DEFAULT_PICTURE and not self.palette.look.text_markers
            self._leftovers = self._erase_images()
            if not is_plain:
                self._needs_clearing = True
            self._painter = PICTURES[painting.picture].technique.painter(painting.canvas)
            self._painting = painting
        self._ask_for_registers(painting.canvas.sixel)
        look = self._painter.look
        stretch = look.cell.stretch * self.capabilities.images.stretch
        is_lively = self.always_exact or affords_flashes(self.pacer.budget, self.size)
        return look._replace(cell=look.cell._replace(stretch=stretch), is_lively=is_lively)

    def _ask_for_registers(self, limits: SixelLimits | None) -> None:
        """Ask once for more colour registers, if there are few. xterm may start with 16."""
        if limits and limits.registers < ENOUGH_REGISTERS and not self._usual_registers:
            self._usual_registers = limits.registers
            self._leftovers += set_registers(ENOUGH_REGISTERS)

    def show(self, frame: Frame, now: float) -> bytes:
        """Return the bytes that show a frame, if any are needed. Send them with their `mark`."""
        painted = self._paint(frame)
        # Up to half a frame of lateness is made up, so that a cap of 60 loses no tick.
        self._next_frame_at = max(self._next_frame_at, now - 0.5 / self.max_fps) + 1 / self.max_fps
        if not painted:
            return b""
        if self.palette is ASCII and self.capabilities.light_background:
            painted = mode_sequences.REVERSE_VIDEO + painted  # or the picture would be a negative
        out = b"".join(
            [
                mode_sequences.FRAME_START,
                self._leftovers,
                mode_sequences.CLEAR if self._needs_clearing else b"",
                painted,
                mode_sequences.FRAME_END,
            ]
        )
        self._needs_clearing = False
        self._leftovers = b""
        if self._drawing.is_blank:
            self.wipe()
        self.on_paint(out, now)
        if self._asks_cell_size:
            self._asks_cell_size = False
            has_sixel = self.capabilities.images.has_sixel  # others may take its probe for a scroll
            out = CELL_SIZE_PROBE + (LARGEST_IMAGE_PROBE if has_sixel else b"") + out
        return out

    def _paint(self, frame: Frame) -> bytes:
        budget = inf if self.always_exact else self.pacer.budget
        if not (self._painting and self._painting.canvas.sixel):
            return self._painter.paint(frame, budget)
        if is_blank := self._blanks_left > 0:
            self._blanks_left -= 1
            frame = Frame.filled(frame.size, frame.cell, 0)
        painted = self._painter.paint(frame, budget)
        pixels = sixel.pixels_in(painted)
        self._drawing = Drawing(pixels, is_blank and pixels > 0)
        return painted

    @property
    def _wanted_painting(self) -> _Painting:
        picture = self.shown_picture
        images = self.capabilities.images
        canvas = Canvas(self.palette, self.size, self.always_exact)
        match self.capabilities.image_protocol() if PICTURES[picture].is_image else None:
            case ImageProtocol.SIXEL:
                canvas = canvas._replace(sixel=images.sixel_limits)
            case ImageProtocol.KITTY:
                canvas = canvas._replace(takes_hints=images.takes_kitty_hints)
        return _Painting(picture, canvas)

    @property
    def _mark_row(self) -> int:
        return min(2, self.size.rows)  # a report of row 1 looks like F3

    def mark(self, now: float, size: int) -> bytes:
        """Return a cursor query to follow `size` bytes. The column in its reply identifies it."""
        drawing, self._drawing = self._drawing, ONLY_TEXT
        column = self.pacer.send(now, size, self.size.columns, drawing)
        return b"\x1b[%d;%dH\x1b[6n" % (self._mark_row, column)
