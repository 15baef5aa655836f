from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from games.management.base import DatabaseCommand, scoring_link
from games.services.demo import make_demo

MOST_SESSIONS = 100_000
REPORT_EVERY = 500


class Command(DatabaseCommand):
    help = "Adds a sample group with a plausible history, and prints its scoring link."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--sessions", type=int, default=120, metavar="N", help="finished games (default 120)"
        )

    def handle(self, *args: Any, sessions: int, **options: Any) -> None:
        if not 0 <= sessions <= MOST_SESSIONS:
            raise CommandError(f"--sessions must be from 0 to {MOST_SESSIONS:,}.")
        reported = 0

        def progress(done: int) -> None:
            nonlocal reported
            if done - reported >= REPORT_EVERY:
                reported = done
                self.stderr.write(f"{done:,} of {sessions:,} games", style_func=str)

        group = make_demo(sessions, progress)
        self.stdout.write(f"Added {group} with {sessions:,} game{'' if sessions == 1 else 's'}.")
        self.stdout.write(scoring_link(group))
