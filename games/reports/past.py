"""Remembers what was counted in a group's earlier games, for as long as none of them changes.

Statistics are counted in two parts: the earlier games once, and the latest at every visit. Whether
the earlier ones have changed is read from the group's changes, so a write does nothing for this,
and a write by another process is seen too.
"""

import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from datetime import date
from functools import lru_cache
from typing import Any, TypeVar

from django.db.models import F, Max, QuerySet

from games.models import Change, Group, Player, Session
from games.reports.selection import Period, counted, with_player

Count = TypeVar("Count")

LATEST = 50  # games that are always counted afresh, with the rest of their first day
MOST_LATEST = 300  # then the earlier games are counted again, with these
MOST_GROUPS, MOST_COUNTS = 8, 64
_NO_CHANGE_YET = (0, "")
_Action = Change.Action
# Any other change that names no game, such as a merge of players, may have altered every game.
# So may one to a club night, whichever of its games it names.
_ALTER_NO_GAME = {
    *(_Action.NONE, _Action.PAID, _Action.UNPAID),
    *(_Action.SEASON, _Action.USUAL_RULES, _Action.LINK),
}


@dataclass
class _Past:
    """The games before a day, as they were at a change."""

    before: date
    games: int
    last_number: int
    latest: frozenset[int]  # the numbers of the other games
    change: tuple[int, str]  # its id, and its token, which tells it from a restored database's
    counts: dict[Hashable, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, group: Group) -> "_Past | None":
        dates = group.sessions.order_by("-date").values_list("date", flat=True)
        if not (day := list(dates[LATEST : LATEST + 1])):
            return None
        change = group.changes.order_by("pk").values_list("pk", "token").last()
        return cls(
            before=day[0],
            games=group.sessions.filter(date__lt=day[0]).count(),
            last_number=group.sessions.aggregate(last=Max("number"))["last"],
            latest=frozenset(
                group.sessions.filter(date__gte=day[0]).values_list("number", flat=True)
            ),
            change=change or _NO_CHANGE_YET,
        )

    def catch_up(self, group: Group) -> bool:
        """Whether the earlier games are still as they were."""
        # The sum keeps the database from reading all of the group's changes by its index.
        since = Change.objects.alias(of=F("group") + 0).filter(of=group.pk, pk__gte=self.change[0])
        columns = ("pk", "token", "action", "session__number")
        rows: list[tuple[int, str, str, int | None]] = [*since.order_by("pk").values_list(*columns)]
        if self.change == _NO_CHANGE_YET:
            rows.insert(0, (*_NO_CHANGE_YET, _Action.NONE, None))
        if not rows or rows[0][:2] != self.change:
            return False
        for _, _, action, number in rows[1:]:
            if action == _Action.NIGHT or (number is None and action not in _ALTER_NO_GAME):
                return False
            if number is not None and number <= self.last_number and number not in self.latest:
                return False
        if any(number > self.last_number + MOST_LATEST for *_, number in rows if number):
            return False
        # A game may have been added among them, or given a date among theirs.
        if group.sessions.filter(date__lt=self.before).count() != self.games:
            return False
        self.change = rows[-1][:2]
        return True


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
    _past: _Past | None
    period: Period = field(default_factory=Period)
    measure: str = ""
    player: Player | None = None

    @classmethod
    def of(cls, group: Group) -> "Counted":
        memory = _memory(group.tag)
        with memory.in_use:
            if not (memory.past and memory.past.catch_up(group)):
                memory.past = _Past.of(group)
            return cls(group, memory.past)

    def only(self, **narrowing: Any) -> "Counted":
        return replace(self, **narrowing)

    @property
    def sessions(self) -> QuerySet[Session]:
        sessions = self.period.narrow(counted(self.group.sessions.all()))
        if self.measure:
            sessions = sessions.filter(measure=self.measure)
        return with_player(sessions, self.player) if self.player else sessions

    def in_parts(self, count: Callable[..., Count], *arguments: Hashable) -> list[Count]:
        """`count(sessions, *arguments)` of the earlier games, then of the latest.

        The first is remembered, so it must read only the games, and must not be altered.
        """
        past, sessions = self._past, self.sessions
        if past is None:
            return [count(sessions, *arguments)]
        key = (count, arguments, self.period.first, self.period.last, self.measure, self.player)
        if (earlier := past.counts.pop(key, None)) is None:
            earlier = count(sessions.filter(date__lt=past.before), *arguments)
        past.counts[key] = earlier  # now the most recently used
        for unused in list(past.counts)[:-MOST_COUNTS]:
            past.counts.pop(unused, None)
        return [earlier, count(sessions.filter(date__gte=past.before), *arguments)]
