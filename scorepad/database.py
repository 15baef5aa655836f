"""Looking after the database as a whole: its version, and copies of it."""

import os
import pkgutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection

from games import migrations
from scorepad.environment import CannotStart

_MIGRATING = 0x5C04E  # any number, as long as every Scorepad uses the same
DRAFT = ".scorepad-"  # begins the name of a copy until it is whole
_APPLIED = "SELECT name FROM django_migrations WHERE app = 'games'"


def applied_migrations() -> set[str]:
    """The names of Scorepad's migrations that the database has had. Reading them writes nothing."""
    if connection.vendor == "sqlite":
        return applied_in_sqlite(sqlite_file())
    with connection.cursor() as cursor:
        cursor.execute("SELECT to_regclass('django_migrations')")
        if cursor.fetchone() == (None,):
            return set()
        cursor.execute(_APPLIED)
        return {name for (name,) in cursor.fetchall()}


def applied_in_sqlite(file: Path) -> set[str]:
    # Django's connection would switch the journal mode of a file that may yet be refused.
    try:
        with closing(sqlite3.connect(file, timeout=20)) as reader:
            if not reader.execute("PRAGMA table_info(django_migrations)").fetchall():
                return set()
            return {name for (name,) in reader.execute(_APPLIED)}
    except sqlite3.Error as error:
        raise DatabaseError(error) from error


def refuse_newer(applied: set[str]) -> None:
    known = {module.name for module in pkgutil.iter_modules(migrations.__path__)}
    if unknown := applied - known:
        raise CannotStart(
            f"This database is from a newer Scorepad (it has {max(unknown)}), and was left as it "
            "is. Upgrade Scorepad, or restore a copy from before."
        )


@contextmanager
def migrating_alone() -> Iterator[None]:
    """Makes machines that start together on one PostgreSQL database migrate it in turn."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATING])
    try:
        yield
    finally:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATING])


def sqlite_file() -> Path:
    return Path(str(settings.DATABASES["default"]["NAME"]))


def parts_of(file: Path) -> list[Path]:
    """An SQLite file, and those that may hold its latest writes."""
    return [Path(f"{file}{end}") for end in ("", "-wal", "-shm", "-journal")]


def is_sqlite(file: Path) -> bool:
    with file.open("rb") as content:
        return content.read(16) == b"SQLite format 3\0"


def copy_sqlite(target: Path, source: Path | None = None) -> None:
    """Copies one moment of the database, even in use. Only a complete copy replaces `target`."""
    descriptor, draft = tempfile.mkstemp(dir=target.parent, prefix=DRAFT)
    os.close(descriptor)
    try:
        with (
            closing(sqlite3.connect(source or sqlite_file(), timeout=20)) as original,
            closing(sqlite3.connect(draft)) as copy,
        ):
            original.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")  # one file, which opens from read-only media
        Path(draft).replace(target)
    finally:
        Path(draft).unlink(missing_ok=True)
