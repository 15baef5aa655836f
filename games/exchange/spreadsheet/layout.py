"""What a game's score sheet can answer. Shared code asks this, never which game it is."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Generic, TypeVar

from games.exchange.errors import expected
from games.exchange.spreadsheet.cells import is_dash
from games.scoring.lines import Line
from games.scoring.rules import Rules
from games.scoring.seating import listed
from games.values.text import fold

R = TypeVar("R", bound=Rules)


@dataclass
class Row:
    number: int
    seats: Mapping[str, str]  # the players' names by folded name, clockwise
    cells: Mapping[str, str]  # by heading, without the players' and the empty ones
    points: dict[str, int] = field(default_factory=dict)
    absent: list[str] = field(default_factory=list)

    @property
    def names(self) -> list[str]:
        return list(self.seats.values())

    def __getitem__(self, column: str) -> str:
        """A dash is another way to leave a cell empty."""
        text = self.cells.get(column, "")
        return "" if is_dash(text) and not self.named(text) else text

    def named(self, text: str) -> str | None:
        typed = fold(text)
        return self.seats.get(typed) or self.seats.get(typed.removesuffix("."))

    def player(self, column: str) -> str:
        if name := self.named(self[column]):
            return name
        raise expected(column, f"a player ({listed(self.names, 'or')})", self[column])

    def maybe_player(self, column: str) -> str | None:
        return self.player(column) if self[column] else None


class Layout(ABC, Generic[R]):
    game: ClassVar[str]
    counter: ClassVar[str]  # the heading over the lines' numbers
    results: ClassVar[tuple[str, ...]]  # the headings over what happened

    @property
    def columns(self) -> tuple[str, ...]:
        return ("Date", self.counter, "Dealer", *self.results, "Note")

    def rules_for(self, rules: R, rows: Sequence[Row]) -> R:
        """The rules, with any option that the sheet shows was played."""
        return rules

    @abstractmethod
    def read(self, row: Row, rules: R, next_dealers: Sequence[str]) -> Line[str]:
        """The row's line, or a CellError. `next_dealers` starts with the one whose turn it is."""

    @abstractmethod
    def cells(self, line: Line[str], rules: R) -> dict[str, object]:
        """The line's cells under the `results` headings."""
