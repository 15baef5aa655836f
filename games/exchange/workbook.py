"""The cells of an .xlsx file."""

import datetime as dt
import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from games.exchange.errors import FileError
from games.exchange.grid import Grid
from games.exchange.text import MB

MAX_UNPACKED = 8 * MB
MAX_CELLS = 1_500_000  # empty ones included: a file can name a far cell in a few bytes

ZIP = b"PK\x03\x04"
OLD_EXCEL = b"\xd0\xcf\x11\xe0"

# About styles and extensions, which hold no scores.
warnings.filterwarnings("ignore", module="openpyxl")


def read_workbook(data: bytes) -> list[Grid]:
    """Each worksheet that is on show."""
    try:
        _check_archive(data)
        return list(_grids(data))
    except FileError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        raise FileError("This .xlsx file is damaged or cut short. Save it again.") from error


def _check_archive(data: bytes) -> None:
    # zipfile never gives more of a member than its stated size, so that can be trusted.
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
    if sum(member.file_size for member in members) > MAX_UNPACKED:
        raise FileError(f"This file unpacks to more than the limit of {MAX_UNPACKED // MB} MB.")
    is_plain = all(m.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in members)
    if not is_plain or not any(member.filename.startswith("xl/") for member in members):
        raise FileError("This is not an .xlsx workbook. Save the sheet as .xlsx or CSV.")


def _grids(data: bytes) -> Iterator[Grid]:
    import openpyxl  # slow to load, and most servers never need it

    def load(*, values: bool) -> Any:
        return closing(
            openpyxl.load_workbook(
                io.BytesIO(data), read_only=True, data_only=values, keep_links=False
            )
        )

    left = MAX_CELLS
    with load(values=True) as book, load(values=False) as formulas:
        for sheet, twin in zip(book.worksheets, formulas.worksheets, strict=True):
            if sheet.sheet_state != "visible":
                continue
            # The size that a worksheet states is often wrong.
            sheet.reset_dimensions()
            twin.reset_dimensions()
            grid = Grid(title=sheet.title)
            for number, (cells, typed) in enumerate(zip(sheet.rows, twin.values, strict=True), 1):
                if (left := left - len(cells) - 1) < 0:
                    raise FileError(f"This workbook has more than {MAX_CELLS:,} cells.")
                if cells:
                    grid.add(number, map(_text, cells, typed))
                if grid.problem:
                    break
            yield grid


def _text(cell: Any, typed: object) -> str:
    value = cell.value
    if value is None:
        # A formula that was never worked out must not pass for an empty cell.
        return str(typed) if typed is not None and cell.data_type == "n" else ""
    if isinstance(value, dt.datetime):
        return value.date().isoformat()
    return f"{value:.12g}" if isinstance(value, float) else str(value)
