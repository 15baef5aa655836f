"""The work of a save does not grow, and its prepared queries read what the ORM reads."""

from dataclasses import replace

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Deal, Group, Seat, Session
from games.models.group import new_token
from games.models.prepared import Prepared, save_columns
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


def columns(record):
    return {field.attname: getattr(record, field.attname) for field in record._meta.concrete_fields}


def test_a_prepared_query_gives_the_same_records_as_the_orm(whist):
    whist.play(*EVENING)
    for model in (Group, Session, Deal):  # between them, every kind of column
        records = list(model.objects.order_by("pk"))
        prepared = Prepared(
            lambda ids, model=model: model.objects.filter(pk__in=ids).order_by("pk")
        )
        for some in (records, records[-1:]):
            found = prepared([record.pk for record in some])
            assert repr(list(map(columns, found))) == repr(list(map(columns, some)))


def test_a_prepared_query_takes_new_arguments_and_brings_related_records(
    whist, django_assert_num_queries
):
    seats = Seat.objects.select_related("player").filter(present=True)
    named = Prepared(lambda name, number: seats.filter(number=number, player__name=name))
    with django_assert_num_queries(3):
        assert [seat.player.name for seat in named("Bob", 1)] == ["Bob"]
        assert [seat.player.name for seat in named("Di", 3)] == ["Di"]
        assert named("' OR '%s' = '%s", 1) == []


def test_only_the_named_columns_are_saved(whist):
    seats = whist.table.seats
    for seat in seats:
        seat.total, seat.place = seat.number * 10, 1
    save_columns(seats[1:], "total")
    assert (whist.totals, whist.places) == ([0, 10, 20, 30], [None] * 4)
