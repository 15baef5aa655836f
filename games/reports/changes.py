"""A session's changes, and which of them can still be undone."""

from django.db.models import Max

from games.models import Change
from games.models.table import Table


def with_ways_back(table: Table, changes: list[Change]) -> list[tuple[Change, bool]]:
    """Only the latest change to a line, or to the rules, can be undone."""
    made = table.session.changes
    latest = {row["last"] for row in made.exclude(line="").values("line").annotate(last=Max("pk"))}
    latest.add(made.filter(action="rules").aggregate(last=Max("pk"))["last"])
    undoable = ("corrected", "removed", "rules")
    return [(change, change.pk in latest and change.action in undoable) for change in changes]
