from typing import IO, Any, cast

from django.core.management import CommandError, CommandParser

from games.exchange.backup.writing import write_backup
from games.management.base import DatabaseCommand
from games.management.files import find_group
from games.management.progress import Progress


class Command(DatabaseCommand):
    help = "Write a group's backup (JSON) to standard output."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("link", metavar="LINK", help="either of the group's links, or its key")

    def handle(self, *, link: str, **options: Any) -> None:
        group, _ = find_group(link)
        self.stdout.ending = ""
        progress = Progress(self.stderr, "Exporting games", group.sessions.count())
        try:
            write_backup(group, cast(IO[str], self.stdout), progress)
            self.stdout.flush()
        except OSError as error:
            raise CommandError(f"The backup is incomplete: {error.strerror}.") from error
