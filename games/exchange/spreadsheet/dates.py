"""The day that a sheet was played, from the dates in its rows."""

import datetime as dt
import re
from collections.abc import Mapping
from contextlib import suppress

from dateutil import parser

from games.exchange.errors import FileError, UnsureDate, expected, quoted, spelt
from games.exchange.spreadsheet.cells import plain

DAY_FIRST, MONTH_FIRST, YEAR_FIRST = ORDERS = ("day-first", "month-first", "year-first")
YEARS = range(1900, 2200)

Readings = Mapping[str, dt.date]  # what a date means in each order that it can be read in

_TIME = r"(?:[t ,]+[0-9]{1,2}:[0-9]{2}[0-9:.]* ?(?:[ap]m|z|utc|[+-][0-9:]+)?)?"
_NUMERIC = re.compile(
    r"(?:(?P<weekday>[a-z]+)[., ]+)?"
    rf"([0-9]{{1,4}}) ?(?P<mark>[-/. ]) ?([0-9]{{1,2}}) ?(?P=mark) ?([0-9]{{1,4}})\.?{_TIME}"
)
_NAMES = parser.parserinfo()
_SERIAL_ZERO = dt.date(1899, 12, 30)


def read_date(text: str) -> Readings:
    readings: Readings = {}
    with suppress(ValueError, ArithmeticError):
        if len(text) <= 60:
            readings = _readings(plain(text).removeprefix("'"))
    if readings := {order: day for order, day in readings.items() if day.year in YEARS}:
        return readings
    raise expected("Date", "a day, month and year such as 2026-09-04", text)


def _readings(typed: str) -> Readings:
    if numeric := _NUMERIC.fullmatch(typed):
        return _numeric(*numeric.groups(""))
    if serial := re.fullmatch(r"([2-7][0-9]{4})([.,][0-9]+)?", typed):
        return dict.fromkeys(ORDERS, _SERIAL_ZERO + dt.timedelta(days=int(serial[1])))
    if re.fullmatch("[0-9]{8}", typed):
        return dict.fromkeys(ORDERS, dt.date.fromisoformat(typed))
    if not any(_NAMES.month(name) for name in re.findall("[a-z]+", typed)):
        return {}
    # dateutil takes missing parts from a default, so a whole date reads the same under two.
    one, other = (
        parser.parse(typed, default=dt.datetime(n, n, n), ignoretz=True).date()  # noqa: DTZ001
        for n in (1, 3)
    )
    return dict.fromkeys(ORDERS, one) if one == other else {}


def _numeric(weekday: str, first: str, mark: str, second: str, third: str) -> Readings:
    if len(first) == 4:
        spellings = dict.fromkeys(ORDERS, (first, second, third))
    else:
        spellings = {DAY_FIRST: (third, second, first), MONTH_FIRST: (third, first, second)}
        if mark == "-" and len(third) == 2:
            spellings[YEAR_FIRST] = (first, second, third)
    readings = {}
    for order, (year, month, day) in spellings.items():
        with suppress(ValueError):
            date = dt.date(_NAMES.convertyear(int(year), len(year) != 2), int(month), int(day))
            if not weekday or _NAMES.weekday(weekday) == date.weekday():
                readings[order] = date
    # Wherever dates are written with points, the day comes first.
    if mark == "." and len(first) < 4 and DAY_FIRST in readings:
        return {DAY_FIRST: readings[DAY_FIRST]}
    return readings


def settle(dates: Mapping[int, tuple[str, Readings]], order: str) -> tuple[dt.date, list[str]]:
    """The first row's date, and remarks. `order` is used only where the sheet leaves it open."""
    (first_row, (first_typed, first)), *_ = dates.items()
    possible = list(ORDERS)
    for row, (typed, readings) in dates.items():
        possible = [one for one in possible if one in readings]
        if not possible:
            raise FileError(
                f"Row {row}, column Date: {quoted(typed)} has its day and month in another order "
                "than the rows above. Write the dates like 2026-09-04."
            )
    if order in possible:
        possible = [order]
    if len({first[one] for one in possible}) > 1:
        raise UnsureDate(first_row, first_typed, {one: first[one] for one in possible})
    day = first[possible[0]]
    others = {readings[possible[0]] for _, readings in dates.values()}
    if others <= {day, day + dt.timedelta(days=1)}:
        return day, []
    return day, [
        f"The rows have {len(others)} different dates, but a sheet is one game, dated {spelt(day)}."
        " To keep games apart, give each a file or worksheet of its own."
    ]
