"""The ledger: recording that money changed hands, and taking it back. No real payment is made."""

from datetime import timedelta
from typing import NotRequired, TypedDict, Unpack

from django.db.models import Max, Q, QuerySet
from django.utils import timezone

from games.models import Change, Group, Payment, Session
from games.models.debts import game_debts, group_balances, still_owed
from games.models.payment import MAX_SKIPPED_GAMES
from games.services.errors import Conflict, Refused
from games.services.players import find_player
from games.services.transaction import Write, nothing_changed, once
from games.values.money import clean_currency, format_money

MAX_AMOUNT = 10**15
SAME_EVENING = timedelta(hours=24)


class Handed(TypedDict):
    payer: int  # player ids
    payee: int
    amount: int
    currency: str
    number: NotRequired[int | None]  # of the game on whose page it is recorded


@once
def mark_paid(write: Write, *, seen: int, **handed: Unpack[Handed]) -> Change:
    """A payment that a page suggested. `seen` is the id of the latest one that it knew of.

    The amount need not be what is owed by now: it is what was handed over.
    """
    payment = _payment(write, **handed)
    if payment.session and _was_covered(payment, payment.session):
        raise Conflict("Payments or other games have covered this since. See what is still owed.")
    return _record(payment, seen)


@once
def record_payment(
    write: Write, *, seen: int, is_another: bool = False, **handed: Unpack[Handed]
) -> Change:
    """Any payment, owed or not. One just like a recent one needs `is_another`."""
    payment = _payment(write, **handed)
    recent = _between_the_same(payment).filter(at__gt=timezone.now() - SAME_EVENING)
    if not is_another and recent.filter(amount=payment.amount).exists():
        raise Conflict(f"It has already been recorded that {_told(payment)}.")
    return _record(payment, seen)


@once
def take_back(write: Write, *, payment: int) -> Change:
    found = _find(write.group, payment)
    if found.removed:
        return nothing_changed(found.session)
    found.removed = True
    found.save(update_fields=["removed"])
    return Change(
        session=found.session, action=Change.Action.UNPAID, summary=f"Took back: {_told(found)}"
    )


@once
def put_back(write: Write, *, payment: int) -> Change:
    found = _find(write.group, payment)
    if not found.removed:
        return nothing_changed(found.session)
    for again in _between_the_same(found).filter(pk__gt=found.pk, amount=found.amount)[:1]:
        raise Conflict(
            f"It has been recorded since that {_told(again)}. "
            "If that was paid twice, record another payment."
        )
    # Under a new id, so that it is unseen by any page that was drawn while it was taken back.
    found.delete()
    found.removed = False
    found.save()
    return Change(
        session=found.session, action=Change.Action.PAID, summary=f"Put back: {_told(found)}"
    )


def _payment(
    write: Write, payer: int, payee: int, amount: int, currency: str, number: int | None = None
) -> Payment:
    group = write.group
    if payer == payee:
        raise Refused("Nobody can pay themselves.")
    if not 0 < amount <= MAX_AMOUNT:
        raise Refused("That is not an amount that can be paid.")
    newest = group.sessions.exclude(ended_at=None).aggregate(n=Max("number"))["n"] or 0
    skipped = group.sessions.filter(
        Q(ended_at=None) | Q(removed=True), stake__isnull=False, number__lte=newest
    ).order_by("-number")
    return Payment(
        group=group,
        session=None if number is None else write.standing(number),
        payer=find_player(group, payer),
        payee=find_player(group, payee),
        amount=amount,
        currency=clean_currency(currency),
        after_game=newest,
        skipped_games=list(skipped.values_list("number", flat=True)[:MAX_SKIPPED_GAMES]),
    )


def _record(payment: Payment, seen: int) -> Change:
    group, session = payment.group, payment.session
    rivals = _between_the_same(payment).filter(pk__gt=seen)
    if session:
        rivals = rivals.filter(Q(session=session) | Q(session=None))
    for rival in rivals[:1]:
        raise Conflict(f"It was just marked on another phone that {_told(rival)}.")
    unseen = group.payments.filter(pk__gt=seen, removed=False, currency=payment.currency)
    if not session and unseen.exists():
        owed = group_balances(group.pk)[payment.currency]
        if payment.amount > min(-owed[payment.payer_id], owed[payment.payee_id]):
            raise Conflict("A payment was just marked on another phone. See what is still owed.")
    payment.save()
    if not group.currency:
        group.currency = payment.currency
        group.save(update_fields=["currency"])
    return Change(session=session, action=Change.Action.PAID, summary=_told(payment))


def _find(group: Group, pk: int) -> Payment:
    if found := group.payments.filter(pk=pk).first():
        return found
    raise Refused("This group has no such payment, or it was put back. See what is still owed.")


def _between_the_same(payment: Payment) -> QuerySet[Payment]:
    return payment.group.payments.filter(
        payer=payment.payer, payee=payment.payee, currency=payment.currency, removed=False
    )


def _was_covered(payment: Payment, session: Session) -> bool:
    """Whether later games and pooled payments have left less than this to pay for the game."""
    marked = session.payments.filter(removed=False)
    whole = game_debts(session, session.seats.all(), marked).get(payment.currency, [])
    left = still_owed(session, payment.currency, whole)
    between = (payment.payer_id, payment.payee_id)
    owed = sum(debt.amount for debt in left if (debt.payer, debt.payee) == between)
    return left != whole and payment.amount > owed


def _told(payment: Payment) -> str:
    return f"{payment} {format_money(payment.amount, payment.currency)}"
