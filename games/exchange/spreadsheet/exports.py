"""The CSV exports: one game's score sheet, and the whole group's table."""

from collections.abc import Iterator
from typing import IO

from games.exchange.spreadsheet.cells import ABSENT, Bare, csv_writer
from games.exchange.spreadsheet.header import LAYOUTS
from games.models import Group, Session
from games.models.lines import StoredLine
from games.models.snapshot import snapshot
from games.models.table import Table
from games.scoring.lines import Line
from games.scoring.presets import rules_name

GROUP_TABLE = (
    *("Date", "Game", "Scoring", "Rules", "Finished", "Deal", "Dealer"),
    *("Call", "Caller", "Partner", "Trump", "Tricks", "Made", "Winner", "Note"),
    *("Player", "Role", "Caught", "Points"),
)


def write_sheet(session: Session, out: IO[str]) -> None:
    with snapshot():
        session.refresh_from_db()
        table = Table.of(session)
    layout, write = LAYOUTS[session.game], csv_writer(out)
    write([*layout.columns, *table.names])
    for stored, _, cells in _rows(table):
        points = [stored.points.get(number, Bare(ABSENT)) for number in table.numbers]
        write([*map(cells.get, layout.columns), *points])
    label = ["Total" if column == layout.counter else "" for column in layout.columns]
    write([*label, *(seat.total for seat in table.seats)])


def write_group_table(group: Group, out: IO[str]) -> None:
    write = csv_writer(out)
    write(GROUP_TABLE)
    with snapshot():
        sessions = group.sessions.filter(removed=False).order_by("date", "number")
        for table in Table.each(group, sessions):
            session = table.session
            of_game = {
                "Game": session.number,
                "Scoring": session.measure,
                "Rules": rules_name(table.rules),
                "Finished": _yes_or_no(session.finished),
            }
            for stored, line, cells in _rows(table):
                cells |= of_game | {"Deal": cells[LAYOUTS[session.game].counter]}
                cells["Made"] = _yes_or_no(stored.deal.made)
                for number, points in stored.points.items():
                    name = table.name(number)
                    cells["Player"], cells["Role"] = name, _role(line, name)
                    cells["Caught"], cells["Points"] = "yes" * (name in line.caught), points
                    write(map(cells.get, GROUP_TABLE))


def _rows(table: Table) -> Iterator[tuple[StoredLine, Line[str], dict[str, object]]]:
    """Each line on the sheet, with its cells by heading."""
    layout = LAYOUTS[table.rules.game]
    for stored in table.lines():
        scored = table.scored(stored)
        line = scored.line
        cells: dict[str, object] = {
            "Date": table.session.date,
            layout.counter: scored.number,
            "Dealer": line.dealer,
            "Note": line.note,
        }
        yield stored, line, cells | layout.cells(line, table.rules)


def _role(line: Line[str], name: str) -> str:
    roles = {line.caller: "caller", line.partner: "partner", line.winner: "winner"}
    return roles.get(name, "opponent" if line.caller else "")


def _yes_or_no(answer: bool | None) -> str:
    return "" if answer is None else "yes" if answer else "no"
