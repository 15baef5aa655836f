"""Importing a score sheet by command as it grows to the limit, and play in another group."""

import csv
import datetime as dt
from pathlib import Path
from random import Random

from benchmarks.exchange import Playing, command
from tests.table import NAMES, Game

SMALL, LARGE = 200, 2000  # games
DEALS = 10


def write(path, games):
    random = Random(games)
    with path.open("w", newline="") as out:
        rows = csv.writer(out)
        rows.writerow(["Date", "Deal", "Call", "Caller", "Tricks", *NAMES])
        for game in range(games):
            day = dt.date(2000, 1, 1) + dt.timedelta(days=3 * game)
            for deal in range(1, DEALS + 1):
                caller, over = random.choice(NAMES), random.randint(0, 4)
                points = [(6 + over) * (3 if name == caller else -1) for name in NAMES]
                rows.writerow([day, deal, "Solo", caller, 5 + over, *points])


def run(bench):
    sheet, printed = Path(bench.folder, "sheet.csv"), Path(bench.folder, "printed")
    playing, took = Playing(), {}
    for games in (SMALL, LARGE):
        write(sheet, games)
        group = Game().group
        into = ("--group", group.scoring_key)
        took[games] = command(bench, "import", sheet, *into, to=printed, meanwhile=playing)
        assert group.sessions.filter(removed=False).count() == games + 1
    times = took[LARGE]["time"], took[SMALL]["time"]
    bench.compare("Sheet import time at 20,000 lines ÷ at 2,000", *times, at_most=11, unit="s")
    peak = took[LARGE]["peak memory"]
    bench.report("Sheet import peak memory at 20,000 lines", peak, unit="MB", at_most=200)
    playing.report(bench, "Slowest save in another group during a sheet import", at_most=1000)
