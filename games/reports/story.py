"""How one game went: its chart, its highlights, and a summary for the group chat."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from django.utils.dateformat import format as format_date

from games.models.table import Table
from games.reports.chart import Chart, Series, spread
from games.reports.figures import Best
from games.reports.measures import MEASURES
from games.reports.play.sheet import outcome
from games.scoring.seating import listed

MOST_NAMED = 4  # of those who share a highlight


@dataclass(frozen=True)
class Highlight:
    title: str
    text: str


class Story:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.measure = MEASURES[table.session.measure]
        self.lines = table.lines()
        self.seats = [seat for seat in table.seats if seat.place is not None or seat.total]
        counts = (int(table.rules.counts(stored.line.kind)) for stored in self.lines)
        self.played = list(accumulate(counts))  # up to and including each line
        # Each seat's total at the start and after every line.
        self.running = {
            seat.number: [0, *accumulate(each.points.get(seat.number, 0) for each in self.lines)]
            for seat in self.seats
        }

    def chart(self, most_points: int) -> Chart:
        """A point for each deal, which takes in any penalty that follows it."""
        lines_up_to = {played: index + 1 for index, played in enumerate(self.played)} | {0: 0}
        steps, unit = spread(self.played[-1], most_points), self.table.rules.unit
        names = [str(step) for step in steps]
        return Chart(
            title="Running totals",
            steps=steps,
            step_heading=f"After {unit}",
            step_names=names,
            ticks=names,
            series=[
                Series.of(
                    seat.player.name,
                    [self.running[seat.number][lines_up_to[step]] for step in steps],
                    self.measure.show,
                )
                for seat in self.seats
            ],
            show=self.measure.show,
        )

    @cached_property
    def highlights(self) -> list[Highlight]:
        found = {
            "Biggest swing": list(self._swings()),
            "Best call": list(self._best_calls()),
            "Comeback": list(self._comebacks()),
        }
        return [Highlight(title, _shared(texts)) for title, texts in found.items() if texts]

    def summary(self, link: str) -> str:
        session = self.table.session
        placed = sorted((seat for seat in self.seats if seat.place), key=lambda s: s.place or 0)
        return "\n".join(
            [
                f"{self.measure.title}, {format_date(session.date, 'l j F Y')}",
                outcome(self.table.winners),
                *(
                    f"{seat.place}. {seat.player} {self.measure.show(seat.total)}"
                    for seat in placed
                ),
                *(f"{highlight.title}: {highlight.text}" for highlight in self.highlights),
                link,
            ]
        )

    def _swings(self) -> Iterator[str]:
        """The most that one line moved one total. A round won is no swing."""
        best = Best(
            (max(map(abs, stored.points.values())), index)
            for index, stored in enumerate(self.lines)
        )
        for index in best.holders if best.score > 1 else ():
            moved = self.lines[index].points
            for points in (best.score, -best.score):
                if names := [self.table.name(seat) for seat in moved if moved[seat] == points]:
                    yield f"{listed(names)} {self.measure.show(points)} in {self._label(index)}"

    def _best_calls(self) -> Iterator[str]:
        best = Best(
            (max(stored.points.values()), index)
            for index, stored in enumerate(self.lines)
            if stored.deal.made
        )
        for index in best.holders:
            summary = self.table.summary(self.lines[index].line)
            yield f"{summary}, {self.measure.show(best.score)} in {self._label(index)}"

    def _comebacks(self) -> Iterator[str]:
        """How far a winner was ever behind the lead, if by more than a point or a round."""
        sign, dealt_in = self.measure.direction, set[int]()
        furthest = {seat.number: (0, 0) for seat in self.seats if seat.place == 1}
        for index, stored in enumerate(self.lines):
            dealt_in.update(stored.line.players)
            scores = {s: self.running[s][index + 1] * sign for s in dealt_in & self.running.keys()}
            for seat in furthest.keys() & dealt_in:
                furthest[seat] = max(furthest[seat], (max(scores.values()) - scores[seat], index))
        for seat, (behind, index) in furthest.items():
            if behind > 1:
                yield f"{self.table.name(seat)} was {behind} behind after {self._label(index)}"

    def _label(self, index: int) -> str:
        kind = self.lines[index].line.kind
        label = self.table.label(kind, self.played[index])
        return label if self.table.rules.counts(kind) else f"the {label}"


def _shared(texts: list[str]) -> str:
    more = len(texts) - MOST_NAMED
    return "; ".join([*texts[:MOST_NAMED], f"and {more} more"] if more > 0 else texts)
