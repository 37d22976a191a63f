"""Running a line that starts with a slash, from a table of commands."""

from collections.abc import Callable, Iterable, Mapping
from typing import Generic, NamedTuple, TypeVar

from termcast.serve.log import log

_Who = TypeVar("_Who")
_Named = TypeVar("_Named")

# The commands that the hub runs, which are all for admins, and what each takes.
SERVER_COMMANDS = {
    "who": "[NAME]",
    "tell": "NAME TEXT",
    "announce": "TEXT",
    "kick": "NAME",
    "ban": "NAME",
    "ban-address": "NAME",
    "unban": "NAME",
    "mute": "NAME",
    "unmute": "NAME",
}


class RefusalError(Exception):
    """A command cannot be carried out. The message is its answer."""


class SlashCommand(NamedTuple, Generic[_Who]):
    """A row of a table of commands. A usage that is not in brackets must be given."""

    run: Callable[[_Who, str], str]  # gives the answer, if there is one
    usage: str = ""
    is_for_admins: bool = False


def name_in(line: str) -> str:
    """Give the name of the command on a line."""
    return line[1:].partition(" ")[0].lower()


def run_command(
    commands: Mapping[str, SlashCommand[_Who]], line: str, who: _Who, name: str, is_admin: bool
) -> str:
    """Run a line for someone of that name, and give the answer, which only they are to see."""
    word = name_in(line)
    argument = line.partition(" ")[2]
    if (command := commands.get(word)) is None:
        return f"Unknown command /{word}. /help lists them."
    if command.is_for_admins and not is_admin:
        log.info("Refused %s from %s: not an admin", line, name)
        return f"Only an admin may use /{word}."
    if command.usage[:1].isupper() and not argument:
        return f"Write /{word} {command.usage}."
    try:
        answer = command.run(who, argument)
    except RefusalError as refusal:
        return str(refusal)
    if command.is_for_admins:
        log.info("%s used %s", name, line)
    return answer


def help_text(usages: Mapping[str, str]) -> str:
    return "  ".join(f"/{word} {usage}".strip() for word, usage in usages.items())


def find(name: str, among: Iterable[tuple[str, _Named]], where: str = "here") -> _Named:
    """Find something by its whole name, or by a start that only one has. Raises RefusalError."""
    alike = {key.lower(): each for key, each in among if key.lower().startswith(name.lower())}
    if name.lower() in alike:
        return alike[name.lower()]
    if len(alike) > 1:
        raise RefusalError(f"Several names start with {name}.")
    if not alike:
        raise RefusalError(f"Nobody {where} is called {name}.")
    return alike.popitem()[1]
