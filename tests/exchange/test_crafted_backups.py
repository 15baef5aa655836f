"""A file of tiny items is refused before they take up room."""

import tracemalloc

import pytest

from games.exchange.backup.reading import Backup
from games.exchange.errors import FileError
from tests.released import keep

WHOLE, MANY = (keep.KEPT / "backup-1.json").read_text(), 1_000_000
PLACES = {
    "numbers for games": ('"sessions":[', "0,", "no records"),
    "empty games": ('"sessions":[', "{},", "no records"),
    "lists for changes": ('"changes":[', "[],", "no records"),
    "empty lines": ('"lines":[', "{},", "at most 500,000 values"),
    "parts": ("{", '"":0,', "not a Scorepad backup"),
}


@pytest.mark.parametrize(("place", "item", "reason"), PLACES.values(), ids=PLACES)
def test_tiny_items_are_counted_and_not_decoded(place, item, reason):
    data = WHOLE.replace(place, place + item * MANY, 1).encode()
    tracemalloc.start()
    try:
        with pytest.raises(FileError, match=reason):
            Backup(data)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 3 * len(data)  # decoded, they take 20 to 30 times their length
