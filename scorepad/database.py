"""Looking after the database as a whole: its version, and copies of it."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.db import connection
from django.db.migrations.loader import MigrationLoader

from scorepad.environment import CannotStart

_MIGRATING = 0x5C04E  # any number, as long as every Scorepad uses the same


def applied_migrations() -> set[str]:
    """Read on a connection that changes nothing, not even the file's journal mode."""
    with closing(connection.copy()) as reader:
        reader.settings_dict["OPTIONS"].pop("init_command", None)
        if "django_migrations" not in reader.introspection.table_names():
            return set()
        with reader.cursor() as cursor:
            cursor.execute("SELECT name FROM django_migrations WHERE app = 'games'")
            return {name for (name,) in cursor.fetchall()}


def refuse_newer(applied: set[str]) -> None:
    known = {name for _, name in MigrationLoader(None).disk_migrations}
    if unknown := applied - known:
        raise CannotStart(
            f"This database is from a newer Scorepad (it has {max(unknown)}), and was left as it "
            "is. Upgrade Scorepad, or restore a copy from before."
        )


@contextmanager
def migrating_alone() -> Iterator[None]:
    """Several machines may start on one PostgreSQL database at the same moment."""
    if connection.vendor != "postgresql":
        yield
        return
    with closing(connection.copy()) as holder, holder.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATING])  # until it is closed
        yield


def sqlite_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def copy_sqlite(target: Path) -> None:
    """As of one moment, while others write. `target` is replaced only by a complete copy."""
    descriptor, draft = tempfile.mkstemp(dir=target.parent, prefix=".scorepad-")
    os.close(descriptor)
    try:
        with (
            closing(sqlite3.connect(sqlite_file(), timeout=20)) as source,
            closing(sqlite3.connect(draft)) as copy,
        ):
            source.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")  # one file, which opens from read-only media
        Path(draft).replace(target)
    finally:
        Path(draft).unlink(missing_ok=True)
