"""Checks of single JSON values. Each returns the value as it is to be stored."""

import datetime as dt
import json
import math
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from games.exchange.errors import printable, quoted

Check = Callable[[Any], Any]
Shape = Mapping[str, Check]

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_DEEPEST = 8


class Wrong(ValueError):
    """A value that no Scorepad could have stored."""


def _wrong(what: str, value: object) -> Wrong:
    kinds: dict[type, str] = {dict: "an object", list: "a list"}
    found = kinds.get(type(value)) or printable(json.dumps(value, ensure_ascii=False))
    return Wrong(f"expected {what}, but found {found}.")


def record(shape: Shape, optional: Shape | None = None) -> Check:
    """An object with these fields and no others, since any other would be lost in silence."""
    checks = {**shape, **(optional or {})}

    def check(value: Any) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise _wrong("an object", value)
        checked = {}
        for name, part in value.items():
            if name not in checks:
                raise Wrong(f"{quoted(name)} is not a field that Scorepad knows here.")
            try:
                checked[name] = checks[name](part)
            except ValueError as error:
                raise Wrong(f"{quoted(name)}: {error}") from error
        if missing := shape.keys() - checked:
            raise Wrong(f"{quoted(min(missing))} is missing.")
        return checked

    return check


def each(check: Check, most: int) -> Check:
    def check_all(value: Any) -> list[Any]:
        if not isinstance(value, list) or len(value) > most:
            raise _wrong(f"a list of at most {most:,}", value)
        return [check(part) for part in value]

    return check_all


def pair(first: Check, second: Check) -> Check:
    def check(value: Any) -> list[Any]:
        if not isinstance(value, list) or len(value) != 2:
            raise _wrong("a list of two", value)
        return [first(value[0]), second(value[1])]

    return check


def maybe(check: Check) -> Check:
    return lambda value: None if value is None else check(value)


def number(low: int, high: int) -> Check:
    def check(value: Any) -> int:
        if type(value) is not int or not low <= value <= high:
            raise _wrong(f"a whole number from {low:,} to {high:,}", value)
        return value

    return check


def flag(value: Any) -> bool:
    if not isinstance(value, bool):
        raise _wrong("true or false", value)
    return value


def text(most: int, clean: Callable[[str], str] = str) -> Check:
    def check(value: Any) -> str:
        if not isinstance(value, str) or len(value) > most or _UNSTORABLE.search(value):
            raise _wrong(f"plain text of at most {most:,} characters", value)
        return clean(value)

    return check


def matching(pattern: str, what: str) -> Check:
    compiled = re.compile(pattern)

    def check(value: Any) -> str:
        if not isinstance(value, str) or not compiled.fullmatch(value):
            raise _wrong(what, value)
        return value

    return check


def one_of(*choices: str) -> Check:
    return matching("|".join(choices), " or ".join(filter(None, choices)))


def day(value: Any) -> dt.date:
    with suppress(TypeError, ValueError):
        return dt.date.fromisoformat(value)
    raise _wrong("a date such as 2026-09-04", value)


def moment(value: Any) -> dt.datetime:
    with suppress(TypeError, ValueError):
        found = dt.datetime.fromisoformat(value)
        # The first and last years would overflow in some time zone.
        if found.tzinfo and dt.MINYEAR < found.year < dt.MAXYEAR:
            return found
    raise _wrong("a time such as 2026-09-04T19:30:00+00:00", value)


def anything(value: Any, depth: int = 0) -> Any:
    """Whatever both databases can keep as JSON."""
    if depth > _DEEPEST:
        raise Wrong("this is nested too deeply.")
    if isinstance(value, dict | list):
        for part in (*value, *value.values()) if isinstance(value, dict) else value:
            anything(part, depth + 1)
    elif isinstance(value, str):
        if _UNSTORABLE.search(value):
            raise _wrong("plain text", value)
    elif isinstance(value, float) and not math.isfinite(value):
        raise _wrong("a number", value)
    return value


def unchecked(value: Any) -> Any:
    """For a part that is checked once its surroundings are known."""
    return value
