"""Writes a random map to a new file, for `termcast --generate`."""

import random
from argparse import Namespace
from contextlib import suppress

from termcast.commands.common import check_suffix
from termcast.errors import UsageError
from termcast.files import reason
from termcast.generate import generate
from termcast.text import printable


def run(flags: Namespace) -> int:
    path = flags.generate
    check_suffix("--generate", path, [".cub"])
    if flags.maps:
        raise UsageError("--generate takes one file, and no MAP")
    seed = random.getrandbits(31) if flags.seed is None else flags.seed
    text = generate(seed, flags.depth or 1)
    try:
        with path.open("x", encoding="utf-8", newline="") as file:
            file.write(text)
    except FileExistsError:
        raise UsageError(f"{path} exists, and --generate never replaces a file") from None
    except OSError as error:
        with suppress(OSError):  # a full disk may have left a part of the map
            path.unlink()
        raise UsageError(f"cannot write {path}: {reason(error)}") from None
    print(printable(f"Wrote {path}, from seed {seed}."))
    return 0
