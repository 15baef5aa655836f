"""Which columns are players?"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from itertools import accumulate, combinations

from games.exchange.errors import FileError, quoted
from games.exchange.spreadsheet import header
from games.exchange.spreadsheet.cells import (
    is_away,
    is_number,
    letter,
    number_in,
    plain,
    unguarded,
)
from games.exchange.spreadsheet.grid import cell_at
from games.exchange.spreadsheet.reading import Reading, use_of
from games.exchange.spreadsheet.solo import BETWEEN_NAMES
from games.scoring.whist.calls import HANDS
from games.values.text import TextError, clean_name, fold, name_key

_MEANT_AS_A_NUMBER = re.compile(r"[=#].*|\W*[0-9][0-9 .,]*\W*(p|pts?|points?)?")
_MOST_TRIED = 12  # columns, in the search for those that stop the rows from balancing
_ROWS_TRIED = 200


@dataclass
class Columns:
    known: dict[int, str] = field(default_factory=dict)  # the usual heading, by index
    players: dict[int, str] = field(default_factory=dict)
    skipped: set[int] = field(default_factory=set)


@dataclass(eq=False)
class _Column:
    index: int
    heading: str
    cells: list[str]
    is_player: bool | None = True  # None where the file leaves it open
    is_sure: bool = False  # named in a row, or one of the group's players
    why: str = ""

    @cached_property
    def numbers(self) -> list[Decimal | None]:
        return [number_in(cell) if cell else None for cell in self.cells]

    @cached_property
    def filled(self) -> int:
        return sum(number is not None for number in self.numbers)

    @cached_property
    def is_empty(self) -> bool:
        return not any(self.cells)

    @cached_property
    def holds_words(self) -> bool:
        typed = [cell for cell in set(self.cells) if cell and not is_away(cell)]
        return bool(typed) and not any(
            is_number(cell) or _MEANT_AS_A_NUMBER.fullmatch(plain(cell)) for cell in typed
        )

    def rule(self, is_player: bool | None, why: str = "") -> None:
        self.is_player, self.why = is_player, why


def known_columns(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> dict[int, str]:
    """The game's own columns. A heading's second use is a player, as is one that a row names."""
    typed = list(map(header.exact, headings))
    start = header.exported_start(headings)
    usual = start or (header.SOLO if "Winner" in typed and "Call" not in typed else header.WHIST)
    known = {typed.index(one): header.column_meant(one) for one in usual if one in typed}
    if start:
        return known
    named = _named(known, rows)
    for index, heading in enumerate(headings):
        meant = header.column_meant(heading)
        is_used = any(cell_at(row, index) for row in rows)
        if is_used and meant not in ("", *known.values()) and name_key(heading) not in named:
            known[index] = meant
    for index, heading in enumerate(headings):
        cells = [cell for row in rows[:_ROWS_TRIED] if (cell := cell_at(row, index))]
        if index in known or not cells:
            continue
        if "Date" not in known.values() and header.are_dates(cells[:-1] or cells):
            known[index] = "Date"
        elif not (index or heading) and header.COUNTER not in known.values():
            known[index] = header.COUNTER  # as on paper, where the corner is left blank
    return known


def _named(known: dict[int, str], rows: Sequence[Sequence[str]]) -> set[str]:
    cells = {
        unguarded(cell_at(row, index))
        for index, column in known.items()
        if column in header.NAMING
        for row in rows
    }
    parts = (part for cell in cells for part in (*cell.splitlines(), *BETWEEN_NAMES.split(cell)))
    return {key for part in parts for key in (name_key(part), name_key(part).rstrip(".")) if key}


def find_players(
    reading: Reading,
    number: int,
    headings: Sequence[str],
    known: dict[int, str],
    rows: Sequence[Sequence[str]],
) -> Columns:
    """`rows` are those that hold a result, under the `headings` in row `number`."""
    width = max(map(len, [headings, *rows]))
    others = [
        _Column(index, unguarded(cell_at(headings, index)), [cell_at(row, index) for row in rows])
        for index in range(width)
        if index not in known
    ]
    headed = [column for column in others if plain(column.heading)]
    _judge(reading, headed, known, rows, is_exported=bool(header.exported_start(headings)))
    found = Columns(known)
    for column in headed:
        if _settle(reading, column):
            found.players[column.index] = _name(column, number)
        else:
            found.skipped.add(column.index)
    players = [column for column in headed if column.index in found.players]
    for column in others:
        if column not in headed and (column.holds_words or _adds_up(column, players)):
            found.skipped.add(column.index)
            reading.remark(f"Column {letter(column.index)} has no heading, and was left out.")
    _join_spellings(players, found.players, number)
    return found


def _judge(
    reading: Reading,
    columns: Sequence[_Column],
    known: dict[int, str],
    rows: Sequence[Sequence[str]],
    *,
    is_exported: bool,
) -> None:
    named, has = _named(known, rows), set(known.values())
    loses = any(number and number < 0 for column in columns for number in column.numbers)
    is_whist = "Scoring" not in has and ("Call" in has or loses)
    for column in columns:
        key = name_key(column.heading)
        column.is_sure = key in named or (key in reading.choices.players and not column.is_empty)
        if column.is_sure:
            continue
        if column.holds_words:
            column.rule(False, "it holds no points")
        elif header.is_usual(column.heading):
            # Scorepad's own sheets have no other columns, unless their owner has added one.
            is_player = is_exported and not column.is_empty
            is_plain = is_player or is_whist or not column.filled
            column.rule(is_player, "" if is_plain else "that is seldom a player’s name")
    for column in columns:
        if column.is_player and not column.is_sure and column.filled > 1 and not is_whist:
            _doubt_figures(column, [one for one in columns if one.is_player], is_exported)
    if is_whist:
        _balance(columns)
        _doubt_zeros([one for one in columns if one.is_player], has)
        spare = [one for one in columns if one.is_player is False and not one.holds_words]
        spare = [column for column in spare if not any(column.numbers)]
        if (
            "Call" in has
            and sum(one.is_player is not False for one in columns) + len(spare) == HANDS
        ):
            for column in spare:
                column.rule(True)
    _doubt_empty(reading, [one for one in columns if one.is_player], is_whist, "Winner" in has)


def _doubt_figures(column: _Column, players: Sequence[_Column], is_exported: bool) -> None:
    # On Scorepad's own sheets, everybody is soon named as a dealer.
    if is_exported and (
        not header.is_usual(column.heading) or len(column.cells) < 3 * len(players)
    ):
        return
    if any(column.numbers) and len(players) > 2 and _adds_up(column, players):
        column.rule(False if column.filled > 2 else None, "it adds up other columns")
    elif column.filled > 2 and column.numbers == list(range(1, len(column.cells) + 1)):
        column.rule(None, "it counts 1, 2, 3…")
    elif all(column.numbers) and 2 * sum(other.is_sure for other in players) > len(players):
        column.rule(True, "no row names it")


def _adds_up(column: _Column, players: Sequence[_Column]) -> bool:
    """Whether it holds each row's sum, or the running total of the column to its left."""
    others = [[n or 0 for n in other.numbers] for other in players if other is not column]
    if column.filled < 2 or not others:
        return False
    own = [number or 0 for number in column.numbers]
    left = [other.numbers for other in players if other.index == column.index - 1]
    return own == list(map(sum, zip(*others, strict=True))) or any(
        own == list(accumulate(number or 0 for number in numbers)) for numbers in left
    )


def _balance(columns: Sequence[_Column]) -> None:
    """Solo Whist's rows add up to zero, which shows a column too many or too few."""
    players = [column for column in columns if column.is_player]
    if not players or _balances(players, lenient=True):
        return None
    for column in columns:
        if column.is_player is False and column.filled and _balances([*players, column]):
            return column.rule(True)
    ways = list(_left_out_to_balance(players))
    for column in (column for way in ways for column in way):
        is_plain = len(ways) == 1 and sum(map(bool, column.numbers)) > 1
        column.rule(False if is_plain else None, "the rows add up to zero without it")
    return None


def _doubt_zeros(players: Sequence[_Column], has: set[str]) -> None:
    """A column of zeros may be a check on the sums. A fifth player is dealt in within two deals."""
    scoring = sum(map(any, zip(*(column.numbers for column in players), strict=True)))
    if len(players) > HANDS and scoring > bool({"Call", header.COUNTER} & has):
        for column in players:
            if column.filled == len(column.cells) and not (column.is_sure or any(column.numbers)):
                column.rule(None, "it holds only zeros")


def _balances(columns: Sequence[_Column], *, lenient: bool = False) -> bool:
    """`lenient` passes a row with fewer than four figures, whose blanks can be worked out."""
    for row in zip(*(column.numbers[:_ROWS_TRIED] for column in columns), strict=True):
        typed = [number for number in row if number is not None]
        if sum(typed) and not (lenient and len(typed) < min(HANDS, len(columns))):
            return False
    return True


def _left_out_to_balance(players: Sequence[_Column]) -> Iterator[Sequence[_Column]]:
    doubtful = [column for column in players if not column.is_sure and any(column.numbers)]
    for size in range(1, min(3 if len(doubtful) <= _MOST_TRIED else 1, len(players) - HANDS) + 1):
        ways = [
            way
            for way in combinations(doubtful, size)
            if _balances([column for column in players if column not in way])
        ]
        if ways:
            yield from ways
            return


def _doubt_empty(
    reading: Reading, players: Sequence[_Column], is_whist: bool, has_winners: bool
) -> None:
    empty = [column for column in players if column.is_empty and not column.is_sure]
    rest = [column for column in players if column not in empty]
    if (
        not empty
        or not empty[0].cells
        or (is_whist and len(players) <= HANDS and not _are_scored(rest, is_whist))
    ):
        return
    rows = list(zip(*(column.cells for column in players), strict=True))
    if is_whist and len(players) > HANDS == max(sum(not is_away(c) for c in row) for row in rows):
        return  # the dashes show that it takes all of them to make four
    why = "it is empty, and no row names it"
    for column in empty:
        if _are_scored(rest, is_whist) or not (is_whist or has_winners):
            column.rule(False, why)
        elif name_key(column.heading) in reading.choices.players:
            continue
        elif is_whist and len(rest) >= len(empty):
            column.rule(None, why)
        else:
            # Where points are left to be worked out, a player who never won looks just the same.
            column.rule(True, why)


def _are_scored(columns: Sequence[_Column], is_whist: bool) -> bool:
    """Whether these columns hold whole results, so that an empty one is not just left to be."""
    if not any(column.filled for column in columns):
        return False
    rows = list(zip(*(column.cells for column in columns), strict=True))
    if is_whist:
        return _balances(columns) and all(sum(map(bool, row)) >= HANDS - 1 for row in rows)
    return all(sum(map(bool, row)) > 1 for row in rows)


def _settle(reading: Reading, column: _Column) -> bool:
    name, topic = quoted(column.heading), use_of(column.heading)
    doubt = f"The column {name} may be no player: {column.why}."
    labels = ("A player", "Not a player")
    is_player = reading.keeps(
        column.heading, f"Is {name} a player?", labels, column.is_player, doubt
    )
    reading.columns[column.heading] = reading.questions.pop(topic)
    if column.why and column.is_player is not None and not reading.given(topic):
        outcome = "is read as a player, though" if is_player else "was left out, since"
        reading.remark(f"The column {name} {outcome} {column.why}.")
    return is_player


def _name(column: _Column, number: int) -> str:
    try:
        return clean_name(column.heading)
    except TextError as error:
        raise FileError(f"Row {number}, column {letter(column.index)}: {error}") from error


def _join_spellings(columns: Sequence[_Column], names: dict[int, str], number: int) -> None:
    """O'Neil and O’Neil are one player, unless they both played in one row."""
    first: dict[str, _Column] = {}
    folded = set()
    for column in columns:
        name = names[column.index]
        if fold(name) in folded:
            raise FileError(
                f"Row {number}, column {letter(column.index)}: "
                f"{quoted(name)} heads two columns. A player has one."
            )
        folded.add(fold(name))
        twin = first.setdefault(name_key(name), column)
        pairs = zip(twin.numbers, column.numbers, strict=True)
        if twin.filled and column.filled and all(None in pair for pair in pairs):
            names[column.index] = names[twin.index]
