"""What is owed in a group and for one game, from amounts alone: a clock can be set back.

A payment marked on Settle up is pooled: it went towards all that was owed, and names no game.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from django.db.models import F, QuerySet, Sum

from games.models.payment import Payment
from games.models.session import Seat, Session
from games.values.transfers import Transfer, transfers

# By player id, the minor units that each is owed, or if negative, owes.
Balances = Counter[int]
# Newest first, each game's number and what was won in it.
Games = list[tuple[int, Balances]]


def group_balances(group_id: int) -> dict[str, Balances]:
    """By currency."""
    owed: dict[str, Balances] = defaultdict(Counter)
    seats = _staked_seats(group_id).values_list("session__currency", "session__stake", "player")
    # Multiplied here, where no product is too large.
    for currency, stake, player, points in seats.annotate(points=Sum("total")):
        owed[currency][player] += points * stake
    payments = _payments(group_id).values_list("currency", "payer", "payee")
    for currency, payer, payee, paid in payments.annotate(paid=Sum("amount")):
        owed[currency][payer] += int(paid)
        owed[currency][payee] -= int(paid)
    return owed


def game_debts(
    session: Session, seats: Iterable[Seat], payments: Iterable[Payment]
) -> dict[str, list[Transfer]]:
    """By currency, what settles one game after the `payments` marked on its own page."""
    owed: dict[str, Balances] = defaultdict(Counter)
    if session.stake and session.played:
        owed[session.currency].update({s.player_id: s.total * session.stake for s in seats})
    for payment in payments:
        owed[payment.currency].update(_paid([payment]))
    return {currency: transfers(balances) for currency, balances in owed.items()}


def still_owed(session: Session, currency: str, debts: list[Transfer]) -> list[Transfer]:
    """What pooled payments have left of a game's `debts`. They pay the oldest games first.

    Once they reach a game, nobody owes or is owed more for it than their balance has been after
    that game and after each one since.
    """
    payments = _payments(session.group_id).filter(currency=currency)
    if not debts or not payments.filter(session=None).exists():
        return debts
    balances = group_balances(session.group_id)[currency]
    newest_first = list(payments.annotate(number=F("session__number")).order_by("-pk"))
    games = _winnings(session, currency, session__number__gte=session.number)
    paid: dict[int, list[Payment]] = defaultdict(list)
    for payment in newest_first:
        paid[payment.number].append(payment)
    left, then = debts, balances.copy()
    for number, won in games:
        left = _within(left, then)
        then.subtract(won)
        then.subtract(_paid(paid[number]))
    if left != debts and _is_reached(session, currency, balances, newest_first, games):
        return left
    return [debt for debt in debts if balances[debt.payer] or balances[debt.payee]]


def _is_reached(
    session: Session, currency: str, balances: Balances, payments: Sequence[Payment], games: Games
) -> bool:
    """Whether a pooled payment may have included this game, the oldest of `games`.

    A payment is placed among the games by finding where Settle up would have offered it.
    """
    unpaid = balances.copy()
    for payment in payments:
        unpaid.subtract(_paid([payment]))
        if payment.session_id:
            continue
        offer = Transfer(payment.payer_id, payment.payee_id, payment.amount)
        *since, before = _going_back(unpaid, games)
        if not _is_offered(offer, since):
            # If it was made before this game, so were the rest. A correction can hide its place.
            if _is_offered(offer, [before]):
                return False
            earlier = _winnings(session, currency, session__number__lt=session.number)
            return not _is_offered(offer, _going_back(before, earlier))
        if not _is_offered(offer, [before]):
            return True
    return False


def _is_offered(offer: Transfer, moments: Iterable[Balances]) -> bool:
    return any(offer in transfers(balances) for balances in moments)


def _going_back(balances: Balances, games: Games) -> Iterator[Balances]:
    """The balances as they are, and then as they were before each game."""
    yield balances
    for _, won in games:
        balances = balances.copy()
        balances.subtract(won)
        yield balances


def _within(debts: list[Transfer], balances: Balances) -> list[Transfer]:
    """Cut `debts` down so that paying them takes nobody's balance past zero."""
    room, left = balances.copy(), []
    for debt in debts:
        amount = min(debt.amount, -room[debt.payer], room[debt.payee])
        if amount > 0:
            left.append(Transfer(debt.payer, debt.payee, amount))
            room.update({debt.payer: amount, debt.payee: -amount})
    return left


def _winnings(session: Session, currency: str, **which: int) -> Games:
    seats = _staked_seats(session.group_id).filter(session__currency=currency, **which)
    rows = seats.values_list("session__number", "player", "total", "session__stake")
    return [
        (number, Counter({player: total * (stake or 0) for _, player, total, stake in of_game}))
        for number, of_game in groupby(rows.order_by("-session__number"), itemgetter(0))
    ]


def _paid(payments: Iterable[Payment]) -> Balances:
    paid: Balances = Counter()
    for payment in payments:
        paid.update({payment.payer_id: payment.amount, payment.payee_id: -payment.amount})
    return paid


def _payments(group_id: int) -> QuerySet[Payment]:
    return Payment.objects.filter(group=group_id, removed=False)


def _staked_seats(group_id: int) -> QuerySet[Seat]:
    return Seat.objects.filter(
        session__group=group_id,
        session__stake__isnull=False,
        session__ended_at__isnull=False,
        session__removed=False,
        session__played__gt=0,
    )
