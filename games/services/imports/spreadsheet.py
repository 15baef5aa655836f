"""Adding games from score sheets: all of them or none, and none twice."""

import datetime as dt
import hashlib
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.utils import timezone

from games.models import Change, Group
from games.models.group import MAX_PLAYERS, new_token
from games.models.inserts import insert_rows
from games.models.table import Table
from games.scoring.lines import Line
from games.scoring.rules import Rules
from games.services.errors import Conflict, Refused
from games.services.imports import games as bulk
from games.services.sessions.start import group_name_for
from games.services.transaction import Turns, Write, check_token, nothing_changed, once
from games.values.text import fold

# A group that is in use takes its sheets in one transaction, which must stay short.
MAX_LINES_AT_ONCE = 10_000
REPEAT_WAITS = 10  # seconds


@dataclass(frozen=True, kw_only=True)
class ImportedGame:
    """A game as a score sheet tells it."""

    rules: Rules
    names: tuple[str, ...]  # clockwise
    lines: tuple[Line[str], ...]
    date: dt.date | None

    @cached_property
    def fingerprint(self) -> str:
        """The same for the same results, whatever the spelling, notes or column order."""
        results = []
        for line in (line.renamed(fold) for line in self.lines):
            # Only what was typed in and counts: cards left in hand may not, under today's rules.
            typed = line.points.items() & self.rules.score(line).points.items()
            points = sorted((name, points) for name, points in typed if points)
            who = (line.caller, line.partner, line.winner)
            results.append((line.kind.value, line.call, who, line.tricks, line.made, points))
        told = ascii((sorted(map(fold, self.names)), results))
        return hashlib.sha256(told.encode()).hexdigest()[:32]


def find_doubles(group: Group | None, sheets: Sequence[ImportedGame]) -> list[str]:
    """For each sheet, where its game already is; blank for a new one."""
    seen = _known_games(group, sheets) if group else defaultdict(list)
    doubles = []
    for sheet in sheets:
        same = seen[sheet.fingerprint]
        found = (where for date, where in same if sheet.date in (None, date))
        doubles.append(next(found, ""))
        same.append((sheet.date, "an earlier sheet of this import"))
    return doubles


def _known_games(
    group: Group, sheets: Sequence[ImportedGame]
) -> dict[str, list[tuple[dt.date | None, str]]]:
    known: dict[str, list[tuple[dt.date | None, str]]] = defaultdict(list)
    # As they were imported, since they may have been corrected since.
    imported: Any = group.changes.filter(action=Change.Action.GAME_IMPORTED, session__removed=False)
    for number, after in imported.values_list("session__number", "after"):
        date = after["date"] and dt.date.fromisoformat(after["date"])
        known[after["sheet"]].append((date, f"game {number}"))
    # As they stand, for a sheet that was downloaded from this group.
    dates = {sheet.date or group.local_date(timezone.now()) for sheet in sheets}
    for table in Table.each(group, group.sessions.filter(date__in=dates, removed=False)):
        session = table.session
        lines = tuple(table.named(stored.line) for stored in table.lines())
        game = ImportedGame(
            rules=table.rules, names=tuple(table.names), lines=lines, date=session.date
        )
        known[game.fingerprint].append((game.date, f"game {session.number}"))
    return known


def check_room(group: Group | None, sheets: Sequence[ImportedGame], *, at_once: bool) -> None:
    names = {fold(name) for sheet in sheets for name in sheet.names}
    if group:
        names.update(group.players.values_list("folded", flat=True))
    if len(names) > MAX_PLAYERS:
        raise Refused(f"A group can have at most {MAX_PLAYERS} players.")
    if at_once and sum(len(sheet.lines) for sheet in sheets) > MAX_LINES_AT_ONCE:
        raise Refused(
            f"A group takes at most {MAX_LINES_AT_ONCE:,} lines at a time. Import fewer sheets."
        )


@once
def add_sheets(write: Write, *, sheets: Sequence[ImportedGame]) -> Change:
    check_room(write.group, sheets, at_once=True)
    if not (fresh := _fresh(write.group, sheets)):
        return nothing_changed()
    session_ids = _add(write.group, fresh)
    # A single game is named, so that whoever imported it can be taken there.
    return Change(
        action=Change.Action.SHEETS, session_id=session_ids[0] if len(fresh) == 1 else None
    )


def group_from_sheets(
    sheets: Sequence[ImportedGame], progress: Callable[[int], object] | None = None, **columns: Any
) -> Group:
    check_room(None, sheets, at_once=False)
    fresh, turns = _fresh(None, sheets), Turns()
    usual = {sheet.rules.game: sheet.rules.to_data() for sheet in fresh}
    with bulk.new_group(name=group_name_for(fresh[0].names), rules=usual, **columns) as group:
        done = 0
        for batch in bulk.in_batches(fresh):
            with turns.take():
                _add(group, batch)
            done += len(batch)
            if progress:
                progress(done)
    return group


def group_made_by(token: str) -> Group | None:
    """For a repeat of the import that made it: a double tap, or a reload after a lost reply."""
    check_token(token)
    # A browser shows only the reply to the second tap, so that one waits for the first.
    deadline = time.monotonic() + REPEAT_WAITS
    made = Group.objects.filter(token=token).exclude(changes__token=token)
    while (group := made.first()) and group.importing:
        if time.monotonic() >= deadline:
            raise Conflict(bulk.UNDER_WAY)
        time.sleep(0.2)
    return group


def _fresh(group: Group | None, sheets: Sequence[ImportedGame]) -> list[ImportedGame]:
    """Those that are no doubles, oldest first, so that games are numbered as they were played."""
    doubles = find_doubles(group, sheets)
    fresh = [sheet for sheet, double in zip(sheets, doubles, strict=True) if not double]
    return sorted(fresh, key=lambda sheet: sheet.date or dt.date.max)


def _add(group: Group, sheets: Sequence[ImportedGame]) -> list[int]:
    games = []
    for sheet in sheets:
        record = _record(group, sheet)
        score = record.score()
        if sheet.rules.length is not None and score.played > sheet.rules.length:
            record = replace(record, session={"extended_to": score.played})
        games.append((record, score))
    session_ids = bulk.add_scored_games(group, games)
    changes = [
        {
            "group_id": group.pk,
            "session_id": session_id,
            "token": new_token(),
            "action": Change.Action.GAME_IMPORTED,
            "summary": "Imported from a score sheet",
            "after": {"sheet": sheet.fingerprint, "date": sheet.date and sheet.date.isoformat()},
        }
        for sheet, session_id in zip(sheets, session_ids, strict=True)
    ]
    insert_rows(Change, changes)
    return session_ids


def _record(group: Group, sheet: ImportedGame) -> bulk.GameRecord:
    moment = timezone.now()
    if sheet.date:
        moment = dt.datetime.combine(sheet.date, dt.time(12), group.zone)
    stayed = sheet.lines[-1].players if sheet.rules.open_table else sheet.names
    return bulk.GameRecord(
        rules=sheet.rules,
        names=sheet.names,
        lines=sheet.lines,
        date=group.local_date(moment),
        started_at=moment,
        ended_at=moment,
        seats={name: {"present": name in stayed} for name in sheet.names},
    )
