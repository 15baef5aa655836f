"""What a secure address adds."""

from playwright.sync_api import expect

from tests.browser.player import (
    NO_SIGNAL,
    button,
    enter,
    expect_heading,
    expect_sent,
    expect_totals,
    set_hidden,
)
from tests.table import EVENING

COUNT_WAKE_LOCKS = """
window.locks = { taken: 0, held: 0 };
navigator.wakeLock.request = async () => {
    locks.taken++, locks.held++;
    return { release: () => locks.held-- };
};
"""
IS_KEPT = """async (text) => {
    const page = await caches.match(location.pathname);
    const files = performance.getEntriesByType("resource")
        .map(({ name }) => name).filter((name) => name.includes("/static/"));
    const kept = await Promise.all(files.map((name) => caches.match(name, { ignoreVary: true })));
    return !!page && (await page.text()).includes(text) && kept.every(Boolean);
}"""


def wait_until(page, question, argument=None):
    for _ in range(100):
        if page.evaluate(question, argument):
            return
        page.wait_for_timeout(100)
    raise AssertionError(f"Never true: {question}")


def test_a_group_installs_as_an_app_that_opens_on_it(phone, whist):
    page = phone(whist.url, secure=True)
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert manifest["manifest"]["startUrl"].endswith(whist.base)
    assert len(manifest["manifest"]["icons"]) == 4
    for icon in manifest["manifest"]["icons"]:
        assert page.request.get(icon["url"]).headers["content-type"] == "image/png"


def test_the_game_in_play_reopens_with_no_network(phone, server, whist):
    phone.allow(*NO_SIGNAL, "status of 503")
    page = phone(whist.url, secure=True)
    enter(page, "Bob", "Solo", 6)
    wait_until(page, IS_KEPT, "Correct deal 1")
    server.kill()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.goto(f"{whist.base}history/")
    expect_heading(page, "No signal")
    page.goto(whist.base)
    expect_heading(page, "Deal 2 of 8")
    enter(page, "Di", "Misère", "Made")
    page.reload()
    expect_totals(page, "−19", "+9", "−19", "+29")
    server.start()
    expect_sent(page)
    assert whist.totals == [-19, 9, -19, 29]


def open_in_an_earlier_release(phone, whist):
    def as_an_earlier_release(route):
        reply = route.fetch()
        route.fulfill(
            response=reply,
            body=reply.text().replace("release&quot;:&quot;", r"release&quot;:&quot;old"),
        )

    page = phone(secure=True, service_workers="block")
    page.route(f"**{whist.url}", as_an_earlier_release, times=1)
    page.goto(whist.url)
    return page


def test_a_page_from_an_earlier_release_reloads_itself(phone, whist):
    page = open_in_an_earlier_release(phone, whist)
    with page.expect_navigation():
        button(page, "All passed").tap()
    expect_heading(page, "Deal 2 of 8")
    assert len(whist.deals) == 1


def test_further_updates_do_not_restart_a_slow_reload(phone, whist):
    page, reloads = open_in_an_earlier_release(phone, whist), []

    def hold_reloads(route):
        reloads.append(route) if route.request.is_navigation_request() else route.continue_()

    page.route(f"**{whist.url}", hold_reloads)
    # Counted in the page, since Chromium sends one request for some reloads in quick succession.
    page.evaluate("navigation.onnavigate = () => sessionStorage.begun = -~sessionStorage.begun; 0")
    for deal in EVENING[:3]:
        whist.play(deal)
        page.wait_for_timeout(800)
    reloads[-1].continue_()
    expect_heading(page, "Deal 4 of 8")
    assert page.evaluate("sessionStorage.begun") == "1"


def test_the_screen_stays_awake_during_a_game_and_only_then(phone, whist):
    page = phone(secure=True)
    page.add_init_script(COUNT_WAKE_LOCKS)
    page.goto(whist.url)
    wait_until(page, "locks.held === 1")
    set_hidden(page, True)
    set_hidden(page, False)
    wait_until(page, "locks.taken === 2 && locks.held === 1")
    whist.play(*EVENING)
    expect(button(page, "Play again")).to_be_visible()
    wait_until(page, "locks.held === 0")
