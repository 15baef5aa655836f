"""What a backup holds of each model. The writer and the reader both go by these.

A field added here must be optional to the reader, or older backups would no longer open.
"""

from games.exchange.backup.values import (
    Shape,
    anything,
    day,
    each,
    flag,
    matching,
    maybe,
    moment,
    number,
    one_of,
    pair,
    text,
    unchecked,
)
from games.models.group import MAX_PLAYERS
from games.scoring.lines import MAX_POINTS, SUITS, Kind
from games.scoring.presets import GAMES
from games.scoring.rules import MAX_LINES, MAX_NAME
from games.scoring.whist.calls import TRICKS
from games.services.transaction import TOKEN_PATTERN
from games.values.money import MAX_STAKE, clean_currency
from games.values.text import MAX_NOTE, clean_name, clean_note

FORMAT = "scorepad-backup"
VERSION = 1

# Decomposed accents take more characters until they are cleaned.
name = text(3 * MAX_NAME, clean_name)
note = text(3 * MAX_NOTE, clean_note)
count = number(1, 999_999_999)
seat = number(0, 999)
token = matching(TOKEN_PATTERN, "a token")
call = matching("[a-z_]{1,40}", "a call’s key")
stake = maybe(number(1, MAX_STAKE))
currency = text(3, lambda code: code and clean_currency(code))

GROUP: Shape = {
    "name": name,
    "time_zone": text(64),
    "currency": currency,
    "stake": stake,
    "rules": anything,
}
PLAYER: Shape = {"name": name, "retired": flag}
SESSION: Shape = {
    "number": count,
    "game": one_of(*GAMES),
    "date": day,
    "started_at": moment,
    "ended_at": maybe(moment),
    "note": note,
    "stake": stake,
    "currency": currency,
    "removed": flag,
    "version": count,
    "first_dealer": seat,
    "extended_to": number(0, MAX_LINES + 1),
    "next_number": maybe(count),
    "in_play": text(200),
    "rules": unchecked,
}
SEAT: Shape = {"number": seat, "player": name, "present": flag}
DEAL: Shape = {"token": token, "version": count, "removed": flag, "undone": flag}
# As Line.to_data() gives it, with players by seat number.
LINE_KIND: Shape = {"kind": one_of(*Kind)}
LINE_DETAILS: Shape = {
    "players": each(seat, MAX_PLAYERS),
    "dealer": seat,
    "call": call,
    "caller": seat,
    "partner": seat,
    "trump": one_of(*SUITS),
    "tricks": number(0, TRICKS),
    "made": flag,
    "winner": seat,
    "caught": each(seat, MAX_PLAYERS),
    "points": each(pair(seat, number(-MAX_POINTS, MAX_POINTS)), MAX_PLAYERS),
    "bids": each(pair(seat, call), 100),
    "note": note,
}
CHANGE: Shape = {
    "session": maybe(count),
    "at": moment,
    "action": text(24),
    "summary": text(100_000),
    "token": token,
    "digest": text(32),
    "line": matching(f"({TOKEN_PATTERN})?", "a token"),
    "before": anything,
    "after": anything,
}
PAYMENT: Shape = {
    "session": maybe(count),
    "at": moment,
    "payer": name,
    "payee": name,
    "amount": number(1, 10**17),
    "currency": text(3, clean_currency),
    "removed": flag,
}
