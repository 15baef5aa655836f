"""Showing how far a long command has got."""

import time

from django.core.management.base import OutputWrapper

QUIET_FOR = 1.0  # seconds; quick work needs no report


class Progress:
    """Call it with the number done. A terminal gets one changing line, a log a few lines."""

    def __init__(self, out: OutputWrapper, doing: str, total: int) -> None:
        self._out, self._doing, self._total = out, doing, total
        self._next: float | None = None
        self._shown = False

    def __call__(self, done: int) -> None:
        now, is_last = time.monotonic(), done == self._total
        if self._next is None:
            self._next = now + QUIET_FOR
        if now < self._next and not (is_last and self._shown):
            return
        in_place = self._out.isatty()
        self._next, self._shown = now + (0.2 if in_place else 3), True
        ending = "\r" if in_place and not is_last else "\n"
        self._out.write(
            f"{self._doing}: {done:,} of {self._total:,}", style_func=str, ending=ending
        )
