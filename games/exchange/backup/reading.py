"""Reading a backup, which is trusted no more than any other input."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from games.exchange.backup import shapes
from games.exchange.backup.document import Items, read_document
from games.exchange.backup.games import check_line, check_stake, known_player, read_game, read_rules
from games.exchange.backup.values import Wrong, day, flag, maybe, record, text, unchecked
from games.exchange.errors import FileError, printable, quoted
from games.exchange.text import MB, decode, unicode_encoding
from games.models.group import MAX_PLAYERS
from games.scoring.presets import GAMES
from games.services.groups import time_zones
from games.services.imports.games import GameRecord
from games.services.imports.spreadsheet import IMPORTED
from games.values.text import fold

Progress = Callable[[int], object]

MAX_BY_PAGE, MAX_BY_COMMAND = 32 * MB, 256 * MB
MOST_PROBLEMS = 50
LISTS = ("players", "sessions", "changes", "payments")

_GROUP, _PLAYER = record(shapes.GROUP), record(shapes.PLAYER)
_CHANGE, _PAYMENT = record(shapes.CHANGE), record(shapes.PAYMENT)
_USUAL_RULES = record({}, dict.fromkeys(GAMES, unchecked))
_SWITCH = record({"rules": unchecked, "finished": flag})
_SHEET = record({"sheet": text(64), "date": maybe(day)})
_OF_A_LINE = ("added", "corrected", "removed", "restored")


def is_backup(data: bytes) -> bool:
    """As opposed to a score sheet, whatever the file is called."""
    start = data[:1024].decode(unicode_encoding(data), "ignore")
    return bool(re.match(r'\s*(\{\s*(["}]|$)|\[\s*[\[{\]])', start))


class Backup:
    """Making one checks all of it, and raises a FileError that names what is impossible."""

    group: Mapping[str, Any]
    players: Sequence[Mapping[str, Any]]

    def __init__(self, data: bytes, progress_to: Callable[[int], Progress] | None = None) -> None:
        """`progress_to` is given the number of games, and returns what to tell of each."""
        self._parts = _open(data)
        self._problems: list[str] = []
        self._names: dict[str, str] = {}
        self._tables: dict[int, tuple[str, tuple[int, ...]]] = {}  # the game and its seat numbers
        self._earlier_rules = self._find_earlier_rules()
        self.first_day: dt.date | None = None
        self.last_day: dt.date | None = None
        self.lines = 0
        # Each step leans on the one before, so a fault there would only echo.
        self._check_group()
        self._stop_if_faulty()
        self._check_games(progress_to(self.counts["sessions"]) if progress_to else None)
        self._stop_if_faulty()
        self._check_changes()
        self._check_payments()
        self._stop_if_faulty()

    @property
    def counts(self) -> dict[str, int]:
        return {name: len(self._parts[name]) for name in LISTS}

    def games(self) -> Iterator[GameRecord]:
        return map(self._game, self._parts["sessions"])

    def changes(self) -> Iterator[Mapping[str, Any]]:
        return map(_CHANGE, self._parts["changes"])

    def payments(self) -> Iterator[Mapping[str, Any]]:
        return map(self._payment, self._parts["payments"])

    @contextmanager
    def _checking(self, what: str) -> Iterator[None]:
        try:
            yield
        except (ValueError, RecursionError) as error:
            reason = "this is nested too deeply." if isinstance(error, RecursionError) else error
            self._problems.append(printable(f"{what}: {reason}", 500))
            if len(self._problems) == MOST_PROBLEMS:
                raise FileError(*self._problems, "The rest was not checked.") from error

    def _stop_if_faulty(self) -> None:
        if self._problems:
            raise FileError(*self._problems)

    def _find_earlier_rules(self) -> dict[int, list[Any]]:
        found = defaultdict(list)
        for change in self._parts["changes"]:
            with suppress(KeyError, TypeError):  # reported when the changes are checked
                if change["action"] == "rules":
                    found[change["session"]].append(change["before"]["rules"])
        return found

    def _check_group(self) -> None:
        with self._checking("The group"):
            if isinstance(self._parts["group"], Items):
                raise Wrong("expected an object, but found a list.")
            group = self.group = _GROUP(self._parts["group"])
            if group["time_zone"] not in time_zones():
                raise Wrong(f"{quoted(group['time_zone'])} is not a time zone.")
            check_stake(group)
            usual = _USUAL_RULES(group["rules"]).items()
            group["rules"] = {game: read_rules(game, data).to_data() for game, data in usual}
        if len(self._parts["players"]) > MAX_PLAYERS:
            raise FileError(f"A group can have at most {MAX_PLAYERS} players.")
        self.players = []
        for place, data in enumerate(self._parts["players"], 1):
            with self._checking(f"Player {place}"):
                self.players.append(player := _PLAYER(data))
                if fold(player["name"]) in self._names:
                    raise Wrong(f"{player['name']} is listed twice.")
                self._names[fold(player["name"])] = player["name"]

    def _game(self, data: Any) -> GameRecord:
        return read_game(data, self._names, self._earlier_rules)

    def _check_games(self, progress: Progress | None) -> None:
        for place, data in enumerate(self._parts["sessions"], 1):
            number: Any = data.get("number") if isinstance(data, dict) else None
            is_numbered = type(number) is int and 0 < number < 10**9
            with self._checking(f"Game {number}" if is_numbered else f"Game {place} of the list"):
                game = self._game(data)
                game.check_length()
                if number in self._tables:
                    raise Wrong("it is listed twice.")
                seats = tuple(seat["number"] for seat in data["seats"])
                self._tables[number] = (game.rules.game, seats)
                self.lines += len(game.lines) - len(game.removed)
                self.first_day = min(game.date, self.first_day or game.date)
                self.last_day = max(game.date, self.last_day or game.date)
            if progress:
                progress(place)

    def _check_changes(self) -> None:
        tokens = set()
        for place, data in enumerate(self._parts["changes"], 1):
            with self._checking(f"Change {place}"):
                change = _CHANGE(data)
                if change["token"] in tokens:
                    raise Wrong("an earlier change has the same token.")
                tokens.add(change["token"])
                if change["session"] is not None:
                    _check_account(change, *self._table(change["session"]))

    def _check_payments(self) -> None:
        for place, data in enumerate(self._parts["payments"], 1):
            with self._checking(f"Payment {place}"):
                self._payment(data)

    def _payment(self, data: Any) -> Mapping[str, Any]:
        payment: dict[str, Any] = _PAYMENT(data)
        for who in ("payer", "payee"):
            payment[who] = known_player(payment[who], self._names)
        if payment["payer"] == payment["payee"]:
            raise Wrong(f"{payment['payer']} cannot pay themselves.")
        if payment["session"] is not None:
            self._table(payment["session"])
        return payment

    def _table(self, number: int) -> tuple[str, tuple[int, ...]]:
        if number not in self._tables:
            raise Wrong(f"there is no game {number}.")
        return self._tables[number]


def _open(data: bytes) -> dict[str, Any]:
    text = decode(data)
    parts = read_document(text) if re.match(r"\s*\{", text) else {}
    version = parts.get("version")
    if parts.get("format") != shapes.FORMAT:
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
    try:
        record(dict.fromkeys(("format", "version", "group", *LISTS), unchecked))(parts)
    except Wrong as error:
        raise FileError(f"In this backup, {error}") from error
    for name in LISTS:
        if not isinstance(parts[name], Items):
            raise FileError(f"In this backup, “{name}” is not a list.")
    return parts


def _check_account(change: Mapping[str, Any], game: str, seats: Sequence[int]) -> None:
    """A change's before and after, where Scorepad will act on them."""
    if change["action"] == IMPORTED:
        _SHEET(change["after"])
    for side in (change["before"], change["after"]):
        if side is not None and change["action"] in _OF_A_LINE:
            check_line(side, seats)
        elif change["action"] == "rules":
            read_rules(game, _SWITCH(side)["rules"])
