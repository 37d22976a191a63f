"""Flags to calls, and nothing else."""

import argparse
import io
import os
import re
import signal
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from termcast import __version__
from termcast.errors import UsageError
from termcast.files import reason
from termcast.shipped import shipped_maps
from termcast.text import printable

_MAP_FLAGS = {"strict", "allow", "define"}
_GAME_FLAGS = _MAP_FLAGS | {
    "at",
    "seed",
    "difficulty",
    "cheats",
    "script",
    "record",
    "no_hud",
    "color",
    "picture",
}
_TERMINAL_FLAGS = {"quality", "fps", "keyboard", "mouse", "mute"}
_FLAGS_OF = {  # by the module in `termcast.commands`
    "validate": _MAP_FLAGS | {"validate", "format", "watch", "screenshot", "deny", "changed"},
    "headless": _GAME_FLAGS | _TERMINAL_FLAGS | {"screenshot", "state", "size", "scale"},
    "play": _GAME_FLAGS | _TERMINAL_FLAGS | {"watch"},
    "serve": _MAP_FLAGS
    | {
        "serve",
        "authorized_keys",
        "public",
        "max_players",
        "per_address",
        "deathmatch",
        "seed",
        "difficulty",
        "fps",
        "picture",
        "mute",
    },
    "doctor": {"doctor", "color", "picture", "keyboard", "mute"},
}
_KNOWN_AS = {"headless": "--screenshot or --state", "play": "playing"}
_KILLED_BY_SIGPIPE = 141  # the status that a shell would give


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see termcast --help)")


def _whole(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not re.fullmatch(r"-?[0-9]{1,20}", text) or not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(f"give a whole number from {low} to {high}")
        return int(text)

    return parse


def _size(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×]\s*([0-9]{1,9})\s*", text)):
        raise argparse.ArgumentTypeError("give COLSxROWS, such as 120x40")
    return int(found[1]), int(found[2])


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="termcast",
        usage="termcast [MAP] [options]\n       termcast --validate PATH... [options]",
        description="A first-person raycaster for the terminal. With no MAP: the campaign.",
        epilog="Exit status: 0 fine, 1 invalid map, 2 wrong usage or unreadable file.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("maps", nargs="*", metavar="MAP", help="a .cub file, or the name of a shipped map")
    add("--list", action="store_true", help="list the shipped maps")
    add("--doctor", action="store_true", help="test and repair this terminal and its link")
    add("--version", action="version", version=f"termcast {__version__}")

    add = parser.add_argument_group("maps").add_argument
    add("--validate", action="store_true", help="check maps; a folder means every .cub under it")
    add("--strict", action="store_true", help="accept only the mandatory 42 format")
    allowable = ("unreachable", "missing-file", "unknown-header", "missing-header", "split-grid")
    add(
        "--allow",
        action="append",
        choices=allowable,
        metavar="RULE",
        help=f"only warn of {', '.join(allowable)}",
    )
    add("--define", action="append", metavar="'KEY VALUE'", help="add or override a header line")
    add("--deny", choices=("warnings",), help="with --validate, fail on any warning")
    add(
        "--changed",
        action="store_true",
        help="with --validate, check the maps in git that use these files",
    )
    add("--format", choices=("text", "json", "github"), help="how --validate reports")
    add("--watch", action="store_true", help="validate or reload again on every save")

    add = parser.add_argument_group("the game").add_argument
    add("--at", metavar="X,Y,DEGREES", help="start there; 0 is north, 90 east")
    add(
        "--seed",
        type=_whole(-(2**63), 2**64),
        metavar="N",
        help="seed the game; scripts default to 0",
    )
    add("--difficulty", choices=("easy", "normal", "hard"), help="the default is normal")
    add("--cheats", action="store_true", help="allow cheating")
    add("--script", type=Path, metavar="FILE", help="drive the player from a script")
    add(
        "--record", type=Path, metavar="FILE", help="record play: .txt a script, .cast an asciicast"
    )
    add("--no-hud", action="store_true", help="the view alone, filling the frame")

    add = parser.add_argument_group("without a terminal").add_argument
    add(
        "--screenshot",
        type=Path,
        metavar="FILE",
        help="write a frame (.png, .ans or .txt); with --validate, the floor plan",
    )
    add("--state", action="store_true", help="print the world as JSON")
    add("--size", type=_size, metavar="COLSxROWS", help="of a screenshot (default 120x40)")
    add("--scale", type=_whole(1, 64), metavar="N", help="enlarge a PNG's pixels")

    add = parser.add_argument_group("the terminal").add_argument
    add("--color", choices=("auto", "truecolor", "256", "16", "ascii"), help="NO_COLOR means ascii")
    add(
        "--picture",
        choices=("blocks", "quadrants", "octants", "pixels"),
        help="how finely to draw (default blocks)",
    )
    add("--quality", choices=("auto", "exact"), help="exact never approximates a frame")
    add("--fps", type=_whole(1, 240), metavar="N", help="cap the frame rate (default 60)")
    add("--keyboard", choices=("auto", "legacy"), help="legacy ignores key releases")
    add("--mouse", action="store_true", help="look with the mouse")
    add("--mute", action="store_true", help="no sound")

    add = parser.add_argument_group("hosting").add_argument
    add("--serve", metavar="[HOST:]PORT", help="host the game for any ssh client")
    add(
        "--authorized-keys", type=Path, metavar="FILE", help="who may join (default: your own keys)"
    )
    add("--public", action="store_true", help="let anyone join")
    add("--max-players", type=_whole(1, 64), metavar="N", help="the default is 16")
    add(
        "--per-address",
        type=_whole(1, 1000),
        metavar="N",
        help="connections from one address (default 8)",
    )
    add("--deathmatch", action="store_true", help="everyone against everyone, with bots")
    return parser


def _command(flags: argparse.Namespace) -> str:
    name = next((name for name in ("validate", "serve", "doctor") if getattr(flags, name)), None)
    name = name or ("headless" if flags.screenshot or flags.state else "play")
    given = {
        flag for flag, value in vars(flags).items() if value is not None and value is not False
    }
    if stray := sorted(given - _FLAGS_OF[name] - {"maps"}):
        raise UsageError(
            f"--{stray[0].replace('_', '-')} does not go with {_KNOWN_AS.get(name, f'--{name}')}"
        )
    if len(flags.maps) > 1 and name != "validate":
        raise UsageError("give one map, or use --validate to check several")
    return name


def _run(arguments: Sequence[str] | None) -> int:
    flags = build_parser().parse_intermixed_args(arguments)
    if flags.list:
        print(*shipped_maps(), sep="\n")
        return 0
    # numpy's BLAS would start a thread for each core, and termcast never calls it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    command = _command(flags)
    if command in ("play", "serve", "doctor"):
        _require_posix()
    status: int = import_module(f"termcast.commands.{command}").run(flags)
    return status


def _require_posix() -> None:
    if sys.platform == "win32" or not hasattr(signal, "SIGHUP"):
        raise UsageError(
            "this needs a POSIX terminal: on Windows, play through WSL or join a server with ssh"
        )


def main(arguments: Sequence[str] | None = None) -> int:
    # A closed stream is None, which `print` would ignore or take for the other.
    sys.stdout = sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    sys.stderr = sys.stderr or os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        try:
            return _run(arguments)
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except BrokenPipeError:  # as under `| head`
        _discard_output()
        return _KILLED_BY_SIGPIPE
    except UsageError as error:
        message = str(error)
    except OSError as error:
        _discard_output()
        message = str(error) if error.filename else f"cannot write the output: {reason(error)}"
    print(f"termcast: {printable(message)}", file=sys.stderr)
    return 2


def _discard_output() -> None:
    """Or Python would try to write it again at exit, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
