"""What all the visits to one worker's title screen share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from termcast.play.modes.mode_table import Mode
from termcast.serve.ipc import Door
from termcast.serve.storage.database import Database
from termcast.serve.worker_context import WorkerContext


@dataclass(frozen=True)
class Offerings:
    """The games on offer, and the database in which visitors' things are kept."""

    context: WorkerContext
    modes: Sequence[Mode]
    doors: Mapping[str, Door]  # to the shared games, by name
    database: Database
