"""Tests the terminal and prints what was found, for `termcast --doctor`."""

import os
import sys
from argparse import Namespace

from termcast.commands.play import preferences_from
from termcast.errors import UsageError
from termcast.play.local.doctor import examine, report
from termcast.play.local.doctor_samples import samples
from termcast.play.storage.config_file import CONFIG_FILE
from termcast.play.storage.profile import Profile
from termcast.text import printable


def run(flags: Namespace) -> int:
    if not (os.isatty(0) and os.isatty(1)):
        raise UsageError("--doctor needs a terminal to test: over SSH, use `ssh -t`")
    profile = Profile.local()
    preferences = preferences_from(flags, profile)
    found = examine(preferences)
    for line in (
        *report(found, preferences),
        "",
        f"Settings      {profile.config.describe(CONFIG_FILE)}",
        f"Saves         {profile.data.describe('')}",
    ):
        print(printable(line))
    sys.stdout.flush()
    sys.stdout.buffer.write(samples(found.capabilities, found.size.columns).encode())
    return 0
