"""From files to the score sheets in them."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from games.exchange.errors import FileError, UnsureDate, printable, quoted
from games.exchange.spreadsheet.game import SheetGame, read_sheet
from games.exchange.spreadsheet.grid import Grid, split
from games.exchange.spreadsheet.header import Header, likeliest_row, read_header
from games.exchange.spreadsheet.workbook import OLD_EXCEL, ZIP, read_workbook
from games.exchange.text import MB, decode
from games.scoring.errors import RulesError
from games.scoring.presets import preset, presets
from games.scoring.rules import Rules

MAX_SHEET = MB
_WORTH_A_HINT = 50_000  # characters; a hint takes one more reading for each preset


@dataclass(frozen=True)
class File:
    name: str
    data: bytes

    @property
    def label(self) -> str:
        return printable(self.name, 200)


@dataclass(frozen=True)
class Choices:
    """The uploader's choices of rules and date order, for sheets that leave them open."""

    preset_name: str = ""
    usual_rules: Callable[[str], Rules] = preset  # by game, when no preset is chosen
    date_order: str = ""

    def rules(self, game: str) -> Rules:
        try:
            return preset(game, self.preset_name) if self.preset_name else self.usual_rules(game)
        except RulesError as error:
            raise FileError(str(error)) from error


def read_sheets(files: Iterable[File], choices: Choices) -> list[SheetGame]:
    """The games in `files`. One FileError lists the problems of every sheet."""
    sheets, errors = [], []
    for file in files:
        for result in _read_file(file, choices):
            if isinstance(result, SheetGame):
                sheets.append(result)
            else:
                errors.append(result)
    if errors and all(isinstance(error, UnsureDate) for error in errors):
        raise errors[0]
    if errors:
        raise FileError(*(problem for error in errors for problem in error.problems))
    return sheets


def _read_file(file: File, choices: Choices) -> Iterator[SheetGame | FileError]:
    try:
        grids = [grid for grid in _grids(file.data) if grid.rows or grid.problem]
        if not grids:
            raise FileError("This file is empty.")
    except FileError as error:
        yield error.within(file.label)
        return
    games = [grid for grid in grids if likeliest_row(grid)[1]] or grids[:1]
    skipped = [
        f"The worksheet {quoted(grid.title)} was skipped, since it has no row of headings."
        for grid in grids
        if grid not in games
    ]
    for grid in games:
        source = f"{file.label}, {printable(grid.title)}" if len(grids) > 1 else file.label
        try:
            sheet = _read_grid(grid, choices)
            yield replace(sheet, source=source, remarks=(*skipped, *sheet.remarks))
            skipped = []
        except FileError as error:
            yield error.within(source)


def _grids(data: bytes) -> list[Grid]:
    if len(data) > MAX_SHEET:
        raise FileError(f"A score sheet can be at most {MAX_SHEET // MB} MB.")
    if data.startswith(ZIP):
        return read_workbook(data)
    if data.startswith(OLD_EXCEL):
        raise FileError("This is an old .xls file, or has a password. Save it as .xlsx or CSV.")
    text = decode(data)
    # The right separator is the one that makes a row of headings appear.
    grids = [split(text, separator) for separator in ",;\t" if separator in text]
    return [max(grids or [split(text, ",")], key=lambda grid: likeliest_row(grid)[0])]


def _read_grid(grid: Grid, choices: Choices) -> SheetGame:
    header = read_header(grid)
    rules = choices.rules(header.layout.game)
    try:
        return read_sheet(grid, header, rules, choices.date_order)
    except UnsureDate:
        raise
    except FileError as error:
        if name := _fitting_preset(grid, header):
            hint = f"The whole sheet fits the rules “{name}”. Choose those if it was played so."
            raise FileError(*error.problems, hint) from error
        raise


def _fitting_preset(grid: Grid, header: Header) -> str | None:
    if sum(len(cell) + 1 for row in grid.rows.values() for cell in row) > _WORTH_A_HINT:
        return None
    for name, rules in presets(header.layout.game).items():
        with suppress(FileError):
            with suppress(UnsureDate):
                read_sheet(grid, header, rules)
            return name
    return None
