"""What every part of one worker needs."""

from dataclasses import dataclass, field

from termcast.play.settings import Preferences
from termcast.serve.access.admission import Admission
from termcast.serve.hub_protocol import Crowds, HubCalls
from termcast.serve.limits import Limits
from termcast.serve.scheduler import Scheduler


@dataclass
class WorkerContext:
    """The server's settings, and this worker's ways to the hub and to its own time."""

    hub: HubCalls
    admission: Admission
    limits: Limits
    preferences: Preferences  # that visitors start with
    port: int
    scheduler: Scheduler = field(default_factory=Scheduler)
    crowds: Crowds = field(default_factory=dict)  # as the hub last told them
