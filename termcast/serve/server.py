"""Listens, runs the game, and on a signal gives every player their terminal back."""

import asyncio
import gc
import signal
from collections.abc import Callable
from time import monotonic

import asyncssh

from termcast.serve.compression import ZLIB, use_quick_zlib
from termcast.serve.log import log
from termcast.serve.ssh_connection import ServerState, SshConnection
from termcast.serve.ssh_session import PARTING_SECONDS
from termcast.text import counted

_RECEIVE_WINDOW = 16_384  # bounds what one client can have us parse at a time
_SWEEP_SECONDS, _KEY_POLL_SECONDS = 3, 0.35


class Server:
    def __init__(self, state: ServerState, host_key: asyncssh.SSHKey) -> None:
        self._state, self._game, self._host_key = state, state.game, host_key
        self._sweep_is_due = False

    async def serve(self, host: str, port: int, on_listening: Callable[[int], None]) -> None:
        """Until a signal ends it, and then every player gets their terminal back."""
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
                asyncio.get_running_loop().add_signal_handler(number, self._game.stop)
        use_quick_zlib()
        listener = await asyncssh.listen(
            host,
            port,
            server_factory=lambda: SshConnection(self._state, self._sweep_soon),
            server_host_keys=[self._host_key],
            config=None,
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            x11_forwarding=False,
            gss_host=None,
            compression_algs=[ZLIB, "none"],
            window=_RECEIVE_WINDOW,
            login_timeout=0,  # SshConnection times the whole way in
            max_startups=None,  # and counts connections; this would drop some at random
            max_auth_tries=self._game.limits.keys_offered,
            backlog=self._game.limits.connections,
            keepalive_interval=self._game.limits.dead_seconds / 3,
            keepalive_count_max=2,
        )
        following = asyncio.create_task(self._follow_key_files())
        try:
            on_listening(listener.get_port())
            await self._game.run()
        finally:
            following.cancel()
            listener.close()
            for connection in tuple(self._state.connections):
                connection.disconnect("The server has shut down.")
            for _ in range(int(100 * (PARTING_SECONDS + 0.5))):
                if self._state.connections:
                    await asyncio.sleep(0.01)

    async def _follow_key_files(self) -> None:
        keys, admins = self._state.admission.keys, self._state.admission.admins
        while True:
            await asyncio.sleep(_KEY_POLL_SECONDS)
            if admins.refresh(monotonic()):
                log.info("Read the admins again: %s", counted(len(admins), "key"))
            if keys is not None and keys.refresh(monotonic()):
                log.info("Read the keys again: %s", counted(len(keys), "key"))
                for connection in tuple(self._state.connections):
                    connection.check_key()

    def _sweep_soon(self) -> None:
        """asyncssh leaves a closed connection, zlib's buffers and all, in a reference cycle.
        Python goes by the number of objects and not their size, so it would let them pile up.
        """
        if not self._sweep_is_due:
            self._sweep_is_due = True
            asyncio.get_running_loop().call_later(_SWEEP_SECONDS, self._sweep)

    def _sweep(self) -> None:
        self._sweep_is_due = False
        gc.collect()
