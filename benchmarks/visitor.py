"""A real ssh client with a key of its own, which finds its way from the title screen to a game."""

import asyncio
import random
from contextlib import suppress
from pathlib import Path
from time import monotonic

import asyncssh

from benchmarks.hosting import Client

# The keys that lead from a newcomer's title screen, where `s` is down.
HOLLOW_KING = b"\r\r"
DROWNED_SPIRE = b"s\r\r"
ENDLESS = b"ss\r\r"
DEATHMATCH = b"ssss\r"
LEADERBOARDS = b"ssssss\r\r"
NOWHERE = b""

_KITTY_KEYS_ON = b"\x1b[>31u"  # which the game sends when play begins
_PATIENCE = 60  # seconds


class Visitor(Client):
    """Walks, turns and fires without rest, once it is in a game. It notes when each frame came."""

    def __init__(self, folder: Path, number: int) -> None:
        super().__init__()
        self.frame_times: list[float] = []
        self._name = f"v{number}"
        self._key = folder / f"key-{number}"
        self._key.touch(mode=0o600)
        self._key.write_bytes(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        self._turn = random.choice([b"C", b"D"])
        self._has_begun = True  # so it presses nothing at the title screen

    def answer(self, data: bytes) -> bytes:
        before = self.frames
        reply = super().answer(data)
        self.frame_times += [monotonic()] * (self.frames - before)
        if b"\x1b[?u" in data:
            reply = b"\x1b[?%du" % (31 if _KITTY_KEYS_ON in data else 0) + reply
        if _KITTY_KEYS_ON in data:
            reply += b"\x1b[119u\x1b[32u\x1b[1;1" + self._turn
        return reply

    async def arrive(self, port: int, way: bytes) -> None:
        """Log in, and take a way from the title screen. Raises TimeoutError if nothing is drawn."""
        self._playing = asyncio.create_task(self.play(port, self._name, self._key))
        await self.see_frames(1)
        self.type(way)

    async def see_frames(self, count: int) -> None:
        wanted = self.frames + count
        async with asyncio.timeout(_PATIENCE):
            while self.frames < wanted:
                await asyncio.sleep(0.02)

    async def quit(self) -> None:
        self.type(b"\x03")
        await asyncio.wait_for(self._playing, _PATIENCE)

    async def vanish(self) -> None:
        """End ssh with no goodbye, as a lost connection does."""
        with suppress(ProcessLookupError):
            self.process.kill()
        await self._playing
