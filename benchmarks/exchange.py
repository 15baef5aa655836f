"""Export and import by command as a group grows, and play in another group meanwhile."""

import filecmp
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from benchmarks.harness.measuring import process_status, timed
from tests.server import ROOT, database_url, environment
from tests.table import PASSED, Game

SMALL, LARGE = 1000, 10_000


def command(bench, *arguments, to, meanwhile=lambda: None):
    """Its seconds, start-up included, and its peak resident MB."""
    env = environment(bench.folder, DATABASE_URL=database_url())
    began, peak = time.perf_counter(), 0
    with to.open("wb") as out:
        program = [sys.executable, ROOT / "manage.py", *arguments]
        process = subprocess.Popen(program, env=env, stdout=out, stderr=subprocess.PIPE, text=True)
    with process:
        while process.poll() is None:
            with suppress(OSError, StopIteration):  # it has just ended
                peak = process_status(process.pid, "VmHWM")
            meanwhile()
            time.sleep(0.1)
        assert process.returncode == 0, process.stderr.read()
    return {"time": time.perf_counter() - began, "peak memory": peak * 1024 / 1e6}


class Playing:
    """Each call saves a deal in a group of its own."""

    def __init__(self):
        self.game, self.saves = Game(), []

    def __call__(self):
        if self.game.session.finished:
            self.game = Game(group=self.game.group)
        self.saves.append(timed(lambda: self.game.play(PASSED)))

    def report(self, bench, figure, *, at_most):
        source = f"{len(self.saves)} saves"
        bench.report(figure, max(self.saves), unit="ms", at_most=at_most, source=source)


def run(bench):
    backup, printed, again = (Path(bench.folder, name) for name in ("backup", "link", "again"))
    play, took, size = Playing(), {}, {}
    for games in (SMALL, LARGE):
        took["Export", games] = command(bench, "export", bench.demo(games).scoring_key, to=backup)
        took["Import", games] = command(bench, "import", backup, to=printed, meanwhile=play)
        size[games] = backup.stat().st_size / 1e6
    command(bench, "export", printed.read_text().split()[-1], to=again)
    assert filecmp.cmp(backup, again, shallow=False)

    growth = size[LARGE] / size[SMALL]
    bench.compare(
        "Backup size at 10,000 games ÷ at 1,000", size[LARGE], size[SMALL], at_most=None, unit="MB"
    )
    for job in ("Export", "Import"):
        for what, unit in (("time", "s"), ("peak memory", "MB")):
            figures = took[job, LARGE][what], took[job, SMALL][what]
            bench.compare(
                f"{job} {what} at 10,000 games ÷ at 1,000", *figures, at_most=growth, unit=unit
            )
    play.report(bench, "Slowest save in another group during the imports", at_most=2000)
