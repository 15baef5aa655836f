"""Who owes whom, in whole minor units. Currencies are never added together."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from django.db.models import Max, QuerySet, Sum

from games.models import Group, Payment, Player, Seat, Session
from games.models.table import Table
from games.reports.selection import counted


@dataclass(frozen=True)
class Transfer:
    payer: int  # player ids
    payee: int
    amount: int


@dataclass(frozen=True)
class Debt:
    payer: Player
    payee: Player
    amount: int
    currency: str


@dataclass(frozen=True)
class Account:
    """All that is open in one currency."""

    currency: str
    balances: list[tuple[Player, int]]
    debts: list[Debt]


@dataclass(frozen=True)
class GameAccount:
    debts: list[Debt]
    payments: list[Payment]
    # Its players have since paid towards all that they owed, which may have covered this game.
    is_pooled: bool
    seen: int


def transfers(balances: Mapping[int, int]) -> list[Transfer]:
    """Payments that clear `balances`. Each clears somebody's, and the last clears two.

    Players are taken in a fixed order and not by amount, so that marking one payment leaves the
    others as they were.
    """
    left = dict(sorted(balances.items()))
    payees = [player for player, balance in left.items() if balance > 0]
    found = []
    for payer in left:
        while left[payer] < 0:
            payee = payees[0]
            amount = min(-left[payer], left[payee])
            found.append(Transfer(payer, payee, amount))
            left[payer] += amount
            left[payee] -= amount
            if not left[payee]:
                payees.pop(0)
    return found


def balances(sessions: QuerySet[Session], payments: QuerySet[Payment]) -> dict[str, Counter[int]]:
    """By currency, what each player is owed, or if negative, owes."""
    owed: dict[str, Counter[int]] = defaultdict(Counter)
    seats = Seat.objects.filter(session__in=counted(sessions).exclude(stake=None))
    # Multiplied here, where no product is too large.
    for currency, stake, player, points in seats.values_list(
        "session__currency", "session__stake", "player"
    ).annotate(points=Sum("total")):
        owed[currency][player] += points * stake
    for currency, payer, payee, paid in (
        payments.filter(removed=False).values_list("currency", "payer", "payee")
    ).annotate(paid=Sum("amount")):
        owed[currency][payer] += int(paid)
        owed[currency][payee] -= int(paid)
    return owed


def accounts(group: Group) -> list[Account]:
    by_currency = balances(group.sessions.all(), group.payments.all())
    players = group.players.in_bulk()
    return [
        Account(
            currency,
            [(players[pk], amount) for pk, amount in owed.most_common() if amount],
            _debts(owed, currency, players),
        )
        for currency, owed in sorted(by_currency.items())
    ]


def game_account(table: Table) -> GameAccount:
    """What is left to pay for one game, without reading the games before it."""
    session = table.session
    payments = list(session.payments.select_related("payer", "payee").order_by("pk"))
    standing = [payment for payment in payments if not payment.removed]
    players = {seat.player_id: seat.player for seat in table.seats}
    owed: dict[str, Counter[int]] = defaultdict(Counter)
    if session.stake and session.played:
        for seat in table.seats:
            owed[session.currency][seat.player_id] = seat.total * session.stake
    for payment in standing:
        players |= {payment.payer_id: payment.payer, payment.payee_id: payment.payee}
        owed[payment.currency][payment.payer_id] += payment.amount
        owed[payment.currency][payment.payee_id] -= payment.amount
    debts = [debt for currency in owed for debt in _debts(owed[currency], currency, players)]
    is_pooled = bool(debts) and pooled_since(session).exists()
    return GameAccount(debts, standing, is_pooled, payments[-1].pk if payments else 0)


def pooled_since(session: Session) -> QuerySet[Payment]:
    later = Payment.objects.filter(group=session.group_id, at__gte=session.started_at)
    return later.filter(session=None, removed=False)


def last_payment(group: Group) -> int:
    return group.payments.aggregate(last=Max("pk"))["last"] or 0


def _debts(owed: Mapping[int, int], currency: str, players: Mapping[int, Player]) -> list[Debt]:
    return [
        Debt(players[transfer.payer], players[transfer.payee], transfer.amount, currency)
        for transfer in transfers(owed)
    ]
