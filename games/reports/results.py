"""Who finished where in each game: what standings, records and a player's page add up."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from django.db.models import QuerySet

from games.models import Player, Seat, Session
from games.reports.figures import Rate
from games.reports.measures import MEASURES, Measure
from games.reports.past import Counted

FORM_GAMES = 5


class Played(NamedTuple):
    number: int
    date: date


@dataclass
class Career:
    """One player's games, oldest first. A list for each column keeps long histories quick."""

    player: Player
    measure: Measure
    games: list[int]  # indexes into Results.games
    totals: list[int]
    places: list[int]
    # Penalties paid or received in a game that ended before the player was dealt in.
    aside: int = 0

    @cached_property
    def wins(self) -> Rate:
        return Rate(self.places.count(1), len(self.places))

    @cached_property
    def points(self) -> int:
        return sum(self.totals) + self.aside

    @property
    def shown_points(self) -> str:
        return self.measure.show(self.points)

    @property
    def per_game(self) -> str:
        return self.measure.show_average(self.points, len(self.games))

    @property
    def tone(self) -> str:
        return self.measure.tone(self.points)

    @property
    def form(self) -> list[int]:
        return self.places[-FORM_GAMES:]

    def runs(self, *, won: bool) -> list[tuple[int, int]]:
        """Each unbroken run of wins, or of games without one: its length and its last game."""
        found, end = [], 0
        for is_win, run in groupby(self.places, (1).__eq__):
            length = len(list(run))
            end += length
            if is_win == won:
                found.append((length, self.games[end - 1]))
        return found


@dataclass(frozen=True)
class Results:
    measure: Measure
    games: list[Played]  # oldest first
    careers: dict[int, Career]  # by player id
    schedules: int  # how many payment schedules the games were played under


def measures_in(games: Counted) -> list[Measure]:
    found = set().union(*games.in_parts(_measures))
    return [measure for key, measure in MEASURES.items() if key in found]


def _measures(sessions: QuerySet[Session]) -> set[str]:
    return set(sessions.values_list("measure", flat=True).distinct())


def read_results(counted: Counted, measure: Measure) -> Results:
    """Every player's totals and places in the games of one measure."""
    parts = counted.only(measure=measure.key).in_parts(_read_part)
    placed = Player.objects.filter(pk__in={pk for part in parts for pk in part.columns})
    careers = {who.pk: Career(who, measure, [], [], []) for who in placed}
    games: list[Played] = []
    for part in parts:
        start = len(games)
        games += part.games
        for pk, career in careers.items():
            indexes, totals, places = part.columns.get(pk, ((), (), ()))
            career.games += [start + index for index in indexes] if start else indexes
            career.totals += totals
            career.places += places
            career.aside += part.aside[pk]
    return Results(measure, games, careers, len(set().union(*(part.schedules for part in parts))))


class _Part(NamedTuple):
    games: list[Played]
    schedules: set[str]
    columns: dict[int, tuple[tuple[int, ...], ...]]  # a Career's three, by player id
    aside: Counter[int]


def _read_part(sessions: QuerySet[Session]) -> _Part:
    rows = sessions.order_by("date", "number").values_list("pk", "number", "date", "schedule")
    part, index_of = _Part([], set(), {}, Counter()), {}
    for pk, number, day, schedule in rows:
        index_of[pk] = len(part.games)
        part.games.append(Played(number, day))
        part.schedules.add(schedule)

    placed = defaultdict(list)
    seats = Seat.objects.filter(session__in=sessions)
    for session, player, total, place in seats.values_list("session", "player", "total", "place"):
        if place is None:
            part.aside[player] += total
        else:
            placed[player].append((index_of[session], total, place))
    for player, results in placed.items():
        part.columns[player] = tuple(zip(*sorted(results), strict=True))
    return part
