"""Shares a thread's time between its users, by start-time fair queueing."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from time import thread_time
from typing import Protocol, TypeVar


class _Served(Protocol):
    served_until: float  # on the queue's clock


_User = TypeVar("_User", bound=_Served)
_Result = TypeVar("_Result")


class FairQueue:
    """Gives each user a like share of the time, so that a large window does not starve a small one.

    Its clock counts the work that each would have had, if all had been busy all the time. So a user
    who has been idle comes next, but has saved up no time.
    """

    def __init__(self) -> None:
        self._clock = 0.0

    def in_turn(self, users: Iterable[_User]) -> list[_User]:
        """Put first whoever has had least."""
        return sorted(users, key=attrgetter("served_until"))

    def serve(self, user: _Served, work: Callable[[], _Result], shares: int = 1) -> _Result:
        """Do some work, and charge its time to a user who has so many shares."""
        self._clock = max(self._clock, user.served_until)
        started = thread_time()
        result = work()
        user.served_until = self._clock + (thread_time() - started) / shares
        return result
