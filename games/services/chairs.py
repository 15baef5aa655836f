"""Storing who is in the chairs, for all the writes that move anyone."""

from collections.abc import Sequence

from games.models.table import Table
from games.scoring.lines import Kind


def keep_past_chairs(table: Table) -> None:
    """Call before seats are added or reordered: until then a deal need not list its chairs."""
    if not table.rules.open_table:
        unlisted = table.session.deals.filter(chairs__isnull=True).exclude(kind=Kind.PENALTY)
        unlisted.update(chairs=table.numbers)


def seat_at_table(table: Table, chairs: Sequence[int]) -> None:
    session = table.session
    # Whoever is given a chair has not gone home. At an open table a leaver's chair is kept.
    for seat in () if table.rules.open_table else table.seats:
        if seat.number in chairs and not seat.present:
            seat.present = True
            seat.save(update_fields=["present"])
    session.chairs = None if list(chairs) == table.numbers else list(chairs)
    if session.next_dealer not in chairs:
        session.next_dealer = None
    session.version += 1
    session.in_play = ""
    session.save(update_fields=["chairs", "next_dealer", "version", "in_play"])
    table.forget_walk()
