"""Splits a backup into records that stay undecoded until they are read.

Decoded whole, a backup would take about ten times its size in memory.
"""

import json
import re
from itertools import count
from typing import Any

import msgspec
from msgspec import Raw

from games.exchange.backup import shapes
from games.exchange.backup.records import Wrong, check_names
from games.exchange.errors import FileError, printable, quoted
from games.exchange.text import decode
from games.heavy_work import give_way

LISTS = ("players", "sessions", *shapes.ROWS)
_REQUIRED = {"format", "version", "group", "players", "sessions", "changes", "payments"}
# Each item takes many times its length in memory, so items are counted before any is decoded.
_FEW, _SHORTEST_RECORD, _MOST_IN_A_RECORD = 1000, 40, 500_000


def split_backup(data: bytes) -> tuple[Raw, dict[str, list[Raw]]]:
    """The group's record, and the records of each list."""
    try:
        parts = _parts(decode(data))
        _check_version(*(load(parts.get(name, Raw(b"null"))) for name in ("format", "version")))
        check_names(parts.keys(), {*_REQUIRED, *LISTS}, _REQUIRED)
        return parts["group"], {name: _records(name, parts.get(name, Raw(b"[]"))) for name in LISTS}
    except Wrong as error:
        raise FileError(f"In this backup, {error}") from error
    except RecursionError:
        raise FileError("This file is nested far too deeply to be a backup.") from None


def load(record: Raw) -> Any:
    """Decodes one record. msgspec would keep the last of a repeated field and lose the first."""
    give_way()
    text = str(record, "utf-8")
    if len(text) > _MOST_IN_A_RECORD and sum(map(text.count, ",[{")) > _MOST_IN_A_RECORD:
        raise FileError(f"One record of a backup can hold at most {_MOST_IN_A_RECORD:,} values.")
    try:
        return _STRICT.decode(text)
    except Wrong:
        raise
    except ValueError:  # the JSON is sound by now, but Python limits a number's digits
        raise Wrong("there is a number far too long.") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in pairs:
        if name in found:
            raise Wrong(f"there is {quoted(name)} twice in one place.")
        found[name] = value
    return found


_STRICT = json.JSONDecoder(object_pairs_hook=_without_repeats)


class _Key:
    """Equal to no other, so that msgspec keeps both of a repeated key."""

    def __init__(self, name: str) -> None:
        self.name = name


def _parts(text: str) -> dict[str, Raw]:
    names = count()

    def key(_: type, name: str) -> _Key:
        if next(names) > _FEW:
            raise ValueError
        return _Key(name)

    try:
        parts = msgspec.json.decode(text, type=dict[_Key, Raw], dec_hook=key)
    except msgspec.ValidationError:  # JSON, but no object, or none with a backup's few parts
        return {}
    except msgspec.DecodeError as error:
        byte = re.search(r"\(byte (\d+)\)", str(error))
        read = text.encode()[: int(byte[1]) if byte else None].decode(errors="ignore")
        line, column = read.count("\n") + 1, len(read) - read.rfind("\n")
        raise FileError(
            f"This backup is damaged or cut short: its JSON breaks at line {line}, column {column}."
        ) from None
    return _without_repeats([(key.name, part) for key, part in parts.items()])


def _check_version(format_name: Any, version: Any) -> None:
    if format_name != shapes.FORMAT:
        raise FileError(
            f"This is JSON, but not a Scorepad backup: its format is not “{shapes.FORMAT}”."
        )
    if type(version) is not int or version < 1:
        raise FileError("This backup’s “version” is missing or is not a whole number from 1.")
    if version > shapes.VERSION:
        raise FileError(
            f"This backup is from a newer Scorepad: its format is version "
            f"{printable(str(version))}, and this one reads up to version {shapes.VERSION}. "
            "Upgrade Scorepad to restore it."
        )


def _records(name: str, part: Raw) -> list[Raw]:
    if len(part) > _FEW * _SHORTEST_RECORD:
        _check_are_records(part)
    try:
        return msgspec.json.decode(part, type=list[Raw])
    except msgspec.ValidationError:
        raise Wrong(f"“{name}” is not a list.") from None


def _check_are_records(part: Raw) -> None:
    """Stops at the first item that is no object, or that is one too many for the list's length."""
    items, most = count(1), len(part) // _SHORTEST_RECORD

    class Counted(msgspec.Struct, gc=False):
        def __post_init__(self) -> None:
            if next(items) > most:
                raise ValueError

    try:
        msgspec.json.decode(part, type=list[Counted])
    except msgspec.ValidationError:
        raise FileError("This is not a Scorepad backup: it lists what are no records.") from None
