"""History, standings and a player's page as a group's history grows."""

import statistics

from django.db.models import Count

from benchmarks.harness.measuring import medians, timed
from games.models.group import new_token
from games.services import sessions
from games.services.transaction import Write
from tests.client import Client
from tests.table import EVENING, Game

SIZES = (100, 1000, 10_000)


def regulars(group):
    return list(group.players.annotate(games=Count("seats")).order_by("-games")[:4])


def addresses(group):
    base = f"/g/{group.scoring_key}/"
    return {
        "history": f"{base}history/",
        "oldest": f"{base}history/?before=30",
        "standings": f"{base}standings/?game=whist",
        "player": f"{base}players/{regulars(group)[0].pk}/",
    }


def run(bench):
    bench.demo(100), bench.demo(1000)
    seconds = timed(lambda: bench.demo(10_000)) / 1000
    # Under a second, another benchmark has made the group already.
    if seconds > 1:
        bench.report("Making a demo of 10,000 games", seconds, unit="s", at_most=60)

    pages = {
        (page, size): address
        for size in SIZES
        for page, address in addresses(bench.demo(size)).items()
    }
    names = {size: [who.name for who in regulars(bench.demo(size))] for size in SIZES}
    with bench.server() as server, Client(server) as client:

        def after_a_game():
            """So that no visit finds the figures as the last one left them."""
            for size in SIZES:
                Game(group=bench.demo(size), names=names[size]).play(EVENING[0]).end()

        def after_changing_the_oldest_game():
            for removed in (True, False):
                for group in map(bench.demo, SIZES):
                    sessions.set_removed(Write(group, new_token()), number=1, removed=removed)

        fetches = [lambda address=address: _fetch(client, address) for address in pages.values()]
        took, recounted = (
            dict(zip(pages, medians(before, *fetches, rounds=rounds, warm_up=2)[1:], strict=True))
            for before, rounds in ((after_a_game, 25), (after_changing_the_oldest_game, 5))
        )

    first = {page: statistics.median(times) for page, times in _first_visits(bench, pages).items()}

    def compare(figure, one, other, at_most):
        bench.compare(figure, took[one], took[other], at_most=at_most)

    for page, name in (("history", "History page"), ("oldest", "A page of the oldest games")):
        compare(f"{name} at 10,000 games ÷ at 100", (page, 10_000), (page, 100), 1.5)
    for page, name in (("standings", "Standings"), ("player", "The busiest player's page")):
        compare(f"{name} ÷ history page, at 1,000 games", (page, 1000), ("history", 1000), 5)
        compare(f"{name} at 10,000 games ÷ at 1,000", (page, 10_000), (page, 1000), 3)
        figure = f"{name} at 10,000 games ÷ at 1,000, once after an old game has changed"
        bench.compare(figure, recounted[page, 10_000], recounted[page, 1000], at_most=3)
        figure = f"{name} at 10,000 games ÷ at 1,000, at the first visit after a start"
        bench.compare(figure, first[page, 10_000], first[page, 1000], at_most=None)


def _first_visits(bench, pages):
    """Each page's times on three new servers. The smallest group comes first, and warms them up."""
    times = {page: [] for page in pages}
    for _ in range(3):
        with bench.server() as server, Client(server) as client:
            for page, address in pages.items():
                times[page].append(timed(lambda address=address: _fetch(client, address)))
    return times


def _fetch(client, address):
    assert client.get(address).status == 200
