"""Today's pages on a database and a phone that the first release left."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.phones import Phones
from tests.browser.player import (
    REFUSED,
    button,
    enter,
    expect_heading,
    expect_sent,
    expect_totals,
    go_out,
    open_line,
    result_button,
)
from tests.client import Client
from tests.released.club import BASE, FIRST, GAMES, stored, upgraded
from tests.server import scorepad


@pytest.fixture
def club(tmp_path):
    with upgraded(tmp_path) as server:
        yield server
        assert "Traceback" not in server.log
    verified = scorepad("verify", data=server.data)
    assert verified.returncode == 0, verified.stdout + verified.stderr


@pytest.fixture
def phone(browser, club):
    phones = Phones(browser, club)
    yield phones
    assert phones.close() == []


def sheet(club, number):
    with Client(club) as client:
        return stored(client, number)


def insert_before(page, label):
    open_line(page, label)
    page.get_by_role("link", name="Insert").tap()
    expect_heading(page, f"Insert before {label}")


def test_the_first_releases_queue_is_sent_and_arrives_once(phone, club):
    phone.allow(*REFUSED)
    queue = json.loads((FIRST / "queue.json").read_bytes())
    items = [{"name": name, "value": value} for name, value in queue.items()]
    storage = {"cookies": [], "origins": [{"origin": club.url, "localStorage": items}]}
    page = phone(f"{BASE}s/11/", storage_state=storage)
    # Bob's Solo of 7 was refused, as another phone had entered 6. It holds up a thrown-in deal.
    expect(button(page, "Use mine")).to_be_visible()
    assert sheet(club, 11) == GAMES[11]
    button(page, "Use mine").tap()
    expect_sent(page)
    expect_totals(page, "−8", "+24", "−8", "−8")
    assert {number: sheet(club, number) for number in (6, 9, 10, 11)} == {
        6: ("Ann Bob Cy", {"Ann": 32, "Bob": 87, "Cy": 8}),
        # The Proposal, whose reply was lost, once; then a thrown-in deal and Di's Misère.
        9: ("Ann Bob Cy Di", {"Ann": -12, "Bob": 2, "Cy": -12, "Di": 22}),
        # Ann's second round undone; then Di and Cy went out.
        10: ("Ann Bob Cy", {"Ann": 1, "Bob": 0, "Cy": 1, "Di": 1}),
        11: ("Ann Bob", {"Ann": -8, "Bob": 24, "Cy": -8, "Di": -8}),
    }


def test_an_evening_of_solo_whist_begun_before_the_upgrade(phone, club):
    page = phone(f"{BASE}s/11/")  # Bob has made a Solo with 6
    expect_heading(page, "Deal 2 of 8")
    button(page, "All passed").tap()
    enter(page, "Di", "Misère", "Made")
    expect_sent(page)
    insert_before(page, "deal 2")
    enter(page, "Ann", "Proposal", 9, "Cy")
    expect_heading(page, "Deal 5 of 8")
    enter(page, "Ann", "Solo", 13)
    expect_sent(page)
    button(page, "Undo").tap()
    expect_heading(page, "Deal 5 of 8")
    enter(page, "Cy", "Abundance", 8)
    enter(page, "Cy", "Proposal", 6, "Di")
    enter(page, "Cy", "Abundance Declared", "Made")
    enter(page, "Ann", "Solo", 4)
    expect_heading(page, "Cy wins")
    expect_totals(page, "−42", 0, "+38", "+4")
    open_line(page, "deal 1")
    result_button(page, 7).tap()
    expect_totals(page, "−43", "+3", "+37", "+3")
    assert sheet(club, 11) == (
        "Ann Bob Cy Di Ann Bob Cy Di",
        {"Ann": -43, "Bob": 3, "Cy": 37, "Di": 3},
    )
    button(page, "Play again").tap()
    expect_heading(page, "Deal 1 of 8")


def test_an_evening_of_solo_begun_before_the_upgrade(phone, club):
    page = phone(f"{BASE}s/10/")  # Ann has gone out twice
    expect_heading(page, "Round 3 of 8")
    button(page, "Undo").tap()
    expect_heading(page, "Round 2 of 8")
    go_out(page, "Bob")
    go_out(page, "Cy")
    expect_sent(page)
    insert_before(page, "round 2")
    go_out(page, "Di")
    expect_heading(page, "Round 5 of 8")
    open_line(page, "round 1")
    go_out(page, "Cy")
    expect_totals(page, 0, 1, 2, 1)
    for name in ("Ann", "Cy", "Bob", "Di"):
        go_out(page, name)
    # The same people have had a later game in play all along, so the page stays on the result.
    expect_sent(page)
    expect_heading(page, "Cy wins")
    assert page.url.endswith("/s/10/")
    assert sheet(club, 10) == (
        "Ann Bob Cy Di Ann Bob Cy Di",
        {"Ann": 1, "Bob": 2, "Cy": 3, "Di": 2},
    )
