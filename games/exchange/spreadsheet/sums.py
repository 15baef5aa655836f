"""Rows that add up other rows: finding those with no label, and checking those with one."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

from games.exchange.spreadsheet.boundaries import Run, split
from games.exchange.spreadsheet.faults import Faults
from games.exchange.spreadsheet.game import mismatch
from games.exchange.spreadsheet.layout import SUBTOTAL, Row
from games.exchange.spreadsheet.reading import Reading
from games.exchange.spreadsheet.sheet import Sheet

Points = Mapping[str, int]
Worth = Mapping[int, Points]  # each line's points, by its row
_EARLIER_TOTALS = 60  # how far back a year's total may begin, past those of its weeks


def mark_sums(reading: Reading, sheet: Sheet, worth_of: Callable[[list[Run]], Worth]) -> None:
    """Labels the rows that equal the sum of others. `worth_of` works out the points of calls."""
    lines = sheet.lines
    usual = [has for has in (_is_numbered, _has_result) if 2 * sum(map(has, lines)) >= len(lines)]
    odd = {
        row.number
        for row in lines
        if usual and row.points and not (_is_numbered(row) or _has_result(row))
    }
    # A running total is often the sum of the rows above it, while the figures are small.
    if (usual and not odd) or (not usual and reading.given("rows") in ("running", "carried")):
        return
    runs = [[row for row in run if not row.label] for run in split(sheet)]
    worth = {row.number: row.points for row in lines}
    if _has_result in usual:
        worked = worth_of([[row for row in run if row.number not in odd] for run in runs])
        worth |= {number: dict(points) for number, points in worked.items()}
    undated = {row.number for row in lines if not row["Date"]}
    suspects = odd or (undated if 2 * len(undated) < len(lines) else set())
    found = dict(_sums(runs, worth, suspects, only_suspects=bool(usual)))
    rest = [[row for row in reversed(run) if found.get(row.number, 0) < 2] for run in runs[::-1]]
    for number, count in _sums(rest, worth, suspects, only_suspects=bool(usual)):
        found[number] = max(count, found.get(number, 0))
    if unmatched := sorted(odd - found.keys()) if _is_numbered in usual else []:
        reading.remark(f"{sheet.places.rows(unmatched)}: read as a result, though with no number.")
    if not found:
        return
    rows = sheet.places.rows(sorted(found))
    is_plain = False if usual and max(found.values()) > 1 else None
    doubt = f"{rows}: equal to the sum of the rows above or below. A total would count twice."
    labels = ("Results of their own", "Totals, not counted again")
    if not reading.keeps("sums", f"{rows}: totals or results?", labels, is_plain, doubt):
        reading.remark(f"{rows}: read as a total, and not counted again.")
        for row in lines:
            row.label = SUBTOTAL if row.number in found else ""


def _is_numbered(row: Row) -> bool:
    return row.count is not None


def _has_result(row: Row) -> bool:
    return row.has_result


def _sums(
    runs: Sequence[Run], worth: Worth, suspects: set[int], *, only_suspects: bool
) -> Iterator[tuple[int, int]]:
    """Each row that adds up some of those before it, with how many of them scored."""
    # Everybody's points as the digits of one long number, so that sums can be looked up.
    digits: dict[str, int] = {}
    so_far = scoring = 0
    starts = {0: 0}  # each total so far at which a sum may begin, with `scoring` then
    for run in runs:
        near = {0: 0, so_far: scoring}
        starts[so_far] = scoring
        for row in run:
            own = sum(
                points << 48 * digits.setdefault(name, len(digits))
                for name, points in worth[row.number].items()
            )
            is_suspect = row.number in suspects
            may_be = is_suspect or (not only_suspects and (len(runs) == 1 or row is run[-1]))
            count = scoring - (starts if is_suspect else near).get(so_far - own, scoring)
            if own and may_be and count > (0 if is_suspect else 1):
                yield row.number, count
                near[so_far] = starts[so_far] = scoring
            elif own:
                so_far, scoring = so_far + own, scoring + 1
                if is_suspect:
                    starts[so_far] = scoring


def check_totals(runs: Sequence[Run], worth: Worth, faults: Faults) -> None:
    """A total is of the rows from the start of a game or of the sheet, or down to such a place."""
    so_far: Counter[str] = Counter()
    marks: list[tuple[Row | None, dict[str, int]]] = []  # totals and starts of games, in order
    for run in runs:
        marks.append((None, dict(so_far)))
        for row in run:
            if row.label:
                marks.append((row, dict(so_far)))
            else:
                so_far.update(worth[row.number])
    marks.append((None, dict(so_far)))
    start = 0
    for index, (total, here) in enumerate(marks):
        if total is None:
            start = index
            continue
        above = [start, *range(index - 1, max(index - _EARLIER_TOTALS, 0), -1), 0]
        below = [*range(index + 1, min(index + 3, len(marks))), -1]
        spans = [(marks[one][1], here) for one in above] + [(here, marks[one][1]) for one in below]
        sums = (
            {name: to.get(name, 0) - since.get(name, 0) for name in total.points}
            for since, to in spans
            if since != to or since is spans[0][0]
        )
        if total.points not in sums:
            meant = [span for span in spans if span[0] != span[1]] or spans[:1]
            due = _nearest(total.points, meant)
            faults.add(total.number, mismatch(total.points, due, "the Total", cause="total"))


def _nearest(typed: Mapping[str, int], spans: Sequence[tuple[Points, Points]]) -> Points:
    """The sum that a wrong total was most likely meant for."""
    sums = ({name: to.get(name, 0) - since.get(name, 0) for name in typed} for since, to in spans)
    return max(sums, key=lambda due: len(due.items() & typed.items()))
