"""Reads users' files within limits, writes them safely, and watches them for changes."""

import errno
import os
import re
import stat
from collections.abc import Iterable
from pathlib import Path

FileVersion = tuple[int, ...] | None  # None: there is no such file
FileVersions = dict[str, FileVersion]

MAX_FILE_BYTES = 32 * 2**20
MAX_LINES = 1_000_000
POLL_SECONDS = 0.1  # between looks at watched files


class TooLargeError(ValueError):
    """An input is past a stated limit."""


def real_path(path: Path) -> Path:
    """Follow a path's links. Before Python 3.13, `Path.resolve` raises RuntimeError at a loop."""
    return Path(os.path.realpath(path))


def read_file(path: Path) -> bytes:
    """Read a regular file. A pipe or a device is refused unopened, since it might never end."""
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        kind = "a folder" if stat.S_ISDIR(status.st_mode) else "a pipe or a device"
        raise OSError(errno.EINVAL, f"it is {kind}, not a regular file", os.fspath(path))
    if status.st_size > MAX_FILE_BYTES:
        raise TooLargeError(f"it is over {MAX_FILE_BYTES >> 20} MB")
    return path.read_bytes()


def read_lines(path: Path) -> list[str]:
    """Read the lines of a UTF-8 file."""
    return decode_lines(read_file(path))


def decode_lines(data: bytes) -> list[str]:
    """Split UTF-8 text into lines, however they end, without trailing whitespace."""
    text = data.decode("utf-8-sig", "surrogateescape")
    if "\0" in text:
        raise ValueError("it is not plain text, or was saved as UTF-16")
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n", MAX_LINES)
    if len(lines) > MAX_LINES:
        raise TooLargeError(f"it has over {MAX_LINES:,} lines")
    return [line.rstrip() for line in lines]


def first_stray_byte(line: str) -> int | None:
    """Find the column, from 1, of the first byte in a decoded line that was not UTF-8."""
    found = re.search("[\udc80-\udcff]", line)
    return found.start() + 1 if found else None


def write_atomically(path: Path, data: bytes | Iterable[bytes]) -> None:
    """Write a file so that, after a crash or on a full disk, it is either as it was or whole."""
    path = real_path(path)  # a link stays a link
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("wb") as file:
            file.writelines([data] if isinstance(data, bytes) else data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def file_version(path: str | Path) -> FileVersion:
    """Give a value that changes whenever the file is saved, in place or by renaming."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def reason(error: OSError | ValueError) -> str:
    """Say why a file could not be read or written, as the end of a sentence."""
    text = getattr(error, "strerror", None) or str(error)
    return text[:1].lower() + text[1:]


class FileWatcher:
    """Notices when files are saved. It goes by path, so it follows editors that rename."""

    def __init__(self, files: FileVersions) -> None:
        self._checked = self._seen = files

    def saved(self) -> bool:
        """Have the files changed, and then stayed still since the last call?"""
        before, self._seen = self._seen, {path: file_version(path) for path in self._checked}
        return self._seen != self._checked and self._seen == before
