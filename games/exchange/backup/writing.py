"""Writing a backup, one record to a line, without holding the group in memory."""

import datetime as dt
import hashlib
import json
from collections.abc import Callable, Iterable, Iterator
from typing import IO, Any

from games.exchange.backup import shapes
from games.exchange.backup.values import Shape
from games.models import Group
from games.models.snapshot import snapshot, walk

Record = dict[str, Any]


def write_backup(
    group: Group, out: IO[str], progress: Callable[[int], object] | None = None
) -> None:
    with snapshot():
        group.refresh_from_db()
        out.write(f'{{"format":"{shapes.FORMAT}","version":{shapes.VERSION},\n')
        out.write(f'"group":{_json(_fields(group, shapes.GROUP))}')
        _write_list(out, "players", group.players.order_by("pk").values(*shapes.PLAYER))
        _write_list(out, "sessions", _sessions(group, progress))
        _write_list(out, "changes", _changes(group))
        _write_list(out, "payments", _payments(group))
        out.write("}\n")


def _write_list(out: IO[str], name: str, records: Iterable[object]) -> None:
    out.write(f',\n"{name}":[')
    for index, record in enumerate(records):
        out.write(f"{',' if index else ''}\n{_json(record)}")
    out.write("\n]")


def _json(record: object) -> str:
    # Sorted, because PostgreSQL does not keep the order of a stored object's keys. In ASCII, which
    # survives a shell that re-encodes what is redirected.
    return json.dumps(record, sort_keys=True, separators=(",", ":"), default=_iso)


def _iso(when: dt.date) -> str:
    return when.isoformat()


def _fields(instance: object, shape: Shape) -> Record:
    return {name: getattr(instance, name) for name in shape}


def _sessions(group: Group, progress: Callable[[int], object] | None) -> Iterator[Record]:
    for done, (table, lines) in enumerate(walk(group, group.sessions.order_by("number")), 1):
        yield _fields(table.session, shapes.SESSION) | {
            "seats": [
                _fields(seat, shapes.SEAT) | {"player": seat.player.name} for seat in table.seats
            ],
            "lines": [_fields(one.deal, shapes.DEAL) | one.line.to_data() for one in lines],
        }
        if progress:
            progress(done)


def _changes(group: Group) -> Iterator[Record]:
    for change in _rows(group.changes, shapes.CHANGE, session="session__number"):
        # Repeating the write that made the scoring link hands that link out.
        if change["token"] == group.token:
            change["token"] = hashlib.sha256(group.token.encode()).hexdigest()[:20]
        yield change


def _payments(group: Group) -> Iterator[Record]:
    links = {"session": "session__number", "payer": "payer__name", "payee": "payee__name"}
    return _rows(group.payments, shapes.PAYMENT, **links)


def _rows(manager: Any, shape: Shape, **links: str) -> Iterator[Record]:
    rows = manager.order_by("pk").values_list(*(links.get(name, name) for name in shape))
    return (dict(zip(shape, row, strict=True)) for row in rows.iterator(chunk_size=500))
