"""Turns a dodge into plain Commands, since it is only a short sprint sideways."""

from termcast.game.command import FULL_SPEED, Command, ticks_in

DODGE_ACTIONS = {"dodge-left": -1, "dodge-right": 1}  # with the side of each
DODGE_TICKS = 20  # two cells, at a player's usual speed
REST_TICKS = ticks_in(1)  # from the start of one dodge until another counts for relics


def dodging(command: Command, side: int) -> Command:
    """Put one tick of a dodge in place of the command's own walk."""
    return command._replace(forward=0, strafe=side, sprint=True, speed=FULL_SPEED)


def starts_dodge(command: Command, last: Command) -> bool:
    """Is this the first tick of a sprint to one side?"""
    return command.sprint and _side_of(command) not in (0, _side_of(last))


def _side_of(command: Command) -> int:
    return command.strafe if command.sprint and not command.forward else 0


class Dodge:
    """Turns one press into the commands of a whole dodge."""

    def __init__(self) -> None:
        self._side = 0
        self.ticks_left = 0

    def start(self, action: str) -> None:
        self._side = DODGE_ACTIONS[action]
        self.ticks_left = DODGE_TICKS

    def stop(self) -> None:
        self.ticks_left = 0

    def apply(self, command: Command) -> Command:
        """Give this tick's command, with the dodge in it if one is under way."""
        if not self.ticks_left:
            return command
        self.ticks_left -= 1
        return dodging(command, self._side)
