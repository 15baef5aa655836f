from collections.abc import Iterator, Sequence
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser

from games.exchange.backup.reading import Backup, is_backup
from games.exchange.errors import FileError
from games.exchange.spreadsheet.files import Choices, File, read_sheets
from games.exchange.spreadsheet.game import SheetGame
from games.exchange.spreadsheet.preview import description
from games.management.base import DatabaseCommand, scoring_link
from games.management.files import add_sheet_options, find_group, read_file, telling_the_user
from games.management.progress import Progress
from games.models import Group
from games.models.group import new_token
from games.reports.figures import counting
from games.scoring.presets import preset
from games.services.imports.backup import group_from_backup
from games.services.imports.spreadsheet import add_sheets, find_doubles, group_from_sheets
from games.services.transaction import Write


class Command(DatabaseCommand):
    help = "Add score sheets to a group, or restore a backup as a new group."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE")
        parser.add_argument(
            "--group", metavar="LINK", help="the scoring link or key (default: a new group)"
        )
        add_sheet_options(parser, usual="the group's usual rules")

    def handle(self, *, files: list[str], rules: str, dates: str, **options: Any) -> None:
        link = options["group"]
        with telling_the_user():
            first = read_file(files[0])
            if not is_backup(first.data):
                group = None if link is None else _scoring_group(link)
                choices = Choices(rules, group.usual_rules if group else preset, dates)
                group = self._add(group, read_sheets(self._files(first, files[1:]), choices))
            elif len(files) > 1 or link is not None or rules:
                raise _not_alone(first)
            else:
                group = self._restore(first)
        self.stdout.write(scoring_link(group))

    def _files(self, first: File, others: Sequence[str]) -> Iterator[File]:
        yield first
        progress = Progress(self.stderr, "Reading files", len(others) + 1)
        for done, file in enumerate(map(read_file, others), start=2):
            if is_backup(file.data):
                raise _not_alone(file)
            yield file
            progress(done)

    def _add(self, group: Group | None, sheets: Sequence[SheetGame]) -> Group:
        doubles = find_doubles(group, sheets)
        new = doubles.count("")
        if group is None:
            progress = Progress(self.stderr, "Storing games", new)
            group = group_from_sheets(sheets, progress, time_zone=settings.TIME_ZONE)
        elif new:
            add_sheets(Write(group, new_token()), sheets=sheets)
        for sheet, double in zip(sheets, doubles, strict=True):
            for remark in sheet.remarks:
                self.stderr.write(f"{sheet.source}: {remark}", style_func=str)
            outcome = f"skipped, already there as {double}" if double else description(sheet)
            self.stdout.write(f"{sheet.source}: {outcome}")
        self.stdout.write(f"Added {counting(new, 'game')} to {group.name}.")
        return group

    def _restore(self, file: File) -> Group:
        try:
            backup = Backup(file.data, lambda total: Progress(self.stderr, "Checking games", total))
        except FileError as error:
            raise error.within(file.label) from None
        counts = backup.counts
        group = group_from_backup(
            backup,
            Progress(self.stderr, "Storing games", counts["sessions"]),
            Progress(self.stderr, "Storing changes", counts["changes"]),
        )
        self.stdout.write(
            f"Restored {group.name} as a new group, with {counting(counts['sessions'], 'game')}."
        )
        return group


def _scoring_group(link: str) -> Group:
    group, key = find_group(link)
    if key != group.scoring_key:
        raise CommandError("That link is for watching only. Give the group’s scoring link.")
    return group


def _not_alone(file: File) -> CommandError:
    return CommandError(
        f"{file.label} is a backup, which becomes a new group with its own rules. "
        "Import it alone, without --group or --rules."
    )
