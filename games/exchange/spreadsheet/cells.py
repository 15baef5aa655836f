"""What people type in a cell, and how to write one that a spreadsheet leaves alone."""

import csv
import re
import unicodedata
from collections.abc import Callable, Iterable
from decimal import Decimal
from typing import IO

from games.exchange.errors import CellError, expected, quoted

ABSENT = "-"

_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-"))
_NUMBER = re.compile(r"[+-]?[0-9]{1,12}(\.[0-9]{0,20})?(e[+-]?[0-9]{1,2})?")
# A formula is exported behind an apostrophe, even if it has some, so an import removes just one.
_FORMULA = re.compile("'*[-=+@\t\r\uff0b\uff0d\uff1d\uff20]")


def plain(text: str) -> str:
    """`text` without wide letters, odd dashes, capitals, invisible marks or stray spaces."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_DASHES)
        text = "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
    return " ".join(text.casefold().split())


def word(text: str) -> str:
    """`text` without accents, spaces or punctuation, for matching against keywords."""
    letters = unicodedata.normalize("NFKD", plain(text).replace("&", "and"))
    return "".join(letter for letter in letters if unicodedata.category(letter)[0] in "LNS")


def is_dash(text: str) -> bool:
    return set(plain(text).removeprefix("'")) == {"-"}


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(_as_number(text)))


def whole_number(column: str, text: str, what: str) -> int:
    typed = _as_number(text)
    if re.fullmatch(r"[+-]?[1-9][0-9]{0,2}\.[0-9]{3}", typed):
        raise CellError(
            column, f"{quoted(text)} could be thousands or decimals. Write it with digits alone."
        )
    if not _NUMBER.fullmatch(typed) or (number := Decimal(typed)) != int(number):
        raise expected(column, what, text)
    return int(number)


def _as_number(text: str) -> str:
    typed = plain(text).removeprefix("'").replace(",", ".")
    # Accountants write -7 as (7) or 7-.
    if negative := re.fullmatch(r"\(([0-9.]+)\)|([0-9.]+)-|- ([0-9.]+)", typed):
        return "-" + "".join(negative.groups(""))
    return typed.replace("+ ", "+")


def guarded(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


class Bare(str):
    """Text that Scorepad wrote, which needs no apostrophe to stop it being run as a formula."""


def csv_writer(out: IO[str]) -> Callable[[Iterable[object]], object]:
    """A function that writes a row. The file starts with the mark that tells Excel it is UTF-8."""
    out.write("\ufeff")
    writer = csv.writer(out)
    return lambda row: writer.writerow([guarded(c) if type(c) is str else c for c in row])
