"""The group's ranking in one measure, and how it came about."""

from bisect import bisect_right
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate

from django.utils.dateformat import format as format_date

from games.reports.chart import MOST_SERIES, Chart, Series, spread
from games.reports.results import Career, Results
from games.values.dates import short_date

CHART_POINTS = 24


def ranking(results: Results) -> list[tuple[int, Career]]:
    """Players ranked by points; where lowest wins, per game, or staying away would win."""

    def merit(career: Career) -> Fraction:
        if results.measure.rules.lowest_wins:
            return -Fraction(career.points, len(career.games))
        return Fraction(career.points)

    merits = {pk: merit(career) for pk, career in results.careers.items()}
    order = sorted(merits.values(), reverse=True)
    ranked = [(order.index(merits[pk]) + 1, career) for pk, career in results.careers.items()]
    return sorted(ranked, key=lambda row: (row[0], row[1].player.folded))


def chart_over_time(results: Results, careers: Sequence[Career]) -> Chart:
    """A chart of the ranking's figure after each game, for those who played the most."""
    measure, games = results.measure, results.games
    steps = spread(len(games), CHART_POINTS)
    regulars = sorted(careers, key=lambda career: -len(career.games))[:MOST_SERIES]
    # Lines are ordered by player id, so that a player keeps a colour when the ranking changes.
    regulars.sort(key=lambda career: career.player.pk)
    long = (games[-1].date - games[0].date).days > 300
    title = f"{measure.points} {'per game ' if measure.rules.lowest_wins else ''}over time"
    days = [games[step - 1].date for step in steps[1:]]
    return Chart(
        title=title,
        steps=steps,
        step_heading="After",
        step_names=["", *map(short_date, days)],
        ticks=["", *(format_date(day, "M Y" if long else "j M") for day in days)],
        series=[_series(career, steps) for career in regulars],
        show=measure.show,
    )


def _series(career: Career, steps: list[int]) -> Series:
    measure, running = career.measure, [0, *accumulate(career.totals)]
    running[-1] = career.points
    played = [bisect_right(career.games, step - 1) for step in steps]
    if not measure.rules.lowest_wins:
        return Series.of(career.player.name, [running[count] for count in played], measure.show)
    return Series(
        career.player.name,
        [running[count] / count if count else None for count in played],
        [measure.show_average(running[count], count) if count else "–" for count in played],
    )
