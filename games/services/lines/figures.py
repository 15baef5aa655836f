"""Derived figures, written in the same transaction as the lines they come from."""

from collections.abc import Mapping

from django.utils import timezone

from games.models import Hand
from games.models.prepared import save_columns
from games.models.table import Table
from games.scoring.lines import Line, Score
from games.scoring.seating import places
from games.scoring.walk import score_game


def add_to_totals(table: Table, line: Line[str], score: Score) -> None:
    """For a new line, at a cost that does not grow with the sheet."""
    counts = table.rules.counts(line.kind)
    totals, placed = {}, {}
    for seat in table.seats:
        name = seat.player.name
        totals[name] = seat.total + score.points.get(name, 0)
        if seat.place is not None or (counts and name in line.players):
            placed[name] = totals[name]
    ranks = places(placed, lowest_wins=table.rules.lowest_wins)
    _store(table, table.session.played + counts, totals, ranks)


def score_afresh(table: Table) -> None:
    """After any other change to the lines or the rules."""
    lines = table.lines()
    game = score_game(table.rules, table.names, (table.named(stored.line) for stored in lines))
    for stored, score in zip(lines, game.scores, strict=True):
        for number, points in stored.points.items():
            if (fresh := score.points[table.name(number)]) != points:
                Hand.objects.filter(deal=stored.deal, seat=table.seat(number)).update(points=fresh)
    _store(table, game.played, game.totals, game.places)


def _store(table: Table, played: int, totals: Mapping[str, int], ranks: Mapping[str, int]) -> None:
    for seat in table.seats:
        seat.total, seat.place = totals[seat.player.name], ranks.get(seat.player.name)
    save_columns(table.seats, "total", "place")
    session = table.session
    session.played = played
    if table.is_full and not session.finished:
        session.ended_at, session.in_play = timezone.now(), ""
    save_columns([session], "played", "ended_at", "extended_to", "in_play")
