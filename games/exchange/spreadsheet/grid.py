"""A sheet's cells as text, before anything is known of their meaning."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from games.exchange.errors import FileError
from games.scoring.rules import MAX_LINES

MAX_ROWS = 2 * MAX_LINES  # leaves room for titles
MAX_COLUMNS = 256
TOO_LONG = f"A sheet is one game, and a game can have at most {MAX_LINES} lines."
_END = "\uffff"


@dataclass
class Grid:
    rows: dict[int, list[str]] = field(default_factory=dict)  # by row number, without empty ones
    title: str = ""  # of a worksheet
    problem: str = ""  # what stopped the reading
    open_end: int = 0  # how many cells the last row has, if the file seems cut short

    def add(self, number: int, cells: Iterable[str]) -> None:
        row = [cell.strip() for cell in cells]
        while row and not row[-1]:
            row.pop()
        if len(row) > MAX_COLUMNS:
            self.problem = f"Row {number} has more than the {MAX_COLUMNS} columns a sheet can have."
        elif row and len(self.rows) == MAX_ROWS:
            self.problem = TOO_LONG
        elif row:
            self.rows[number] = row

    def check(self) -> None:
        if self.problem:
            raise FileError(self.problem)


def split(text: str, separator: str) -> Grid:
    try:
        return _split(text, separator, strict=True)
    except csv.Error:
        return _split(text, separator, strict=False)


def _split(text: str, separator: str, *, strict: bool) -> Grid:
    # An end line is added to detect an unclosed quotation mark, which would swallow it.
    lines = io.StringIO(f"{text}\n{_END}", newline=None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    grid, widths, number = Grid(), [], 0
    try:
        for number, cells in enumerate(reader, start=1):
            if not cells or cells == [_END]:
                continue
            if not strict and any("\n" in cell for cell in cells):
                grid.problem = (
                    f"Row {number} has a quotation mark that is never closed. "
                    "Is the file cut short?"
                )
            elif any(cells):
                grid.add(number, cells)
                widths.append(len(cells))
            if grid.problem:
                break
    except csv.Error:
        if strict:
            raise
        grid.problem = f"Row {number + 1} has a cell that is far too long."
    if not text.endswith(("\n", "\r")) and _breaks_off(widths):
        grid.open_end = widths[-1]
    return grid


def _breaks_off(widths: Sequence[int]) -> bool:
    """Whether the file seems cut short: its last row is narrower than every other full row."""
    full = [width for width in widths[:-1] if width > 2]
    return len(full) > 1 and min(full) > widths[-1]
