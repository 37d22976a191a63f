"""Drives a World by script."""

from termcast.game.script import parse_script


def play(world, script, who=None):
    """Gives all the events."""
    commands = parse_script(script.split(";")).commands()
    return [event for command in commands for event in world.tick({who or world.player: command})]


def kinds(events, *wanted):
    return [str(event.kind) for event in events if not wanted or event.kind in wanted]
