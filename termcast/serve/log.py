"""The server's log. A host's paused terminal or full pipe must not hold up the game."""

import logging
import os
import queue
import threading
import time
from contextlib import suppress

from termcast.text import printable

log = logging.getLogger("termcast")


def warn(text: str) -> None:
    log.warning(text)


def start_log() -> "LogWriter":
    """Send the log to standard output. A forked process must call it again, for its own thread."""
    writer = LogWriter()
    # asyncio warns of each write to a player who has just gone, which tells the host nothing.
    for logger, level in ((log, logging.INFO), (logging.getLogger("asyncio"), logging.ERROR)):
        logger.handlers = [writer]
        logger.setLevel(level)
    return writer


class LogWriter(logging.Handler):
    """Writes to standard output from a thread, and drops lines once many are waiting."""

    def __init__(self) -> None:
        super().__init__()
        self.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
        self._waiting: queue.Queue[str] = queue.Queue(maxsize=1000)
        threading.Thread(target=self._drain, daemon=True).start()

    def emit(self, record: logging.LogRecord) -> None:
        """Write a record as one line with no escapes. Only a traceback has several lines."""
        text = self.format(record)
        self.write("\n".join(map(printable, text.split("\n") if record.exc_info else [text])))

    def write(self, text: str) -> None:
        """Write a line with no time before it."""
        with suppress(queue.Full):
            self._waiting.put_nowait(text)

    def flush(self) -> None:
        """Wait for the waiting lines to be written, for a moment at most."""
        deadline = time.monotonic() + 0.5
        while self._waiting.unfinished_tasks and time.monotonic() < deadline:
            time.sleep(0.01)

    def _drain(self) -> None:
        while True:
            with suppress(OSError):
                os.write(1, f"{self._waiting.get()}\n".encode(errors="replace"))
            self._waiting.task_done()
