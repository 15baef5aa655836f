import re
import shutil
import sqlite3
import stat
import subprocess
import threading
from contextlib import closing

import pytest
from django.db import connection

from tests.client import Stream
from tests.server import ROOT, Server, database_url, scorepad
from tests.table import EVENING, Game

PLAY = "from tests.table import *; print(Game().play(*EVENING).base)"


def rows(file, query):
    with closing(sqlite3.connect(file)) as database, database:
        return database.execute(query).fetchall()


def play_an_evening(data):
    return scorepad("shell", "-v0", "-c", PLAY, data=data).stdout.strip()


@pytest.fixture(scope="module")
def data_to_copy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    scorepad("migrate", data=folder)
    play_an_evening(folder)
    return folder


@pytest.fixture
def data(data_to_copy, tmp_path):
    """A data folder of its own, on SQLite, with one game in it."""
    return shutil.copytree(data_to_copy, tmp_path / "data")


def test_a_backup_taken_during_play_is_whole_and_private(transactional_db, tmp_path):
    if connection.vendor != "sqlite":
        refused = scorepad("backup", tmp_path / "copy", data=tmp_path, DATABASE_URL=database_url())
        assert (refused.returncode, "pg_dump" in refused.stderr) == (1, True)
        return
    Game().play(*EVENING)
    done, url, copy = threading.Event(), database_url(), tmp_path / "copy.sqlite3"

    def play_on():
        while not done.is_set():
            Game().play(*EVENING)
        connection.close()

    (playing := threading.Thread(target=play_on)).start()
    try:
        assert scorepad("backup", copy, data=tmp_path, DATABASE_URL=url).returncode == 0
        assert scorepad("verify", data=tmp_path, DATABASE_URL=url).returncode == 0
    finally:
        done.set()
        playing.join()
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    assert rows(copy, "SELECT total FROM games_seat ORDER BY id LIMIT 2") == [(-42,), (0,)]
    assert scorepad("verify", data=tmp_path, DATABASE_URL=f"sqlite:///{copy}").returncode == 0


def test_a_backup_replaces_only_an_earlier_backup(data, tmp_path):
    (letter := tmp_path / "letter.txt").write_text("Dear Ann")
    live = data / "scorepad.sqlite3"
    for target in (letter, live, f"{live}-wal", tmp_path, tmp_path / "no" / "folder"):
        done = scorepad("backup", target, data=data)
        assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert letter.read_text() == "Dear Ann"
    for _ in range(2):
        assert scorepad("backup", tmp_path / "copy", data=data).returncode == 0
    assert "nothing to back up" in scorepad("backup", tmp_path / "copy", data=tmp_path).stderr
    assert rows(tmp_path / "copy", "SELECT count(*) FROM games_deal") == [(8,)]


def test_the_documented_restore_works_after_a_crash(data, tmp_path):
    [steps] = re.findall(r"```sh\n(cd [^`]+)```", (ROOT / "docs" / "running.md").read_text())
    with Server(tmp_path) as server:
        kept = play_an_evening(data)
        scorepad("backup", tmp_path / "scores.sqlite3", data=data)
        later = play_an_evening(data)
        server.kill()
        assert (data / "scorepad.sqlite3-wal").stat().st_size
        steps = steps.replace("~/.local/share/scorepad", str(data)).replace("~", str(tmp_path))
        subprocess.run(["sh", "-ec", steps], check=True)
        server.start()
        with Stream(server, kept) as one, Stream(server, later) as other:
            assert (one.next(), other.response.status) == ("data: 9", 404)
    assert scorepad("verify", data=data).stdout == "No differences. Lines scored again: 16.\n"


def test_the_file_is_copied_before_a_migration_and_only_then(data):
    scorepad("migrate", data=data)
    assert list(data.glob("before-migration-*")) == []
    scorepad("migrate", "games", "zero", data=data)
    [copy] = data.glob("before-migration-*")
    assert rows(copy, "SELECT count(*) FROM games_deal") == [(8,)]


def test_a_database_from_a_newer_version_is_refused_untouched(data):
    file = data / "scorepad.sqlite3"
    rows(file, "INSERT INTO django_migrations VALUES (99, 'games', '0099_future', '2099-01-01')")
    rows(file, "PRAGMA journal_mode=DELETE")  # as in a backup
    before = file.read_bytes()
    for command in (["serve", "--port=0"], ["migrate"], ["links"]):
        done = scorepad(*command, data=data)
        [line] = done.stderr.splitlines()
        assert (done.returncode, "from a newer Scorepad" in line) == (1, True)
    assert file.read_bytes() == before
