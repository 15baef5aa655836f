"""A session as its page shows it: the totals, whose deal it is, and the latest lines."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import QuerySet

from games.models import Deal, Session
from games.models.lines import StoredLine
from games.models.prepared import Prepared
from games.models.table import Table
from games.scoring.errors import ScoringError
from games.scoring.lines import Line, Score
from games.scoring.seating import left_of, listed

LATEST = 12  # lines shown of a long sheet, so that a save costs the same at any length


def _newest_first(session: int) -> QuerySet[Deal]:
    return Deal.objects.filter(session=session, undone=False).order_by("-position")


_whole = Prepared(_newest_first)
_latest = Prepared(lambda session: _newest_first(session)[: LATEST + 1])


@dataclass(frozen=True)
class ShownLine:
    stored: StoredLine
    line: Line[str]
    score: Score
    label: str  # "deal 2"
    number: str  # "2"; blank for a line that is not one of the deals
    points: list[tuple[str, int | None]]  # for each seat; None where they had no part


@dataclass(frozen=True)
class Tile:
    number: int
    name: str
    total: int
    ahead: bool
    deals: bool
    away: str  # why they hold no cards now


def progress(session: Session) -> str:
    """Deal 5 of 8."""
    of = f" of {session.length}" if session.length else ""
    return f"{session.get_rules().unit.capitalize()} {session.played + 1}{of}"


def outcome(winners: list[str]) -> str:
    if not winners:
        return "No winner"
    return f"{listed(winners)} {'wins' if len(winners) == 1 else 'win'}"


class Sheet:
    def __init__(self, table: Table, *, whole: bool = False) -> None:
        self.table, self.session, self.rules = table, table.session, table.rules
        latest = (_whole if whole else _latest)(self.session.pk)
        self.has_more = not whole and len(latest) > LATEST
        if self.has_more and all(deal.removed for deal in latest[:LATEST]):
            latest, self.has_more = _whole(self.session.pk), False
        self.rows = self._rows(table.read(latest[:LATEST] if self.has_more else latest))
        self.standing = [row for row in self.rows if not row.stored.deal.removed]  # newest first
        self.last = self.standing[0] if self.standing else None
        self.dealer = table.dealer_of_next(latest[::-1], table.present)
        self.playing = self.rules.playing(table.present, self.dealer)

    def _rows(self, lines: list[StoredLine]) -> list[ShownLine]:
        table, played, rows = self.table, self.session.played, []
        for stored in lines:
            line = table.named(stored.line)
            try:
                score = self.rules.score(line)
            except ScoringError:
                score = Score({}, table.summary(stored.line))
            counts = self.rules.counts(line.kind) and not stored.deal.removed
            points = [(seat.player.name, stored.points.get(seat.number)) for seat in table.seats]
            label = table.label(line.kind, played)
            rows.append(
                ShownLine(stored, line, score, label, str(played) if counts else "", points)
            )
            played -= counts
        return rows

    @property
    def in_reading_order(self) -> list[ShownLine]:
        """During play the newest line matters most; afterwards it reads like paper."""
        return self.rows[::-1] if self.session.finished else self.rows

    @property
    def heading(self) -> str:
        if self.session.finished:
            return outcome(self.table.winners)
        return progress(self.session)

    @property
    def dealer_name(self) -> str:
        return self.table.name(self.dealer)

    @property
    def leader_name(self) -> str:
        return self.table.name(left_of(self.dealer, self.table.numbers, self.playing))

    @cached_property
    def tiles(self) -> list[Tile]:
        in_play, seats = not self.session.finished, self.table.seats
        level = in_play and all(seat.place in (1, None) for seat in seats)

        def away(number: int, present: bool) -> str:
            if not present:
                return "left"
            return "sits out" if in_play and number not in self.playing else ""

        return [
            Tile(
                seat.number,
                seat.player.name,
                seat.total,
                ahead=seat.place == 1 and not level,
                deals=in_play and seat.number == self.dealer,
                away=away(seat.number, seat.present),
            )
            for seat in seats
        ]

    @cached_property
    def entry_mark(self) -> str:
        """Changes only when the entry controls must be drawn anew."""
        session = self.session
        basis = (session.version, session.finished, session.removed, session.date, self.table.names)
        return hashlib.sha256(ascii(basis).encode()).hexdigest()[:8]

    def state(self) -> dict[str, Any]:
        """What the phone adds its waiting results to."""
        session = self.session
        return {
            "version": session.version,
            "played": session.played,
            "length": session.length,
            "atLeast": session.extended_to,
            "dealer": self.dealer,
            "firstDealer": session.first_dealer,
            "totals": {seat.number: seat.total for seat in self.table.seats},
            "ahead": [tile.number for tile in self.tiles if tile.ahead],
            "lines": [
                {
                    "token": row.stored.deal.token,
                    "version": row.stored.deal.version,
                    "dealer": row.stored.line.dealer,
                    "counts": bool(row.number),
                    "points": row.stored.points,
                }
                for row in reversed(self.standing)
            ],
            "more": self.has_more,
        }
