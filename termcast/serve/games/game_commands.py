"""The commands that can be given in a shared game's chat."""

from termcast.game.match import BOT_NAMES, Stage
from termcast.level.linked_maps import check_linked_maps
from termcast.level.options import ValidationOptions
from termcast.serve.command_parsing import (
    SERVER_COMMANDS,
    RefusalError,
    SlashCommand,
    find,
    help_text,
    name_in,
    run_command,
)
from termcast.serve.games.participant import Participant
from termcast.serve.games.roster import Roster
from termcast.serve.hub_protocol import HubCalls
from termcast.shipped import shipped_maps


class GameCommands:
    """Runs the commands that are about this game, and passes the others to the hub."""

    def __init__(self, roster: Roster, hub: HubCalls) -> None:
        self._roster = roster
        self._match = roster.match
        self._hub = hub
        self._commands: dict[str, SlashCommand[Participant]] = {
            "help": SlashCommand(self._help),
            "ready": SlashCommand(self._ready),
            "watch": SlashCommand(self._watch, "[NAME]"),
            "play": SlashCommand(lambda participant, _: roster.play(participant)),
            "start": SlashCommand(self._start, "", True),
            "map": SlashCommand(self._map, "MAP", True),
            "bots": SlashCommand(self._bots, "NUMBER", True),
        }

    def run(self, participant: Participant, line: str) -> str:
        """Run a command and give its answer, unless the hub is to send one."""
        if name_in(line) in SERVER_COMMANDS:
            self._hub.command(participant.visitor.number, line)
            return ""
        return run_command(
            self._commands, line, participant, participant.name, participant.is_admin()
        )

    def _help(self, participant: Participant, _: str) -> str:
        usages = {
            word: command.usage
            for word, command in self._commands.items()
            if participant.is_admin() or not command.is_for_admins
        }
        return help_text(usages | SERVER_COMMANDS if participant.is_admin() else usages)

    def _ready(self, participant: Participant, _: str) -> str:
        participant.seat.is_ready = self._match.stage in (Stage.GATHERING, Stage.RESULTS)
        return "" if participant.seat.is_ready else "The game is under way."

    def _watch(self, participant: Participant, name: str) -> str:
        seats = ((seat.name, seat) for seat in self._match.seats)
        return self._roster.watch(participant, find(name, seats) if name else None)

    def _start(self, participant: Participant, _: str) -> str:
        self._match.move_on()
        return ""

    def _map(self, participant: Participant, name: str) -> str:
        """Go to one of the host's levels or a shipped one. A name is never taken for a path."""
        own = {each.lower(): level for each, level in self._match.own_levels().items()}
        if name.lower() in own:
            self._match.go_to(own[name.lower()])
        elif path := shipped_maps().get(name.lower()):
            maps = check_linked_maps(path, ValidationOptions())
            self._match.go_to(maps.first, maps)
        else:
            raise RefusalError(f"There is no such map. Try {', '.join(own | shipped_maps())}.")
        return ""

    def _bots(self, participant: Participant, number: str) -> str:
        if number not in map(str, range(len(BOT_NAMES) + 1)):
            raise RefusalError(f"Give a number of bots from 0 to {len(BOT_NAMES)}.")
        self._match.bots = int(number)
        self._match.balance_bots()
        return f"Bots: {number}"
