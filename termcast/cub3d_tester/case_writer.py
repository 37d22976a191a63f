"""Writes the cases and their textures in the way that one program likes them."""

import os
import shlex
from dataclasses import dataclass
from functools import cache
from io import BytesIO
from pathlib import Path
from string import Template

import numpy as np
from PIL import Image

from termcast.cub3d_tester.case_kinds import Case

_WALLS = {"north": "#B04030", "south": "#3060B0", "west": "#40A050", "east": "#C0A030"}
_ODD_SIZES = {"small": (16, 16), "large": (300, 300), "oblong": (100, 30)}
_NOT_IMAGES = {"empty": b"", "words": b"This is not an image.\n"}
_MORTAR = "#202020"


@dataclass(frozen=True)
class Command:
    """One run of the program on one map."""

    program: Path
    working_folder: Path
    argument: str

    @property
    def path(self) -> Path:
        return self.working_folder / self.argument

    def for_shell(self) -> str:
        """Spell the command so that it can be pasted into a shell in the current folder."""
        program = path_from(self.working_folder, self.program)
        line = shlex.join([os.path.join(".", program), self.argument])
        if self.working_folder == Path.cwd():
            return line
        return f"(cd {shlex.quote(str(self.working_folder))} && {line})"


@dataclass(frozen=True)
class Conventions:
    """The choices that the subject leaves to a map's writer, and that a program may insist on."""

    program: Path
    folder: Path  # where the cases are kept
    working_folder: Path
    dotted_textures: bool = False  # their paths start with `./`, and are otherwise absolute
    texture_suffix: str = ".xpm"
    texture_side: int = 64
    final_newline: bool = True

    def write(self, case: Case) -> Command:
        """Write a case and the textures that it names, and return the command that runs it."""
        path = self.folder / f"{case.name}{case.suffix}"
        if case.text is not None:
            template = Template(case.text)
            text = template.substitute({n: self._texture(n) for n in template.get_identifiers()})
            path.write_bytes(os.fsencode(text if self.final_newline else text.removesuffix("\n")))
        elif case.suffix.endswith("/"):
            path.mkdir(exist_ok=True)
        return Command(self.program, self.working_folder, path_from(self.working_folder, path))

    def _texture(self, name: str) -> str:
        """Write one texture, and return its path as a map should give it."""
        path = self.folder / "textures" / f"{name}{self.texture_suffix}"
        path.parent.mkdir(exist_ok=True)
        if name == "folder":
            path.mkdir(exist_ok=True)
        elif name in _NOT_IMAGES:
            path.write_bytes(_NOT_IMAGES[name])
        elif name != "absent":
            size = _ODD_SIZES.get(name, (self.texture_side, self.texture_side))
            path.write_bytes(_tiles(*size, _WALLS.get(name, "#909090"), self.texture_suffix))
        if self.dotted_textures:
            return f"./{os.path.relpath(path, self.working_folder)}"
        return str(path)


def path_from(folder: Path, path: Path) -> str:
    """Spell an absolute path from `folder` if it lies below it, so that it never has `..`."""
    return str(path.relative_to(folder) if path.is_relative_to(folder) else path)


@cache
def _tiles(width: int, height: int, colour: str, suffix: str) -> bytes:
    """Draw a tiled wall, as an XPM for MiniLibX or a PNG for MLX42."""
    is_mortar = (np.arange(height)[:, None] % 16 == 0) | (np.arange(width) % 16 == 0)
    if suffix == ".xpm":
        rows = ("".join(row) for row in np.where(is_mortar, ".", "o").tolist())
        strings = [f"{width} {height} 2 1", f". c {_MORTAR}", f"o c {colour}", *rows]
        body = ",\n".join(f'"{string}"' for string in strings)
        return f"/* XPM */\nstatic char *wall[] = {{\n{body}\n}};\n".encode()
    image = Image.new("RGBA", (width, height), colour)
    file = BytesIO()
    image.paste(_MORTAR, mask=Image.fromarray(is_mortar))
    image.save(file, "PNG")
    return file.getvalue()
