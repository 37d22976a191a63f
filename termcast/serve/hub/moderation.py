"""The admins' commands that reach any visitor, wherever on the server they are."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

from termcast.serve.access.admission import BANNED, Admission
from termcast.serve.access.bans import Ban
from termcast.serve.command_parsing import (
    SERVER_COMMANDS,
    RefusalError,
    SlashCommand,
    find,
    help_text,
    run_command,
)
from termcast.serve.hub.directory import Directory, Presence
from termcast.text import counted

_KICKED = "You were kicked from this server."
_UNSAVED = " It could not be saved, so it holds only until the server stops."
_MOST_LISTED = 24


class _Offer(NamedTuple):
    """A ban on an address, and whom an admin has been told that it would fall on."""

    ban: Ban
    bystanders: set[int]


class Moderation:
    """Runs the commands of `SERVER_COMMANDS`, and remembers who is muted."""

    def __init__(self, directory: Directory, admission: Admission) -> None:
        self._directory = directory
        self._admission = admission
        # By `_voice_of`, so that it outlasts a visit: the numbers of guests who only sound alike.
        self._muted: dict[str, set[int]] = {}
        self._offers: WeakKeyDictionary[Presence, _Offer] = WeakKeyDictionary()  # by admin
        self._commands: dict[str, SlashCommand[Presence]] = {
            word: SlashCommand(getattr(self, f"_{word.replace('-', '_')}"), usage, True)
            for word, usage in SERVER_COMMANDS.items()
        }
        self._commands["help"] = SlashCommand(lambda *_: help_text(SERVER_COMMANDS))

    def run(self, who: Presence, line: str) -> str:
        """Run a command, and give its answer."""
        return run_command(self._commands, line, who, who.name, self._admission.is_admin(who.login))

    def is_muted(self, who: Presence) -> bool:
        spared = self._muted.get(_voice_of(who))
        return spared is not None and who.visitor.number not in spared

    def _who(self, admin: Presence, start: str) -> str:
        found = [each for each in self._directory if each.name.lower().startswith(start.lower())]
        names = [_described(each) for each in found[:_MOST_LISTED]]
        rest = f", and {len(found) - len(names)} more" if len(found) > len(names) else ""
        return f"{counted(len(found), 'visitor')}: {', '.join(names)}{rest}"

    def _tell(self, admin: Presence, words: str) -> str:
        """Send a message to one visitor. A name may hold spaces, so a whole one is tried first."""
        names = [each.name for each in self._directory]
        whole = [name for name in names if words.lower().startswith(f"{name.lower()} ")]
        name = max(whole, key=len, default=words.partition(" ")[0])
        other = self._find(name)
        if not (text := words[len(name) :].strip()):
            raise RefusalError("Write /tell NAME TEXT.")
        other.tell(f"{admin.name} (admin) tells you: {text}")
        return f"Told {other.name}."

    def _announce(self, admin: Presence, text: str) -> str:
        for each in self._directory:
            each.tell(f"{admin.name} (admin): {text}")
        return ""

    def _kick(self, admin: Presence, name: str) -> str:
        other = self._find(name)
        news = f"{other.name} was kicked by {admin.name}"
        self._eject(other, _KICKED, news)
        return news

    def _ban(self, admin: Presence, name: str) -> str:
        """Bar a visitor's key. One who has none is only kicked, since an address may be shared."""
        other = self._find(name)
        if self._admission.is_admin(other.login):
            raise RefusalError("An admin cannot be banned.")
        if other.login.key:
            outcome = self._impose(admin, Ban(other.name, key=other.login.key))
        else:
            self._kick(admin, name)
            outcome = f"{other.name} has no key to bar, and was only kicked."
        if other.login.key and not (self._admission.keys is None or self._admission.invite):
            return outcome  # nobody gets in without a listed key
        return f"{outcome} {self._offer(admin, _address_ban(other), gone=other)}"

    def _ban_address(self, admin: Presence, name: str) -> str:
        """Bar an address, but only if the admin has been told of everyone who is there now."""
        offer = self._offers.get(admin)
        if not offer or offer.ban.name.lower() != name.lower():
            return self._offer(admin, _address_ban(self._find(name)))
        for namesake in (each for each in self._directory if each.name.lower() == name.lower()):
            if (ban := _address_ban(namesake)).origin != offer.ban.origin:
                return f"This {ban.name} is at another address. {self._offer(admin, ban)}"
        if any(each.visitor.number not in offer.bystanders for each in self._barred_by(offer.ban)):
            return self._offer(admin, offer.ban)
        del self._offers[admin]
        return self._impose(admin, offer.ban)

    def _unban(self, admin: Presence, name: str) -> str:
        bans = self._admission.bans
        bans.refresh()
        whole_name = find(name, ((ban.name, ban.name) for ban in bans), "who is banned")
        return f"{whole_name} may come back.{'' if bans.lift(whole_name) else _UNSAVED}"

    def _mute(self, admin: Presence, name: str) -> str:
        other = self._find(name)
        self._muted[_voice_of(other)] = {
            each.visitor.number
            for each in self._directory
            if not (each is other or each.login.key or self.is_muted(each))
        }
        return f"{other.name} is muted."

    def _unmute(self, admin: Presence, name: str) -> str:
        self._muted.pop(_voice_of(other := self._find(name)), None)
        return f"{other.name} may speak."

    def _find(self, name: str) -> Presence:
        """Find a visitor by name, or by `#` and their number, since not every name can be typed."""
        for each in self._directory:
            if name == f"#{each.visitor.number}":
                return each
        if self._directory.has_left(name):  # or it would be taken for the start of another's
            raise RefusalError(f"{name} has left.")
        return find(name, ((each.name, each) for each in self._directory))

    def _offer(self, admin: Presence, ban: Ban, gone: Presence | None = None) -> str:
        """Say whom a ban on an address would fall on, and note that the admin knows."""
        there = self._barred_by(ban)
        self._offers[admin] = _Offer(ban, {each.visitor.number for each in there})
        names = [each.name for each in there if each is not gone]
        who = ", ".join(names) or "nobody else"
        return f"/ban-address {ban.name} bars their address. There now: {who}."

    def _impose(self, admin: Presence, ban: Ban) -> str:
        is_saved = self._admission.bans.add(ban)
        for each in self._barred_by(ban):
            self._eject(each, BANNED, f"{each.name} was banned by {admin.name}")
        what = "key" if ban.key else "address"
        return f"The {what} of {ban.name} is banned.{'' if is_saved else _UNSAVED}"

    def _barred_by(self, ban: Ban) -> list[Presence]:
        return [each for each in self._directory if self._admission.is_barred_by(ban, each.login)]

    def _eject(self, who: Presence, reason: str, news: str) -> None:
        who.eject(reason)
        self._directory.tell_game(who.game, news)


def _address_ban(who: Presence) -> Ban:
    return Ban(who.name, origin=who.login.origin.network)


def _described(who: Presence) -> str:
    return f"#{who.visitor.number} {who.name}" + (f" ({who.game})" if who.game else "")


def _voice_of(who: Presence) -> str:
    """Give what a mute is remembered by. Guests with no key may share an address."""
    return who.login.key or f"{who.login.origin.network} {who.login.name}"
