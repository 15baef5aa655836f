import json
import unicodedata
from collections.abc import Iterator
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from games.exchange.backup.reading import is_backup
from games.exchange.spreadsheet.files import Choices, read_sheets
from games.exchange.spreadsheet.game import SheetGame
from games.exchange.spreadsheet.preview import description, shown_lines
from games.management.files import add_sheet_options, read_file, telling_the_user
from games.reports.play.sheet import outcome


class Command(BaseCommand):
    help = "Score a sheet (CSV or .xlsx) and print it. Nothing is stored."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE")
        add_sheet_options(parser, usual="standard")
        parser.add_argument("--json", action="store_true", help="print the result as JSON")

    def handle(self, *, file: str, rules: str, dates: str, **options: Any) -> None:
        with telling_the_user():
            source = read_file(file)
            if is_backup(source.data):
                raise CommandError(f"{source.label} is JSON, not a score sheet. Import a backup.")
            sheets = read_sheets([source], Choices(preset_name=rules, date_order=dates))
        if options["json"] and len(sheets) > 1:
            raise CommandError(
                f"{source.label} has {len(sheets)} games, and --json describes one. "
                "Save each worksheet as a file of its own."
            )
        for sheet in sheets:
            for remark in sheet.remarks:
                self.stderr.write(f"{sheet.source}: {remark}", style_func=str)
        if options["json"]:
            self.stdout.write(json.dumps(_as_data(sheets[0])))
        else:
            self.stdout.write("\n\n".join("\n".join(_as_text(sheet)) for sheet in sheets))


def _as_data(sheet: SheetGame) -> dict[str, Any]:
    deals = [
        {"points": {name: score.points.get(name, 0) for name in sheet.names}}
        for score in sheet.score.scores
    ]
    totals, winners = sheet.score.totals, sheet.score.winners
    return {"game": sheet.rules.game, "deals": deals, "totals": totals, "winners": winners}


def _as_text(sheet: SheetGame) -> Iterator[str]:
    def cell(points: int | None) -> str:
        return (
            "-" if points is None else f"{points:{'+' if points and sheet.rules.zero_sum else ''}}"
        )

    rows = [["", "", *sheet.names]]
    rows += [
        [str(line.number or ""), line.summary, *map(cell, line.points)]
        for line in shown_lines(sheet)
    ]
    rows.append(["", "Total", *map(cell, sheet.score.totals.values())])
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    yield description(sheet)
    for row in rows:
        gaps = [" " * (width - _width(text)) for text, width in zip(row, widths, strict=True)]
        aligned = [gap + text for gap, text in zip(gaps, row, strict=True)]
        aligned[1] = row[1] + gaps[1]
        yield "  ".join(aligned)
    if winners := sheet.score.winners:
        yield outcome(winners)


def _width(text: str) -> int:
    """On a terminal, where a Chinese character takes two places."""
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)
