"""What a game was worth when a payment was made, if it has been changed since.

Only the present is stored, so the past is worked back from the record of changes.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime

from django.db.models import F, Max, Q

from games.models.change import Change
from games.models.session import Session
from games.models.table import Table
from games.scoring.errors import ScoringError
from games.scoring.lines import Line
from games.scoring.presets import rules_from_data
from games.scoring.walk import score_game

Action = Change.Action
_CORRECTIONS = (Action.LINE_CORRECTED, Action.LINE_REMOVED, Action.LINE_RESTORED)
_REMOVALS = (Action.GAME_REMOVED, Action.GAME_RESTORED)
_OF_WORTH = (*_CORRECTIONS, *_REMOVALS, Action.DETAILS, Action.RULES, Action.REOPENED)


def last_changed(group_id: int, since: datetime) -> dict[int, datetime]:
    """By game number, the latest change that may have altered what a finished game is worth."""
    is_late = Q(action=Action.LINE_ADDED, at__gt=F("session__ended_at"))
    changes = Change.objects.filter(Q(action__in=_OF_WORTH) | is_late, group=group_id, at__gt=since)
    return dict(changes.exclude(session=None).values_list("session__number").annotate(Max("at")))


def worth_at(session: Session, currency: str, moments: Sequence[datetime]) -> list[Counter[int]]:
    """For each moment, by player id, what the game's totals came to at its stake."""
    past = list(_back_in_time(session, min(moments)))
    found = []
    for moment in moments:
        *_, (_, staked_in, worth) = (state for state in past if not state[0] or state[0] > moment)
        found.append(worth.copy() if staked_in == currency else Counter())
    return found


def _back_in_time(
    session: Session, since: datetime
) -> Iterator[tuple[datetime | None, str, Counter[int]]]:
    """The currency and the worth now, and then before each change, with its time."""
    table = Table.of(session)
    rules, lines = table.rules, {stored.deal.token: stored.line for stored in table.lines()}
    stake, currency, is_removed = session.stake, session.currency, session.removed
    totals = {seat.number: seat.total for seat in table.seats}

    def worth() -> Counter[int]:
        each = 0 if is_removed else int(stake or 0)
        return Counter({s.player_id: each * int(totals.get(s.number, 0)) for s in table.seats})

    yield None, currency, worth()
    # A record that cannot be read back, such as one naming a seat that has gone, ends the past.
    with suppress(ScoringError, LookupError, TypeError, ValueError):
        for change in session.changes.filter(at__gt=since).order_by("-pk"):
            before = change.before
            if change.action in _REMOVALS:
                is_removed = change.action == Action.GAME_RESTORED
            elif change.action == Action.DETAILS:
                stake, currency = before["stake"], before["currency"]
                totals = dict(enumerate(before["totals"])) if "totals" in before else totals
            elif change.action in (Action.RULES, Action.LINE_ADDED, *_CORRECTIONS):
                if change.action == Action.RULES:
                    rules = rules_from_data(rules.game, before["rules"])
                elif before:
                    table.find(change.line)  # reads it, if it was undone
                    lines[change.line] = Line.from_data(before)
                else:
                    lines.pop(change.line, None)
                tokens = (stored.deal.token for stored in table.stored)
                sheet = [table.named(lines[token]) for token in tokens if token in lines]
                scored = score_game(rules, table.names, sheet).totals
                totals = {table.number(name): total for name, total in scored.items()}
            yield change.at, currency, worth()
