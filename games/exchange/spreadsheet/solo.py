"""A round of Solo as a row of a score sheet."""

import re
from collections.abc import Sequence

from games.exchange.errors import CellError, expected
from games.exchange.spreadsheet.cells import word
from games.exchange.spreadsheet.layout import Layout, Row
from games.scoring.lines import Kind, Line
from games.scoring.seating import listed
from games.scoring.solo import SoloRules

_BETWEEN_NAMES = re.compile(r"([,;/&+]|\band\b)", re.IGNORECASE)
_LONGEST_LIST = 500
_MOST_PIECES = 60  # names, and what stands between them


class SoloLayout(Layout[SoloRules]):
    game = "solo"
    counter = "Round"
    results = ("Winner", "Caught")

    def read(self, row: Row, rules: SoloRules, next_dealers: Sequence[str]) -> Line[str]:
        players = tuple(name for name in row.names if name not in row.absent)
        winner, caught = row.player("Winner"), _caught(row)
        dealer = row.maybe_player("Dealer")
        for column, names in (("Winner", [winner]), ("Dealer", [dealer]), ("Caught", caught)):
            for name in names:
                if name in row.absent:
                    raise CellError(column, f"expected someone who played, but {name} has “-”.")
        hands = {}
        if rules.for_points:
            hands = {name: points for name, points in row.points.items() if name != winner}
            for name in players:
                if name not in (winner, *hands):
                    raise expected(name, "the points left in hand, or - for not playing", "")
        return Line(
            Kind.ROUND,
            players=players,
            dealer=dealer or next(name for name in next_dealers if name in players),
            winner=winner,
            caught=caught,
            points=hands,
        )

    def cells(self, line: Line[str], rules: SoloRules) -> dict[str, object]:
        # A line break is the one thing that no name can contain.
        is_plain = not any(_BETWEEN_NAMES.search(name) for name in line.players)
        return {"Winner": line.winner, "Caught": (", " if is_plain else "\n").join(line.caught)}


def _caught(row: Row) -> tuple[str, ...]:
    text = row["Caught"]
    if not row.named(text) and word(text) in ("no", "none", "nobody"):
        return ()
    lists = [_names(row, part) for part in text[:_LONGEST_LIST].splitlines()]
    if None in lists or len(text) > _LONGEST_LIST:
        raise expected("Caught", f"names among {listed(row.names)}", text)
    caught = {name for names in lists for name in names or ()}
    return tuple(name for name in row.names if name in caught)


def _names(row: Row, text: str) -> list[str] | None:
    """The longest names that fit, since one may itself hold a comma or an “and”."""
    if name := row.named(text):
        return [name]
    pieces, names = _BETWEEN_NAMES.split(text), []
    if len(pieces) > _MOST_PIECES:
        return None
    while pieces:
        for end in range(min(len(pieces), 7), 0, -2):
            if name := row.named("".join(pieces[:end])):
                names.append(name)
                break
        if name is None and pieces[0].strip():
            return None
        pieces = pieces[end + 1 :]
    return names
