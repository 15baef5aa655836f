"""A club night on one worker: from a save until all of a table's other phones have the sheet."""

import random
import resource
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import chain

from benchmarks.harness.evening import new_game, save
from benchmarks.harness.measuring import p95, process_status
from tests.client import Scorer, Stream

TABLES, WATCHING, EVERY, DEALS = 500, 4, 60.0, 2
TURNS_ALONE, EVERY_ALONE = 30, 0.3


def run(bench):
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 10_240), most))
    with bench.server() as server:
        _play(server, [0], 0)  # warms the server up
        turns = [_play(server, [0], EVERY_ALONE) for _ in range(TURNS_ALONE)]
        chance = random.Random(7)
        crowd = _play(server, [chance.uniform(0, EVERY) for _ in range(TABLES)], EVERY)
        peak = process_status(server.process.pid, "VmHWM") * 1024 / 1e6
    figure = f"Save to 4 phones’ new sheet, p95: {TABLES} tables ÷ one alone"
    bench.compare(figure, p95(crowd), p95([ms for turn in turns for ms in turn]), at_most=3)
    figure = f"One worker with {TABLES} tables"
    bench.report(figure, peak, unit="MB", at_most=150, source="peak resident memory")


def _play(server, offsets, every):
    """Each deal's time in ms, at a table for each offset. Any error ends the benchmark."""
    tables = [_Table(server, new_game()) for _ in offsets]
    with ExitStack() as connected, ThreadPoolExecutor(len(tables) * (WATCHING + 1)) as threads:
        for table in tables:
            for client in (table.scorer, *chain(*table.watching)):
                connected.enter_context(client)
        seen = [[threads.submit(_watch, *phone) for phone in table.watching] for table in tables]
        start = time.perf_counter() + 0.3 + len(tables) / 250  # once every thread is waiting
        sent = [
            threads.submit(_score, table.scorer, start + offset, every)
            for table, offset in zip(tables, offsets, strict=True)
        ]
        return [
            (max(phone.result()[nth] for phone in phones) - began) * 1000
            for scorer, phones in zip(sent, seen, strict=True)
            for nth, began in enumerate(scorer.result())
        ]


class _Table:
    def __init__(self, server, game):
        self.scorer = Scorer(server, game.url)
        self.watching = [
            (Scorer(server, game.url), Stream(server, game.base, timeout=60))
            for _ in range(WATCHING)
        ]


def _score(phone, start, every):
    sent = []
    for nth in range(DEALS):
        # Timed from when it was due, so that a slow save cannot hide the delay of the next.
        sent.append(due := start + nth * every)
        time.sleep(max(0, due - time.perf_counter()))
        save(phone, nth)
    return sent


def _watch(phone, stream):
    """When this phone had each deal. Starting the game was revision 1."""
    seen, deadline = [], time.perf_counter() + DEALS * EVERY * 2
    while len(seen) < DEALS:
        assert time.perf_counter() < deadline, "A deal never reached a phone."
        if (heard := int(stream.next().removeprefix("data: "))) - 1 > len(seen):
            reply = phone.refresh(heard)
            assert reply.status == 200, reply.text
            saved = int(reply.headers["Scorepad-Revision"]) - 1
            seen += [time.perf_counter()] * (saved - len(seen))
    return seen
