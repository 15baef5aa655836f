"""Finding a sheet's headings, and which of them are players."""

from dataclasses import dataclass
from itertools import islice
from typing import Any

from games.exchange.errors import FileError, quoted
from games.exchange.spreadsheet.cells import is_number, plain, unguarded
from games.exchange.spreadsheet.grid import Grid
from games.exchange.spreadsheet.layout import Layout
from games.exchange.spreadsheet.solo import SoloLayout
from games.exchange.spreadsheet.whist import WhistLayout
from games.scoring.presets import GAMES
from games.scoring.seating import listed
from games.values.text import TextError, clean_name, fold

LAYOUTS: dict[str, Layout[Any]] = {one.game: one for one in (WhistLayout(), SoloLayout())}
_HEADINGS = {plain(column) for layout in LAYOUTS.values() for column in layout.columns}
_ROWS_SEARCHED = 50


@dataclass(frozen=True)
class Header:
    number: int
    layout: Layout[Any]
    columns: dict[int, str]  # the game's headings, by index
    players: dict[int, str]

    @property
    def width(self) -> int:
        return max(self.columns | self.players) + 1

    @property
    def has_doubtful_player(self) -> bool:
        """Whether a player's name is also a heading, such as Round on a sheet with no Winner."""
        return any(_heading(name) in {*_HEADINGS, "total"} for name in self.players.values())

    @property
    def who_plays(self) -> str:
        return (
            f"This is read as {GAMES[self.layout.game].title} (a Winner column means Solo), where "
            f"every heading but {listed(self.layout.columns)} is a player: "
            f"here {listed(list(self.players.values()))}."
        )


def likeliest_row(grid: Grid) -> tuple[tuple[int, int], int]:
    """The row most like headings, as its likeness and its number. Titles may come before it."""
    best, found = (0, 0), 0
    for number, cells in islice(grid.rows.items(), _ROWS_SEARCHED):
        words = [_heading(cell) for cell in cells if cell and not is_number(cell)]
        known = len(_HEADINGS.intersection(words))
        # "Date, 4 May" is a title. A sheet of points alone may have no headings but its players.
        is_wide = sum(map(bool, cells)) > 2
        if known > 1 or (known and is_wide) or len(words) > 3:
            likeness = (known, len(words) if not known else 0)
            if likeness > best:
                best, found = likeness, number
    return best, found


def read_header(grid: Grid) -> Header:
    _, number = likeliest_row(grid)
    if not number:
        grid.check()
        raise FileError(
            "This is not a score sheet: expected a row of headings, such as "
            "“Deal, Call, Caller, Tricks” or “Round, Winner”, followed by the players’ names."
        )
    cells = grid.rows[number]
    layout = _layout([_heading(cell) for cell in cells])
    unused = {plain(column): column for column in layout.columns}
    columns, players, problems = {}, dict[int, str](), []
    for index, cell in enumerate(cells):
        if _heading(cell) in unused:
            columns[index] = unused.pop(_heading(cell))
        elif plain(cell):
            try:
                name = clean_name(unguarded(cell))
                if fold(name) in map(fold, players.values()):
                    raise TextError(f"{quoted(name)} heads two columns. A player has one.")
                players[index] = name
            except TextError as error:
                problems.append(f"Row {number}, column {letter(index)}: {error}")
    if problems:
        raise FileError(*problems)
    if not players:
        raise FileError(f"Row {number}: expected a column for each player, headed by their name.")
    if not cells[0] and layout.counter not in columns.values():
        columns[0] = layout.counter  # as on paper, where the corner is left blank
    return Header(number, layout, columns, players)


def _heading(cell: str) -> str:
    return plain(cell).removesuffix(":")


def _layout(headings: list[str]) -> Layout[Any]:
    # An exported sheet starts with all its game's columns, so even a player called Winner is safe.
    for layout in LAYOUTS.values():
        if headings[: len(layout.columns)] == [plain(column) for column in layout.columns]:
            return layout
    return LAYOUTS["solo" if "winner" in headings else "whist"]


def letter(index: int) -> str:
    """A column's name in a spreadsheet: A, B, … AA."""
    return (letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
