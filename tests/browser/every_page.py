"""A group with something of everything, and the address of each kind of page that it has."""

import re
from collections import deque
from copy import copy
from dataclasses import replace
from datetime import date
from html import unescape
from urllib.parse import parse_qsl, urljoin, urlsplit

from django.test import Client
from django.urls import NoReverseMatch, Resolver404, get_resolver, resolve, reverse

from games.scoring import preset
from games.services import seasons, sessions
from games.services.sessions.details import Details
from games.services.sessions.totals import add_totals
from tests.past import write
from tests.table import ANN, BOB, CY, DI, EVENING, Game, called, went_out

FOUR = ("Christopher", "Christine", "Bartholomew", "Di")
TEN = (*FOUR, "Fred", "Margaret", "Maximiliane-Alexandra", "Mary Jane", "Cy", "Wolfgang")
NAMES = [word for name in TEN for word in re.findall(r"\w+", name)]
_LINK = re.compile(r'<a\s[^>]*?href="([^"#]+)')
# Pages that look different for each game, and for a watcher.
_PER_GAME = ("session", "correct", "seats")
_PER_VISITOR = ("session", "settings", "large")


def lived_in_group():
    """Its games by name. The first is the one that addresses are tried on."""
    whist = Game(names=FOUR, stake=5, currency="GBP").play(*EVENING[:5])
    whist.correct(1, called(BOB, "solo", 7))
    whist.remove(3)

    def another(rules, players, **setup):
        return Game(rules, TEN[:players], group=whist.group, **setup)

    hoyle = replace(preset("whist", "hoyle"), general_misere=True)
    hands = dict.fromkeys(range(1, 10), 108)
    games = {
        "whist": whist,
        "finished": another(None, 4, stake=5, currency="GBP").play(*EVENING),
        "five": another(hoyle, 5).play(called(CY, "abundance_declared", False)),
        "solo": another(preset("solo"), 6).play(went_out(CY, caught=(DI,))),
        "points": another(preset("solo", "points"), 10).play(went_out(ANN, points=hands)),
        "ended": another(preset("solo"), 10).play(went_out(ANN), went_out(BOB)).end(),
        "removed": another(None, 4).play(EVENING[0]).end(),
    }
    games["removed"].do(sessions.set_removed, removed=True)
    paper = add_totals(
        write(whist),
        rules=preset("whist"),
        totals=list(zip(FOUR, (-108, 36, 36, 36), strict=True)),
        details=Details.of(whist.session),
    )
    games["totals"] = copy(whist)
    games["totals"].number = paper.session.number
    days = {"first_day": date(2020, 1, 1), "last_day": date(2099, 12, 31)}
    seasons.save_season(write(whist), pk=None, name="Championship", least_games=2, **days)
    return games


def routes():
    """The name of every address in the URL configuration, with the names of its parts."""
    known = get_resolver().reverse_dict
    return {name: known[name][0][0][1] for name in known if isinstance(name, str)}


def every_page(games):
    """Addresses by a name for their kind, from the URL configuration and then from the links."""
    first = next(iter(games.values()))
    group, client = first.group, Client(headers={"host": "localhost"})
    names = {game.number: name for name, game in games.items()}
    waiting = deque([*_configured(first), *(game.url for game in games.values())])
    waiting += [first.watching_url, games["finished"].watching_url, games["points"].watching_url]
    waiting += [reverse(name, args=[group.watching_key]) for name in ("settings", "large")]
    pages, tried = {}, set()
    while waiting:
        address = waiting.popleft()
        kind = _kind(address, names, group.watching_key)
        if kind in tried or kind is None:
            continue
        reply = client.get(address)
        # An address that was filled in wrongly may yet be reached by a link.
        if reply.status_code != 404:
            tried.add(kind)
        if reply.status_code == 200 and reply["Content-Type"].startswith("text/html"):
            pages[kind] = address
            waiting += [urljoin(address, unescape(link)) for link in _LINK.findall(reply.text)]
    unreached = set(routes()) - {kind.split("-")[0] for kind in tried}
    assert not unreached, f"Nothing leads to {unreached}. Add what they need to lived_in_group()."
    return pages | {"unknown": "/g/cutshort/"}


def _configured(game):
    known = {
        "key": game.group.scoring_key,
        "number": game.number,
        "token": game.deals[0].token,
        "pk": game.group.players.earliest("pk").pk,
        "game": "whist",
    }
    for name, parts in sorted(routes().items()):
        try:
            yield reverse(name, kwargs={part: known.get(part, 1) for part in parts})
        except NoReverseMatch:
            continue


def _kind(address, names, watching_key):
    """Such as "session-five" or "add-kind=penalty". None for an address that is not Scorepad's."""
    parts = urlsplit(address)
    try:
        match = resolve(parts.path)
    except Resolver404:
        return None
    name, found = match.url_name, match.kwargs
    words = [name, found.get("game")]
    if name in _PER_GAME:
        words.append(names.get(found["number"], str(found["number"])))
    if name in _PER_VISITOR and found["key"] == watching_key:
        words.append("watching")
    # Filters choose other figures for the same page, so one of each is enough.
    for field, value in parse_qsl(parts.query, keep_blank_values=True)[:1]:
        words.append(f"{field}={value}" if field == "kind" or value == "hoyle" else field)
    return None if parts.netloc else "-".join(filter(None, words))
