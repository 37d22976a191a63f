import asyncio
import re
import shutil
import signal
from unittest.mock import Mock

import asyncssh
import pytest

from termcast.game.coop import Coop
from termcast.game.rules import GameRules
from termcast.level.linked_maps import LinkedMaps
from termcast.level.options import ValidationOptions
from termcast.play.settings import Preferences
from termcast.render.frame import Size
from termcast.serve.games.multiplayer import Multiplayer, SharedGame
from termcast.serve.games.participant import Entrance
from termcast.serve.identity import Login, Origin, Visitor
from termcast.serve.limits import Limits
from termcast.serve.visitor_terminal import Window
from termcast.serve.worker_context import WorkerContext
from tests.support.maps import ROOM
from tests.support.ssh import needs_ssh, new_key
from tests.support.terminal import RIGHT

pytestmark = needs_ssh


def test_two_players_meet_chat_and_keep_their_own_terminals(host):
    server = host()
    ada, bob = server.join("ada", kind="modern"), server.join("bob", kind="basic", size=(100, 30))
    ada.until("bob has joined", also=[bob])
    ada.until(lambda: re.search("bob(?! has)", ada.screen.text()), also=[bob])  # over his head
    bob.send("\rhi \x1b[31mada\u202e\r")
    ada.until("bob: hi ada", also=[bob]).send("\t")
    ada.until("Kills Deaths", also=[bob])
    assert (b"38;2;" in ada.output, b"38;2;" in bob.output) == (True, False)
    bob.pump(0.5)
    bob.send("\r")
    for word in ["so"] * 29 + ["long"]:
        bob.send(f"{word} ")
        bob.pump(0.01)
    bob.send("\r")
    ada.until("so long", also=[bob])
    bob.send("\x03w")
    assert (bob.finish(), bob.process.returncode) == ([], 0)
    ada.until("bob has left")


def test_a_kill_is_in_the_feed_and_the_dead_come_back(host):
    server = host("--define", "FRIENDLY_FIRE TRUE", "--define", "p_DAMAGE 100")
    ada, bob = server.join("ada"), server.join("bob")
    ada.until("bob has joined", also=[bob]).send("\r/start\r")
    ada.until(lambda: "Gathering" not in ada.screen.text(), also=[bob]).send(" ")
    ada.until("ada killed bob", also=[bob])
    bob.until("Health 0 ", also=[ada]).until("Health 100", also=[ada])


def test_bots_fill_a_deathmatch(host):
    ada = host("--deathmatch", map=[]).join("ada")
    ada.send("\t")
    assert ada.until("Deaths").screen.text().count("Bot ") >= 3


def test_the_same_key_gets_its_character_back_even_past_a_cut_link(host, tmp_path):
    server = host("--public")
    first = server.join("ada")
    first.send("y")
    first.until(lambda: "Gathering" not in first.screen.text()).send(" ")
    first.until("Ammo 49").process.send_signal(signal.SIGSTOP)
    second = server.join("ada").until("Ammo 49")
    second.quit()
    assert "Ammo 50" in server.join("ada", key=new_key(tmp_path / "other")).screen.text()
    assert "Ammo 50" in server.join("ada", key=None).screen.text()
    unproven = shutil.copy(server.key.with_suffix(".pub"), tmp_path / "public-half.pub")
    assert "Ammo 50" in server.join("ada", key=unproven).screen.text()
    server.join("ada").until("Ammo 49")


def test_a_second_live_login_plays_beside_the_first(host):
    server = host()
    first = server.join("ada")
    server.client("ada").until("Welcome, ada 2", also=[first])


def test_a_frozen_client_and_a_failing_session_do_not_stop_another(host):
    prelude = """
from termcast.render.hud.automap.screen import MapScreen
MapScreen.draw = lambda *_: 1 / 0"""
    server = host(prelude=prelude)
    ada, bob, eve = (server.join(name) for name in ("ada", "bob", "eve"))
    bob.process.send_signal(signal.SIGSTOP)
    eve.send("m")
    assert eve.finish() == []
    assert "Something went wrong" in eve.screen.text()
    ada.hold(RIGHT, 0.5)
    ada.send("h")
    ada.until("Controls")
    assert "ZeroDivisionError" in server.log()


def test_sigterm_restores_every_terminal(host):
    server = host()
    players = [
        server.join(name, kind=kind) for name, kind in (("ada", "modern"), ("bob", "legacy"))
    ]
    players[0].hold(RIGHT, 0.2)
    server.process.terminate()
    players[0].until("shut down", also=players[1:])
    assert [player.finish() for player in players] == [[], []]
    assert server.process.wait(10) == 0


def test_openssh_gets_zlib_unasked_and_a_client_without_it_still_gets_in(host):
    server = host()
    assert "compression: zlib@openssh.com" in server.attempt("-v").stderr

    async def join_plainly():
        options = {
            "client_keys": [server.key],
            "known_hosts": None,
            "config": None,
            "agent_path": None,
        }
        async with asyncssh.connect(
            "127.0.0.1", server.port, username="old", compression_algs=["none"], **options
        ) as client:
            process = await client.create_process(term_type="xterm", term_size=(80, 24))
            return await process.stdout.readuntil("Health"), client.get_extra_info(
                "recv_compression"
            )

    assert asyncio.run(join_plainly())[1] == "none"


def test_openssh_gets_the_quick_cipher_unless_it_lacks_it(host):
    server, other = host(), "chacha20-poly1305@openssh.com"
    assert "cipher: aes128-gcm@openssh.com" in server.attempt("-v").stderr
    assert f"cipher: {other}" in server.attempt("-v", "-c", other).stderr


def test_no_empty_packets_are_sent(host):
    log = host().attempt("-vvv").stderr
    assert "receive packet: type 52" in log  # the login's success, so packets are being logged
    assert "SSH2_MSG_IGNORE" not in log


def test_a_log_that_nobody_reads_holds_up_no_game(host):
    prelude = """
from termcast.serve.games import multiplayer
join = multiplayer.Multiplayer.join
multiplayer.Multiplayer.join = lambda *all: multiplayer.log.info("x" * 200_000) or join(*all)"""
    ada = host(prelude=prelude).join("ada")
    ada.send("h")
    ada.until("Controls")


def test_it_serves_without_the_private_names_of_asyncssh(host):
    """A copy of the library, in which each of the names that termcast uses is another."""
    prelude = """
import importlib.machinery, re
def renamed(self, name):
    source = self.get_data(self.path).decode()
    if name.startswith("asyncssh"):
        names = "_transport|_cmp_algs|_enc_algs|_cmp_compressors|send_packet"
        source = re.sub(rf"\\b({names})\\b", r"\\1_new", source)
        return compile(source, self.path, "exec")
    return usual(self, name)
usual = importlib.machinery.SourceFileLoader.get_code
importlib.machinery.SourceFileLoader.get_code = renamed"""
    server = host("--per-address", "1", prelude=prelude)
    assert "compression: none" in server.attempt("-v").stderr
    assert "compression: zlib" in server.attempt("-v", "-C").stderr
    server.join("ada")
    assert "Too many connections" in server.attempt().stderr
    assert "Traceback" not in server.log()


def test_a_chat_line_can_be_edited_and_a_long_one_shows_its_end(host):
    ada = host().join("ada", kind="modern")
    ada.send(f"\rb \x1b[113;1;64u❤️x\x7f\x1b[Ha{RIGHT}c\r")
    ada.until("ada: abc @❤").send("\r")
    for _ in range(5):
        ada.send("你好世界再见朋友们")
        ada.pump(0.02)
    ada.send("完")
    ada.until("们完_")


def test_ctrl_c_during_a_stall_leaves_nothing_for_the_shell(host):
    ada = host().join("ada", size=(60, 12))
    held = []
    ada.amend = lambda reply: held.append(reply) or b""
    ada.hold(RIGHT, 0.3)
    ada.send("\x03")
    ada.pump(4)
    ada.send(b"".join(held))
    assert ada.finish() == []


class Table:
    """The shared game with no SSH, on a clock of our own."""

    def __init__(self, level):
        match = Coop(lambda: LinkedMaps(level.path, ValidationOptions()), GameRules())
        match.move_on()
        hub = Mock(say=lambda _, text, ink: self.chat.append(text))
        context = WorkerContext(hub, Mock(), Limits(), Preferences(), port=0)
        self.game, self.now, self.chat = Multiplayer(SharedGame(match), context), 1000.0, []

    def join(self, name):
        """Everyone has the same key."""
        visitor = Visitor(1, name, Login(name, Origin("::1", "::/64"), "key"))
        terminal = Mock(visitor=visitor, window=Window(Size(80, 24), (0, 0), Size(80, 24)), env={})
        return self.game.join(terminal, Preferences(), Entrance(Mock(), Mock(), True)).session

    def wait(self, seconds):
        for _ in range(round(60 * seconds)):
            self.game.tick(self.now)

    def leave_with(self, session, ammo):
        self.game.player_of(session).ammo = ammo
        self.game.leave(session)

    def ammo_of(self, session):
        return self.game.player_of(session).ammo

    def words(self, session, keys):
        session.receive(keys.encode(), self.now)
        return " ".join(label.text for label in self.game.frame_for(session).labels)


@pytest.fixture
def table(shop, monkeypatch):
    table = Table(shop.check().level)
    for module in ("multiplayer", "roster"):
        monkeypatch.setattr(f"termcast.serve.games.{module}.monotonic", lambda: table.now)
    return table


@pytest.mark.parametrize(("seconds", "ammo"), [(299, 7), (301, 0)])
def test_a_character_is_kept_for_five_minutes(table, seconds, ammo):
    table.leave_with(table.join("ada"), ammo=7)
    table.now += seconds
    assert table.ammo_of(table.join("ada")) == ammo


def test_those_who_share_a_key_get_their_own_characters_back_once(table):
    for session, ammo in ((table.join("ada"), 7), (table.join("bob"), 9)):
        table.leave_with(session, ammo)
        table.now += 1
    sessions = [table.join(name) for name in ("ada", "bob", "ada")]
    assert [table.ammo_of(session) for session in sessions] == [7, 9, 0]


def test_a_line_of_chat_too_soon_waits_for_another_enter(table):
    ada = table.join("ada")
    table.words(ada, "\rone\r\rtwo\r")
    assert table.chat == ["one"]
    table.now += 0.5
    table.words(ada, "\r")
    assert table.chat == ["one", "two"]


def test_the_scores_put_the_most_kills_first(table):
    ada, _ = table.join("ada"), table.join("bob")
    table.game.match.seats[1].kills = 3
    scores = table.words(ada, "\t").partition("Kills")[2]
    assert scores.index("bob") < scores.index("ada")


def test_the_hint_shows_on_joining_and_at_the_start_of_a_level(shop):
    table = Table(shop.check(ROOM, "HINT Press {use} to shoot").level)
    ada = table.join("ada")
    assert "Press Space to shoot" in table.words(ada, "")
    table.wait(7)
    assert "to shoot" not in table.words(ada, "")
    table.game.match.gather()
    table.words(ada, "y")
    table.wait(0.1)
    assert "Press Space to shoot" in table.words(ada, "")
