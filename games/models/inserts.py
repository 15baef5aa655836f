"""Many rows at a time."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from django.db import connection, models

Columns = Mapping[str, Any]

_MOST_PARAMETERS = 999  # the lowest limit of any SQLite build
_ADAPTED = (models.DateField, models.JSONField)


@cache
def columns_of(model: type[models.Model]) -> list["models.Field[Any, Any]"]:
    """Its stored fields, but for the id."""
    fields = model._meta.get_fields()
    return [field for field in fields if isinstance(field, models.Field) and not field.primary_key]


def insert_rows(model: type[models.Model], rows: Sequence[Columns]) -> None:
    """Like bulk_create, whose model instances would take most of the time.

    A column that a row leaves out gets its default.
    """
    fields = columns_of(model)
    columns = []
    for field in fields:
        name = field.attname
        values = [row[name] if name in row else field.get_default() for row in rows]
        if isinstance(field, _ADAPTED):
            values = [field.get_db_prep_save(value, connection) for value in values]
        columns.append(values)
    flat = [value for row in zip(*columns, strict=True) for value in row]

    names = ", ".join(f'"{field.column}"' for field in fields)
    insert = f"INSERT INTO {model._meta.db_table} ({names}) VALUES "
    one_row = f"({', '.join(['%s'] * len(fields))})"
    step = _MOST_PARAMETERS // len(fields) * len(fields)
    with connection.cursor() as cursor:
        for start in range(0, len(flat), step):
            some = flat[start : start + step]
            cursor.execute(insert + ", ".join([one_row] * (len(some) // len(fields))), some)
