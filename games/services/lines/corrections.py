"""Changes to a line that is on the sheet: correct, undo, remove and restore."""

from games.models import Change
from games.models.lines import StoredLine
from games.models.table import Table
from games.scoring.lines import Kind, Line
from games.services.errors import Conflict, LineClash
from games.services.lines.entry import (
    check_version,
    checked_score,
    corrected,
    find_line,
    make_room,
    store_line,
)
from games.services.lines.figures import score_afresh
from games.services.transaction import Write, check_token, nothing_changed, once


@once
def correct_line(
    write: Write,
    *,
    number: int,
    token: str,
    line: Line[int],
    version: int,
    game_version: int | None = None,
) -> Change:
    table = write.table(number)
    stored = find_line(table, token)
    if stored.deal.removed:
        raise Conflict("This line was removed on another phone. Restore it to correct it.")
    line = corrected(table, stored.line, line)
    if line == stored.line:
        return nothing_changed(table.session)
    _check_unchanged(table, stored, version, mine=table.in_full(line))
    if game_version is not None:
        check_version(table, game_version)
    if line.bids != stored.line.bids:
        checked_score(table, line)
    return replace_line(table, stored, line)


def replace_line(table: Table, stored: StoredLine, line: Line[int]) -> Change:
    label = table.label_of(stored.deal)
    stored.deal.version += 1
    store_line(table, stored.deal, line, table.score(line))
    score_afresh(table)
    was, now = table.summary(stored.line), table.summary(line)
    if was == now:
        was, now = table.in_full(stored.line), table.in_full(line)
    return Change(
        session=table.session,
        action="corrected",
        summary=f"Corrected {label}: {was} → {now}",
        line=stored.deal.token,
        before=stored.line.to_data(),
        after=line.to_data(),
    )


@once
def undo_line(write: Write, *, number: int, token: str, version: int) -> Change:
    """Take back the line named. If it was the last, the game is open again."""
    table = write.table(number)
    session = table.session
    if not session.deals.filter(token=token).exists():
        # The line may still be on its way. Spending its token keeps it out.
        check_token(token)
        if token != write.token:
            write.group.changes.get_or_create(token=token, defaults={"action": "none"})
        return nothing_changed(session)
    stored = find_line(table, token)
    later = table.standing.filter(position__gt=stored.deal.position)
    if not stored.deal.removed and not later.exists():
        stored.deal.undone = True
        if stored.line.kind != Kind.PENALTY:
            session.ended_at, session.in_play = None, ""
    return _take_off(table, stored, version, "Took back")


@once
def remove_line(write: Write, *, number: int, token: str, version: int) -> Change:
    table = write.table(number)
    return _take_off(table, find_line(table, token), version, "Removed")


@once
def restore_line(write: Write, *, number: int, token: str, lengthen: bool = False) -> Change:
    table = write.table(number)
    stored = find_line(table, token)
    deal = stored.deal
    if not deal.removed:
        return nothing_changed(table.session)
    score = table.score(stored.line)
    make_room(table, stored.line, lengthen=lengthen)
    deal.removed = deal.undone = False
    deal.save(update_fields=["removed", "undone"])
    score_afresh(table)
    return Change(
        session=table.session,
        action="restored",
        summary=f"Restored {table.label_of(deal)}: {score.summary}",
        line=deal.token,
        after=stored.line.to_data(),
    )


def _take_off(table: Table, stored: StoredLine, version: int, verb: str) -> Change:
    deal = stored.deal
    if deal.removed:
        return nothing_changed(table.session)
    _check_unchanged(table, stored, version, mine="Take it off the sheet")
    deal.removed = True
    deal.save(update_fields=["removed", "undone"])
    score_afresh(table)
    return Change(
        session=table.session,
        action="removed",
        summary=f"{verb} {table.label_of(deal)}: {table.summary(stored.line)}",
        line=deal.token,
        before=stored.line.to_data(),
    )


def _check_unchanged(table: Table, stored: StoredLine, version: int, *, mine: str) -> None:
    if version != stored.deal.version:
        raise LineClash(
            f"{table.label_of(stored.deal).capitalize()} was corrected on another phone meanwhile.",
            line=stored.deal.token,
            version=stored.deal.version,
            theirs=table.in_full(stored.line),
            mine=mine,
        )
