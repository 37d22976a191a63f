"""Tests the terminal and prints what was found, for `termcast --doctor`."""

import os
import sys
from argparse import Namespace

from termcast.commands.play import preferences_from
from termcast.errors import UsageError
from termcast.play.local.doctor import examine, report
from termcast.play.local.doctor_samples import samples
from termcast.play.storage.config import config_path
from termcast.play.storage.stored_file import data_path
from termcast.shipped import EPISODES
from termcast.text import printable


def run(flags: Namespace) -> int:
    if not (os.isatty(0) and os.isatty(1)):
        raise UsageError("--doctor needs a terminal to test: over SSH, use `ssh -t`")
    preferences = preferences_from(flags)
    found = examine(preferences)
    for line in (
        *report(found, preferences),
        "",
        f"Settings      {config_path()}",
        f"Save          {data_path(EPISODES[0].name)}",
    ):
        print(printable(line))
    sys.stdout.flush()
    sys.stdout.buffer.write(samples(found.capabilities, found.size.columns).encode())
    return 0
