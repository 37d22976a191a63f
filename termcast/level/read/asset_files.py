"""Finds and opens the files that a map names, each of them once."""

import os
import shlex
from collections.abc import Callable
from dataclasses import replace
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import TypeVar

from termcast.art.cache import Art, decoded
from termcast.art.sounds import Sound, read_sound
from termcast.art.sprites import Sprite, read_sprite
from termcast.files import FileVersions, TooLargeError, file_version, read_lines, reason
from termcast.level.diagnostics import Diagnostics, Rule, Source
from termcast.level.options import ValidationOptions
from termcast.level.read.did_you_mean import Meant, for_bad_value
from termcast.level.read.header_line import HeaderLine
from termcast.level.read.search_paths import candidates, search_folders
from termcast.level.read.sections import check_header_size
from termcast.shipped import ROOT
from termcast.text import quoted

MAX_ART_BYTES = 512 * 2**20  # of one map's pictures and sounds, once decoded

_CORRECT_IT = "correct the path"

T = TypeVar("T")


class AssetFiles:
    """Finds and opens a map's files, reports those that it cannot, and remembers every path."""

    def __init__(
        self, options: ValidationOptions, faults: Diagnostics, decode: bool = True
    ) -> None:
        self.consulted: FileVersions = {}  # with those found absent, which may yet appear
        self._options = options
        self._faults = faults
        self._decode = decode
        self._found: dict[tuple[Source, str], Path | None] = {}
        self._failed: set[object] = set()
        self._loaded: set[Sprite | Sound] = set()
        self._loaded_bytes = 0
        self._folders = cache(search_folders)
        self._names_in = cache(_names_in)

    def exists(self, entry: HeaderLine, name: str) -> bool:
        return any(map(os.path.exists, self._candidates(entry, name)))

    def is_folder(self, entry: HeaderLine, name: str) -> bool:
        return os.path.isdir(next(filter(os.path.exists, self._candidates(entry, name)), ""))

    def find(self, entry: HeaderLine, name: str) -> Path | None:
        """Find the file that a line names, or report once that it is missing."""
        key = (entry.key_location.source, name)
        if key not in self._found:
            self._found[key] = self._search(entry, name)
        return self._found[key]

    def sprite(self, entry: HeaderLine, name: str) -> Sprite | None:
        return self._art(entry, name, read_sprite, "save it again as a PNG or an XPM")

    def sound(self, entry: HeaderLine, name: str) -> Sound | None:
        return self._art(entry, name, read_sound, "save it again as a WAV, Ogg, FLAC or MP3 file")

    def _art(
        self, entry: HeaderLine, name: str, read: Callable[[Path], Art], help: str
    ) -> Art | None:
        """Find and decode a picture or a sound. Raises TooLargeError if there is too much art."""
        if (path := self.find(entry, name)) is None or not self._decode:
            return None
        real = os.path.realpath(path)
        if (real, read) in self._failed:
            return None

        def read_once(path: Path) -> Art:
            parts = [real, *sorted(map(str, path.iterdir()))] if path.is_dir() else [real]
            versions = {part: file_version(part) for part in parts}
            self.consulted |= versions
            return decoded(read, real, tuple(versions.values()))

        if (art := self._read(entry, name, path, read_once, help)) is None:
            self._failed.add((real, read))
        elif art not in self._loaded:
            self._loaded.add(art)
            self._loaded_bytes += art.nbytes
            if self._loaded_bytes > MAX_ART_BYTES:
                raise TooLargeError(f"its pictures and sounds take over {MAX_ART_BYTES >> 20} MB")
        return art

    def find_legend(self, entry: HeaderLine) -> Path | None:
        """Find the legend that an `INCLUDE` names, or report why it cannot be included."""
        # Diagnostics quote a legend's lines, so a map must not pass off any other file as one.
        if (name := entry.value.strip('"')).lower().endswith(".legend"):
            path = self.find(entry, name)
            if path is None or path.resolve().suffix.lower() == ".legend":
                return path
        message = "only a `.legend` file can be included"
        help = "put the shared lines in a file such as `walls.legend`"
        help = meant.question if (meant := for_bad_value(entry)) else help
        self._faults.add(entry.fault(Rule.BAD_HEADER_VALUE, message, help))
        return None

    def read_legend(self, entry: HeaderLine, path: Path) -> Source | None:
        return self._read(entry, entry.value, path, _read_legend, "save it as UTF-8 text")

    def _read(
        self, entry: HeaderLine, name: str, path: Path, read: Callable[[Path], T], help: str
    ) -> T | None:
        """Read a file that was found, or report why it cannot be used."""
        try:
            return read(path)
        except (OSError, ValueError) as error:
            rule = Rule.BAD_FILE
            if isinstance(error, TooLargeError):
                rule = Rule.TOO_LARGE
                help = "make the file smaller"
            elif path.is_dir():
                help = "name one image, or a folder that holds only the views of a sprite"
            elif isinstance(error, OSError):
                help = "name a regular file that you may read"
            fault = entry.fault(rule, f"cannot use {quoted(name)}: {reason(error)}", help)
            flags = ("--allow", "bad-file") if rule is Rule.BAD_FILE else ()
            self._faults.add(replace(fault, notes=(f"it was found at {path}",), flags=flags))
            return None

    def _candidates(self, entry: HeaderLine, name: str) -> tuple[str, ...]:
        strict = self._options.strict
        return candidates(name, self._folders(entry.key_location.source, strict), strict)

    def _search(self, entry: HeaderLine, name: str) -> Path | None:
        """Find the file, or report that it is missing."""
        uncommitted = self._options.uncommitted
        for candidate in self._candidates(entry, name):
            self.consulted[candidate] = file_version(candidate)
            if self.consulted[candidate] and not (
                uncommitted and os.path.realpath(candidate) in uncommitted
            ):
                return Path(candidate)
        help = self._help_to_find(entry, name)
        fault = entry.fault(Rule.MISSING_FILE, f"cannot find {quoted(name)}", help or _CORRECT_IT)
        folders = ", ".join(self._folders(entry.key_location.source, self._options.strict))
        notes = () if os.path.isabs(name) else (f"looked from these folders: {folders}",)
        waiver = "" if help else ", or pass --allow missing-file to use a stand-in"
        flags = "--allow", "missing-file"
        self._faults.add(replace(fault, notes=notes, flags=flags, waiver=waiver))
        return None

    def _help_to_find(self, entry: HeaderLine, name: str) -> str | None:
        """Say how to mend a missing path, if the file that was meant can be told."""
        source = entry.key_location.source
        paths = self._candidates(entry, name)
        if present := next(filter(os.path.exists, paths), None):
            return f"the commit will not have all of it: run `git add {shlex.quote(present)}`"
        # Only under --strict can termcast's own search find more.
        for path in filter(os.path.exists, candidates(name, self._folders(source, False), False)):
            if Path(path).resolve().is_relative_to(ROOT / "assets"):
                return "only termcast has that file, so copy it into your project"
            working = os.path.relpath(path, self._folders(source, True)[-1])
            return f"a program's open() would not find it; write {quoted(working, 200)}"
        if similar := self._similar_path(name, paths):
            return Meant(entry.written, entry.value.replace(name, similar)).question
        return None

    def _similar_path(self, name: str, paths: tuple[str, ...]) -> str | None:
        """Find the file whose path is most like a missing one: in its folder, or else shipped."""
        for folder, file in map(os.path.split, paths):
            names = self._names_in(folder)
            close = [each for each in sorted(names) if Path(each).stem == Path(file.lower()).stem]
            if close := close or get_close_matches(file.lower(), names, n=1, cutoff=0.8):
                return name.removesuffix(file) + names[close[0]] if name.endswith(file) else None
        shipped = () if self._options.strict else _shipped_paths()
        ending = f"/{name.removeprefix('./')}"
        return next(
            (
                at
                for at in shipped
                if os.path.splitext(at)[0].endswith(ending) or at.endswith(ending)
            ),
            None,
        )


@cache
def _shipped_paths() -> list[str]:
    """List the files and folders under `assets/`, as a map would write them."""
    return sorted(path.relative_to(ROOT).as_posix() for path in (ROOT / "assets").glob("*/*"))


def _names_in(folder: str) -> dict[str, str]:
    """Map the lower case of each name in a folder to the name itself."""
    try:
        return {name.lower(): name for name in os.listdir(folder or ".")}
    except OSError:
        return {}


def _read_legend(path: Path) -> Source:
    lines = read_lines(path)
    check_header_size([line for line in lines if line])
    return Source(path, lines)
