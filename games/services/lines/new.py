"""New lines: the next one, and one that was forgotten."""

from django.db.models import F, Subquery

from games.models import Change, Deal
from games.models.prepared import Prepared
from games.models.table import Table
from games.scoring.lines import Kind, Line
from games.services.errors import AlreadyAgreed, GameFull, LineClash, SheetMoved
from games.services.lines.entry import (
    check_version,
    checked_score,
    corrected,
    dealt,
    find_line,
    make_room,
    same_result,
    store_line,
)
from games.services.lines.figures import add_to_totals
from games.services.transaction import Write, once

_FAR = 1_000_000

_all_lines = Prepared(lambda session: Deal.objects.filter(session=session).order_by("position"))
_lines_from = Prepared(
    lambda session, token: Deal.objects.filter(
        session=session,
        position__gte=Subquery(
            Deal.objects.filter(session=session, token=token).values("position")
        ),
    ).order_by("position")
)


@once
def add_line(
    write: Write, *, number: int, line: Line[int], after: str, version: int, lengthen: bool = False
) -> Change:
    """Add the line that follows `after` (a line's token; blank on an empty sheet)."""
    table = write.table(number)
    session = table.session
    tail = _from(table, after)
    _check_no_rival(table, line, tail[1:] if after else tail)
    check_version(table, version)
    line = dealt(table, line, table.present, table.dealer_of_next(tail, table.present))
    score = checked_score(table, line)
    make_room(table, line, lengthen=lengthen)
    if session.finished and line.kind != Kind.PENALTY:
        if not lengthen:
            raise GameFull("This game has ended, so nothing more was added to it.")
        session.ended_at = None
    deal = Deal(session=session, token=write.token, position=tail[-1].position + 1 if tail else 1)
    store_line(table, deal, line, score)
    if line.kind != Kind.PENALTY:
        session.in_play = ""
    add_to_totals(table, table.named(line), score)
    return Change(
        session=session,
        action="added",
        summary=f"Added {table.label(line.kind, session.played)}: {score.summary}",
        line=deal.token,
        after=line.to_data(),
    )


@once
def insert_line(
    write: Write,
    *,
    number: int,
    line: Line[int],
    before: str,
    after: str,
    version: int,
    lengthen: bool = False,
) -> Change:
    """Put a forgotten line between `after` and `before`."""
    table = write.table(number)
    following = find_line(table, before)
    deals, position = table.session.deals, following.deal.position
    previous = table.line_before(following.deal)
    if (previous.token if previous else "") != after:
        raise SheetMoved("The sheet was changed at this very place on another phone.")
    check_version(table, version)
    among = table.among(following.line)
    line = dealt(table, line, among, table.dealer_before(position, among))
    score = checked_score(table, line)
    make_room(table, line, lengthen=lengthen)
    # In two steps, because positions must stay unique after every row.
    deals.filter(position__gte=position).update(position=F("position") + _FAR + 1)
    deals.filter(position__gt=_FAR).update(position=F("position") - _FAR)
    deal = Deal(session=table.session, token=write.token, position=position)
    store_line(table, deal, line, score)
    add_to_totals(table, table.named(line), score)
    return Change(
        session=table.session,
        action="added",
        summary=f"Inserted {table.label_of(deal)}: {score.summary}",
        line=deal.token,
        after=line.to_data(),
    )


def _from(table: Table, after: str) -> list[Deal]:
    """The line `after` and all that follow it, removed ones too."""
    if not after:
        return _all_lines(table.session.pk)
    tail = _lines_from(table.session.pk, after)
    if not tail or tail[0].removed:
        raise SheetMoved("The line before this one is no longer on the sheet.")
    return tail


def _check_no_rival(table: Table, line: Line[int], later: list[Deal]) -> None:
    # A penalty is not one of the deals, so neither stands in the other's way.
    is_penalty = line.kind == Kind.PENALTY
    rivals = [d for d in later if not d.removed and (d.kind == Kind.PENALTY) == is_penalty]
    if not rivals:
        return
    [rival] = table.read(rivals[:1])
    mine, label = corrected(table, rival.line, line), table.label_of(rival.deal).capitalize()
    if same_result(rival.line, mine):
        raise AlreadyAgreed(
            f"{label} was already entered, with the same result: {table.summary(mine)}.",
            line=rival.deal.token,
        )
    raise LineClash(
        f"{label} was already entered on another phone, with a different result.",
        line=rival.deal.token,
        version=rival.deal.version,
        theirs=table.in_full(rival.line),
        mine=table.in_full(mine),
    )
