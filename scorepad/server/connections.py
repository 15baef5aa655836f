"""Keeps a worker's connections within what the system allows it to have open."""

import asyncio
import sys
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import ClassVar

from uvicorn.protocols.http.h11_impl import H11Protocol

MOST_STREAMS = 5000
_FILES_BESIDES = 64  # the database's, uploads and static files
_SELECT_ON_WINDOWS = 512  # one more socket than this ends the event loop


@dataclass(frozen=True)
class Room:
    files: int

    @property
    def backlog(self) -> int:
        return min(1024, self.files // 16)

    @property
    def connections(self) -> int:
        # The loop accepts a whole backlog three times before the first of it can be closed.
        return max(8, self.files - _FILES_BESIDES - 3 * self.backlog)

    @property
    def streams(self) -> int:
        """A watching phone takes a second connection to fetch what changed."""
        return min(MOST_STREAMS, self.connections // 2)


@cache
def room() -> Room:
    """First raises the limit on open files, often 256 or 1,024, as far as it can."""
    if sys.platform == "win32":
        return Room(_SELECT_ON_WINDOWS)
    import resource

    now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 10_240 if most == resource.RLIM_INFINITY else most
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(now, wanted), most))
    return Room(resource.getrlimit(resource.RLIMIT_NOFILE)[0])


class Connection(H11Protocol):
    """When there is no room for it, closes the one that has been idle longest, or else itself."""

    _open: ClassVar[set["Connection"]] = set()
    _idle: ClassVar[dict["Connection", None]] = {}

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._open.add(self)
        self._idle[self] = None
        if len(self._open) > room().connections:
            oldest = next(iter(self._idle))
            oldest._forget()
            oldest.shutdown()

    def data_received(self, data: bytes) -> None:
        self._idle.pop(self, None)
        super().data_received(data)

    def on_response_complete(self) -> None:
        if self in self._open:
            self._idle[self] = None
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._forget()
        super().connection_lost(exc)

    def _forget(self) -> None:
        self._open.discard(self)
        self._idle.pop(self, None)
