"""What a date in a cell can mean."""

import datetime as dt
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache

from dateutil import parser
from django.utils import timezone

from games.exchange.spreadsheet.cells import plain

DAY_FIRST, MONTH_FIRST, YEAR_FIRST = ORDERS = ("day-first", "month-first", "year-first")
YEARS = range(1900, 2200)

Readings = Mapping[str, dt.date]  # what a date means in each order that it can be read in

_TIME = r"(?:[t ,]+[0-9]{1,2}:[0-9]{2}[0-9:.]* ?(?:[ap]m|z|utc|[+-][0-9:]+)?)?"
_NUMERIC = re.compile(
    r"(?:(?P<weekday>[a-z]+)[., ]+)?"
    rf"([0-9]{{1,4}}) ?(?P<mark>[-/. ]) ?([0-9]{{1,2}}) ?(?P=mark) ?([0-9]{{1,4}})\.?{_TIME}"
)
_SERIAL_ZERO = dt.date(1899, 12, 30)


class _Calendar(parser.parserinfo):
    def convertyear(self, year: int, century_specified: bool = False) -> int:
        """Scores are of the past, so 75 is 1975. A year that is only a little ahead is a slip."""
        if century_specified or year >= 100:
            return year
        return year + (2000 if 2000 + year <= timezone.now().year + 20 else 1900)


_NAMES = _Calendar()


@lru_cache(maxsize=1024)
def read_date(text: str) -> Readings:
    """Nothing unless it has a day, a month and a year."""
    readings: Readings = {}
    with suppress(ValueError, ArithmeticError):
        if len(text) <= 60:
            readings = _readings(plain(text).removeprefix("'"))
    return {order: day for order, day in readings.items() if day.year in YEARS}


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
        parser.parse(typed, _NAMES, default=dt.datetime(n, n, n), ignoretz=True).date()  # noqa: DTZ001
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


def orders_fitting(dates: Iterable[Readings]) -> list[str]:
    """The orders in which every one of these dates can be read."""
    possible = list(ORDERS)
    for readings in dates:
        possible = [order for order in possible if order in readings]
    return possible
