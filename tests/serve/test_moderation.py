"""An admin's command falls on the visitor who was meant, as others come and go."""

from itertools import count

import pytest

from termcast.serve.access.admission import Admission
from termcast.serve.access.authorized_keys import AuthorizedKeys
from termcast.serve.access.bans import Bans
from termcast.serve.hub.directory import Directory
from termcast.serve.hub.moderation import Moderation
from termcast.serve.identity import Login, Origin


class OneAdmin(Admission):
    def is_admin(self, login):
        return login.name == "admin"


class Server:
    """The hub's moderation, with a worker that only notes whom it is to eject."""

    def __init__(self, folder):
        self.bans = Bans(folder)
        self.directory = Directory()
        self.ejected = []
        self._numbers = count(1)
        admission = OneAdmin(None, AuthorizedKeys(list, print), None, self.bans)
        self._moderation = Moderation(self.directory, admission)
        self._admin = self.join("admin", "192.0.2.1")

    def join(self, name, address):
        login = Login(name, Origin(address, f"{address}/32"), None)
        return self.directory.add(next(self._numbers), login, self).number

    def leave(self, number):
        self.directory.remove(number, "")

    def eject(self, number, reason):
        self.ejected.append(number)
        self.leave(number)

    def run(self, line):
        return self._moderation.run(self.directory.get(self._admin), line)


@pytest.fixture
def server(tmp_path):
    return Server(tmp_path)


@pytest.mark.parametrize("command", ["kick", "ban", "ban-address", "mute"])
@pytest.mark.parametrize("namesake", ["bob", "bobby"])
def test_the_name_of_someone_who_has_left_is_not_the_start_of_another(server, command, namesake):
    bob = server.join("bob", "192.0.2.2")
    other = server.join(namesake, "192.0.2.3")
    server.leave(bob)
    assert server.run(f"/{command} Bob") == "Bob has left."
    assert server.ejected == []
    server.run("/kick bo")
    assert server.ejected == [other]


def test_someone_who_has_come_back_is_found_by_name(server):
    server.leave(server.join("bob", "192.0.2.2"))
    bob = server.join("bob", "192.0.2.2")
    server.run("/kick bob")
    assert server.ejected == [bob]


def test_an_offer_to_ban_an_address_does_not_pass_to_a_namesake(server):
    first = server.join("Guest", "192.0.2.2")
    server.run("/ban-address Guest")
    server.leave(first)
    server.join("Guest", "192.0.2.3")
    assert "another address" in server.run("/ban-address Guest")
    assert list(server.bans) == []
    server.run("/ban-address Guest")
    assert [ban.origin for ban in server.bans] == ["192.0.2.3/32"]
