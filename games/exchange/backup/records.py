"""Checks one record of a backup against its shape, and words what msgspec finds wrong.

A field's `Meta` gives its limits, the `description` that a refusal quotes, and under
`extra["clean"]` any function that checks it further and returns what to store.
"""

import json
import math
import re
import unicodedata
from collections.abc import Iterable, Set
from functools import cache
from typing import Any, get_args

import msgspec
from msgspec import Meta

from games.exchange.errors import printable, quoted

_DEEPEST = 8


class Wrong(ValueError):
    """A value that no Scorepad could have stored."""


def unexpected(what: str | None, value: object) -> Wrong:
    found = printable(json.dumps(value, ensure_ascii=False, default=str))
    return Wrong(f"expected {what or 'another kind of value'}, but found {found}.")


@cache
def fields(shape: type) -> dict[str, Meta]:
    """Each field's name, with its outermost Meta."""
    return {name: _meta(hint) or Meta() for name, hint in shape.__annotations__.items()}


def _meta(hint: Any) -> Meta | None:
    own = getattr(hint, "__metadata__", ())
    return own[0] if own else next(filter(None, map(_meta, get_args(hint))), None)


def check_names(found: Set[str], known: Iterable[str], required: Set[str] = frozenset()) -> None:
    """An unknown field is refused because a restore would lose it."""
    if unknown := found - {*known}:
        raise Wrong(f"{quoted(min(unknown))} is not a field that Scorepad knows here.")
    if missing := required - found:
        raise Wrong(f"{quoted(min(missing))} is missing.")


def read_record(shape: Any, data: Any) -> dict[str, Any]:
    """The record's fields as they are to be stored."""
    if not isinstance(data, dict):
        raise unexpected("an object", data)
    known = fields(shape)
    check_names(data.keys(), known, shape.__required_keys__)
    try:
        record: dict[str, Any] = msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        name = re.findall(r"`\$\.(\w+)", str(error))[-1]  # "… - at `$.points[0]`"
        raise Wrong(f"{quoted(name)}: {unexpected(known[name].description, data[name])}") from None
    for name, value in record.items():
        if (extra := known[name].extra) and value is not None:
            try:
                record[name] = extra["clean"](value)
            except ValueError as error:
                raise Wrong(f"{quoted(name)}: {error}") from error
    return record


def storable(value: Any, depth: int = 0) -> Any:
    """Refuses JSON that SQLite or PostgreSQL could not keep.

    Accents are joined to their letters, or a preset's "Misère" would pass for a house rule.
    """
    if depth > _DEEPEST:
        raise Wrong("this is nested too deeply.")
    if isinstance(value, dict):
        return {storable(key, depth + 1): storable(part, depth + 1) for key, part in value.items()}
    if isinstance(value, list):
        return [storable(part, depth + 1) for part in value]
    if isinstance(value, str):
        if "\0" in value:
            raise unexpected("plain text", value)
        return unicodedata.normalize("NFC", value)
    if isinstance(value, float) and not math.isfinite(value):
        raise unexpected("a number", value)
    return value
