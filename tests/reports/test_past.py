"""Statistics that remember the earlier games always equal a fresh count."""

import io
import re
from dataclasses import replace
from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.exchange.backup.reading import Backup
from games.exchange.backup.writing import write_backup
from games.models import Change
from games.reports import past
from games.scoring import preset
from games.services import nights, players, sessions
from games.services.imports.backup import group_from_backup
from games.services.imports.spreadsheet import add_sheets
from games.services.imports.taking_back import set_taken_back
from games.services.sessions.details import Details, describe_game
from tests.exchange.samples import WHIST, read
from tests.past import dated, player, small_history, write
from tests.table import ANN, DI, EVENING, NAMES, Game, called

LONG_AGO, LATELY = date(2024, 1, 5), date(2026, 3, 6)


@pytest.fixture
def first(db, monkeypatch):
    """The small history is the past, in several eras, and two later games are not."""
    monkeypatch.setattr(past, "LATEST", 1)
    monkeypatch.setattr(past, "ERA", 4)
    first = small_history()
    for _ in range(2):
        dated(Game(group=first.group).play(*EVENING), LATELY)
    return first


def pages(client, group):
    base, ann = f"/g/{group.scoring_key}/", group.players.order_by("pk").first()
    queries = ("?game=whist", "?game=solo", "?game=whist&from=2026-01-01&to=2026-12-31")
    paths = [f"standings/{query}" for query in queries] + [f"players/{ann.pk}/"]
    return [re.sub('value="[^"]*"', "", client.get(base + path).text) for path in paths]


def afresh(client, group):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(past.Counted, "of", lambda group: past.Counted(group, ()))
        return pages(client, group)


def game(first, number):
    other = object.__new__(Game)
    other.group, other.number = first.group, number
    return other


def redate(game, day):
    was = Details.of(game.session)
    game.do(describe_game, details=replace(was, date=day), version=was.version)


def swap_dates(first):
    redate(first, LATELY)
    redate(game(first, 10), LONG_AGO)


def from_long_ago(first):
    redate(Game(group=first.group).play(*EVENING), LONG_AGO)


def merge(first):
    Game(group=first.group, names=("Anne", "Bob", "Cy", "Di")).play(*EVENING)
    players.merge(write(first), player=player(first, "Ann").pk, into=player(first, "Anne").pk)


CHANGES = {
    "a new game": lambda first: Game(group=first.group).play(*EVENING),
    "a new game of Solo Whist ended early": lambda first: (
        Game(preset("whist", "flat"), group=first.group).play(EVENING[0]).end()
    ),
    "an early correction": lambda first: first.correct(1, called(ANN, "abundance", 13)),
    "a late correction": lambda first: game(first, 10).correct(1, called(DI, "abundance", 13)),
    "an early game reopened": lambda first: first.undo(),
    "an early game finished": lambda first: game(first, 4).end(),
    "an early game removed": lambda first: first.do(sessions.set_removed, removed=True),
    "an early game restored": lambda first: game(first, 5).do(sessions.set_removed, removed=False),
    "a late game dated early": lambda first: redate(game(first, 10), LONG_AGO),
    "two games trading dates": swap_dates,
    "a new game dated early": from_long_ago,
    "a merge": merge,
    "a new name": lambda first: players.rename(
        write(first), player=player(first, "Bob").pk, name="Robert", was="Bob"
    ),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_the_pages_equal_a_fresh_count_after(client, first, change):
    before = pages(client, first.group)
    change(first)
    assert pages(client, first.group) == afresh(client, first.group) != before


def test_the_pages_follow_an_import_and_its_taking_back(client, first):
    before = pages(client, first.group)
    sheets = [replace(read(WHIST), date=day) for day in (LONG_AGO, date(2024, 2, 2))]
    imported = add_sheets(write(first), sheets)
    with_them = pages(client, first.group)
    assert with_them == afresh(client, first.group) != before
    set_taken_back(write(first), token=imported.token, taken_back=True)
    assert pages(client, first.group) == afresh(client, first.group) != with_them


def test_the_pages_follow_an_early_game_that_a_club_night_ends(client, first):
    draw = nights.Draw(1, preset("whist"), {1: NAMES})
    nights.start_round(write(first), draw=draw)
    redate(game(first, first.group.next_game_number() - 1).play(EVENING[0]), LONG_AGO)
    before = pages(client, first.group)
    nights.end_night(write(first), night=1, unfinished=nights.Unfinished.END)
    assert pages(client, first.group) == afresh(client, first.group) != before


def test_a_database_put_back_to_another_moment_is_counted_again(client, first):
    before = pages(client, first.group)
    first.session.seats.update(total=5)
    Change.objects.filter(pk=first.group.changes.latest("pk").pk).update(token="another-history")
    assert pages(client, first.group) == afresh(client, first.group) != before


def test_a_group_that_has_no_changes_yet_is_counted_again_after_its_first(client, first):
    first.group.changes.all().delete()
    before = pages(client, first.group)
    assert pages(client, first.group) == before
    first.undo()
    assert pages(client, first.group) == afresh(client, first.group) != before


def test_a_restored_group_is_counted_for_itself(client, first):
    pages(client, first.group)
    write_backup(first.group, out := io.StringIO())
    restored = group_from_backup(Backup(out.getvalue().encode()))
    first.undo()
    assert pages(client, restored) == afresh(client, restored)


def test_only_the_era_of_a_changed_game_is_counted_again(client, first):
    def eras_read():
        with CaptureQueriesContext(connection) as queries:
            pages(client, first.group)
        seats = " ".join(query["sql"] for query in queries if "games_seat" in query["sql"])
        return len(set(re.findall("\"date\" < '([0-9-]+)'", seats)))

    assert eras_read() > 1
    Game(group=first.group).play(*EVENING).correct(1, EVENING[1])
    assert eras_read() == 0
    first.correct(1, called(ANN, "abundance", 13))
    assert eras_read() == 1
