"""Showing that a page asks the server nothing, without waiting to see."""

import time
from contextlib import contextmanager


class Traffic:
    """Opens a live page on a clock that the test can wind on, and follows its requests."""

    def __init__(self, page, url):
        self._page, self._asked, self._ended = page, [], []
        page.on("request", lambda request: self._asked.append(request.url))
        for ending in ("requestfinished", "requestfailed"):
            page.on(ending, lambda request: self._ended.append(request))
        page.clock.install()
        with page.expect_response("**/events") as opened:
            page.goto(url)
        self._stream = opened.value.request

    @contextmanager
    def stream_ending(self):
        """Fails unless what is done inside ends the page's event stream."""
        assert self._stream not in self._ended
        yield
        deadline = time.monotonic() + 10
        while self._stream not in self._ended:
            assert time.monotonic() < deadline, "The event stream is still open."
            self._page.wait_for_timeout(20)

    def in_the_next_minute(self):
        """The group's addresses that the page asks for while a minute of its timers runs."""
        self._catch_up()
        self._asked.clear()
        self._page.clock.run_for(60_000)
        self._catch_up()
        return [url for url in self._asked if "/g/" in url]

    def _catch_up(self):
        """Requests are reported in order, so after this one none is still to be reported."""
        with self._page.expect_request("**/healthz"):
            self._page.evaluate("fetch('/healthz').then(() => {})")
