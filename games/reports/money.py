"""Who owes whom, in whole minor units. Currencies are never added together."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from django.db.models import Max, Sum

from games.models import Group, Payment, Player, Seat
from games.models.payment import is_pooled
from games.models.table import Table
from games.reports.selection import counted
from games.values.transfers import transfers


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
    is_pooled: bool
    seen: int


def balances(group: Group) -> dict[str, Counter[int]]:
    """By currency, what each player is owed, or if negative, owes."""
    owed: dict[str, Counter[int]] = defaultdict(Counter)
    seats = Seat.objects.filter(session__in=counted(group.sessions.all()).exclude(stake=None))
    # Multiplied here, where no product is too large.
    for currency, stake, player, points in seats.values_list(
        "session__currency", "session__stake", "player"
    ).annotate(points=Sum("total")):
        owed[currency][player] += points * stake
    for currency, payer, payee, paid in (
        group.payments.filter(removed=False).values_list("currency", "payer", "payee")
    ).annotate(paid=Sum("amount")):
        owed[currency][payer] += int(paid)
        owed[currency][payee] -= int(paid)
    return owed


def accounts(group: Group) -> list[Account]:
    by_currency = balances(group)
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
    pooled = bool(debts) and is_pooled(session)
    return GameAccount(debts, standing, pooled, payments[-1].pk if payments else 0)


def last_payment(group: Group) -> int:
    return group.payments.aggregate(last=Max("pk"))["last"] or 0


def _debts(owed: Mapping[int, int], currency: str, players: Mapping[int, Player]) -> list[Debt]:
    return [
        Debt(players[transfer.payer], players[transfer.payee], transfer.amount, currency)
        for transfer in transfers(owed)
    ]
