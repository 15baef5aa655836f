"""Reading one game from the cells of a score sheet."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace

from games.exchange.errors import CellError, FileError, UnsureDate, expected, quoted
from games.exchange.spreadsheet import dates
from games.exchange.spreadsheet.cells import (
    is_dash,
    is_number,
    plain,
    unguarded,
    whole_number,
    word,
)
from games.exchange.spreadsheet.grid import TOO_LONG, Grid
from games.exchange.spreadsheet.header import Header, letter
from games.exchange.spreadsheet.layout import Row
from games.scoring.errors import ScoringError
from games.scoring.lines import Kind, Line, Score
from games.scoring.rules import MAX_LINES, Rules
from games.scoring.seating import listed
from games.scoring.walk import GameScore, ScoredLine, TableState, score_game
from games.services.imports.spreadsheet import ImportedGame
from games.values.text import TextError, clean_note, fold

_FAULTS_A_ROW = 10
_TOTAL = re.compile("(grand|final)?(total|sum)(s|scores?|points)?")
_COUNTER = re.compile(r"(?:deal|round|hand|no\.?|#)? ?([0-9]{1,4})(?:[.,]0*|\))?")


@dataclass(frozen=True, kw_only=True)
class SheetGame(ImportedGame):
    score: GameScore
    remarks: tuple[str, ...]  # what was skipped or assumed, for the reader to check
    source: str = ""


def read_sheet(grid: Grid, header: Header, rules: Rules, date_order: str = "") -> SheetGame:
    grid.check()
    return _Reader(grid, header, rules).read(date_order)


class _Reader:
    """Goes on past a faulty row, so that all of them are reported together."""

    def __init__(self, grid: Grid, header: Header, rules: Rules) -> None:
        self.grid, self.header, self.layout, self.rules = grid, header, header.layout, rules
        self.names = list(header.players.values())
        self.seats = {fold(name): name for name in self.names}
        self.problems: list[tuple[int, str]] = []
        self.faults: Counter[int] = Counter()
        self.remarks: list[str] = []
        self.dates: dict[int, tuple[str, dates.Readings]] = {}
        self.total: Row | None = None

    def read(self, date_order: str) -> SheetGame:
        rows = self._rows()
        if len(rows) > MAX_LINES:
            raise FileError(TOO_LONG)
        self._check_table(rows)
        self.rules = self.layout.rules_for(self.rules, rows)
        lines = self._lines(rows)
        score = score_game(self.rules, self.names, lines)
        if rows and len(lines) == len(rows):
            self._check_total(rows[-1], lines[-1], score)
        date = self._date(date_order)
        if self.problems and self.header.has_doubtful_player:
            self.problems.append((0, self.header.who_plays))
        if self.problems:
            raise FileError(*(text for _, text in sorted(self.problems, key=lambda one: one[0])))
        if not lines:
            raise FileError(f"This sheet has headings, but no {self.rules.unit}s under them.")
        self._remark_on_numbers(rows, lines)
        if idle := [name for name in self.names if name not in score.places]:
            self.remarks.append(f"{listed(idle)} played no {self.rules.unit}, but has a column.")
        return SheetGame(
            rules=self.rules,
            names=tuple(self.names),
            lines=tuple(lines),
            date=date,
            score=score,
            remarks=tuple(self.remarks),
        )

    @contextmanager
    def _reporting(self, number: int) -> Iterator[None]:
        try:
            yield
        except CellError as error:
            self.faults[number] += 1
            if self.faults[number] <= _FAULTS_A_ROW:
                self.problems.append((number, f"Row {number}, {error}"))

    def _rows(self) -> list[Row]:
        """Those that hold a line. Titles are skipped, and the total is set aside."""
        header, rows, titles = self.header, [], []
        headings = list(map(plain, self.grid.rows[header.number]))
        for number, cells in self.grid.rows.items():
            if list(map(plain, cells)) == headings or not any(map(plain, cells)):
                continue
            by_heading = {header.columns[i]: c for i, c in enumerate(cells) if i in header.columns}
            row = Row(
                number, self.seats, {name: unguarded(c) for name, c in by_heading.items() if c}
            )
            if number < header.number:
                titles.append(number)
            elif self._is_total(row, cells):
                self._check_total_is_last()
                self._read_points(row, cells, is_total=True)
                self.total = row
            elif self._is_title(row, cells):
                titles.append(number)
                with suppress(CellError):
                    self._read_date(row)
            else:
                self._check_total_is_last()
                self._read_points(row, cells)
                with self._reporting(number):
                    self._read_date(row)
                rows.append(row)
        if 0 < self.grid.open_end < header.width and (last := max(self.grid.rows)) not in titles:
            cut = "the file stops in the middle of this row. If it is not cut short, end it"
            self.problems.append((last, f"Row {last}: {cut} with a line break."))
        for number in titles:
            text = quoted(" ".join(self.grid.rows[number]))
            self.remarks.append(f"Row {number} was skipped as a title: {text}.")
        return rows

    def _is_total(self, row: Row, cells: Sequence[str]) -> bool:
        labels = [
            (self.header.columns.get(index), cell)
            for index, cell in enumerate(cells)
            if cell and index not in self.header.players
        ]
        is_numbered = _COUNTER.fullmatch(plain(row[self.layout.counter]))
        return any(
            _TOTAL.fullmatch(word(cell))
            and not (column not in ("Date", self.layout.counter) and row.named(cell))
            and not (column == "Note" and (is_numbered or row[self.layout.results[0]]))
            for column, cell in labels
        )

    def _check_total_is_last(self) -> None:
        if self.total:
            with self._reporting(self.total.number):
                self.total = None
                raise CellError(
                    self.layout.counter,
                    "expected Total only in the last row. A sheet is one game: "
                    "give each a file or worksheet of its own.",
                )

    def _is_title(self, row: Row, cells: Sequence[str]) -> bool:
        """Words alone, with nothing that could be part of a result."""
        scores = [cell for index, cell in enumerate(cells) if index in self.header.players and cell]
        return not (
            any(row[column] for column in self.layout.results)
            or is_number(row[self.layout.counter])
            or row.named(row["Dealer"])
            or any(map(is_number, scores))
            or (len(scores) > 1 and not all(map(is_dash, scores)))
        )

    def _read_points(self, row: Row, cells: Sequence[str], *, is_total: bool = False) -> None:
        for index, cell in enumerate(cells):
            if index in self.header.columns or not plain(cell):
                continue
            name = self.header.players.get(index)
            with self._reporting(row.number):
                if is_total and (cell.startswith("=") or _TOTAL.fullmatch(word(cell))):
                    continue  # its label, or a sum that was never worked out
                if name is None:
                    raise expected(letter(index), "nothing in a column with no heading", cell)
                if is_dash(cell):
                    row.absent.append(name)
                else:
                    what = "this player’s points (a whole number, or - for not playing)"
                    row.points[name] = whole_number(name, cell, what)

    def _read_date(self, row: Row) -> None:
        if typed := row["Date"]:
            self.dates[row.number] = (typed, dates.read_date(typed))

    def _check_table(self, rows: Sequence[Row]) -> None:
        """A heading that is no player would otherwise fault every row, and hide the cause."""
        reason = self.header.who_plays
        try:
            if not self.rules.open_table or len(self.names) < 2:
                self.rules.check_table(self.names)
        except ScoringError as error:
            raise FileError(f"Row {self.header.number}: {error} {reason}") from error
        for index, name in self.header.players.items():
            cells = ["".join(self.grid.rows[row.number][index : index + 1]) for row in rows]
            typed = [cell for cell in cells if cell and not is_dash(cell)]
            if typed and not any(map(is_number, typed)):
                advice = f"column {name} holds no points. Rename or delete it if it is no player."
                self.problems.append((0, f"Row {self.header.number}, {advice} {reason}"))

    def _lines(self, rows: Sequence[Row]) -> list[Line[str]]:
        lines, state = [], TableState.start(self.rules, self.names)
        unreadable = {number for number, _ in self.problems}
        for row in rows:
            # Past a row that cannot be read the deal still moves on, or later rows would fault too.
            before, state = state, state.with_dealer(state.next_dealers[1 % len(self.names)])
            with self._reporting(row.number):
                line = self.layout.read(row, self.rules, before.next_dealers)
                state = before.past(line)
                self._check_counter(row)
                line = replace(line, note=_note(row))
                if row.number not in unreadable:
                    scored = self._step(before, line)
                    state = scored.after
                    lines.append(line)
                    _check_points(row, scored.score)
        return lines

    def _check_counter(self, row: Row) -> None:
        typed = row[self.layout.counter]
        if typed and not _COUNTER.fullmatch(plain(typed)) and not is_number(typed):
            raise expected(self.layout.counter, "a number, or Total", typed)

    def _step(self, state: TableState, line: Line[str]) -> ScoredLine:
        try:
            return state.step(line)
        except ScoringError as error:
            columns = f"{self.names[0]} to {self.names[-1]}"
            raise CellError(columns, str(error), several=True) from error

    def _check_total(self, last: Row, line: Line[str], score: GameScore) -> None:
        if self.total:
            with self._reporting(self.total.number):
                _check_points(self.total, Score(score.totals, "the Total"))
        # A row of totals also adds up to zero, and read as a deal it would double every score.
        elif line.kind == Kind.POINTS and not last[self.layout.counter]:
            scoring = sum(any(one.points.values()) for one in score.scores[:-1])
            doubled = {name: 2 * line.points.get(name, 0) for name in self.names}
            if scoring > 1 and any(doubled.values()) and doubled == score.totals:
                with self._reporting(last.number):
                    what = "Total or a number, since this row equals the sum of those above"
                    raise expected(self.layout.counter, what, "")

    def _date(self, order: str) -> dt.date | None:
        if not self.dates:
            return None
        try:
            date, remarks = dates.settle(self.dates, order)
        except FileError as error:
            if isinstance(error, UnsureDate) and not self.problems:
                raise
            self.problems.append((min(self.dates), str(error)))
            return None
        self.remarks += remarks
        return date

    def _remark_on_numbers(self, rows: Sequence[Row], lines: Sequence[Line[str]]) -> None:
        unit, last, slack = self.rules.unit, 0, 0
        for row, line in zip(rows, lines, strict=True):
            if line.kind == Kind.POINTS and any(map(row.__getitem__, self.layout.results[1:])):
                self.remarks.append(f"Row {row.number} has no call, so only its points are kept.")
            # Tables differ on whether a penalty or a throw-in takes a number.
            is_loose = line.kind in (Kind.PENALTY, Kind.PASSED)
            counter = _COUNTER.fullmatch(plain(row[self.layout.counter]))
            if not counter or is_loose:
                slack += 1
                continue
            if not last < int(counter[1]) <= last + 1 + slack:
                self.remarks.append(
                    f"Row {row.number} is numbered {counter[1]} where {unit} {last + 1} was due. "
                    "Is a row missing or doubled? All were read, from top to bottom."
                )
            last, slack = int(counter[1]), 0


def _note(row: Row) -> str:
    try:
        return clean_note(row.cells.get("Note", ""))
    except TextError as error:
        raise CellError("Note", str(error)) from error


def _check_points(row: Row, score: Score) -> None:
    due = {name: score.points.get(name, 0) for name in row.points}
    if wrong := [name for name in row.points if row.points[name] != due[name]]:
        typed, worked = (listed([str(of[name]) for name in wrong]) for of in (row.points, due))
        message = f"the sheet has {typed}, but the rules give {worked} ({score.summary})."
        raise CellError(listed(wrong), message, several=len(wrong) > 1)
