"""What is owed in a group and for one game, from the order of games and payments.

A payment marked on Settle up is pooled: it went towards all that was owed, and names no game.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable

from django.db.models import OuterRef, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce

from games.models.payment import Payment
from games.models.session import Seat, Session
from games.values.transfers import Transfer, transfers

# By player id, the minor units that each is owed, or if negative, owes.
Balances = Counter[int]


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
        owed[payment.currency].update(_effect(payment))
    return {currency: transfers(balances) for currency, balances in owed.items()}


def still_owed(session: Session, currency: str, debts: list[Transfer]) -> list[Transfer]:
    """What later games and pooled payments have left of a game's `debts`.

    A pooled payment goes to the oldest debts first. Debts between two players who have both been
    square since are over, paid or not.
    """
    if not debts:
        return debts
    this_game, *since = _entries_from(session, currency)
    whole = group_balances(session.group_id)[currency]
    for entry in since:
        whole.subtract(_effect(entry))
    through, before = whole.copy(), whole.copy()  # of the games up to this one, and before it
    before.subtract(_effect(this_game))
    debts = _unless_square(debts, whole)
    for entry in since:
        whole.update(_effect(entry))
        if isinstance(entry, Payment):
            pair = (entry.payer_id, entry.payee_id)
            _pay_towards(through, entry)
            if _pay_towards(before, entry) < entry.amount:
                debts = _within(_within(debts, through, pair), whole, pair)
            else:
                debts = _within(debts, whole, [player for player in pair if not whole[player]])
        debts = _unless_square(debts, whole)
    return debts


def _entries_from(session: Session, currency: str) -> list[Balances | Payment]:
    """This game and all that followed, in order. A game includes the payments marked on it."""
    games: dict[int, Balances] = defaultdict(Counter, {session.number: Counter()})
    seats = _staked_seats(session.group_id).filter(
        session__currency=currency, session__number__gte=session.number
    )
    for number, player, total, stake in seats.values_list(
        "session__number", "player", "total", "session__stake"
    ):
        games[number][player] += total * (stake or 0)
    by_the_clock = Session.objects.filter(group=session.group_id, ended_at__lte=OuterRef("at"))
    newest = Subquery(by_the_clock.order_by("-number").values("number")[:1])
    payments = (
        _payments(session.group_id)
        .annotate(number=Coalesce("session__number", "after_game", newest))
        .filter(currency=currency, number__gte=session.number)
    )
    pooled: dict[int, list[Payment]] = defaultdict(list)
    for payment in payments.order_by("pk"):
        if payment.session_id:
            games[payment.number].update(_effect(payment))
        else:
            pooled[payment.number].append(payment)
    entries: list[Balances | Payment] = []
    for number in sorted(games.keys() | pooled.keys()):
        entries += [games[number], *pooled[number]]
    return entries


def _pay_towards(balances: Balances, payment: Payment) -> int:
    """Apply as much of a payment as these balances have room for, and return how much."""
    payer, payee = payment.payer_id, payment.payee_id
    amount = max(0, min(payment.amount, -balances[payer], balances[payee]))
    balances.update({payer: amount, payee: -amount})
    return amount


def _within(debts: list[Transfer], balances: Balances, players: Collection[int]) -> list[Transfer]:
    """Cut `debts` down so that paying them takes the balance of none of `players` past zero."""
    room, left = balances.copy(), []
    for debt in debts:
        limits = {debt.payer: -room[debt.payer], debt.payee: room[debt.payee]}
        amount = min([debt.amount, *(limits[player] for player in limits if player in players)])
        if amount > 0:
            left.append(Transfer(debt.payer, debt.payee, amount))
            room.update({debt.payer: amount, debt.payee: -amount})
    return left


def _unless_square(debts: list[Transfer], balances: Balances) -> list[Transfer]:
    return [debt for debt in debts if balances[debt.payer] or balances[debt.payee]]


def _effect(entry: Balances | Payment) -> Balances:
    if isinstance(entry, Payment):
        return Counter({entry.payer_id: entry.amount, entry.payee_id: -entry.amount})
    return entry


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
