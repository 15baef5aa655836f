"""A session's changes, and which of them can still be undone."""

from django.db.models import Max

from games.models import Change
from games.models.table import Table


def with_ways_back(table: Table, changes: list[Change]) -> list[tuple[Change, bool]]:
    """Only the latest change to a line, to the dealers or to the rules can be undone."""
    made, action = table.session.changes, Change.Action
    undoable = (action.LINE_CORRECTED, action.LINE_REMOVED, action.DEALERS, action.RULES)
    of_lines = made.exclude(line="").values("line")
    of_the_game = made.filter(line="").values("action")
    latest = {
        row["last"] for rows in (of_lines, of_the_game) for row in rows.annotate(last=Max("pk"))
    }
    return [(change, change.pk in latest and change.action in undoable) for change in changes]
