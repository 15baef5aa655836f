"""The work of a save does not grow, and its plain queries read what the ORM reads."""

from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Change, Deal, Group, Seat, Session
from games.models.group import new_token
from games.models.plain_sql import columns_of
from games.models.table import LATEST, Table
from games.scoring import preset
from tests.table import BOB, EVENING, Game

OPEN_ENDED = replace(preset("whist"), length=None)


def queries_to_save(client, game):
    fields = {"token": new_token(), **game.based_on, "call": "solo", "caller": BOB, "tricks": 6}
    address, update = f"{game.url}add/", {"HX-Request": "true", "Scorepad-Entry": ""}
    with CaptureQueriesContext(connection) as queries:
        assert client.post(address, fields, headers=update).status_code == 200
    return len(queries)


def test_a_save_takes_as_many_queries_late_in_a_long_history_as_early(client, db):
    early = Game(OPEN_ENDED).play(EVENING[0])
    veterans = Game().play(*EVENING).group
    for _ in range(3):
        Game(group=veterans).play(*EVENING)
    late = Game(OPEN_ENDED, group=veterans).play(*EVENING * 5)
    assert queries_to_save(client, late) == queries_to_save(client, early)


def test_a_save_reads_its_game_once(client, whist):
    fields = {"token": new_token(), **whist.play(EVENING[0]).based_on, "kind": "passed"}
    address, update = f"{whist.url}add/", {"HX-Request": "true", "Scorepad-Entry": ""}
    with CaptureQueriesContext(connection) as queries:
        assert client.post(address, fields, headers=update).status_code == 200
    assert sum(query["sql"].split()[0] == "SELECT" for query in queries) == 7


@pytest.mark.parametrize("standing", [0, 3])
def test_undone_lines_are_read_only_when_asked_for(db, standing):
    game = Game(OPEN_ENDED).play(*EVENING[:standing])
    first, *_ = [game.play(EVENING[0]).undo() for _ in range(3 * LATEST)]
    for whole in (True, False):
        table = Table.of(game.session, whole=whole)
        assert len(table.stored) <= standing + LATEST
        assert table.last_position == standing + 3 * LATEST
    before = game.totals
    game.restore(first)
    assert [now - was for now, was in zip(game.totals, before, strict=True)] == [-7, 21, -7, -7]


def columns(record):
    return {field.attname: getattr(record, field.attname) for field in columns_of(type(record))}


def test_the_plain_queries_give_the_same_records_as_the_orm(whist):
    session = whist.play(*EVENING).session
    seats = Seat.objects.clockwise(session)
    found = [
        Group.objects.opened_by(whist.group.watching_key),
        Group.objects.locked(whist.group.pk),
        Session.objects.numbered(whist.group, 1),
        Change.objects.with_token(whist.group, whist.deals[0].token),
        *Deal.objects.latest_of(session, 3)[0],
        *Deal.objects.shown_of(session, 3),
        *seats,
        *(seat.player for seat in seats),
    ]
    for record in found:
        assert repr(columns(record)) == repr(columns(type(record).objects.get(pk=record.pk)))
