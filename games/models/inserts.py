"""Inserts in plain SQL, for imports and for the rows of a save."""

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
    step = _MOST_PARAMETERS // len(columns_of(model))
    for start in range(0, len(rows), step):
        with connection.cursor() as cursor:
            cursor.execute(*_statement(model, rows[start : start + step]))


def insert(record: models.Model) -> None:
    """Like save() on a new record, which spends longer building the SQL than running it."""
    query, values = _statement(type(record), [vars(record)])
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            record.pk = cursor.execute(query, values).lastrowid
        else:
            [record.pk] = cursor.execute(f"{query} RETURNING id", values).fetchone()


def _statement(model: type[models.Model], rows: Sequence[Columns]) -> tuple[str, list[Any]]:
    fields, columns = columns_of(model), []
    for field in fields:
        name = field.attname
        values = [row[name] if name in row else field.get_default() for row in rows]
        if isinstance(field, _ADAPTED):
            values = [field.get_db_prep_save(value, connection) for value in values]
        columns.append(values)
    names = ", ".join(f'"{field.column}"' for field in fields)
    slots = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * len(rows))
    flat = [value for row in zip(*columns, strict=True) for value in row]
    return f"INSERT INTO {model._meta.db_table} ({names}) VALUES {slots}", flat
