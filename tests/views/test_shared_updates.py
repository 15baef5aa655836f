"""Phones that ask for the same update share its drawing, and nothing that is their own."""

import re
from concurrent.futures import ThreadPoolExecutor

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.client import Scorer
from tests.table import EVENING

UPDATE = {"Scorepad-Entry": ""}
OWN = r'name="(?:token|csrfmiddlewaretoken)" value="([^"]*)"'


def field(name, html):
    return re.search(f'name="{name}" value="([^"]*)"', html)[1]


def test_a_second_scorer_gets_the_same_parts_with_tokens_that_are_its_own(whist):
    whist.play(EVENING[0])
    one, other = Client(enforce_csrf_checks=True), Client(enforce_csrf_checks=True)
    drawn = one.get(whist.url, headers=UPDATE)
    with CaptureQueriesContext(connection) as queries:
        shared = other.get(whist.url, headers=UPDATE)
    assert len(queries) == 1
    assert re.sub(OWN, "", shared.text) == re.sub(OWN, "", drawn.text)
    assert shared["Scorepad-Revision"] == "2"
    assert [value for value in re.findall(OWN, drawn.text) if value in shared.text] == []
    tokens = re.findall('name="token" value="([^"]*)"', shared.text)
    assert len(set(tokens)) == len(tokens) > 1

    undo = {name: field(name, shared.text) for name in ("csrfmiddlewaretoken", "token")}
    undo |= {"line": whist.deals[0].token, "version": 1}
    assert one.post(f"{whist.url}undo/", undo).status_code == 403
    assert other.post(f"{whist.url}undo/", undo).status_code == 302
    assert whist.deals == []


def test_a_watcher_gets_nothing_that_was_drawn_for_a_scorer(whist):
    whist.play(EVENING[0])
    assert whist.group.scoring_key in Client().get(whist.url, headers=UPDATE).text
    for _ in range(2):
        watched = Client().get(whist.watching_url, headers=UPDATE)
        assert whist.group.scoring_key not in watched.text + str(watched.cookies)
        assert (re.findall(OWN, watched.text), "csrftoken" in watched.cookies) == ([], False)


def test_each_revision_and_each_whole_page_is_drawn_afresh(client, whist):
    assert "+21" not in client.get(whist.url, headers=UPDATE).text
    whist.play(EVENING[0])
    assert "+21" in client.get(whist.url, headers=UPDATE).text
    assert "<!doctype html>" in client.get(whist.url).text


def test_phones_that_ask_at_the_same_moment_share_no_token(server, whist):
    phones = [Scorer(server, whist.url) for _ in range(8)]
    whist.play(EVENING[0])

    def own_values(phone):
        with phone:
            return set(re.findall(OWN, phone.refresh().text))

    with ThreadPoolExecutor(8) as threads:
        found = list(threads.map(own_values, phones))
    assert len(set().union(*found)) == sum(map(len, found)) >= 16
