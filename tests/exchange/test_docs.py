import re

from games.exchange.spreadsheet.exports import GROUP_TABLE
from games.exchange.spreadsheet.game import LAYOUTS
from tests.exchange.samples import read
from tests.server import ROOT

PAGE = (ROOT / "docs" / "files.md").read_text(encoding="utf-8")


def test_the_documented_sheet_adds_up():
    [sample] = re.findall("```csv\n(.*?)```", PAGE, re.DOTALL)
    assert read(sample).score.totals == {"Ada": 8, "Ben": 20, "Cleo": -50, "Dev": 22}


def test_every_column_is_documented():
    columns = {*GROUP_TABLE, *(column for one in LAYOUTS.values() for column in one.columns)}
    assert {column for column in columns if f"`{column}`" not in PAGE} == set()
