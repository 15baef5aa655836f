"""What is owed in a group and for one game, from the order of games and payments.

A payment marked on Settle up is pooled: it went towards all that was owed, and names no game.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from itertools import takewhile

from django.db.models import F, OuterRef, Q, QuerySet, Subquery, Sum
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
    payments = _payments(session.group_id).filter(currency=currency)
    by_the_clock = Session.objects.filter(group=session.group_id, ended_at__lte=OuterRef("at"))
    newest = Subquery(by_the_clock.order_by("-number").values("number")[:1])
    pooled = list(
        payments.annotate(number=Coalesce("after_game", newest))
        .filter(session=None, number__gte=session.number)
        .order_by("number", "pk")
    )
    skipped = {number for payment in pooled for number in payment.skipped_games}
    wanted = Q(session__number__gte=session.number) | Q(session__number__in=skipped)
    games: dict[int, Balances] = defaultdict(Counter, {session.number: Counter()})
    seats = _staked_seats(session.group_id).filter(wanted, session__currency=currency)
    for number, player, total, stake in seats.values_list(
        "session__number", "player", "total", "session__stake"
    ):
        games[number][player] += total * (stake or 0)
    for marked in payments.filter(wanted).annotate(number=F("session__number")):
        games[marked.number].update(_effect(marked))

    def place(game: int) -> tuple[int, int, int]:
        """By its number, but after the payments that were made before it first counted."""
        later = (each for each in pooled if each.number >= game) if game in skipped else ()
        missed = list(takewhile(lambda each: game in each.skipped_games, later))
        return (missed[-1].number, missed[-1].pk, game) if missed else (game, 0, 0)

    entries: dict[tuple[int, int, int], Balances | Payment] = {place(n): games[n] for n in games}
    entries |= {(payment.number, payment.pk, 0): payment for payment in pooled}
    first = place(session.number)
    return [entries[at] for at in sorted(entries) if at >= first]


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
