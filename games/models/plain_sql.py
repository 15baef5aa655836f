"""Reads and inserts for a save and for imports, where the ORM takes longer than the database."""

import json
from collections.abc import Mapping, Sequence
from datetime import UTC
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, models

Columns = Mapping[str, Any]
Record = TypeVar("Record", bound=models.Model)

_MOST_PARAMETERS = 999  # the lowest limit of any SQLite build
_ADAPTED = (models.DateField, models.JSONField)


@cache
def columns_of(model: type[models.Model]) -> list["models.Field[Any, Any]"]:
    """Its stored fields, but for the id."""
    fields = model._meta.get_fields()
    return [field for field in fields if isinstance(field, models.Field) and not field.primary_key]


@cache
def _layout(model: type[models.Model]) -> tuple[list[str], str, list[int], list[int]]:
    """Its columns by name and as SQL, and which of them hold JSON and which a moment."""
    fields = [model._meta.pk, *columns_of(model)]
    return (
        [field.attname for field in fields],
        ", ".join(f'{model._meta.db_table}."{field.column}"' for field in fields),
        [at for at, field in enumerate(fields) if isinstance(field, models.JSONField)],
        [at for at, field in enumerate(fields) if isinstance(field, models.DateTimeField)],
    )


def select(model: type[Record], query: str, values: Sequence[Any]) -> list[Record]:
    return [record for record, _ in select_with_more(model, query, values)]


def select_with_more(
    model: type[Record], query: str, values: Sequence[Any]
) -> list[tuple[Record, list[Any]]]:
    """Like raw(), which works out how to read each column again for every query.

    `{columns}` in the query stands for the model's. Any after them come beside each record.
    """
    names, columns, as_json, moments = _layout(model)
    with connection.cursor() as cursor:
        cursor.execute(query.format(columns=columns), values)
        rows = [list(row) for row in cursor.fetchall()]
    for row in rows:
        for at in as_json:
            row[at] = row[at] and json.loads(row[at])
        for at in moments:  # SQLite stores them in UTC, without saying so
            row[at] = row[at] and row[at].replace(tzinfo=UTC)
    count = len(names)
    return [(model.from_db(DEFAULT_DB_ALIAS, names, row[:count]), row[count:]) for row in rows]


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
