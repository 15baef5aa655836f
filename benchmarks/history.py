"""History, standings and a player's page as a group's history grows."""

from django.db.models import Count

from benchmarks.harness.measuring import medians, timed
from tests.client import Client

SIZES = (100, 1000, 10_000)


def addresses(group):
    base = f"/g/{group.scoring_key}/"
    regular = group.players.annotate(games=Count("seats")).latest("games")
    return {
        "history": f"{base}history/",
        "oldest": f"{base}history/?before=30",
        "standings": f"{base}standings/?game=whist",
        "player": f"{base}players/{regular.pk}/",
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
    with bench.server() as server, Client(server) as client:

        def fetch(address):
            assert client.get(address).status == 200

        fetches = [lambda address=address: fetch(address) for address in pages.values()]
        took = dict(zip(pages, medians(*fetches, rounds=25, warm_up=3), strict=True))

    def compare(figure, one, other, at_most):
        bench.compare(figure, took[one], took[other], at_most=at_most)

    for page, name in (("history", "History page"), ("oldest", "A page of the oldest games")):
        compare(f"{name} at 10,000 games ÷ at 100", (page, 10_000), (page, 100), 1.5)
    for page, name in (("standings", "Standings"), ("player", "The busiest player's page")):
        compare(f"{name} ÷ history page, at 1,000 games", (page, 1000), ("history", 1000), 5)
        compare(f"{name} at 10,000 games ÷ at 1,000", (page, 10_000), (page, 1000), 10)
