"""Adds today's backup and database dump to kept/: python -m tests.released.keep

Run it when the backup gains a field, and before a release that has a new migration. It replaces
only the files of the latest backup version and migration, so raise VERSION first if that one is
released: older files stand for what users have, and must stay as they are.
"""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

import django

KEPT = Path(__file__).with_name("kept")


def main():
    os.environ.pop("DATABASE_URL", None)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.core.management import call_command
    from django.db import connection
    from django.db.migrations.loader import MigrationLoader

    from games.exchange.backup.shapes import VERSION
    from tests.exchange.histories import group_with_everything
    from tests.exchange.samples import backup_of

    call_command("migrate", verbosity=0)
    backup = backup_of(group_with_everything())
    (KEPT / f"backup-{VERSION}.json").write_text(backup, encoding="utf-8")
    [(_, migration)] = MigrationLoader(connection).graph.leaf_nodes("games")
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as database:
        dump = "".join(f"{statement}\n" for statement in database.iterdump())
    (KEPT / f"database-{migration[:4]}.sql").write_text(dump, encoding="utf-8")


if __name__ == "__main__":
    main()
