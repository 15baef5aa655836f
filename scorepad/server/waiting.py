"""Keeps track of every wait for a phone, so that stopping the server can cut them short."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, MutableMapping
from contextlib import asynccontextmanager
from typing import Any

Scope = MutableMapping[str, Any]
Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


class Waits:
    def __init__(self) -> None:
        self._timeouts: set[asyncio.Timeout] = set()
        self.is_stopping = False

    @asynccontextmanager
    async def at_most(self, seconds: float | None) -> AsyncIterator[asyncio.Timeout]:
        """Raises TimeoutError when the time is up or the server stops."""
        async with asyncio.timeout(0 if self.is_stopping else seconds) as timeout:
            self._timeouts.add(timeout)
            try:
                yield timeout
            finally:
                self._timeouts.remove(timeout)

    def stop(self) -> None:
        self.is_stopping = True
        for timeout in self._timeouts:
            if not timeout.expired():
                timeout.reschedule(0)


def extend(timeout: asyncio.Timeout, seconds: float) -> None:
    if when := timeout.when():
        timeout.reschedule(when + seconds)
