"""What a line of chat that starts with a slash can do."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from termcast.game.match import BOT_NAMES, Seat, Stage
from termcast.level.linked_maps import check_linked_maps
from termcast.level.options import ValidationOptions
from termcast.render.hud import theme
from termcast.serve.admission import BANNED
from termcast.serve.bans import Bans
from termcast.serve.client import Client
from termcast.serve.log import log
from termcast.serve.roster import Roster
from termcast.shipped import shipped_maps

_Named = TypeVar("_Named", Client, Seat)


class _RefusalError(Exception):
    """Its message is the answer."""


class _Command(NamedTuple):
    run: Callable[[Client, str], str]  # gives the answer, if there is one
    usage: str = ""
    is_for_admins: bool = False


class ChatCommands:
    def __init__(self, roster: Roster, bans: Bans) -> None:
        self._roster, self._match, self._bans = roster, roster.match, bans
        self._muted: set[str] = set()  # by `_voice_of`, so that it outlasts a visit
        self._commands = {
            "help": _Command(self._help),
            "ready": _Command(self._ready),
            "watch": _Command(self._watch, "[NAME]"),
            "play": _Command(lambda client, _: roster.play(client)),
            "start": _Command(self._start, "", True),
            "map": _Command(self._map, "MAP", True),
            "bots": _Command(self._bots, "NUMBER", True),
            "kick": _Command(self._kick, "NAME", True),
            "ban": _Command(self._ban, "NAME", True),
            "unban": _Command(self._unban, "NAME", True),
            "mute": _Command(self._mute, "NAME", True),
            "unmute": _Command(self._unmute, "NAME", True),
        }

    def run(self, client: Client, line: str) -> str:
        """Gives the answer, which only they are to see."""
        name, _, argument = line[1:].partition(" ")
        if (command := self._commands.get(name.lower())) is None:
            return f"Unknown command /{name}. /help lists them."
        if command.is_for_admins and not client.is_admin():
            log.info("Refused %s from %s: not an admin", line, client.name)
            return f"Only an admin may use /{name}."
        if command.is_for_admins and command.usage and not argument:
            return f"Write /{name} {command.usage}."
        try:
            answer = command.run(client, argument)
        except _RefusalError as refusal:
            return str(refusal)
        if command.is_for_admins:
            log.info("%s used %s", client.name, line)
        return answer

    def is_muted(self, client: Client) -> bool:
        return _voice_of(client) in self._muted

    def _help(self, client: Client, _: str) -> str:
        usable = (
            f"/{name} {command.usage}".strip()
            for name, command in self._commands.items()
            if client.is_admin() or not command.is_for_admins
        )
        return "  ".join(usable)

    def _ready(self, client: Client, _: str) -> str:
        client.seat.is_ready = self._match.stage in (Stage.GATHERING, Stage.RESULTS)
        return "" if client.seat.is_ready else "The game is under way."

    def _watch(self, client: Client, name: str) -> str:
        return self._roster.watch(client, _find(name, self._match.seats) if name else None)

    def _start(self, client: Client, _: str) -> str:
        self._match.move_on()
        return ""

    def _map(self, client: Client, name: str) -> str:
        """Only the host's own levels and the shipped ones: a name is never taken for a path."""
        own = {each.lower(): level for each, level in self._match.own_levels().items()}
        if name.lower() in own:
            self._match.go_to(own[name.lower()])
        elif path := shipped_maps().get(name.lower()):
            maps = check_linked_maps(path, ValidationOptions())
            self._match.go_to(maps.first, maps)
        else:
            raise _RefusalError(f"There is no such map. Try {', '.join(own | shipped_maps())}.")
        return ""

    def _bots(self, client: Client, number: str) -> str:
        if number not in map(str, range(len(BOT_NAMES) + 1)):
            raise _RefusalError(f"Give a number of bots from 0 to {len(BOT_NAMES)}.")
        self._match.bots = int(number)
        self._match.balance_bots()
        return f"Bots: {number}"

    def _kick(self, client: Client, name: str) -> str:
        other = _find(name, self._roster.clients.values())
        other.eject("You were kicked from this server.")
        self._roster.tell_all(f"{other.name} was kicked by {client.name}", theme.GOLD)
        return ""

    def _ban(self, client: Client, name: str) -> str:
        other = _find(name, self._roster.clients.values())
        if other.is_admin():
            raise _RefusalError("An admin cannot be banned.")
        self._bans.add(other.name, other.login)
        key, origin = other.login.key, other.login.origin
        for each in list(self._roster.clients.values()):
            if each.login.key == key and (key or each.login.origin == origin):
                each.eject(BANNED)
                self._roster.tell_all(f"{each.name} was banned by {client.name}", theme.GOLD)
        return ""

    def _unban(self, client: Client, name: str) -> str:
        return f"{name} may come back." if self._bans.lift(name) else f"{name} is not banned."

    def _mute(self, client: Client, name: str) -> str:
        self._muted.add(_voice_of(other := _find(name, self._roster.clients.values())))
        return f"{other.name} is muted."

    def _unmute(self, client: Client, name: str) -> str:
        self._muted.discard(_voice_of(other := _find(name, self._roster.clients.values())))
        return f"{other.name} may speak."


def _voice_of(client: Client) -> str:
    """Guests with no key may share an address."""
    return client.login.key or f"{client.login.origin} {client.login.name}"


def _find(name: str, among: Iterable[_Named]) -> _Named:
    """By the whole name, or by a start that only one has."""
    alike = [each for each in among if each.name.lower().startswith(name.lower())]
    found = [each for each in alike if each.name.lower() == name.lower()] or alike
    if len(found) != 1:
        raise _RefusalError(
            f"{'Several names start with' if found else 'Nobody here is called'} {name}."
        )
    return found[0]
