"""Undoing a correction or a switch of rules, from the record of it."""

from games.models import Change
from games.scoring.lines import Line
from games.scoring.presets import rules_from_data
from games.services.errors import Conflict, Refused
from games.services.house_rules import put_under
from games.services.lines.corrections import replace_line
from games.services.lines.entry import find_line
from games.services.transaction import Write, once

CHANGED_SINCE = "That has been changed again since, so it was left as it is."


@once
def change_back(write: Write, *, number: int, change: str) -> Change:
    table = write.table(number)
    session = table.session
    made = session.changes.filter(token=change, action__in=("corrected", "rules")).first()
    if made is None or made.before is None or made.after is None:
        raise Refused("That is not a change that can be undone.")
    if made.action == "corrected":
        stored = find_line(table, made.line)
        if stored.deal.removed or stored.line != Line.from_data(made.after):
            raise Conflict(CHANGED_SINCE)
        return replace_line(table, stored, Line.from_data(made.before))
    if table.rules != rules_from_data(session.game, made.after["rules"]):
        raise Conflict(CHANGED_SINCE)
    if made.after["finished"] and not made.before["finished"]:
        session.ended_at = None
    return put_under(table, rules_from_data(session.game, made.before["rules"]))
