"""From a grid to its rows of results, however they were laid out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from games.exchange.errors import CellError, FileError, expected, quoted
from games.exchange.spreadsheet import header
from games.exchange.spreadsheet.cells import (
    counted,
    is_away,
    is_dash,
    is_number,
    letter,
    names_in,
    plain,
    points_in,
    unguarded,
    word,
)
from games.exchange.spreadsheet.columns import Columns, find_players, known_columns
from games.exchange.spreadsheet.dates import read_date
from games.exchange.spreadsheet.faults import Faults, Places
from games.exchange.spreadsheet.grid import Grid, cell_at
from games.exchange.spreadsheet.header import COUNTER
from games.exchange.spreadsheet.layout import SUBTOTAL, TOTAL, Row, Seats
from games.exchange.spreadsheet.reading import SKIP, Reading, use_of
from games.heavy_work import give_way
from games.models.group import MAX_PLAYERS
from games.services.imports.imported import MAX_LINES_AT_ONCE, TOO_MUCH
from games.values.text import TextError, clean_name, name_key

NO_HEADINGS = (
    "This is not a score sheet: expected a row of headings, such as "
    "“Deal, Call, Caller, Tricks” or “Round, Winner”, followed by the players’ names."
)
_BROUGHT_FORWARD = (
    "standings brought forward are a game of their own. Move the row to another sheet, under the "
    "same names and with a date, and leave it out of any totals here."
)
MOST_ROWS = 2 * MAX_LINES_AT_ONCE  # leaves room for titles and totals
_STATISTIC = "statistic"
TOTAL_WORD = re.compile("(grand|final)?(total|sum)(s|scores?|points)?")
_SUBTOTAL = re.compile(r"\b(sub-? ?totals?|totals?|sum|so far|overall|all.time|to date)\b")
STATISTICS = re.compile(
    "(average|avg|mean|median|max|maximum|min|minimum|best|worst|highest|lowest)(s|score|points)?"
    "|(games|deals|hands|rounds|nights|evenings)?(won|played)"
    "|rank|place|position|wins|games|check|money|owes"
)
_FORWARD = re.compile("(balance|totals?)?([bc]f(wd)?|(brought|carried)(forward|over))")
_GAME_TITLE = re.compile(r"(game|match|session) ?#?[0-9]+\b.*")
_NOBODY = re.compile(r"draw|drawn|tied?|none|nobody|no.?one|no winner|abandoned|void|n/a|\?+")
_WHO_PLAYED = ("players", "present", "playing", "whoplayed")
_RESULTS = ("Call", "Caller", "Partner", "Trump", "Tricks", "Winner", "Caught")

Cells = Sequence[str]


@dataclass
class Sheet:
    places: Places
    rows: list[Row] = field(default_factory=list)
    columns: set[str] = field(default_factory=set)  # the usual headings that it has
    faults: Faults = field(default_factory=Faults)
    lists_players: bool = True  # False where they are known only from the results
    holds_totals: bool = False  # its figures are headed as totals
    holds_winnings: bool = False  # a column says what each winner collected
    is_by_period: bool = False  # a column such as Week or Year tells its rows apart
    # The rows that repeat the headings, each with whether an empty row comes before it.
    headed_again: dict[int, bool] = field(default_factory=dict)
    is_dated_by_title: bool = False
    is_by_player: bool = False  # the file has a row for each player, so a row's seats are its own

    @property
    def lines(self) -> list[Row]:
        return [row for row in self.rows if not row.label]

    def fault(self, row: Row, error: CellError) -> None:
        row.is_faulty = True
        self.faults.add(row.number, error)

    def read_points(self, row: Row, name: str, cell: str, column: str = "") -> None:
        if row.label and (cell.startswith("=") or TOTAL_WORD.fullmatch(word(cell))):
            return  # its label, or a sum that was never worked out
        if is_away(cell):
            row.absent.append(name)
            return
        try:
            row.points[name] = points_in(column or name, cell)
        except CellError as error:
            self.fault(row, error)

    def add(self, row: Row) -> None:
        if len(self.rows) == MOST_ROWS:
            raise FileError(TOO_MUCH)
        row.count = counted(row[COUNTER])
        self.rows.append(row)


def by_heading(known: dict[int, str], cells: Cells) -> dict[str, str]:
    return {name: unguarded(cell) for i, name in known.items() if (cell := cell_at(cells, i))}


def read_columns(reading: Reading, grid: Grid, first: int) -> Sheet:
    """A sheet with a column for each player, whose headings are in row `first`."""
    if len(grid.rows) > MOST_ROWS:
        raise FileError(TOO_MUCH)
    sheet = Sheet(Places(grid.is_turned))
    sheet.headed_again = {
        number: number - 1 not in grid.rows
        for number, cells in grid.rows.items()
        if number > first and cells == grid.rows[first]
    }
    titles = {number: cells for number, cells in grid.rows.items() if number < first}
    for number, rows in _blocks(grid, first):
        _Block(reading, sheet, grid, number, rows).read(titles)
    _date_from_titles(sheet, titles)
    if len(titles) > 3:
        reading.remark(
            f"{sheet.places.rows(list(titles))} were skipped, since they hold no result."
        )
    else:
        for number, cells in titles.items():
            text = quoted(" ".join(cells))
            reading.remark(
                f"{sheet.places.rows([number])} was skipped, since it holds no result: {text}."
            )
    return sheet


def _blocks(grid: Grid, first: int) -> Iterator[tuple[int, dict[int, list[str]]]]:
    """Each row of headings with the rows under it: a new evening may have other players."""
    number, rows = first, dict[int, list[str]]()
    headings = list(map(plain, grid.rows[first]))
    for below, cells in grid.rows.items():
        typed = list(map(plain, cells))
        if below <= first or typed == headings or not any(typed):
            continue
        if _are_headings(typed, headings):
            yield number, rows
            number, rows, headings = below, {}, typed
        else:
            rows[below] = cells
    yield number, rows


def _are_headings(cells: Cells, above: Cells) -> bool:
    if any(map(is_number, cells)) or len(cells) < 3 or len(set(cells) & set(above) - {""}) < 2:
        return False
    known = [(index, one) for index, one in enumerate(above) if header.column_meant(one)]
    return all(one in cells for _, one in known)


class _Block:
    def __init__(
        self, reading: Reading, sheet: Sheet, grid: Grid, number: int, rows: dict[int, list[str]]
    ) -> None:
        self.reading, self.sheet, self.grid, self.number = reading, sheet, grid, number
        self.headings, self.rows = grid.rows[number], rows
        self.known = {
            index: column
            for index, column in known_columns(self.headings, list(rows.values())).items()
            if self.headings.count(heading := cell_at(self.headings, index)) > 1
            or reading.given(use_of(heading)) != SKIP
        }
        self.names = Seats([unguarded(cell) for cell in self.headings if cell])

    def read(self, titles: dict[int, list[str]]) -> None:
        sheet = self.sheet
        labels = {number: self._label(cells) for number, cells in self.rows.items()}
        lines = [
            cells
            for number, cells in self.rows.items()
            if not labels[number] and not self._is_title(cells)
        ]
        sums = [cells for number, cells in self.rows.items() if labels[number] == TOTAL]
        columns = find_players(self.reading, self.number, self.headings, self.known, lines, sums)
        seats = Seats(list(dict.fromkeys(columns.players.values())) or self._named(lines))
        winnings = None if columns.players else self._winnings(lines)
        sheet.columns |= {*self.known.values()}
        sheet.is_by_period |= self._is_by_period(lines)
        typed = {name: cell_at(self.headings, index) for index, name in self.known.items()}
        sheet.places.headings = {name: quoted(cell)[1:-1] or name for name, cell in typed.items()}
        is_first, there = True, {*seats.names}
        for number, cells in self.rows.items():
            give_way()
            label = labels[number]
            if label == _STATISTIC or (not label and self._is_title(cells, columns.skipped)):
                titles[number] = cells
                is_first |= bool(_GAME_TITLE.fullmatch(plain(" ".join(cells))))
                continue
            row = Row(number, seats, by_heading(self.known, cells), label=label, is_first=is_first)
            is_first &= bool(label)
            if label and not sheet.rows and any(_FORWARD.fullmatch(word(cell)) for cell in cells):
                raise FileError(f"{sheet.places.rows([number])}: {_BROUGHT_FORWARD}")
            self._read_points(row, cells, columns)
            if not columns.players and self._list_column is not None:
                # A list of who played holds until the next one.
                there = {*filter(None, map(row.named, self._listed(cells)))} or there
                row.absent = sorted({*seats.names} - there - {row.named(row["Winner"]) or ""})
            if winnings is not None and (winner := row.named(row["Winner"])):
                sheet.read_points(row, winner, cell_at(cells, winnings), self.headings[winnings])
            sheet.add(row)
        last = next(reversed(self.grid.rows))
        if 0 < self.grid.open_end < len(self.headings) and last in self.rows and last not in titles:
            raise FileError(
                f"Row {last}: the file stops in the middle of this row. "
                "If it is not cut short, end it with a line break."
            )

    def _is_by_period(self, lines: Sequence[Cells]) -> bool:
        indexes = [i for i, heading in enumerate(self.headings) if word(heading) in header.PERIODS]
        periods = {tuple(cell_at(cells, index) for index in indexes) for cells in lines}
        return bool(indexes) and sum(map(any, periods)) == len(lines)

    def _named(self, lines: Sequence[Cells]) -> list[str]:
        """The players of a sheet that has no columns for them."""
        self.sheet.lists_players = False
        naming = [i for i, column in sorted(self.known.items()) if column in header.NAMING[:-1]]
        typed = [name for cells in lines for name in self._listed(cells)]
        typed += [cell_at(cells, index) for cells in lines for index in naming]
        names: dict[str, str] = {}
        for cell in dict.fromkeys(typed):
            if cell and not is_dash(cell) and not _NOBODY.fullmatch(plain(cell)):
                try:
                    names.setdefault(name_key(unguarded(cell)), clean_name(unguarded(cell)))
                except TextError as error:
                    raise FileError(f"{quoted(cell)}: {error}") from error
        # "Ida & Jo" is two of the others, and no player.
        names = {
            key: name
            for key, name in names.items()
            if len(parts := names_in(key)) < 2 or not all(part in names for part in parts)
        }
        if len(names) > MAX_PLAYERS:
            raise FileError(f"The rows name more than the {MAX_PLAYERS} players a group can have.")
        if len(names) < 2:
            raise FileError(
                f"{self.sheet.places.rows([self.number])}: "
                "expected a column for each player, headed by their name. Results are points in "
                "figures, or a name under “Winner”."
            )
        if self._list_column is None:
            self.reading.remark(
                "The sheet has no column for each player, so the players are those that its rows "
                "name. Add an empty column for each to say who else played, and in what order."
            )
        else:
            self._use(self.headings[self._list_column])
        return list(names.values())

    @cached_property
    def _list_column(self) -> int | None:
        """The column that lists who played, such as "Ida, Jo and Kit"."""
        for index, heading in enumerate(self.headings):
            if word(heading) in _WHO_PLAYED and "Winner" in self.known.values():
                lists = {cell_at(cells, index) for cells in self.rows.values()} - {""}
                if lists and all(len(names_in(cell)) > 1 for cell in lists):
                    return index
        return None

    def _listed(self, cells: Cells) -> list[str]:
        return [] if self._list_column is None else names_in(cell_at(cells, self._list_column))

    def _use(self, heading: str) -> None:
        """Takes back the remark that a column was left out: it is no player, but it is read."""
        left_out = f"The column {quoted(heading)} was left out"
        self.reading.remarks = [one for one in self.reading.remarks if not one.startswith(left_out)]

    def _winnings(self, lines: Sequence[Cells]) -> int | None:
        """The column of what each winner collected, on a sheet with none for the players."""
        for index, heading in enumerate(self.headings if "Winner" in self.known.values() else ()):
            has_figures = any(is_number(cell_at(cells, index)) for cells in lines)
            if word(heading) in header.POINTS_WORDS and has_figures:
                is_kept = self.reading.keeps(
                    "winnings",
                    f"Is {quoted(heading)} what the winner collected?",
                    ("Yes, add it up", "No, count the wins"),
                    True if "collect" in self.reading.choices.rules else None,
                    f"The column {quoted(heading)} may be what the winner collected.",
                )
                if is_kept:
                    self._use(heading)
                    self.sheet.holds_winnings = True
                return index if is_kept else None
        return None

    def _label(self, cells: Cells) -> str:
        """Whether a row says that it adds up others."""
        row = by_heading(self.known, cells)
        is_a_line = counted(row.get(COUNTER, "")) is not None or any(map(row.get, _RESULTS))
        typed = list(filter(None, cells)) if not row else []
        if len(typed) > 1 and all(header.is_usual(cell) and cell[0] != "=" for cell in typed):
            return _STATISTIC  # or more headings, such as Score and Total under each name
        if not is_a_line and self._closes_a_period(row.get("Date", ""), cells):
            return SUBTOTAL
        for index, cell in enumerate(cells):
            column = self.known.get(index, "")
            if not cell or is_number(cell) or (column in header.NAMING and self.names.named(cell)):
                continue
            if is_a_line and column not in ("Date", COUNTER, *_RESULTS):
                continue
            if TOTAL_WORD.fullmatch(word(cell)):
                return TOTAL
            is_in_margin = column in ("Date", COUNTER, "Game")
            if not is_in_margin and (is_a_line or row.get("Date")):
                continue
            # A note such as "best so far" makes no subtotal.
            is_a_sum = (_SUBTOTAL.fullmatch if column == "Note" else _SUBTOTAL.search)(plain(cell))
            is_carried = is_in_margin and _FORWARD.fullmatch(word(cell))
            if (is_a_sum or is_carried) and any(map(is_number, cells)):
                return SUBTOTAL
            if STATISTICS.fullmatch(word(cell)) and column != "Note":
                return _STATISTIC
        return ""

    def _closes_a_period(self, date: str, cells: Cells) -> bool:
        """Figures for "March" or "2019", among rows that have whole dates."""
        is_period = header.is_period(date) or word(date) in header.PERIODS
        return is_period and sum(map(is_number, cells)) > 1 and self._has_whole_dates

    @cached_property
    def _has_whole_dates(self) -> bool:
        dates = (by_heading(self.known, cells).get("Date", "") for cells in self.rows.values())
        return any(map(read_date, dates))

    def _is_title(self, cells: Cells, skipped: set[int] | None = None) -> bool:
        """Words alone, with nothing that could be part of a result."""
        row = {name: text for name, text in by_heading(self.known, cells).items() if word(text)}
        others = {*self.known, *(skipped or ())}
        scores = [cell for index, cell in enumerate(cells) if cell and index not in others]
        if "Call" in self.known.values() or "Winner" in self.known.values():
            is_lone = len(row) == 1 and not scores and cells[0] in row.values()
            if is_lone and (header.are_dates(cells[:1]) or _GAME_TITLE.fullmatch(plain(cells[0]))):
                return True
            if is_number(row.get(COUNTER, "")):
                return False
        return not (
            any(map(row.get, _RESULTS))
            or self.names.named(row.get("Dealer", ""))
            or any(map(is_number, scores))
            or (len(scores) > 1 and not all(map(is_away, scores)))
        )

    def _read_points(self, row: Row, cells: Cells, columns: Columns) -> None:
        for index, cell in enumerate(cells):
            if index in self.known or index in columns.skipped or not plain(cell):
                continue
            if name := columns.players.get(index):
                self.sheet.read_points(row, name, cell)
            elif not row.label:
                what = "nothing in a column with no heading"
                self.sheet.fault(row, expected(letter(index), what, cell))
        row.absent = [name for name in row.absent if name not in row.points]


def _date_from_titles(sheet: Sheet, titles: dict[int, list[str]]) -> None:
    """A date on a row of its own is that of the rows under it."""
    dates = {
        number: cell
        for number, cells in titles.items()
        for cell in reversed([" ".join(filter(None, cells)), *cells[:2]])
        if header.are_dates([cell])
    }
    lines = sheet.lines
    if not lines or not dates:
        return
    if max(dates) < lines[0].number:
        # One date above the whole sheet is only used where it raises no question.
        if any(row["Date"] for row in lines) or len({*read_date(dates[max(dates)]).values()}) > 1:
            return
        sheet.is_dated_by_title = True
    waiting = sorted(dates, reverse=True)
    for row in lines:
        while waiting and waiting[-1] < row.number:
            date = dates[waiting.pop()]
            if not (waiting and waiting[-1] < row.number) and not row["Date"]:
                row.cells["Date"] = date
