"""Saving a deal and getting the new sheet back, from one phone."""

import statistics
from dataclasses import replace

from benchmarks.harness.evening import new_game, save
from benchmarks.harness.measuring import medians
from benchmarks.harness.release import COMMIT
from games.scoring import preset
from tests.client import Client, Scorer
from tests.table import EVENING, Game

GAMES, LONG_GAMES, WARM_UP = 40, 24, 16
ROUNDS = GAMES * len(EVENING) - WARM_UP


def run(bench):
    _beside_the_release(bench)
    veteran = bench.demo(10_000)
    with bench.server() as server:
        _whole_games(bench, server, veteran)
        _long_games(bench, server)


def _deals(server, urls):
    """An action that saves the next deal of the games at these addresses each time."""
    phones = [Scorer(server, url) for url in urls]
    saves = (save(phone, nth) for phone in phones for nth in range(len(EVENING)))
    return lambda: next(saves)


def _beside_the_release(bench):
    """Apart from the baseline, so that both servers get the same requests and the same rests."""
    with bench.release.server() as released, bench.server() as server:
        today, before = medians(
            _deals(server, [new_game().url for _ in range(GAMES)]),
            _deals(released, bench.release.new_games(GAMES)),
            rounds=ROUNDS,
            warm_up=WARM_UP,
        )
    bench.compare(f"Saving a deal ÷ the same in release {COMMIT}", today, before, at_most=1)


def _whole_games(bench, server, veteran):
    with Client(server) as client:

        def commit_one_row():
            assert client.post("/baseline", {}).status == 200

        baseline, new, old = medians(
            commit_one_row,
            _deals(server, [new_game().url for _ in range(GAMES)]),
            _deals(server, [Game(group=veteran).url for _ in range(GAMES)]),
            rounds=ROUNDS,
            warm_up=WARM_UP,
        )
    bench.compare("Saving a deal ÷ a bare view that commits one row", new, baseline, at_most=4.5)
    bench.compare("Saving in a group of 10,000 games ÷ in a new one", old, new, at_most=1.2)


def _long_games(bench, server):
    sizes = {200: [], 8: []}

    def saving_deal(number):
        phones = []
        for _ in range(LONG_GAMES):
            game = new_game(replace(preset("whist"), length=None))
            game.play(*(EVENING[nth % len(EVENING)] for nth in range(number - 1)))
            phones.append(Scorer(server, game.url))
            phones[-1].after = game.based_on["after"]
        return lambda: sizes[number].append(len(save(phones.pop(), number - 1).sent))

    late, early = medians(*map(saving_deal, sizes), rounds=LONG_GAMES - 1, warm_up=1)
    bench.compare("Deal 200 ÷ deal 8 of an open-ended game, in time", late, early, at_most=2)
    late, early = map(statistics.median, sizes.values())
    bench.compare("Deal 200 ÷ deal 8, in compressed bytes", late, early, at_most=2, unit="bytes")
