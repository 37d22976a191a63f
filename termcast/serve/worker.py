"""A worker: it owns some of the visitors' SSH connections, and runs their games."""

import asyncssh

from termcast.serve.hub_protocol import Crowds
from termcast.serve.ssh.server import SshServer
from termcast.serve.ssh.session import SshSession
from termcast.serve.visitor_terminal import Destination
from termcast.serve.worker_context import WorkerContext


class Worker:
    """Answers the hub's `WorkerCalls`."""

    def __init__(
        self, context: WorkerContext, destination: Destination, host_key: asyncssh.SSHKey
    ) -> None:
        self.ssh = SshServer(context, destination, host_key)
        self._context = context

    async def run(self) -> None:
        """Run the games until the scheduler stops, and then save everyone and see them out."""
        try:
            await self._context.scheduler.run()
        finally:
            await self.ssh.close()

    def eject(self, number: int, reason: str) -> None:
        if session := self._session_of(number):
            session.end(reason)

    def tell(self, number: int, text: str, ink: int) -> None:
        if (session := self._session_of(number)) and session.activity:
            session.activity.tell(text, ink)

    def note_crowds(self, crowds: Crowds) -> None:
        self._context.crowds = crowds

    def read_keys(self) -> None:
        admission = self._context.admission
        for keys in (admission.keys, admission.admins):
            if keys is not None:
                keys.catch_up()

    def _session_of(self, number: int) -> SshSession | None:
        connection = self.ssh.connections.get(number)
        return connection.session if connection else None
