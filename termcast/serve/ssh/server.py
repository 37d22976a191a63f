"""Speaks SSH on the connections that the hub hands to this process."""

import asyncio
import gc
import socket
from contextlib import suppress

import asyncssh

from termcast.serve.hub_protocol import Ticket
from termcast.serve.ssh.connection import SshConnection, accept_any_text
from termcast.serve.ssh.session import PARTING_SECONDS
from termcast.serve.ssh.tuning import ZLIB, use_quick_zlib
from termcast.serve.tasks import start_task
from termcast.serve.visitor_terminal import Destination
from termcast.serve.worker_context import WorkerContext

_RECEIVE_WINDOW = 16_384  # bounds what one client can have us parse at a time
_SWEEP_SECONDS = 3


class SshServer:
    """The connections of one process, by their numbers."""

    def __init__(
        self, context: WorkerContext, destination: Destination, host_key: asyncssh.SSHKey
    ) -> None:
        self.connections: dict[int, SshConnection] = {}
        self._context = context
        self._destination = destination
        self._is_sweep_due = False
        self._is_closing = False
        use_quick_zlib()
        accept_any_text()
        self._options = asyncssh.SSHServerConnectionOptions(
            server_host_keys=[host_key],
            config=None,
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            x11_forwarding=False,
            gss_host=None,
            compression_algs=[ZLIB, "none"],
            window=_RECEIVE_WINDOW,
            login_timeout=0,  # SshConnection times the whole way in
            max_auth_tries=context.limits.keys_offered,
            keepalive_interval=context.limits.dead_seconds / 3,
            keepalive_count_max=2,
        )

    def adopt(self, client: socket.socket, ticket: Ticket) -> bool:
        """Take over a new connection, unless the server is closing."""
        if self._is_closing:
            client.close()
            return False
        self.connections[ticket.number] = SshConnection(self._context, self._destination, ticket)
        start_task(self._serve(client, ticket.number))
        return True

    async def close(self) -> None:
        """End every visit, which saves it, and wait a moment for the terminals' last replies."""
        self._is_closing = True
        for connection in tuple(self.connections.values()):
            connection.disconnect("The server has shut down.")
        for _ in range(int(100 * (PARTING_SECONDS + 0.5))):
            if self.connections:
                await asyncio.sleep(0.01)

    async def _serve(self, client: socket.socket, number: int) -> None:
        handler = self.connections[number]
        try:
            with suppress(OSError, asyncssh.Error):  # the handler logs what is worth it
                client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                connection = await asyncssh.run_server(
                    client, config=None, options=self._options, server_factory=lambda: handler
                )
                await connection.wait_closed()
        finally:
            del self.connections[number]
            self._context.hub.disconnect(number)
            self._sweep_soon()

    def _sweep_soon(self) -> None:
        """Collect garbage in a moment, as asyncssh leaves a closed connection in a cycle.

        Python goes by the number of objects and not their size, so zlib's buffers would pile up.
        """
        if not self._is_sweep_due:
            self._is_sweep_due = True
            asyncio.get_running_loop().call_later(_SWEEP_SECONDS, self._sweep)

    def _sweep(self) -> None:
        self._is_sweep_due = False
        gc.collect()
