"""The command line: parses the flags, and calls the command that they ask for."""

import argparse
import gc
import io
import os
import re
import signal
import sys
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from termcast import __version__
from termcast.errors import UsageError
from termcast.files import reason
from termcast.level.allowable import ALLOWABLE
from termcast.play.settings import SETTINGS
from termcast.shipped import shipped_maps
from termcast.text import printable


def _names(words: str) -> set[str]:
    return set(words.split())


_MAP_FLAGS = _names("strict allow define")
_GAME_FLAGS = _MAP_FLAGS | _names("at seed difficulty cheats script record no_hud")
_TERMINAL_SETTINGS = [name for name, row in SETTINGS.items() if row.flag_help and not row.is_a_rule]
_TERMINAL_FLAGS = {*_TERMINAL_SETTINGS, "mute"}
_DEATHMATCH_FLAGS = _names("frag_limit time_limit bots")
_HOST_FLAGS = _names(
    "authorized_keys admins invite public workers per_address"
    " max_visitors max_players max_watchers max_storage"
)
_FLAGS_OF = {  # by the module in `termcast.commands`
    "validate": _MAP_FLAGS | _names("validate format watch screenshot deny changed"),
    "test": _names("test format"),
    "generate": _names("generate seed depth"),
    "headless": _GAME_FLAGS | _TERMINAL_FLAGS | _names("screenshot state size scale"),
    "play": _GAME_FLAGS | _TERMINAL_FLAGS | _DEATHMATCH_FLAGS | _names("watch resume deathmatch"),
    "serve": _MAP_FLAGS
    | _HOST_FLAGS
    | _DEATHMATCH_FLAGS
    | _names("serve episode deathmatch seed difficulty fps picture mute"),
    "doctor": _names("doctor color picture keyboard mute"),
}
_KNOWN_AS = {"headless": "--screenshot, --state or a GIF", "play": "playing"}
_USAGE = """\
termcast                        the title screen
       termcast MAP                    play a .cub file, or a shipped map by name
       termcast --deathmatch [MAP...]  fight bots
       termcast --validate PATH...     check maps
       termcast --test PROGRAM         test your own cub3D
       termcast --generate FILE.cub    write a random map
       termcast --serve [HOST:]PORT    host a game for ssh clients
       termcast --doctor               test and repair this terminal"""
_KILLED_BY_SIGPIPE = 141  # the status that a shell would give

_Add = Callable[..., object]  # adds a flag


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see termcast --help)")


def _whole(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not re.fullmatch(r"-?[0-9]{1,20}", text) or not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(f"give a whole number from {low} to {high}")
        return int(text)

    return parse


def _minutes(text: str) -> float:
    if not re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,6})?|\.[0-9]{1,6}", text):
        raise argparse.ArgumentTypeError("give a number of minutes under 1000, such as 10 or 2.5")
    return float(text)


def _size(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×]\s*([0-9]{1,9})\s*", text)):
        raise argparse.ArgumentTypeError("give COLSxROWS, such as 120x40")
    return int(found[1]), int(found[2])


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="termcast",
        usage=_USAGE,
        epilog="Exit status: 0 fine, 1 faults found, 2 wrong usage or unreadable file.",
        formatter_class=partial(argparse.HelpFormatter, max_help_position=27),
        allow_abbrev=False,
        add_help=False,
    )
    for title, add_flags in (
        ("playing", _add_playing),
        ("the terminal", _add_terminal),
        ("deathmatch", _add_deathmatch),
        ("maps", _add_maps),
        ("scripts and pictures", _add_scripts),
        ("hosting", _add_hosting),
        ("about", _add_about),
    ):
        add_flags(parser.add_argument_group(title).add_argument)
    return parser


def _add_playing(add: _Add) -> None:
    add("maps", nargs="*", metavar="MAP", help=argparse.SUPPRESS)
    add(
        "--continue",
        dest="resume",
        action="store_true",
        help="go on from the latest save, or MAP's",
    )
    _add_setting(add, "difficulty")
    add(
        "--seed",
        type=_whole(-(2**63), 2**64),
        metavar="N",
        help="seed the game, or a generated map",
    )
    add("--at", metavar="X,Y,DEGREES", help="start there; 0 is north, 90 east")
    add("--cheats", action="store_true", help="allow cheating")


def _add_setting(add: _Add, name: str) -> None:
    """Add the flag that overrides a setting."""
    setting = SETTINGS[name]
    if setting.choices:
        add(_as_flag(name), choices=setting.choices, metavar="KIND", help=setting.flag_help)
    elif setting.limits:
        low, high = map(int, setting.limits)
        add(_as_flag(name), type=_whole(low, high), metavar="N", help=setting.flag_help)
    else:
        add(_as_flag(name), action="store_true", help=setting.flag_help)


def _add_terminal(add: _Add) -> None:
    for name in _TERMINAL_SETTINGS:
        _add_setting(add, name)
    add("--mute", action="store_true", help="no sound")
    add("--doctor", action="store_true", help="test and repair this terminal and its link")


def _add_deathmatch(add: _Add) -> None:
    add("--deathmatch", action="store_true", help="all against all, alone or with --serve")
    add(
        "--frag-limit",
        type=_whole(0, 999),
        metavar="N",
        help="kills to win (default 20; 0 is none)",
    )
    add("--time-limit", type=_minutes, metavar="MINUTES", help="of a round (default none)")
    add("--bots", type=_whole(0, 15), metavar="N", help="by default, enough to make four players")


def _add_maps(add: _Add) -> None:
    add("--validate", action="store_true", help="check maps; a folder means every .cub in it")
    add("--strict", action="store_true", help="accept only the mandatory 42 format")
    add(
        "--allow",
        action="append",
        choices=ALLOWABLE,
        metavar="RULE",
        help=f"only warn of {', '.join(ALLOWABLE)}",
    )
    add("--define", action="append", metavar="'KEY VALUE'", help="add or override a header line")
    add("--deny", choices=("warnings",), metavar="warnings", help="make any warning fail")
    add("--changed", action="store_true", help="check the maps in git that use these files")
    formats = "text", "concise", "json", "github"
    add("--format", choices=formats, metavar="KIND", help=", ".join(formats))
    add("--test", metavar="PROGRAM", help="run a cub3D on good and bad maps, and on any given")
    add("--watch", action="store_true", help="validate or reload again on every save")
    add("--generate", type=Path, metavar="FILE.cub", help="write a random map")
    add("--depth", type=_whole(1, 999), metavar="N", help="how hard a map to generate (default 1)")


def _add_scripts(add: _Add) -> None:
    add("--script", type=Path, metavar="FILE", help="drive the player from a script")
    add("--record", type=Path, metavar="FILE", help="as a .txt script, a .cast, or a script's .gif")
    add(
        "--screenshot",
        type=Path,
        metavar="FILE",
        help=".png, .ans or .txt; with --validate, a plan",
    )
    add("--state", action="store_true", help="print the world as JSON")
    add("--size", type=_size, metavar="COLSxROWS", help="of a screenshot (120x40) or a GIF (80x24)")
    add("--scale", type=_whole(1, 64), metavar="N", help="enlarge a PNG or a GIF")
    add("--no-hud", action="store_true", help="the view alone, filling the frame")


def _add_hosting(add: _Add) -> None:
    add("--serve", metavar="[HOST:]PORT", help="host the game for any ssh client")
    add(
        "--episode",
        choices=("1", "2", "endless"),
        metavar="WHICH",
        help="only this, in co-op: 1, 2 or endless",
    )
    add(
        "--authorized-keys", type=Path, metavar="FILE", help="who may join (default: your own keys)"
    )
    add("--invite", action="store_true", help="print a code that lets in friends with no key")
    add("--public", action="store_true", help="let anyone join")
    add("--admins", type=Path, metavar="FILE", help="who may command (default: your public keys)")
    add("--workers", type=_whole(1, 64), metavar="N", help="processes (default: one a core, to 8)")
    add("--max-visitors", type=_whole(1, 4096), metavar="N", help="in all (default 16 a worker)")
    add("--max-players", type=_whole(1, 64), metavar="N", help="in a shared game (default 16)")
    add("--max-watchers", type=_whole(0, 64), metavar="N", help="in a shared game (default 8)")
    add("--max-storage", type=_whole(1, 10**6), metavar="MB", help="for visitors (default 1024)")
    add(
        "--per-address",
        type=_whole(1, 1000),
        metavar="N",
        help="connections from one address (default 8)",
    )


def _add_about(add: _Add) -> None:
    add("--list", action="store_true", help="list the shipped maps")
    add("--version", action="version", version=f"termcast {__version__}", help="print the version")
    add("-h", "--help", action="help", help="print this")


def _command(flags: argparse.Namespace) -> str:
    """Name the module of the command that the flags ask for, and refuse any stray flag."""
    given = {
        flag for flag, value in vars(flags).items() if value is not None and value is not False
    }
    is_gif = flags.record and flags.record.suffix.lower() == ".gif"
    usual = "headless" if flags.screenshot or flags.state or is_gif else "play"
    named = "validate", "test", "generate", "serve", "doctor"
    name = next(filter(given.__contains__, named), usual)
    if stray := sorted(given - _FLAGS_OF[name] - {"maps"}):
        raise UsageError(
            f"{_as_flag(stray[0])} does not go with {_KNOWN_AS.get(name, f'--{name}')}"
        )
    if not flags.deathmatch and (stray := sorted(given & _DEATHMATCH_FLAGS)):
        raise UsageError(f"{_as_flag(stray[0])} goes only with --deathmatch")
    if flags.deathmatch and flags.resume:
        raise UsageError("a deathmatch is not saved, so --continue does not go with it")
    if len(flags.maps) > 1 and name not in ("validate", "test") and not flags.deathmatch:
        raise UsageError("give one map, or use --validate to check several")
    return name


def _as_flag(name: str) -> str:
    return "--continue" if name == "resume" else f"--{name.replace('_', '-')}"


def _with_files_marked(words: Sequence[str]) -> Sequence[str]:
    """Put `./` before each file that looks like a flag, since pre-commit passes names bare."""
    if "--changed" not in words:
        return words
    return [f"./{word}" if word[:1] == "-" and os.path.lexists(word) else word for word in words]


def _run(arguments: Sequence[str] | None) -> int:
    words = sys.argv[1:] if arguments is None else arguments
    flags = build_parser().parse_intermixed_args(_with_files_marked(words))
    if flags.list:
        print(*shipped_maps(), sep="\n")
        return 0
    # numpy's BLAS would start a thread for each core, and termcast's arrays are too small to share.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(10_000)  # or it would search the new modules for garbage some 140 times
    command = _command(flags)
    if command in ("play", "serve", "doctor"):
        _require_posix()
    if command == "test" and sys.platform != "linux":
        raise UsageError("--test needs Linux: elsewhere, it could not hide the program's windows")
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
    """Point stdout at the null device, so that the flush at exit cannot fail."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
