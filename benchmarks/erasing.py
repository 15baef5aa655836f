"""Play in one group while another, with a long history, is erased."""

import time
from concurrent.futures import ThreadPoolExecutor

from django.db import connection
from django.utils import timezone

from benchmarks.harness.measuring import timed
from games.models import Group
from games.services.deleted_groups import KEPT_FOR, erase_expired
from games.services.demo import make_demo
from tests.table import PASSED, Game


def erase():
    try:
        return timed(erase_expired)
    finally:
        connection.close()


def run(bench):
    game, doomed = Game(), Group.objects.filter(pk=make_demo(10_000).pk)
    doomed.update(deleted_at=timezone.now() - KEPT_FOR)
    waits = []
    # In a thread beside the writer's, as in the server.
    with ThreadPoolExecutor(1) as thread:
        erasing = thread.submit(erase)
        while not erasing.done():
            waits += [timed(lambda: game.play(PASSED)), timed(game.undo)]
            time.sleep(0.1)
    assert not doomed.exists()
    source = f"{len(waits)} writes in {erasing.result() / 1000:.0f} s"
    figure = "Slowest write while 10,000 games are erased ÷ the whole erasure"
    source = f"{max(waits):.0f} ms, of {source}"
    bench.report(figure, max(waits) / erasing.result(), at_most=0.05, source=source)
