"""Scores the stored lines again, and names each derived figure that differs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from games.models import Deal, Group, Seat, Session
from games.models.lines import StoredLine, read_lines
from games.models.table import Table
from games.scoring.errors import ScoringError
from games.scoring.walk import score_game

GAMES_A_BATCH = 50  # of at most 500 lines each, so within any database's limit on parameters


def differences(group: Group) -> Iterator[str]:
    ids = list(group.sessions.order_by("number").values_list("pk", flat=True))
    for start in range(0, len(ids), GAMES_A_BATCH):
        yield from _settled(group, ids[start : start + GAMES_A_BATCH])


def _settled(group: Group, ids: Sequence[int]) -> list[str]:
    """A write between two of the reads would look like a difference, so read again after one."""
    revision = Group.objects.filter(pk=group.pk).values_list("revision", flat=True)
    while True:
        before = revision.first()
        found = list(_in_games(ids))
        if not found or revision.first() == before:
            return found


def _in_games(ids: Sequence[int]) -> Iterator[str]:
    seats: dict[int, list[Seat]] = defaultdict(list)
    for seat in Seat.objects.filter(session__in=ids).select_related("player").order_by("position"):
        seats[seat.session_id].append(seat)
    deals: dict[int, list[Deal]] = defaultdict(list)
    for deal in Deal.objects.filter(session__in=ids, removed=False).order_by("position"):
        deals[deal.session_id].append(deal)
    for session in Session.objects.filter(pk__in=ids).order_by("number"):
        try:
            table = Table(session, session.get_rules(), seats[session.pk])
            found = list(_in_game(table, read_lines(deals[session.pk], table.seats)))
        except ScoringError as error:
            found = [f"it cannot be scored. {error}"]
        except KeyError:
            found = ["a line names a seat that is not at this table"]
        yield from (f"game {session.number}: {difference}" for difference in found)


def _in_game(table: Table, lines: Sequence[StoredLine]) -> Iterator[str]:
    game = score_game(table.rules, table.names, (table.named(stored.line) for stored in lines))
    figures: list[tuple[str, object, object]] = []
    for nth, (stored, score) in enumerate(zip(lines, game.scores, strict=True), start=1):
        figures.append((f"whether line {nth} was made", stored.deal.made, score.made))
        figures += [
            (f"{name}’s score on line {nth}", stored.points.get(seat, 0), score.points.get(name, 0))
            for seat, name in zip(table.numbers, table.names, strict=True)
        ]
    for seat, name in zip(table.seats, table.names, strict=True):
        figures.append((f"{name}’s total", seat.total, game.totals[name]))
        figures.append((f"{name}’s place", seat.place, game.places.get(name)))
    figures.append((f"the number of {table.rules.unit}s", table.session.played, game.played))
    for what, kept, fresh in figures:
        if kept != fresh:
            yield f"{what} is stored as {kept}, and works out as {fresh}"
