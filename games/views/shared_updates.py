"""Draws a live update once for all the phones that ask for the same one."""

import re
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache, wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token

from games.models.group import new_token
from games.views.access import Access
from games.views.book import has_chosen_the_book

# Sent by an open page, naming the entry controls that it has. Back and reload never send it.
ENTRY_HEADER = "Scorepad-Entry"
KEPT_FOR = 5.0  # seconds, since a page can also change with the clock
_OWN_VALUE = re.compile(r'name="(csrfmiddlewaretoken|token)" value="([^"]*)"')


@dataclass
class _Update:
    drawing: threading.Lock = field(default_factory=threading.Lock)
    until: float = 0.0
    html: str = ""  # with the values that are a phone's own left blank
    headers: dict[str, str] = field(default_factory=dict)

    def keep(self, response: HttpResponse) -> None:
        html = _OWN_VALUE.sub(r'name="\1" value=""', response.text)
        is_own = response.cookies or any(
            value in html for _, value in _OWN_VALUE.findall(response.text)
        )
        if response.status_code == 200 and not is_own:
            self.html, self.headers = html, dict(response.headers)
            self.until = time.monotonic() + KEPT_FOR

    def reply_to(self, request: HttpRequest, access: Access) -> HttpResponse:
        csrf = get_token(request) if access.can_score else ""

        def own(found: re.Match[str]) -> str:
            return f'name="{found[1]}" value="{new_token() if found[1] == "token" else csrf}"'

        return HttpResponse(_OWN_VALUE.sub(own, self.html), headers=self.headers)


@lru_cache(maxsize=64)
def _update(address: str, revision: int, entry: str, book: bool) -> _Update:
    """The address holds the key, so a watcher is never given what was drawn for a scorer."""
    return _Update()


def shared_updates(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a view whose parts depend on no cookie but the book's. It goes under `for_watchers`."""

    @wraps(view)
    def sharing(request: HttpRequest, access: Access, **kwargs: Any) -> HttpResponse:
        if ENTRY_HEADER not in request.headers:
            return view(request, access, **kwargs)
        address = request.build_absolute_uri()
        entry, book = request.headers[ENTRY_HEADER], has_chosen_the_book(request)
        update = _update(address, access.group.revision, entry, book)
        with update.drawing:
            if update.until <= time.monotonic():
                update.keep(response := view(request, access, **kwargs))
                return response
        return update.reply_to(request, access)

    return sharing
