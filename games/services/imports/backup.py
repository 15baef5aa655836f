"""A new group from all that a backup holds."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, Protocol

from django.db import models

from games.models import Change, Group, Payment, Player
from games.models.inserts import Columns, insert_rows
from games.services.imports import games as bulk
from games.services.transaction import Turns
from games.values.text import fold

ROWS_A_TURN = 3000


class Contents(Protocol):
    """Checked columns, which name a player by name and a session by number."""

    group: Columns
    players: Sequence[Columns]

    def games(self) -> Iterator[bulk.GameRecord]: ...
    def changes(self) -> Iterator[Columns]: ...
    def payments(self) -> Iterator[Columns]: ...


def group_from_backup(
    contents: Contents,
    games_done: Callable[[int], object] | None = None,
    changes_done: Callable[[int], object] | None = None,
    **columns: Any,
) -> Group:
    turns = Turns()
    with bulk.new_group(**contents.group, **columns) as group:
        with turns.take():
            Player.objects.bulk_create(
                Player(group=group, folded=fold(player["name"]), **player)
                for player in contents.players
            )
        bulk.store_games(group, contents.games(), games_done)
        session_ids = dict(group.sessions.values_list("number", "pk"))
        player_ids = dict(group.players.values_list("name", "pk"))

        def linked(row: Columns) -> Columns:
            players = {
                f"{who}_id": player_ids[row[who]] for who in ("payer", "payee") if who in row
            }
            session_id = session_ids.get(row["session"])
            return {**row, **players, "group_id": group.pk, "session_id": session_id}

        _store(turns, Change, map(linked, contents.changes()), changes_done)
        _store(turns, Payment, map(linked, contents.payments()), None)
    return group


def _store(
    turns: Turns,
    model: type[models.Model],
    rows: Iterable[Columns],
    progress: Callable[[int], object] | None,
) -> None:
    done, remaining = 0, iter(rows)
    while batch := list(islice(remaining, ROWS_A_TURN)):
        with turns.take():
            insert_rows(model, batch)
        done += len(batch)
        if progress:
            progress(done)
