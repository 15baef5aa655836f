"""Answers a room full of phones that all ask for Tonight's update, with one call to Django.

Each deal at any table sends all of them asking, and a hundred calls would hold up the saves.
"""

import asyncio
import re
import time
from dataclasses import dataclass, field
from functools import lru_cache

from games.views.shared_updates import KEPT_FOR
from scorepad.server.pages import Pages
from scorepad.server.revisions import Revisions
from scorepad.server.waiting import Message, Receive, Scope, Send

_TONIGHT = re.compile("/g/([a-z0-9]+)/tonight/")


@dataclass
class _Reply:
    asking: asyncio.Lock = field(default_factory=asyncio.Lock)
    revision: int = 0
    until: float = 0.0
    messages: list[Message] = field(default_factory=list)

    def keep(self, start: Message, *body: Message) -> None:
        revision = dict(start["headers"]).get(b"scorepad-revision")
        if start["status"] == 200 and revision:
            # These parts hold no form, so a cookie is all that could be one phone's own.
            shared = [header for header in start["headers"] if header[0] != b"set-cookie"]
            self.messages = [{**start, "headers": shared}, *body]
            self.revision, self.until = int(revision), time.monotonic() + KEPT_FOR


class RoomUpdates:
    """Stands before `pages`, and passes every other request on."""

    def __init__(self, pages: Pages, revisions: Revisions) -> None:
        self._pages, self._revisions = pages, revisions
        self._reply_for = lru_cache(maxsize=64)(lambda *request: _Reply())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        tonight = scope["method"] == "GET" and _TONIGHT.fullmatch(scope["path"])
        headers = dict(scope["headers"]) if tonight else {}
        revision = tonight and b"scorepad-entry" in headers and self._revisions.told(tonight[1])
        if not revision:
            await self._pages(scope, receive, send)
            return
        reply = self._reply_for(scope["path"], *map(headers.get, (b"host", b"accept-encoding")))
        async with reply.asking:
            messages = reply.messages
            is_stale = reply.revision < revision or reply.until <= time.monotonic()
            if is_stale and (messages := await self._ask(scope, receive)):
                reply.keep(*messages)
        for message in messages:
            await send(message)

    async def _ask(self, scope: Scope, receive: Receive) -> list[Message]:
        messages: list[Message] = []

        async def collect(message: Message) -> None:
            messages.append(message)

        await self._pages(scope, receive, collect)
        return messages
