"""Reading all of a group's games as they stood at one moment, a few at a time."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from django.db import connection
from django.db.models import QuerySet

from games.models import Deal, Group, Seat, Session
from games.models.lines import StoredLine, read_lines
from games.models.table import Table

_GAMES_AT_A_TIME = 50


@contextmanager
def snapshot() -> Iterator[None]:
    """Not transaction.atomic(), which on SQLite would make every writer wait."""
    if connection.in_atomic_block:
        yield
        return
    mode = "DEFERRED" if connection.vendor == "sqlite" else "ISOLATION LEVEL REPEATABLE READ"
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN {mode}")
        try:
            yield
        finally:
            cursor.execute("COMMIT")


def walk(group: Group, sessions: QuerySet[Session]) -> Iterator[tuple[Table, list[StoredLine]]]:
    """Each game with all its lines in order, removed ones too."""
    players = group.players.in_bulk()
    remaining = sessions.iterator(chunk_size=_GAMES_AT_A_TIME)
    while batch := list(islice(remaining, _GAMES_AT_A_TIME)):
        seats, lines = defaultdict(list), defaultdict(list)
        all_seats = list(Seat.objects.filter(session__in=batch).order_by("position"))
        for seat in all_seats:
            seat.player = players[seat.player_id]
            seats[seat.session_id].append(seat)
        deals = list(Deal.objects.filter(session__in=batch).order_by("session", "position"))
        for stored in read_lines(deals, all_seats):
            lines[stored.deal.session_id].append(stored)
        for session in batch:
            yield Table(session, session.get_rules(), seats[session.pk]), lines[session.pk]
