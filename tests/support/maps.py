"""Small maps written for one test, and the corpus of real ones."""

import csv
import subprocess
import sys
import textwrap

import pytest

import termcast
from termcast.game.rules import GameRules
from termcast.game.world import World
from termcast.level.options import ValidationOptions
from termcast.level.validate import check
from tools.corpus import CORPUS

TERMCAST = (sys.executable, "-m", "termcast")
NO_CORPUS = "the corpus of real maps is absent"
needs_corpus = pytest.mark.skipif(not CORPUS.is_dir(), reason=NO_CORPUS)

HEADER = """\
NO assets/walls/stone.png
SO assets/walls/brick.png
WE assets/walls/sandstone.png
EA assets/walls/moss.png
F 90,84,72
C 56,58,70
"""
ROOM = "11111\n10001\n10N01\n11111"
CAST = "INCLUDE assets/cast.legend"


def corpus_table(name):
    if not CORPUS.is_dir():
        return []
    return list(csv.DictReader((CORPUS / name).read_text().splitlines(), delimiter="\t"))


def run(*arguments, **options):
    return subprocess.run(
        [*TERMCAST, *map(str, arguments)], capture_output=True, text=True, timeout=60, **options
    )


class Workshop:
    def __init__(self, folder):
        self.folder = folder

    def file(self, name, contents):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return path

    def map(self, grid=ROOM, *lines, header=HEADER, name="map.cub"):
        extra = "".join(f"{line}\n" for line in lines)
        return self.file(name, f"{header}{extra}\n{textwrap.dedent(grid).strip(chr(10))}\n")

    def check(self, grid=ROOM, *lines, header=HEADER, strict=False, allow=(), define=()):
        return check(
            self.map(grid, *lines, header=header), ValidationOptions.of(strict, allow, define)
        )

    def rules(self, *arguments, **options):
        return [str(fault.rule) for fault in self.check(*arguments, **options).diagnostics]

    def game(self, grid=ROOM, *lines, **options):
        return termcast.load(self.map(grid, *lines), **options)

    def world(self, grid=ROOM, *lines, **rules):
        return self.world_of(self.check(grid, *lines, allow=["unreachable"]), **rules)

    def world_of(self, report, **rules):
        assert report.level, [fault.message for fault in report.errors]
        return World(report.level, GameRules(**rules))
