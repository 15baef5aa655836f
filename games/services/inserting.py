"""Many rows at a time, in short transactions that leave room for other writers."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from django.db import connection, models

from games.services.writing import one_transaction

Row = Mapping[str, object]

_MOST_PARAMETERS = 999  # the lowest limit of any SQLite build
_ADAPTED = (models.DateField, models.JSONField)
# A writer that waits for SQLite looks again every 100 ms, so it could miss a shorter gap.
PAUSE = 0.12


class Turns:
    """The transactions of one long job."""

    def __init__(self) -> None:
        self._not_before = 0.0

    @contextmanager
    def take(self) -> Iterator[None]:
        if connection.vendor == "sqlite" and not connection.in_atomic_block:
            time.sleep(max(0, self._not_before - time.monotonic()))
        with one_transaction():
            yield
        self._not_before = time.monotonic() + PAUSE


def insert_rows(model: type[models.Model], rows: Sequence[Row]) -> None:
    """Like bulk_create, whose model instances would take most of the time.

    A column that a row leaves out gets its default.
    """
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns = []
    for field in fields:
        name = field.attname
        values = [row[name] if name in row else field.get_default() for row in rows]
        if isinstance(field, _ADAPTED):
            values = [field.get_db_prep_save(value, connection) for value in values]
        columns.append(values)
    flat = [value for row in zip(*columns, strict=True) for value in row]

    quote = connection.ops.quote_name
    names = ", ".join(quote(str(field.column)) for field in fields)
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES "
    one_row = f"({', '.join(['%s'] * len(fields))})"
    step = _MOST_PARAMETERS // len(fields) * len(fields)
    with connection.cursor() as cursor:
        for start in range(0, len(flat), step):
            some = flat[start : start + step]
            cursor.execute(insert + ", ".join([one_row] * (len(some) // len(fields))), some)
