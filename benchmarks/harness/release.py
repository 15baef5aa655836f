"""The last release, taken from git, for today's code to be measured beside."""

import subprocess
import tempfile
from contextlib import contextmanager
from urllib.parse import quote

from django.db import connection

from tests.server import ROOT, Server, database_url, scorepad

COMMIT = "c9feeed"
_DATABASE = "released"


class Release:
    """Its code, with today's libraries, and a scratch database of the same kind as today's."""

    def __init__(self, folder):
        self._folder, self._code = folder, folder / "code"
        self._code.mkdir(parents=True)
        subprocess.run(["tar", "-x", "-C", self._code], input=_archive(), check=True)
        self._options = {"root": self._code, "DATABASE_URL": _new_database(folder)}
        self._run("migrate")

    @contextmanager
    def server(self):
        """Its `serve`, started as Bench.server() starts today's."""
        settings = "--settings=benchmarks.harness.settings"
        with Server(tempfile.mkdtemp(dir=self._folder), settings, **self._options) as server:
            yield server
        assert "Traceback" not in server.log, server.log

    def new_games(self, count):
        """The addresses of standard games of Solo Whist, started by the release's own code."""
        script = (
            "from benchmarks.harness.evening import new_game\n"
            f"for _ in range({count}): print(new_game().url)"
        )
        return self._run("shell", "--verbosity=0", "--command", script).split()

    def _run(self, *command):
        done = scorepad(*command, data=self._folder, **self._options)
        assert done.returncode == 0, done.stderr
        return done.stdout


def _archive():
    needs = f"This benchmark takes release {COMMIT} from git"
    try:
        done = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, capture_output=True)
    except FileNotFoundError:
        raise SystemExit(f"{needs}, which is not installed.") from None
    if done.returncode:
        raise SystemExit(
            f"{needs}, so it needs a clone with that commit (in a shallow one, run "
            f"git fetch --unshallow). Git said: {done.stderr.decode().strip()}"
        )
    return done.stdout


def _new_database(folder):
    """Its URL. On PostgreSQL it is in the same throwaway server as today's."""
    if connection.vendor == "sqlite":
        return f"sqlite:///{quote(str(folder / 'scorepad.sqlite3'))}"
    with connection.cursor() as cursor:
        cursor.execute(f"CREATE DATABASE {_DATABASE}")
    return f"postgres:///{_DATABASE}?{database_url().partition('?')[2]}"
