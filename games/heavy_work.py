"""Lets a download, an import or a long report pause for the tables, and stop when it is unwanted.

Python runs one thread at a time, so a save is many times slower beside any thread that computes.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from django.db import connection

# On a server that is never idle, heavy work still gets a tenth of the time.
LONGEST_PAUSE, SHORTEST_RUN = 0.09, 0.01


class Abandoned(Exception):
    """Nobody is waiting for this work any more."""


@dataclass
class Job:
    all_clear: threading.Event  # set while nothing more urgent is running
    is_abandoned: bool = False
    is_cut_off: bool = False  # the server is stopping, so it is left as a crash would leave it
    _runs_until: float = field(default=0.0, init=False)

    def give_way(self) -> None:
        if self.is_abandoned or self.is_cut_off:
            self.is_abandoned = False  # so that the work can still clear up after itself
            raise Abandoned
        if self.all_clear.is_set() or time.monotonic() < self._runs_until:
            return
        # A save may be waiting for this very transaction to end.
        if not connection.in_atomic_block and not self.all_clear.wait(LONGEST_PAUSE):
            self._runs_until = time.monotonic() + SHORTEST_RUN


_job: ContextVar[Job | None] = ContextVar("heavy_job", default=None)


def give_way() -> None:
    """For each round of a long loop that reads nothing from the database."""
    if job := _job.get():
        job.give_way()


@contextmanager
def doing(job: Job) -> Iterator[None]:
    """Within this, every read of the database gives way too."""

    def before_reading(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if sql.startswith("SELECT"):
            job.give_way()
        return execute(sql, *rest)

    token = _job.set(job)
    try:
        with connection.execute_wrapper(before_reading):
            yield
    finally:
        _job.reset(token)
