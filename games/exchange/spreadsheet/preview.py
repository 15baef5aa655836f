"""A sheet as it was understood, for its owner to check."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from games.exchange.errors import spelt
from games.exchange.spreadsheet.game import SheetGame
from games.models import Group
from games.scoring.lines import Line
from games.scoring.presets import rules_name
from games.scoring.seating import listed
from games.services.imports.spreadsheet import find_doubles
from games.values.text import fold


@dataclass(frozen=True)
class PreviewLine:
    number: int | None  # None for a line that is not one of the deals
    summary: str
    details: str
    points: list[int | None]  # in seat order; None for someone who was no part of it


def shown_lines(sheet: SheetGame) -> list[PreviewLine]:
    return [
        PreviewLine(
            scored.number,
            scored.score.summary,
            _details(scored.line),
            [scored.score.points.get(name) for name in sheet.names],
        )
        for scored in sheet.score.lines
    ]


def _details(line: Line[str]) -> str:
    parts = (
        line.dealer and f"{line.dealer} dealt",
        line.caught and f"{listed(line.caught)} caught",
        line.note and f"“{line.note}”",
    )
    return " · ".join(part for part in parts if part)


def description(sheet: SheetGame) -> str:
    rules = sheet.rules
    parts = (
        rules.title,
        spelt(sheet.date) if sheet.date else "undated",
        rules.units(sheet.score.played),
        rules_name(rules),
    )
    return ", ".join(parts)


def preview(group: Group | None, sheets: Sequence[SheetGame]) -> dict[str, Any]:
    """What importing the sheets would add to a group, or to a new one."""
    doubles = find_doubles(group, sheets)
    players = dict(group.players.values_list("folded", "name")) if group else {}
    names = {fold(name): name for sheet in sheets for name in sheet.names}
    return {
        "games": [
            {"sheet": sheet, "about": description(sheet), "lines": shown_lines(sheet), "double": d}
            for sheet, d in zip(sheets, doubles, strict=True)
        ],
        "fresh": doubles.count(""),
        "known": [players[folded] for folded in names if folded in players],
        "new": [name for folded, name in names.items() if folded not in players],
    }
