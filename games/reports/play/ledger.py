"""A game as the phone's ledger takes it. The shapes are in types/ledger.d.ts."""

from typing import Any

from games.reports.play.fields import contract_fields, write_bids
from games.reports.play.sheet import Sheet, ShownLine
from games.scoring.lines import Kind, Line

_NAMED_BY_OTHER_FIELDS = (Kind.CONTRACT, Kind.ROUND)


def for_the_ledger(sheet: Sheet) -> dict[str, Any]:
    table, session, now = sheet.table, sheet.session, sheet.now
    rows = sheet.standing[::-1]
    opening = table.before(rows[0].stored) if rows else now
    return {
        "number": session.number,
        "revision": session.group.revision,
        "version": session.version,
        "schedule": session.schedule,
        "date": session.date.isoformat(),
        "finished": session.finished,
        "over": now.is_over,
        "again": not session.night_number and not session.removed,
        "played": session.played,
        "length": sheet.rules.length,
        "atLeast": session.extended_to,
        "tieBreak": session.tie_break,
        "dealer": table.number(now.dealer),
        "seats": table.numbers,
        "chairs": [table.number(name) for name in now.present],
        "left": [seat.number for seat in table.seats if not seat.present],
        "placed": [seat.number for seat in table.seats if seat.place],
        "totals": {seat.number: seat.total for seat in table.seats},
        "opening": {
            "dealer": table.number(opening.dealer) if rows else _first_dealer(sheet),
            "doubled": opening.doubled,
        },
        "lines": [_line(row, sheet.rules.counts_hands) for row in rows],
        "gaps": [row.stored.deal.token for row in sheet.rows if row.stored.deal.removed],
        "more": sheet.has_more,
    }


def _first_dealer(sheet: Sheet) -> int:
    """The one in turn, where another was chosen for a first deal that has been undone."""
    session = sheet.session
    is_chosen = session.next_dealer is not None
    return session.first_dealer if is_chosen else sheet.table.number(sheet.now.dealer)


def _line(row: ShownLine, counts_hands: bool) -> dict[str, Any]:
    stored = row.stored
    return {
        "token": stored.deal.token,
        "version": stored.deal.version,
        "result": _result(stored.line, counts_hands),
        "players": stored.line.players,
        "points": stored.points,
        "text": row.score.summary,
    }


def _result(line: Line[int], counts_hands: bool) -> dict[str, str]:
    """The fields that a phone would send for the line."""
    fields = {
        "kind": None if line.kind in _NAMED_BY_OTHER_FIELDS else line.kind,
        **contract_fields(line),
        "winner": line.winner,
        "dealer": line.dealer,
        "note": line.note,
        "bids": write_bids(line.bids),
    }
    if line.caught:
        fields["caught"] = ",".join(map(str, line.caught))
    if counts_hands or line.kind != Kind.ROUND:
        for seat, points in line.points.items():
            if points or seat != line.winner:
                fields[f"points{seat}"] = points
    return {name: str(value) for name, value in fields.items() if value is not None and value != ""}
