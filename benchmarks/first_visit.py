"""A first visit to a game on a weak signal, in Chromium, beside the last release's."""

import statistics

from playwright.sync_api import sync_playwright

from benchmarks.harness.evening import new_game
from benchmarks.harness.release import COMMIT
from tests.browser import chromium
from tests.browser.phones import Phones

VISITS, WARM_UP = 7, 1
BYTES_A_SECOND = 400_000 / 8
WEAK = {
    "offline": False,
    "latency": 400,
    "downloadThroughput": BYTES_A_SECOND,
    "uploadThroughput": BYTES_A_SECOND,
}
# By then the styles have come and the scripts have run, so a tap is answered.
READY = "performance.getEntriesByType('navigation')[0].loadEventStart"


def run(bench):
    url, [released_url] = new_game().url, bench.release.new_games(1)
    with bench.release.server() as released, bench.server() as server, sync_playwright() as driver:
        browser = chromium.launch(driver)
        assert browser, chromium.HOW_TO_GET_ONE
        games = [(server, url), (released, released_url)]
        visits = [[_visit(browser, *game) for game in games] for _ in range(WARM_UP + VISITS)]
    today, before = map(statistics.median, zip(*visits[WARM_UP:], strict=True))
    figure = f"A first visit to a game at 400 ms and 400 kbit/s ÷ the same in release {COMMIT}"
    bench.compare(figure, today, before, at_most=0.8)


def _visit(browser, server, url):
    """In ms, on a phone that has nothing cached."""
    phones = Phones(browser, server)
    page = phones()
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", WEAK)
    with page.expect_request("**/events"):  # which only the table's script asks for
        page.goto(url)
    took = page.evaluate(READY)
    assert phones.close() == []
    return took
