"""Queries whose SQL is worked out once, for the few that every save and every update runs.

The ORM takes several times longer to build one of these than the database takes to answer it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Model, QuerySet
from django.db.models.expressions import RawSQL

M = TypeVar("M", bound=Model)
Argument = int | str | list[int]


@dataclass(frozen=True)
class _Slot:
    argument: int
    item: int | None = None  # of a list


class Prepared(Generic[M]):
    """`build` is handed a stand-in for each argument, which it can only use as a lookup's value.

    Arguments go to the database as they are: numbers, text, or non-empty lists for `__in`.
    """

    def __init__(self, build: Callable[..., QuerySet[M, Any]]) -> None:
        self._build = build
        self._compiled = lru_cache(maxsize=32)(self._compile)

    def __call__(self, *arguments: Argument) -> list[M]:
        """Whole records, with any that select_related names through a required foreign key."""
        compiler, rows = self._run(arguments)
        main = compiler.klass_info
        found = []
        for row in rows:
            found.append(record := _record(main, row))
            for related in main.get("related_klass_infos", ()):
                related["field"].set_cached_value(record, _record(related, row))
        return found

    def rows(self, *arguments: Argument) -> list[Sequence[Any]]:
        """For a values_list."""
        return self._run(arguments)[1]

    def _run(self, arguments: Sequence[Any]) -> tuple[Any, list[Sequence[Any]]]:
        sizes = tuple(len(value) if isinstance(value, list) else None for value in arguments)
        compiler, sql, slots, converters = self._compiled(sizes)
        with connection.cursor() as cursor:
            cursor.execute(sql, [_value(slot, arguments) for slot in slots])
            return compiler, list(compiler.apply_converters(cursor.fetchall(), converters))

    def _compile(self, sizes: Sequence[int | None]) -> tuple[Any, str, Sequence[Any], Any]:
        stand_ins = []
        for nth, size in enumerate(sizes):
            slots = [_Slot(nth)] if size is None else [_Slot(nth, item) for item in range(size)]
            stand_ins.append(RawSQL(", ".join(["%s"] * len(slots)), slots))
        compiler = self._build(*stand_ins).query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        columns = [column for column, *_ in compiler.select]
        return compiler, sql, parameters, compiler.get_converters(columns)


def _value(slot: object, arguments: Sequence[Any]) -> Any:
    if not isinstance(slot, _Slot):
        return slot
    return arguments[slot.argument] if slot.item is None else arguments[slot.argument][slot.item]


def _record(about: dict[str, Any], row: Sequence[Any]) -> Any:
    columns = about["select_fields"]
    return about["model"].from_db(DEFAULT_DB_ALIAS, (), row[columns[0] : columns[-1] + 1])


def save_columns(records: Sequence[Model], *names: str) -> None:
    """Like save(update_fields=names) on each of these records of one model."""
    options, quote = records[0]._meta, connection.ops.quote_name
    fields: list[Any] = [options.get_field(name) for name in names]
    assignments = ", ".join(f"{quote(field.column)} = %s" for field in fields)
    rows = [
        [*(f.get_db_prep_save(getattr(record, f.attname), connection) for f in fields), record.pk]
        for record in records
    ]
    with connection.cursor() as cursor:
        cursor.executemany(
            f"UPDATE {quote(options.db_table)} SET {assignments} WHERE id = %s", rows
        )
