"""A large JSON object whose lists are decoded an item at a time.

Decoded whole, a backup would take about ten times its size in memory.
"""

import json
import re
from array import array
from collections.abc import Iterator
from typing import Any

from games.exchange.errors import FileError, quoted

_SPACE = re.compile(r"[ \t\r\n]*")
# Millions of tiny items would take a minute to pass over.
_FEW, _SHORTEST_RECORD = 1000, 40


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in pairs:
        if name in found:
            raise FileError(f"This backup has {quoted(name)} twice in one place.")
        found[name] = value
    return found


_STRICT, _QUICK = json.JSONDecoder(object_pairs_hook=_without_repeats), json.JSONDecoder()


class Items:
    def __init__(self, text: str) -> None:
        self._text, self.starts = text, array("L")

    def __len__(self) -> int:
        return len(self.starts)

    def __iter__(self) -> Iterator[Any]:
        return (_QUICK.raw_decode(self._text, start)[0] for start in self.starts)


def read_document(text: str) -> dict[str, Any]:
    """The object's fields, with Items in place of each list."""
    try:
        return _Scanner(text).document()
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise FileError(
            f"This backup is damaged or cut short: its JSON breaks at {where}."
        ) from None
    except RecursionError:
        raise FileError("This file is nested far too deeply to be a backup.") from None
    except ValueError:
        raise FileError("This file holds a number far too long to be in a backup.") from None


class _Scanner:
    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0

    def document(self) -> dict[str, Any]:
        pairs = []
        self._expect("{")
        for _ in self._until("}"):
            name = self._value()
            self._expect(":")
            pairs.append((str(name), self._items() if self._take("[") else self._value()))
        if self._next():
            raise json.JSONDecodeError("Extra data", self.text, self.at)
        return _without_repeats(pairs)

    def _items(self) -> Items:
        items = Items(self.text)
        for _ in self._until("]"):
            self._next()
            items.starts.append(self.at)
            self._value()
            if len(items) > _FEW and self.at - items.starts[0] < _SHORTEST_RECORD * len(items):
                raise FileError("This is not a Scorepad backup: it lists what are no records.")
        return items

    def _until(self, end: str) -> Iterator[None]:
        if not self._take(end):
            yield
            while self._take(","):
                yield
            self._expect(end)

    def _value(self) -> Any:
        self._next()
        value, self.at = _STRICT.raw_decode(self.text, self.at)
        return value

    def _next(self) -> str:
        if space := _SPACE.match(self.text, self.at):
            self.at = space.end()
        return self.text[self.at : self.at + 1]

    def _take(self, mark: str) -> bool:
        is_next = self._next() == mark
        self.at += is_next
        return is_next

    def _expect(self, mark: str) -> None:
        if not self._take(mark):
            raise json.JSONDecodeError(f"Expecting {mark}", self.text, self.at)
