"""Drives a World by script."""

from termcast.formats.script import parse_script
from termcast.game.tick import tick


def play(world, script, who=None):
    """Gives all the events."""
    commands = parse_script(script.split(";")).commands()
    return [event for command in commands for event in tick(world, {who or world.player: command})]


def kinds(events, *wanted):
    return [str(event.kind) for event in events if not wanted or event.kind in wanted]
