"""What earlier versions wrote must open in every later one, with the same totals."""

import sqlite3
from contextlib import closing

import pytest

from games.exchange.backup.shapes import VERSION
from tests.exchange.histories import TOTALS_OF_EVERYTHING
from tests.exchange.samples import ODD_GROUP, backup_of, restore, totals
from tests.released.keep import KEPT
from tests.server import scorepad

pytestmark = pytest.mark.django_db


def kept(pattern):
    paths = sorted(KEPT.glob(pattern))
    assert paths
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.name)


@kept("backup-*.json")
def test_a_kept_backup_restores(path):
    group = restore(path.read_text(encoding="utf-8"))
    assert (group.name, totals(group)) == (ODD_GROUP, TOTALS_OF_EVERYTHING)


def test_either_database_gives_back_the_very_backup_that_sqlite_wrote():
    written = (KEPT / f"backup-{VERSION}.json").read_text(encoding="utf-8")
    assert backup_of(restore(written)) == written


@kept("database-*.sql")
def test_a_kept_database_upgrades(path, tmp_path):
    with closing(sqlite3.connect(tmp_path / "scorepad.sqlite3")) as database:
        database.executescript(path.read_text(encoding="utf-8"))
        [(key,)] = database.execute("SELECT scoring_key FROM games_group")
    exported = scorepad("export", key, data=tmp_path)
    assert exported.returncode == 0, exported.stderr
    assert totals(restore(exported.stdout)) == TOTALS_OF_EVERYTHING
    # The totals as they are stored, not only as they are worked out again.
    verified = scorepad("verify", data=tmp_path)
    assert verified.returncode == 0, verified.stdout + verified.stderr
