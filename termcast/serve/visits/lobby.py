"""What all the visits to one worker's title screen share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from termcast.play.modes.table import Mode
from termcast.serve.channel import Door
from termcast.serve.context import Context
from termcast.serve.storage.database import Database


@dataclass(frozen=True)
class Lobby:
    """The games on offer, and the database in which visitors' things are kept."""

    context: Context
    modes: Sequence[Mode]
    doors: Mapping[str, Door]  # to the shared games, by name
    database: Database
