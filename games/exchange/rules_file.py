"""A rule set as a TOML file, in the form of the presets in seeds/."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import MISSING, fields
from difflib import get_close_matches
from typing import Any

import tomli_w

from games.exchange.errors import FileError, printable, quoted
from games.scoring.errors import RulesError
from games.scoring.presets import GAMES, STANDARD
from games.scoring.rules import Rules
from games.scoring.seating import listed
from games.scoring.solo import Card
from games.scoring.whist.calls import CallRule, key_for

MAX_RULES_FILE = 64 * 1024
OPEN = "open"  # the length of a game with no fixed number of deals: TOML has no null
_LISTS: dict[str, tuple[str, type]] = {"calls": ("Call", CallRule), "cards": ("Card", Card)}
_MOST_PROBLEMS = 10


def write_rules(rules: Rules) -> str:
    data = {"game": rules.game, **rules.to_data(), "length": rules.length or OPEN}
    if "calls" in data:
        data["calls"] = [_without_blanks(call) for call in data["calls"]]
    return tomli_w.dumps(_without_blanks(data))


def read_rules(content: bytes, game: str = "") -> Rules:
    """The rules in a file, which must be of `game` if that is given. Raises FileError."""
    data = _parse(content)
    kind = GAMES[_game_of(data, game)]
    data = {"preset": STANDARD} | {name: data[name] for name in data if name != "game"}
    if data.get("length", OPEN if "stop_at" in data else "") == OPEN:
        data["length"] = None
    problems = list(_misfits(data, kind, "The file"))
    for name, (noun, part) in _LISTS.items():
        entries = data.get(name, [])
        if not isinstance(entries, list) or not all(isinstance(one, dict) for one in entries):
            problems.append(f"Begin each of the {name} with the line [[{name}]].")
            continue
        for number, entry in enumerate(entries, start=1):
            if isinstance(entry.get("name"), str):
                entry["name"] = " ".join(entry["name"].split())
            if part is CallRule and "key" not in entry:
                entry["key"] = key_for(str(entry.get("name", "")))
            which = f" ({printable(str(entry['name']))})" if "name" in entry else ""
            problems += _misfits(entry, part, f"{noun} {number}{which}")
    if data.get("cards") and not data.get("for_points"):
        problems.append("The cards count only with “for_points = true”.")
    if not problems:
        try:
            return kind.from_data(data)
        except RulesError as error:
            problems += error.problems.values()
    raise FileError(*problems[:_MOST_PROBLEMS])


def _parse(content: bytes) -> dict[str, Any]:
    if len(content) > MAX_RULES_FILE:
        raise FileError(f"A file of rules can be at most {MAX_RULES_FILE // 1024} kB.")
    try:
        data = tomllib.loads(content.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise FileError("This file of rules is not UTF-8 text. Save it as UTF-8.") from error
    except (ValueError, RecursionError) as error:
        raise FileError(f"This is not a TOML file: {printable(str(error), 200)}.") from error
    if not data:
        raise FileError("This file holds no rules.")
    return data


def _game_of(data: Mapping[str, Any], wanted: str) -> str:
    """The game that the file names, or else the one whose settings it uses."""

    def fit(game: str) -> tuple[int, bool]:
        return len(data.keys() & _settings(GAMES[game])), game == wanted

    game = data.get("game", max(reversed(GAMES), key=fit))
    if not isinstance(game, str) or game not in GAMES:
        raise FileError(f"“game” must be {listed([quoted(name) for name in GAMES], 'or')}.")
    if wanted and game != wanted:
        raise FileError(f"These are rules for {GAMES[game].title}, not {GAMES[wanted].title}.")
    return game


def _settings(kind: type) -> dict[str, bool]:
    """Whether each must be given."""
    return {setting.name: setting.default is MISSING for setting in fields(kind)}


def _misfits(data: Mapping[str, Any], kind: type, where: str) -> Iterable[str]:
    settings = _settings(kind)
    for name in data:
        if name in settings:
            if name not in ("name", "key") and _is_in_quotes(data[name]):
                yield f"{where} has “{name}” in quotation marks. Write {name} = {data[name]}."
            continue
        if close := get_close_matches(name.lower(), settings, n=1):
            advice = f"Is “{close[0]}” meant?"
        elif kind not in GAMES.values() and any(name in _settings(g) for g in GAMES.values()):
            advice = "The table’s options go at the top of the file."
        else:
            advice = f"The settings are {listed(list(settings))}."
        yield f"{where} has an unknown setting, {quoted(name)}. {advice}"
    if missing := [quoted(name) for name in settings if settings[name] and name not in data]:
        yield f"{where} has no {listed(missing, 'or')}."


def _is_in_quotes(value: object) -> bool:
    return isinstance(value, str) and bool(re.fullmatch("[0-9]{1,9}|true|false", value))


def _without_blanks(data: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in data.items() if value not in (None, [])}
