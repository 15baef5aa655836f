"""What the commands score, import and export share."""

import io
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.management import CommandError, CommandParser

from games.exchange.backup.reading import MAX_BY_COMMAND, is_backup
from games.exchange.errors import FileError, UnsureDate, printable, spelt
from games.exchange.spreadsheet.dates import ORDERS
from games.exchange.spreadsheet.files import MAX_SHEET, File
from games.exchange.text import MB
from games.models import Group
from games.models.group import KEY_LENGTH
from games.scoring.presets import GAMES, presets
from games.scoring.seating import listed
from games.services.errors import Refused


def add_sheet_options(parser: CommandParser, usual: str) -> None:
    known = "; ".join(f"{GAMES[game].title}: {', '.join(presets(game))}" for game in GAMES)
    parser.add_argument("--rules", default="", metavar="PRESET", help=f"{known} (default: {usual})")
    parser.add_argument(
        "--dates", default="", choices=ORDERS, help="how to read a date such as 03/04/2026"
    )


def read_file(path: str) -> File:
    """No more of it than is needed to tell that it is too large."""
    label = printable(path, 200)
    try:
        with Path(path).open("rb") as source:
            data = source.read(MAX_SHEET + 1)
            if len(data) > MAX_SHEET and is_backup(data):
                if Path(path).stat().st_size <= MAX_BY_COMMAND:
                    data += source.read(MAX_BY_COMMAND + 1 - len(data))
                if max(len(data), Path(path).stat().st_size) > MAX_BY_COMMAND:
                    raise FileError(f"{label}: A backup can be at most {MAX_BY_COMMAND // MB} MB.")
    except OSError as error:
        raise FileError(f"{label}: {error.strerror}.") from error
    return File(path, data)


def find_group(link: str) -> tuple[Group, str]:
    """The group that a link or a bare key opens, and that key."""
    found = re.fullmatch(rf"(?:.*/g/)?([a-z0-9]{{{KEY_LENGTH}}})(?:[/?#].*)?", link.strip())
    if not found:
        raise CommandError("That is not a group’s link or key. Was it cut short?")
    if group := Group.objects.opened_by(found[1]):
        if group.deleted_at:
            raise CommandError("That group was deleted. Open its scoring link to bring it back.")
        return group, found[1]
    raise CommandError("That link opens no group here. The command “links” lists them all.")


@contextmanager
def telling_the_user() -> Iterator[None]:
    """Turns a refusal into a command's error, and lets any name be printed in any locale."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        yield
    except UnsureDate as error:
        ways = [f"--dates {order} for {spelt(day)}" for order, day in error.readings.items()]
        raise CommandError(f"{error} Add {listed(ways, 'or')}.") from error
    except (FileError, Refused) as error:
        raise CommandError(str(error)) from error
