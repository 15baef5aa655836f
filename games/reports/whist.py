"""Solo Whist's own statistics: calls, partners and defence."""

from collections import defaultdict
from functools import cache

from django.db.models import Count, F, QuerySet, Sum

from games.models import Deal, Hand, Player, Session
from games.reports.figures import Best, Breakdown, Feat, Rate, Tally
from games.scoring.lines import Kind
from games.scoring.presets import presets
from games.scoring.whist.rules import WhistRules


def breakdowns(sessions: QuerySet[Session], player: Player) -> list[Breakdown]:
    calls: dict[str, Tally] = defaultdict(lambda: Tally(""))
    defence: dict[str, Tally] = defaultdict(lambda: Tally(""))
    partners: dict[int, Tally] = defaultdict(lambda: Tally(""))
    accepted, defended = Tally("Accepted a Proposal"), Tally("All calls")
    hands = Hand.objects.filter(
        seat__player=player,
        seat__session__in=sessions,
        played=True,
        deal__removed=False,
        deal__kind=Kind.CONTRACT,
    )
    for call, made, caller, partner, count, points in hands.values_list(
        "deal__contract", "deal__made", "deal__caller__player", "deal__partner__player"
    ).annotate(count=Count("*"), net=Sum("points")):
        if player.pk not in (caller, partner):
            for tally in (defence[call], defended):
                tally.add(Rate(0 if made else count, count), points)
            continue
        rate = Rate(count if made else 0, count)
        (calls[call] if caller == player.pk else accepted).add(rate, points)
        if partner is not None:
            partners[partner if caller == player.pk else caller].add(rate, points)
    for pk, name in Player.objects.filter(pk__in=partners).values_list("pk", "name"):
        partners[pk].label = name
    by_use = sorted(partners.values(), key=lambda tally: (-tally.rate.out_of, tally.label))
    return [
        Breakdown("Calls", "Call", "Made", "Net", _by_call(calls, accepted)),
        Breakdown("With each partner", "Partner", "Made", "Net", by_use),
        Breakdown("In defence", "Against", "Beaten", "Net", _by_call(defence, defended)),
    ]


def _by_call(tallies: dict[str, Tally], last: Tally) -> list[Tally]:
    """Each call's tally, named, in bidding order. A backup can bring calls that no preset has."""
    names = _call_names()
    keys = [key for key in names if key in tallies] + sorted(tallies.keys() - names)
    for key in keys:
        tallies[key].label = names.get(key) or key.replace("_", " ").capitalize()
    return [tallies[key] for key in keys] + ([last] if last.rate.out_of else [])


@cache
def _call_names() -> dict[str, str]:
    rule_sets = [rules for rules in presets("whist").values() if isinstance(rules, WhistRules)]
    rule_sets.sort(key=lambda rules: -len(rules.calls))
    return {call.key: call.name for rules in rule_sets for call in rules.calls}


def deal_records(sessions: QuerySet[Session]) -> dict[str, list[Feat]]:
    made = Deal.objects.filter(session__in=sessions, removed=False, made=True)
    gains = made.filter(hands__seat=F("caller")).values_list("hands__points", "pk")
    best = Best(gains)
    # Both partners of a Proposal share its record.
    holders = Hand.objects.filter(deal__in=best.holders, points=best.score)
    columns = ("points", "seat__player", "deal__session__number", "deal__session__date")
    return {"Best call": [Feat(*row) for row in holders.values_list(*columns)]}
