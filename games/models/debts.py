"""What is owed in a group and for one game, from the order of games and payments.

A payment marked on Settle up is pooled: it went towards all that was owed, and names no game.
"""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile

from django.db.models import F, OuterRef, Q, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.models.past_worth import last_changed, worth_at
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


@dataclass(frozen=True)
class _Amendment:
    """What a change after a pooled payment added to a game's worth."""

    effect: Balances
    is_older: bool  # of a game before the one whose debts are wanted
    is_own: bool  # of that game itself


_Entry = Balances | Payment | _Amendment


def still_owed(session: Session, currency: str, debts: list[Transfer]) -> list[Transfer]:
    """What later games and pooled payments have left of a game's `debts`.

    A pooled payment goes to the oldest debts first, as they stood when it was made. Debts between
    two players who have both been square since are over, paid or not.
    """
    if not debts:
        return debts
    this_game, *since = _entries_from(session, currency)
    whole = group_balances(session.group_id)[currency]
    for entry in since:
        whole.subtract(_effect(entry))
    through, before = whole.copy(), whole.copy()  # of the games up to this one, and before it
    before.subtract(_effect(this_game))
    is_amended = any(isinstance(entry, _Amendment) and entry.is_own for entry in since)
    left = _unless_square(transfers(_effect(this_game)) if is_amended else debts, whole)
    have_paid: set[int] = set()  # or been paid
    for entry in since:
        whole.update(_effect(entry))
        if isinstance(entry, Payment):
            pair = (entry.payer_id, entry.payee_id)
            have_paid.update(pair)
            _pay_towards(through, entry)
            if _pay_towards(before, entry) < entry.amount:
                left = _within(_within(left, through, pair), whole, pair)
            else:
                left = _within(left, whole, [player for player in pair if not whole[player]])
        elif isinstance(entry, _Amendment) and (entry.is_own or entry.is_older):
            through.update(entry.effect)
            if entry.is_own:
                left = transfers(_plus(_balances(left), entry.effect))
            else:
                before.update(entry.effect)
            # What was paid too much for an older game goes towards this one.
            left = _within(left, through, {one for one in have_paid if entry.effect[one]})
        left = _unless_square(left, whole)
    return _within(debts, _balances(left), whole.keys()) if is_amended else left


def _entries_from(session: Session, currency: str) -> list[_Entry]:
    """This game and all that followed, in order. A game includes the payments marked on it."""
    payments = _payments(session.group_id).filter(currency=currency)
    by_the_clock = Session.objects.filter(group=session.group_id, ended_at__lte=OuterRef("at"))
    newest = Subquery(by_the_clock.order_by("-number").values("number")[:1])
    pooled = {
        (payment.number, payment.pk): payment
        for payment in payments.annotate(number=Coalesce("after_game", newest))
        .filter(session=None, number__gte=session.number)
        .order_by("number", "pk")
    }
    skipped = {number for payment in pooled.values() for number in payment.skipped_games}
    wanted = Q(session__number__gte=session.number) | Q(session__number__in=skipped)
    games: dict[int, Balances] = defaultdict(Counter, {session.number: Counter()})
    seats = _staked_seats(session.group_id).filter(wanted, session__currency=currency)
    for number, player, total, stake in seats.values_list(
        "session__number", "player", "total", "session__stake"
    ):
        games[number][player] += total * (stake or 0)
    for marked in payments.filter(wanted).annotate(number=F("session__number")):
        games[marked.number].update(_effect(marked))

    def place(game: int) -> tuple[int, ...]:
        """By its number, but after the payments that were made before it first counted."""
        later = (at for at in pooled if at[0] >= game) if game in skipped else ()
        missed = list(takewhile(lambda at: game in pooled[at].skipped_games, later))
        return (*missed[-1], game) if missed else (game, 0, 0)

    first = place(session.number)
    entries: dict[tuple[int, ...], _Entry] = {(*at, 0): pooled[at] for at in pooled}
    order = list(pooled)
    earliest = min((payment.at for payment in pooled.values()), default=None)
    for number, latest in (last_changed(session.group_id, earliest) if earliest else {}).items():
        start = place(number)
        counting = order[bisect(order, start[:2]) :]
        if made := list(takewhile(lambda at: pooled[at].at < latest, counting)):  # noqa: B023
            game = Session.objects.get(group=session.group_id, number=number)
            effects = _amendments(game, currency, [pooled[at] for at in made])
            for at, effect in zip(made, effects, strict=True):
                if any(effect.values()):
                    games[number].subtract(effect)
                    entries[(*at, 0, number)] = _Amendment(effect, start < first, start == first)
    entries |= {place(number): games[number] for number in games}
    return [entries[at] for at in sorted(entries) if at >= first]


def _amendments(game: Session, currency: str, pooled: Sequence[Payment]) -> list[Balances]:
    """How a game's worth changed after each of these payments, before the next or now."""
    now = timezone.now()
    # A payment that seems older than a game which it counted was timed by a faulty clock.
    moments = [each.at if each.at >= game.started_at else now for each in pooled]
    worths = worth_at(game, currency, [*moments, now])
    counted = [game.number not in each.skipped_games for each in pooled]
    counted.append(game.finished and game.played > 0)
    marked = list(game.payments.filter(currency=currency, removed=False))
    states = [
        _plus(worth if counts else Counter(), *(_effect(one) for one in marked if one.at <= moment))
        for worth, counts, moment in zip(worths, counted, [*moments, now], strict=True)
    ]
    return [
        Counter({player: after[player] - before[player] for player in {*before, *after}})
        for before, after in pairwise(states)
    ]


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


def _effect(entry: _Entry) -> Balances:
    if isinstance(entry, Payment):
        return Counter({entry.payer_id: entry.amount, entry.payee_id: -entry.amount})
    return entry.effect if isinstance(entry, _Amendment) else entry


def _balances(debts: Iterable[Transfer]) -> Balances:
    return _plus(*(Counter({debt.payer: -debt.amount, debt.payee: debt.amount}) for debt in debts))


def _plus(*parts: Balances) -> Balances:
    """Adding Counters with + would drop whoever owes."""
    total: Balances = Counter()
    for part in parts:
        total.update(part)
    return total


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
