"""A game as the paper book has it: oldest first, with each player's running total."""

from dataclasses import dataclass
from functools import cached_property

from games.models.lines import StoredLine
from games.models.table import Table
from games.reports.measures import MEASURES
from games.scoring.walk import ScoredLine
from games.values.money import format_money

# The most characters that fit a column of the usual width.
NAME_FITS, TOTAL_FITS, MONEY_FITS = 6, 5, 7


@dataclass(frozen=True)
class Cell:
    text: str
    style: str = ""  # CSS classes


@dataclass(frozen=True)
class BookLine:
    stored: StoredLine
    summary: str
    label: str = ""  # "deal 2"
    scored: ScoredLine | None = None  # None for a line that was removed
    cells: tuple[Cell, ...] = ()


class Book:
    def __init__(self, table: Table) -> None:
        """`table` holds the game from its first line."""
        self.table, self.measure = table, MEASURES[table.session.measure]
        self.names = table.names
        self.lines = [self._line(stored) for stored in table.stored if not stored.deal.undone]

    def _line(self, stored: StoredLine) -> BookLine:
        table = self.table
        if stored.deal.removed:
            return BookLine(stored, table.summary(stored.line))
        scored = table.scored(stored)
        cells = tuple(self._cell(scored, name) for name in self.names)
        return BookLine(stored, scored.score.summary, table.label(stored), scored, cells)

    def _cell(self, scored: ScoredLine, name: str) -> Cell:
        if name not in scored.score.points:
            return Cell("–", "level")
        line, total = scored.line, scored.after.totals[name]
        theirs = "theirs" if name in (line.caller, line.partner, line.winner) else ""
        return Cell(self.measure.show(total), f"{self.measure.tone(total)} {theirs}")

    @cached_property
    def totals(self) -> list[Cell]:
        measure = self.measure
        return [Cell(measure.show(s.total), measure.tone(s.total)) for s in self.table.seats]

    @cached_property
    def money(self) -> list[Cell]:
        """What each has won or lost so far. Empty without a stake."""
        stake, currency = self.table.session.stake, self.table.session.currency
        if not stake:
            return []
        return [
            Cell(_signed_money(seat.total * stake, currency), self.measure.tone(seat.total))
            for seat in self.table.seats
        ]

    @property
    def has_long_names(self) -> bool:
        return max(map(len, self.names)) > NAME_FITS

    @property
    def has_long_figures(self) -> bool:
        totals = (cell for line in self.lines for cell in line.cells)
        return any(len(cell.text) > TOTAL_FITS for cell in totals) or any(
            len(cell.text) > MONEY_FITS for cell in self.money
        )


def _signed_money(minor: int, currency: str) -> str:
    sign = "+" if minor > 0 else "−" if minor < 0 else ""
    return sign + format_money(abs(minor), currency)
