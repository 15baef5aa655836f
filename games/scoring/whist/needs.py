"""What do I need? The lowest call that would win a game of Solo Whist on its last deal."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from games.scoring.whist.calls import CallRule, Outcome
from games.scoring.whist.rules import WhistRules


@dataclass(frozen=True)
class Need:
    call: CallRule
    outcome: Outcome
    partners: tuple[str, ...]  # for a call with a partner: any one of these will do


def lowest_win(
    rules: WhistRules,
    totals: Mapping[str, int],
    playing: Sequence[str],
    player: str,
    times: int = 1,
) -> Need | None:
    """The lowest call, then the fewest tricks, that leaves `player` alone on top.

    `times` is 2 for a deal that pays double.
    """
    if player not in playing:
        return None

    def wins(call: CallRule, outcome: Outcome, *side: str) -> bool:
        own, opponents = call.shares(outcome)
        final = dict(totals)
        for other in playing:
            final[other] += times * (own if other in side else opponents)
        mine = final.pop(player)
        return mine > max(final.values())

    for call in rules.calls:
        for outcome in call.outcomes():
            if call.side == 1 and wins(call, outcome, player):
                return Need(call, outcome, ())
            others = (other for other in playing if other != player and call.side == 2)
            if partners := tuple(other for other in others if wins(call, outcome, player, other)):
                return Need(call, outcome, partners)
    return None
