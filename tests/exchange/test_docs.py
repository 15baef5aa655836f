import re

from games.exchange.spreadsheet.exports import GROUP_TABLE
from games.exchange.spreadsheet.game import LAYOUTS
from tests.exchange.samples import read_all
from tests.server import ROOT

PAGE = (ROOT / "docs" / "files.md").read_text(encoding="utf-8")


def test_the_documented_sheets_add_up():
    samples = re.findall("```csv\n(.*?)```", PAGE, re.DOTALL)
    assert [[list(game.score.totals.values()) for game in read_all(one)] for one in samples] == [
        [[8, 20, -50, 22]],
        [[2, 2, -14, 10], [12, 12, -36, 12]],
        [[2, 2, -14, 10], [12, -36, 12, 12]],
        [[14, 14, -50, 22]],
        [[-6, -6, -6, 18]],
        [[2, 2, -14, 10]],
        [[2, 1]],
    ]


def test_every_column_is_documented():
    columns = {*GROUP_TABLE, *(column for one in LAYOUTS.values() for column in one.columns)}
    assert {column for column in columns if f"`{column}`" not in PAGE} == set()
