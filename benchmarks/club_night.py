"""A club night on one worker: a draw for 200, and a deal's way to the room's ranking."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count
from urllib.parse import urlencode

from benchmarks.harness.evening import new_game, save
from benchmarks.harness.measuring import medians, p95
from games.scoring import preset
from games.scoring.draw import draw_to_mix
from games.services.nights import Unfinished
from tests.client import Client, Scorer, Stream
from tests.nights.club import Club

PEOPLE, ROUNDS_BEFORE = 200, 3
TABLES, PHONES_A_TABLE, DEALS, EVERY = 25, 4, 2, 60.0  # the pace of the benchmark `tables`
ENDLESS = replace(preset("whist"), length=None)


def run(bench):
    with bench.server() as server:
        _draw(bench, server)
        _lone_table(server, 8)  # warms the server up
        alone = [ms for phone in _lone_table(server, TABLES * DEALS) for ms in phone]
        for where, on_tonight in (("at their tables", False), ("on Tonight", True)):
            board, *phones = _room(server, on_tonight)
            room = f"{TABLES} tables, {TABLES * PHONES_A_TABLE} phones {where}"
            figure = f"Deal to the scoreboard’s ranking, p95: {room} ÷ to a lone table’s phone"
            bench.compare(figure, p95(board), p95(alone), at_most=3)
            if on_tonight:
                figure = "Deal to the ranking on those phones, p95 ÷ to a lone table’s phone"
                times = [ms for phone in phones for ms in phone]
                bench.compare(figure, p95(times), p95(alone), at_most=3)


def _club(people, rounds):
    # The first game's four are among them, since a group has at most 200 players.
    names = ["Ann", "Bob", "Cy", "Di", *(f"Player {number}" for number in range(5, people + 1))]
    club, earlier = Club(names), []
    for number in range(1, rounds + 1):
        earlier += (tables := draw_to_mix("whist", names, earlier, seed=number))
        games = club.start(number, dict(enumerate(tables, 1)), ENDLESS, unfinished=Unfinished.END)
    return club, games


def _draw(bench, server):
    club, _ = _club(PEOPLE, ROUNDS_BEFORE)
    seeds, deals = count(), count()
    with Client(server) as secretary, Scorer(server, new_game(ENDLESS).url) as phone:

        def draw():
            query = {"game": "whist", "seed": next(seeds), "came": list(club.ids.values())}
            reply = secretary.get(f"{club.base}tonight/draw/?{urlencode(query, doseq=True)}")
            assert f"{PEOPLE} people at" in reply.text

        drawing, saving = medians(draw, lambda: save(phone, next(deals)), rounds=30, warm_up=3)
    figure = f"The page with round {ROUNDS_BEFORE + 1}’s draw for {PEOPLE} ÷ saving a deal"
    bench.compare(figure, drawing, saving, at_most=20)


def _lone_table(server, deals):
    game = new_game(ENDLESS)
    pages = [(game.url, "")] * PHONES_A_TABLE
    dues = [nth * EVERY / TABLES for nth in range(deals)]
    return _play(server, game.base, {game.url: dues}, timed=pages)


def _room(server, on_tonight):
    club, games = _club(TABLES * 4, rounds=1)
    ranking = [(f"{club.base}tonight/large/", "")]
    at_tables = [(game.url, f"?game={game.number}") for game in games]  # the scorers' own pages
    if on_tonight:
        ranking += [(f"{club.base}tonight/", "")] * TABLES * PHONES_A_TABLE
    else:
        at_tables *= 1 + PHONES_A_TABLE
    chance = random.Random(7)
    offsets = {game.url: chance.uniform(0, EVERY) for game in games}
    dues = {url: [at + nth * EVERY for nth in range(DEALS)] for url, at in offsets.items()}
    return _play(server, club.base, dues, timed=ranking, others=at_tables)


def _play(server, base, dues, timed, others=()):
    """For each timed page, the ms until it has each deal. `dues` are seconds, by game."""
    is_over = threading.Event()
    phones = [_Phone(server, base, *page) for page in (*timed, *others)]
    scorers = [Scorer(server, url) for url in dues]
    with ThreadPoolExecutor(len(phones) + len(scorers)) as threads:
        watching = [threads.submit(phone.watch, is_over) for phone in phones]
        start = time.perf_counter() + 1
        try:
            scoring = [threads.submit(_score, each, start, dues[each.url]) for each in scorers]
            sent = [deal for scorer in scoring for deal in scorer.result()]
            time.sleep(5)
        finally:
            is_over.set()  # each phone sees this by its next heartbeat
        for phone in watching:
            phone.result()
    return [
        [(min(at for has, at in phone.seen if has >= deal) - due) * 1000 for deal, due in sent]
        for phone in phones[: len(timed)]
    ]


def _score(phone, start, dues):
    """Each deal's revision, and when it was due, so that a slow save cannot hide a delay."""
    sent = []
    with phone:
        for nth, due in enumerate(dues):
            time.sleep(max(0, start + due - time.perf_counter()))
            sent.append((int(save(phone, nth).headers["Scorepad-Revision"]), start + due))
    return sent


class _Phone:
    """An open page, which asks for its parts when its stream tells of a later revision."""

    def __init__(self, server, base, url, query):
        self.page = Scorer(server, url)
        self.stream = Stream(server, base, timeout=60, query=query)
        self.seen = [(self._told(), 0)]

    def _told(self):
        return int(self.stream.next().removeprefix("data: "))

    def watch(self, is_over):
        with self.page, self.stream:
            while not is_over.is_set():
                if (heard := self._told()) > self.seen[-1][0]:
                    reply = self.page.refresh(heard)
                    assert reply.status == 200, reply.text
                    self.seen.append((int(reply.headers["Scorepad-Revision"]), time.perf_counter()))
