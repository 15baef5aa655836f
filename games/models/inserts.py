"""Many rows at a time."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import connection, models

Columns = Mapping[str, Any]

_MOST_PARAMETERS = 999  # the lowest limit of any SQLite build
_ADAPTED = (models.DateField, models.JSONField)


def insert_rows(model: type[models.Model], rows: Sequence[Columns]) -> None:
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
