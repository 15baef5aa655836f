"""Who owes whom, in whole minor units. Currencies are never added together."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.db.models import Max, QuerySet

from games.models import Group, Payment, Player, Session
from games.models.debts import game_debts, group_balances, still_owed
from games.models.table import Table
from games.reports.play.current import games_in_play
from games.values.transfers import Transfer, transfers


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
    payments: list[Payment]  # those that were taken back too
    is_covered: bool  # other games, or payments towards all that was owed, have settled some of it
    is_square: bool  # it is covered, and nobody in the group owes anything
    seen: int


def accounts(group: Group) -> list[Account]:
    by_currency = group_balances(group.pk)
    players = group.players.in_bulk()
    return [
        Account(
            currency,
            [(players[pk], amount) for pk, amount in owed.most_common() if amount],
            _named(transfers(owed), currency, players),
        )
        for currency, owed in sorted(by_currency.items())
    ]


def game_account(table: Table) -> GameAccount:
    """What is left to pay for one game."""
    session = table.session
    if not session.stake and not session.payments.exists():
        return GameAccount([], [], is_covered=False, is_square=False, seen=0)
    seen = last_payment(session.group)  # first: one marked meanwhile must count as unseen
    payments = list(session.payments.select_related("payer", "payee").order_by("pk"))
    standing = [payment for payment in payments if not payment.removed]
    players = {seat.player_id: seat.player for seat in table.seats}
    for payment in standing:
        players |= {payment.payer_id: payment.payer, payment.payee_id: payment.payee}
    whole = game_debts(session, table.seats, standing)
    left = {currency: still_owed(session, currency, whole[currency]) for currency in whole}
    debts = [debt for currency in left for debt in _named(left[currency], currency, players)]
    is_covered = left != whole
    is_square = is_covered and not debts and _is_square(session.group)
    return GameAccount(debts, payments, is_covered, is_square, seen)


def open_for_a_stake(group: Group) -> QuerySet[Session]:
    """The games whose money is in no balance yet."""
    return games_in_play(group).filter(stake__isnull=False)


def last_payment(group: Group) -> int:
    return group.payments.aggregate(last=Max("pk"))["last"] or 0


def _is_square(group: Group) -> bool:
    return not any(any(owed.values()) for owed in group_balances(group.pk).values())


def _named(debts: list[Transfer], currency: str, players: Mapping[int, Player]) -> list[Debt]:
    return [Debt(players[debt.payer], players[debt.payee], debt.amount, currency) for debt in debts]
