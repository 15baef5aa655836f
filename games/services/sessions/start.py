"""Starting a game: the first, the next, or the same again."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Max
from django.utils import timezone

from games.models import Change, Group, Player, Seat, Session
from games.scoring.chairs import check_names, first_chairs
from games.scoring.rules import MAX_NAME, Rules
from games.scoring.seating import listed
from games.services.errors import Refused
from games.services.groups import admit_new_group, known_zone, players_named
from games.services.house_rules import remember_choice, rules_after
from games.services.transaction import Write, check_token, nothing_changed, once, one_transaction
from games.values.text import clean_name


class HasRetired(Refused):
    """The last game's players cannot simply sit down again."""


@dataclass(frozen=True)
class Setup:
    rules: Rules
    names: tuple[str, ...]  # clockwise
    first_dealer: int = 0  # an index into names
    stake: int | None = None
    currency: str = ""
    at_table: int | None = None  # how many of the first names sit down; by default, all who can

    @property
    def chairs(self) -> tuple[str, ...]:
        """Who sits down, or a ScoringError. The rest wait to cut in."""
        check_names(self.rules, self.names)
        if self.at_table is None or self.rules.open_table:
            return first_chairs(self.rules, self.names)
        self.rules.check_table(self.names[: self.at_table])
        return self.names[: self.at_table]


def start_group(
    *,
    token: str,
    setup: Setup,
    content: str = "",
    time_zone: str = "",
    address: str = "",
    invite: str = "",
) -> Change:
    """Make a group on the way to its first game."""
    check_token(token)
    with one_transaction():
        check_names(setup.rules, setup.names)
        group = Group.objects.filter(token=token).first()
        if group is None:
            defaults = {
                "made_from": admit_new_group(address=address, invite=invite),
                "name": group_name_for(setup.names),
                "time_zone": known_zone(time_zone),
            }
            group, _ = Group.objects.get_or_create(token=token, defaults=defaults)
        return start_game(Write(group, token, content), setup=setup)


def group_name_for(names: Sequence[str]) -> str:
    names = [clean_name(name) for name in names]
    choices = (listed(names), f"{names[0]} and friends", names[0])
    return next(name for name in choices if len(name) <= MAX_NAME)


@once
def start_game(write: Write, *, setup: Setup) -> Change:
    group, rules = write.group, setup.rules
    seated = len(setup.chairs)
    if not 0 <= setup.first_dealer < seated:
        raise Refused("The first dealer must be one of the players at the table.")
    if setup.stake and not rules.zero_sum:
        raise Refused(f"{rules.title} is not played for a stake.")
    players = players_named(group, setup.names)
    remember_choice(group, rules)
    if rules.zero_sum:
        group.stake, group.currency = setup.stake, setup.currency or group.currency
    group.save(update_fields=["rules", "stake", "currency"])
    currency = setup.currency if setup.stake else ""
    session = Session(first_dealer=setup.first_dealer, stake=setup.stake, currency=currency)
    return _begin(group, session, rules, players, seated)


@once
def play_again(write: Write, *, number: int) -> Change:
    """Same seats and rules. Every phone that asks gets the same new game."""
    table = write.table(number)
    last = table.session
    if last.night_number:
        raise Refused("This game is part of a club night. The next round is drawn on Tonight.")
    in_play = write.group.sessions.filter(removed=False, ended_at=None)
    for started in in_play.filter(number=last.next_number or 0):
        return nothing_changed(started)
    if not last.finished:
        raise Refused("This game is in play again. Finish or end it first.")
    state = table.state
    session = Session(
        first_dealer=state.present.index(state.dealer), stake=last.stake, currency=last.currency
    )
    seats = [*(table.seat(table.number(name)) for name in state.present), *table.waiting]
    players = [seat.player for seat in seats]
    if retired := [player.name for player in players if player.retired]:
        raise HasRetired(f"Choose who plays the next game. Retired: {listed(retired)}.")
    rules = rules_after(write.group, last)
    change = _begin(write.group, session, rules, players, len(state.present))
    last.next_number = session.number
    last.save(update_fields=["next_number"])
    return change


def _begin(
    group: Group, session: Session, rules: Rules, players: Sequence[Player], seated: int
) -> Change:
    session.chairs = list(range(seated)) if seated < len(players) else None
    session.group = group
    session.number = (group.sessions.aggregate(last=Max("number"))["last"] or 0) + 1
    session.started_at = timezone.now()
    session.date = group.local_date(session.started_at)
    session.set_rules(rules)
    session.save()
    Seat.objects.bulk_create(
        Seat(session=session, player=player, number=number, position=number)
        for number, player in enumerate(players)
    )
    names = listed([player.name for player in players])
    return Change(
        session=session, action=Change.Action.STARTED, summary=f"Started {rules.title} with {names}"
    )
