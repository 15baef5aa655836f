"""Remembers what was counted in a group's earlier games, for as long as they stay as they were.

Statistics are counted in parts: each era of earlier games once, and the latest at every visit.
Which games have changed is read from the group's changes, so a write does nothing for this, and a
write by another process is seen too.
"""

import threading
from bisect import bisect_left
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from functools import lru_cache, partial
from itertools import pairwise
from typing import Any, TypeVar

from django.db.models import F, QuerySet

from games.models import Change, Group, Player, Session
from games.reports.selection import Period, counted, with_player

Count = TypeVar("Count")

LATEST = 50  # games that are always counted afresh, with the rest of their first day
MOST_LATEST = 300  # then the earlier games are counted again, with these
ERA = 2000  # games that are counted again together when one of them changes
MOST_GROUPS, MOST_COUNTS = 8, 64
_NO_CHANGE_YET = (0, "")
_Action = Change.Action
# Any other change that names no game, such as a merge of players, may have altered every game.
_ALTER_NO_GAME = {
    *(_Action.NONE, _Action.PAID, _Action.UNPAID),
    _Action.NIGHT,  # but it may end games that were in play
    *(_Action.SEASON, _Action.USUAL_RULES, _Action.LINK),
}


@dataclass(frozen=True)
class _Era:
    """The games from one day until before another, and what was counted in them."""

    first: date
    before: date
    numbers: frozenset[int]
    counts: dict[Hashable, Any] = field(default_factory=dict)

    def after(self, changed: Mapping[int, date]) -> "_Era":
        """Itself, unless one of these games was in it or is now."""
        within = {number for number, day in changed.items() if self.first <= day < self.before}
        if not within and self.numbers.isdisjoint(changed):
            return self
        return _Era(self.first, self.before, self.numbers.difference(changed) | within)

    def remembered(self, key: Hashable, count: Callable[[], Count]) -> Count:
        found: Count | None = self.counts.pop(key, None)
        self.counts[key] = found = count() if found is None else found  # now the last to be used
        for unused in list(self.counts)[:-MOST_COUNTS]:
            self.counts.pop(unused, None)
        return found


@dataclass
class _Past:
    """All but a group's latest games, as they were at a change."""

    eras: tuple[_Era, ...]
    last_number: int
    in_play: set[int]  # the games' numbers
    change: tuple[int, str]  # its id, and its token, which tells it from a restored database's

    @classmethod
    def of(cls, group: Group) -> "_Past | None":
        games = list(group.sessions.order_by("date").values_list("date", "number"))
        if len(games) <= LATEST:
            return None
        days = [day for day, _ in games]
        ends = sorted({*days[ERA:-LATEST:ERA], days[-LATEST - 1]})
        eras = []
        for first, before in pairwise([date.min, *ends]):
            within = games[bisect_left(days, first) : bisect_left(days, before)]
            eras.append(_Era(first, before, frozenset(number for _, number in within)))
        change = group.changes.order_by("pk").values_list("pk", "token").last()
        last_number = max(number for _, number in games)
        return cls(tuple(eras), last_number, _in_play(group), change or _NO_CHANGE_YET)

    def catch_up(self, group: Group) -> bool:
        """Forgets the eras that have changed. False if it cannot tell which those are."""
        # The sum keeps the database from reading all of the group's changes by its index.
        since = Change.objects.alias(of=F("group") + 0).filter(of=group.pk, pk__gte=self.change[0])
        columns = ("pk", "token", "action", "session__number")
        rows: list[tuple[int, str, str, int | None]] = [*since.order_by("pk").values_list(*columns)]
        if self.change == _NO_CHANGE_YET:
            rows.insert(0, (*_NO_CHANGE_YET, _Action.NONE, None))
        if not rows or rows[0][:2] != self.change:
            return False
        if any(number is None and action not in _ALTER_NO_GAME for *_, action, number in rows[1:]):
            return False
        in_play = _in_play(group)
        changed = {number for *_, number in rows[1:] if number} | (self.in_play - in_play)
        if len(changed) > MOST_LATEST or max(changed, default=0) > self.last_number + MOST_LATEST:
            return False
        days = dict(group.sessions.filter(number__in=changed).values_list("number", "date"))
        eras = tuple(era.after(days) for era in self.eras)
        # An import that was cut off is erased together with its changes.
        earlier = group.sessions.filter(date__lt=eras[-1].before).count()
        if earlier != sum(len(era.numbers) for era in eras):
            return False
        self.eras, self.in_play, self.change = eras, in_play, rows[-1][:2]
        return True


def _in_play(group: Group) -> set[int]:
    return set(group.sessions.filter(ended_at=None, removed=False).values_list("number", flat=True))


@dataclass
class _Memory:
    in_use: threading.Lock = field(default_factory=threading.Lock)
    past: _Past | None = None


@lru_cache(maxsize=MOST_GROUPS)
def _memory(group_tag: str) -> _Memory:
    return _Memory()


@dataclass(frozen=True)
class Counted:
    """Some of a group's games that count in statistics. Make and use it in one snapshot."""

    group: Group
    _eras: tuple[_Era, ...]
    period: Period = field(default_factory=Period)
    measure: str = ""
    player: Player | None = None

    @classmethod
    def of(cls, group: Group) -> "Counted":
        memory = _memory(group.tag)
        with memory.in_use:
            if not (memory.past and memory.past.catch_up(group)):
                memory.past = _Past.of(group)
            return cls(group, memory.past.eras if memory.past else ())

    def only(self, **narrowing: Any) -> "Counted":
        return replace(self, **narrowing)

    @property
    def sessions(self) -> QuerySet[Session]:
        sessions = self.period.narrow(counted(self.group.sessions.all()))
        if self.measure:
            sessions = sessions.filter(measure=self.measure)
        return with_player(sessions, self.player) if self.player else sessions

    def in_parts(self, count: Callable[..., Count], *arguments: Hashable) -> list[Count]:
        """`count(sessions, *arguments)` of each era, then of the latest games.

        An era's is remembered, so it must read only the games, and must not be altered.
        """
        sessions, parts, since = self.sessions, [], date.min
        key = (count, arguments, self.period.first, self.period.last, self.measure, self.player)

        def count_in(era: _Era) -> Count:
            return count(sessions.filter(date__gte=era.first, date__lt=era.before), *arguments)

        for era in self._eras:
            parts.append(era.remembered(key, partial(count_in, era)))
            since = era.before
        return [*parts, count(sessions.filter(date__gte=since), *arguments)]
