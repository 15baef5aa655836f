"""Marking that money changed hands, and taking the mark back. No real payment is made."""

from games.models import Change, Payment, Session
from games.models.debts import game_debts, group_balances, still_owed
from games.services.errors import Conflict, Refused
from games.services.players import find_player
from games.services.transaction import Write, nothing_changed, once
from games.values.money import clean_currency, format_money

MAX_AMOUNT = 10**15


@once
def mark_paid(
    write: Write,
    *,
    payer: int,
    payee: int,
    amount: int,
    currency: str,
    seen: int,
    number: int | None = None,
) -> Change:
    """`seen` is the id of the latest payment that the page took into account.

    The amount need not be what is owed by now: it is what was handed over.
    """
    group = write.group
    if payer == payee:
        raise Refused("Nobody can pay themselves.")
    if not 0 < amount <= MAX_AMOUNT:
        raise Refused("That is not an amount that can be paid.")
    payment = Payment(
        group=group,
        session=None if number is None else write.standing(number),
        payer=find_player(group, payer),
        payee=find_player(group, payee),
        amount=amount,
        currency=clean_currency(currency),
    )
    if payment.session and _was_covered(payment, payment.session):
        raise Conflict("Payments have been marked since this game. See what is still owed.")
    rivals = (payment.session or group).payments.filter(pk__gt=seen, removed=False)
    for rival in rivals.filter(payer=payer, payee=payee, currency=payment.currency)[:1]:
        raise Conflict(f"It was just marked on another phone that {_told(rival)}.")
    if not payment.session and rivals.filter(currency=payment.currency).exists():
        owed = group_balances(group.pk)[payment.currency]
        if amount > min(-owed[payer], owed[payee]):
            raise Conflict("A payment was just marked on another phone. See what is still owed.")
    payment.save()
    return Change(session=payment.session, action=Change.Action.PAID, summary=_told(payment))


@once
def take_back(write: Write, *, payment: int) -> Change:
    found = write.group.payments.filter(pk=payment).first()
    if found is None:
        raise Refused("This group has no such payment.")
    if found.removed:
        return nothing_changed(found.session)
    found.removed = True
    found.save(update_fields=["removed"])
    return Change(
        session=found.session, action=Change.Action.UNPAID, summary=f"Took back: {_told(found)}"
    )


def _was_covered(payment: Payment, session: Session) -> bool:
    """Whether payments towards all that was owed have left less than this to pay for the game."""
    marked = session.payments.filter(removed=False)
    whole = game_debts(session, session.seats.all(), marked).get(payment.currency, [])
    left = still_owed(session, payment.currency, whole)
    between = (payment.payer_id, payment.payee_id)
    owed = sum(debt.amount for debt in left if (debt.payer, debt.payee) == between)
    return left != whole and payment.amount > owed


def _told(payment: Payment) -> str:
    return f"{payment} {format_money(payment.amount, payment.currency)}"
