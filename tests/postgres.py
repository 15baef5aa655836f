"""A PostgreSQL that is thrown away. `python -m tests.postgres COMMAND` runs a command with one."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlencode

HOW_TO_GET_IT = "This needs PostgreSQL's server programs, such as Debian's package postgresql."


def programs():
    """The folder that holds initdb, which Debian keeps off the PATH."""
    found = [shutil.which("initdb"), *Path("/usr/lib/postgresql").glob("*/bin/initdb")]
    return next((Path(path).resolve().parent for path in found if path), None)


class Postgres:
    """Listens only on a socket in its own private folder."""

    def __init__(self, options=""):
        self.options = options

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="scorepad-postgres-"))
        self.url = "postgres:///postgres?" + urlencode({"host": self.folder, "user": "scorepad"})
        self._user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
        if self._user:
            shutil.chown(self.folder, self._user)
        options = ("--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        self._run("initdb", "--username=scorepad", *options)
        self.start(self.options)
        return self

    def __exit__(self, *_):
        if (self.folder / "data" / "postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self.folder)

    def start(self, options=""):
        options += f" -c listen_addresses='' -c unix_socket_directories='{self.folder}'"
        self._run("pg_ctl", "start", "--wait", "--log=log", "--options", options)

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=fast")

    def _run(self, program, *arguments):
        command = [programs() / program, "--pgdata=data", *arguments]
        subprocess.run(
            command, cwd=self.folder, user=self._user, check=True, stdout=subprocess.DEVNULL
        )


if __name__ == "__main__":
    if not programs():
        sys.exit(HOW_TO_GET_IT)
    # A vacuum sees none of the tests' uncommitted rows. The planner then takes a full table for an
    # empty one, and a report's query can run for many minutes. No test cuts the power.
    with Postgres("-c autovacuum=off -c fsync=off") as postgres:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": postgres.url}))
