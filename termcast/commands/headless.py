"""Runs the game with no terminal, clock or settings, for `--screenshot`, `--state` and GIFs."""

import json
import sys
from argparse import Namespace

from termcast.api import Game
from termcast.commands.common import check_suffix, frame_options, writing
from termcast.commands.game_setup import GameSetup
from termcast.errors import UsageError
from termcast.render.frame import MAX_SIZE, Size
from termcast.screenshot import SUFFIXES


def run(flags: Namespace) -> int:
    check_suffix("--screenshot", flags.screenshot, SUFFIXES)
    check_suffix("without a terminal, --record", flags.record, [".txt", ".gif"])
    if not (size := Size(*flags.size or (120, 40))).is_drawable:
        raise UsageError(f"--size is from 1x1 to {MAX_SIZE}")
    setup = GameSetup.of(flags)
    for warning in setup.warnings:
        print(warning, file=sys.stderr)
    game = Game(setup.playthrough())
    inputs = setup.inputs
    if is_gif := flags.record and flags.record.suffix.lower() == ".gif":
        from termcast.commands.record_gif import record_gif  # Pillow's fonts are slow to import

        record_gif(flags, setup, game)
    else:
        for command in setup.script.commands():
            game.tick(command)
    if flags.record and not is_gif:
        recording = setup.blank_recording(flags.record)
        recording.steps = setup.script.steps
        with writing(flags.record, inputs):
            flags.record.write_text(recording.text(), "utf-8", "surrogateescape")
        inputs.append(flags.record)
    if flags.screenshot:
        frame = game.frame(*size, **frame_options(flags))
        with writing(flags.screenshot, inputs):
            frame.save(flags.screenshot, flags.scale or 1)
    if flags.state:
        print(json.dumps(game.state()))
    return 0
