"""A test that is renamed or added must not drop out of the run on PostgreSQL unnoticed."""

import pytest

from tests.on_postgresql import EXCEPT, PATHS
from tests.server import ROOT


@pytest.mark.parametrize("listed", PATHS + EXCEPT)
def test_every_listed_test_exists(listed):
    path, _, name = listed.partition("::")
    assert (ROOT / path).exists()
    assert not name or f"def {name}(" in (ROOT / path).read_text(encoding="utf-8")


def test_a_file_that_asks_which_database_it_has_is_listed_or_marked():
    listed = tuple(path.partition("::")[0] for path in PATHS)
    left_out = [
        file.name
        for file in ROOT.glob("tests/**/test_*.py")
        if "connection.vendor" in (text := file.read_text(encoding="utf-8"))
        and "mark.postgresql" not in text
        and not file.relative_to(ROOT).as_posix().startswith(listed)
    ]
    assert left_out == []
