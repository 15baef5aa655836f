"""Solo Whist's own statistics: calls, partners and defence."""

from collections import defaultdict
from itertools import chain
from typing import Any

from django.db.models import Count, F, Max, QuerySet, Sum

from games.models import Deal, Hand, Player, Session
from games.reports.figures import Best, Breakdown, Feat, Rate, Tally
from games.reports.past import Counted
from games.scoring.lines import Kind
from games.scoring.whist.ready import place_for, ready_calls
from games.scoring.whist.rules import WhistRules


def breakdowns(games: Counted, player: Player) -> list[Breakdown]:
    calls: dict[str, Tally] = defaultdict(lambda: Tally(""))
    defence: dict[str, Tally] = defaultdict(lambda: Tally(""))
    partners: dict[int, Tally] = defaultdict(lambda: Tally(""))
    accepted: dict[str, Tally] = defaultdict(lambda: Tally(""))
    defended = Tally("All calls")
    for call, made, caller, partner, count, points in chain(*games.in_parts(_hands, player.pk)):
        if player.pk not in (caller, partner):
            for tally in (defence[call], defended):
                tally.add(Rate(0 if made else count, count), points)
            continue
        rate = Rate(count if made else 0, count)
        (calls if caller == player.pk else accepted)[call].add(rate, points)
        if partner is not None:
            partners[partner if caller == player.pk else caller].add(rate, points)
    for pk, name in Player.objects.filter(pk__in=partners).values_list("pk", "name"):
        partners[pk].label, partners[pk].player = name, pk
    by_use = sorted(partners.values(), key=lambda tally: (-tally.rate.out_of, tally.label))
    names = _call_names(games)
    as_partner = {key: _as_partner(name) for key, name in names.items()}
    called = _by_call(calls, names) + _by_call(accepted, as_partner)
    against = _by_call(defence, names) + ([defended] if defence else [])
    return [
        Breakdown("Calls", "Call", "Made", "Net", called),
        Breakdown("With each partner", "Partner", "Made", "Net", by_use),
        Breakdown("In defence", "Against", "Beaten", "Net", against),
    ]


def _hands(sessions: QuerySet[Session], player: int) -> list[tuple[Any, ...]]:
    """How many of the player's hands there were of each kind, and what they paid."""
    hands = Hand.objects.filter(
        seat__player=player,
        seat__session__in=sessions,
        played=True,
        deal__removed=False,
        deal__kind=Kind.CONTRACT,
    )
    kinds = hands.values_list(
        "deal__contract", "deal__made", "deal__caller__player", "deal__partner__player"
    )
    return list(kinds.annotate(count=Count("*"), net=Sum("points")))


def _as_partner(name: str) -> str:
    return "Accepted a Proposal" if name == "Proposal" else f"Partner in {name}"


def _by_call(tallies: dict[str, Tally], names: dict[str, str]) -> list[Tally]:
    """Each call's tally, named, in bidding order."""
    keys = [key for key in names if key in tallies] + sorted(tallies.keys() - names)
    for key in keys:
        tallies[key].label = names.get(key) or key.replace("_", " ").capitalize()
    return [tallies[key] for key in keys]


def _call_names(counted: Counted) -> dict[str, str]:
    """By key, as the house rules name and order them, or else the latest game that had them."""
    group, found = counted.group, chain(*counted.in_parts(_last_of_each_schedule))
    latest = dict(sorted(found)).values()
    games = group.sessions.filter(number__in=latest).order_by("-number")
    rule_sets = [game.get_rules() for game in games]
    if group.has_house_rules(WhistRules.game):
        rule_sets.insert(0, group.usual_rules(WhistRules.game))
    ladders = [rules.calls for rules in rule_sets if isinstance(rules, WhistRules)]
    names: dict[str, str] = {}
    order: list[str] = []
    for calls in [*ladders, ready_calls()]:
        for call in calls:
            if call.key not in names:
                names[call.key] = call.name
                order.insert(place_for(call.key, order, [one.key for one in calls]), call.key)
    return {key: names[key] for key in order}


def _last_of_each_schedule(sessions: QuerySet[Session]) -> list[tuple[str, int]]:
    return list(sessions.order_by().values_list("schedule").annotate(last=Max("number")))


def deal_records(games: Counted) -> dict[str, list[Feat]]:
    feats = chain(*games.in_parts(_best_calls))
    return {"Best call": Best((feat.value, feat) for feat in feats).holders}


def _best_calls(sessions: QuerySet[Session]) -> list[Feat]:
    made = Deal.objects.filter(session__in=sessions, removed=False, made=True)
    gains = made.filter(hands__seat=F("caller")).values_list("hands__points", "pk")
    best = Best(gains)
    # Both partners of a Proposal share its record.
    holders = Hand.objects.filter(deal__in=best.holders, points=best.score)
    columns = ("points", "seat__player", "deal__session__number", "deal__session__date")
    return [Feat(*row) for row in holders.values_list(*columns)]
