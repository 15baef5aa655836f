"""Solo's own statistics: going out, and being caught."""

from collections import Counter

from django.db.models import Count, F, Q, QuerySet

from games.models import Hand, Player, Session
from games.reports.figures import Breakdown, Rate, Tally
from games.reports.past import Counted


def breakdowns(games: Counted, player: Player) -> list[Breakdown]:
    rounds = sum(games.in_parts(_rounds, player.pk), Counter())
    rows = [
        Tally("Went out", Rate(rounds["won"], rounds["present"])),
        Tally("Caught not calling “Solo”", Rate(rounds["caught"], rounds["present"])),
    ]
    return [Breakdown("Rounds", "Result", "Rounds present", "", rows)]


def _rounds(sessions: QuerySet[Session], player: int) -> Counter[str]:
    hands = Hand.objects.filter(
        seat__player=player, seat__session__in=sessions, played=True, deal__removed=False
    )
    return Counter(
        hands.aggregate(
            present=Count("*"),
            won=Count("pk", filter=Q(deal__winner=F("seat"))),
            caught=Count("pk", filter=Q(caught=True)),
        )
    )
