"""What an idle worker holds, and what 1,000 idle watchers add to it. It reads Linux's /proc."""

import resource
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from django.db import connection

from benchmarks.harness.evening import new_game, save
from benchmarks.harness.measuring import megabytes, process_status
from tests.client import Scorer, Stream
from tests.table import EVENING

GROUPS, WATCHING = 250, 4
PAGES = ("", "s/1/", "history/", "standings/", "settings/")


def run(bench):
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 4096), most))
    games = [new_game() for _ in range(GROUPS)]
    with bench.server() as server, ExitStack() as streams:
        pid = server.process.pid
        with ThreadPoolExecutor(8) as threads:
            list(threads.map(lambda game: _play_and_look_back(server, game), games[:8]))
        before = megabytes(pid), process_status(pid, "Threads"), _connections(pid)
        for game in games * WATCHING:
            assert streams.enter_context(Stream(server, game.base)).next().startswith("data: ")
        time.sleep(16)  # past a heartbeat
        after = megabytes(pid), process_status(pid, "Threads"), _connections(pid)

    figure = "One idle worker, after eight games and their history"
    bench.report(figure, before[0], unit="MB", at_most=80, source="resident memory")
    for what, unit, most, was, now in zip(
        ("Memory", "Threads", "Database connections"),
        ("MB", "", ""),
        (25, 0, 0),
        before,
        after,
        strict=True,
    ):
        figure = f"{what} added by {GROUPS * WATCHING:,} idle watchers of {GROUPS} groups"
        bench.report(figure, now - was, unit=unit, at_most=most, source=f"{was:.3g} to {now:.3g}")


def _play_and_look_back(server, game):
    with Scorer(server, game.url) as phone:
        for nth in range(len(EVENING)):
            save(phone, nth)
        phone.headers.pop("Scorepad-Entry")
        for page in PAGES:
            assert phone.get(game.base + page).status in (200, 302)


def _connections(pid):
    if connection.vendor == "sqlite":
        # Each connection opens the write-ahead log for itself.
        files = [str(file.resolve()) for file in Path(f"/proc/{pid}/fd").iterdir()]
        return sum(file.endswith("-wal") for file in files)
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) - 1 FROM pg_stat_activity WHERE client_port IS NOT NULL")
        return cursor.fetchone()[0]
