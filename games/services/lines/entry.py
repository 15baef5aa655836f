"""What adding and correcting share: completing a line, making room for it, and storing it."""

from collections.abc import Sequence
from dataclasses import replace

from games.models import Call, Deal, Hand
from games.models.inserts import insert_rows
from games.models.lines import StoredLine, call_columns, deal_columns, hand_columns
from games.models.prepared import Prepared
from games.models.table import Table
from games.scoring.errors import ScoringError
from games.scoring.lines import Kind, Line, Score
from games.scoring.rules import MAX_LINES
from games.services.errors import GameFull, Refused, SheetMoved
from games.values.text import clean_note

TOO_LONG = f"A game can have at most {MAX_LINES} lines. Start a new game."

_last_allowed = Prepared(
    lambda session: Deal.objects.filter(session=session, removed=False)[MAX_LINES - 1 : MAX_LINES]
)


def find_line(table: Table, token: str) -> StoredLine:
    for stored in table.read(list(table.session.deals.filter(token=token))):
        return stored
    raise Refused("That line is not on this score sheet.")


def check_version(table: Table, version: int) -> None:
    if version != table.session.version:
        raise SheetMoved("The rules or the players were changed after this was chosen.")


def dealt(table: Table, line: Line[int], among: Sequence[int], dealer: int | None) -> Line[int]:
    """Fill in what the table need not say: who dealt, and who held cards."""
    line = replace(line, note=clean_note(line.note))
    if line.kind == Kind.PENALTY:
        return line
    dealer = dealer if line.dealer is None else line.dealer
    if dealer is None:
        raise Refused("Choose who dealt.")
    if dealer not in among:
        raise Refused(f"{table.name(dealer)} was not at the table, so cannot have dealt.")
    return replace(line, dealer=dealer, players=table.rules.playing(among, dealer))


def corrected(table: Table, old: Line[int], new: Line[int]) -> Line[int]:
    """`new` in place of `old`, keeping the players and the bidding wherever they still fit."""
    if (old.kind == Kind.PENALTY) != (new.kind == Kind.PENALTY):
        raise Refused("A penalty and a deal cannot be turned into each other. Remove it instead.")
    new = dealt(table, new, table.among(old), old.dealer)
    if old.winner is not None and new.winner == old.winner and not table.rules.lowest_wins:
        # Hands from before a switch to the tally: not shown, but needed to switch back.
        new = replace(new, points=new.points or old.points)
    if new.dealer == old.dealer:
        new = replace(new, players=old.players)
        if old.bids and not new.bids:
            try:
                table.score(with_bids := replace(new, bids=old.bids))
            except ScoringError:
                return new
            return with_bids
    return new


def checked_score(table: Table, line: Line[int]) -> Score:
    """Score a line that is being entered, bidding and all."""
    table.rules.check_bidding(table.named(line), table.names)
    return table.score(line)


def same_result(one: Line[int], other: Line[int]) -> bool:
    """Whether two scorers agree. A detail that the second left out is no disagreement."""
    return one == replace(
        other,
        trump=other.trump or one.trump,
        note=other.note or one.note,
        bids=one.bids,
        caught=other.caught or one.caught,
    )


def make_room(table: Table, line: Line[int], *, lengthen: bool) -> None:
    """For one more line on the sheet."""
    session = table.session
    if _last_allowed(session.pk):
        raise Refused(TOO_LONG)
    if table.is_full and table.rules.counts(line.kind):
        if not lengthen:
            played = table.rules.units(session.played)
            raise GameFull(f"This game is over after {played}, so it has no room for another.")
        session.extended_to = session.played + 1


def store_line(table: Table, deal: Deal, line: Line[int], score: Score) -> None:
    named, seat_ids = table.named(line), table.seat_ids
    if deal.pk:
        deal.hands.all().delete()
        deal.calls.all().delete()
    for column, value in deal_columns(named, score, seat_ids).items():
        setattr(deal, column, value)
    deal.save()
    owner = {"deal_id": deal.pk}
    insert_rows(Hand, [hand | owner for hand in hand_columns(named, score, seat_ids)])
    insert_rows(Call, [call | owner for call in call_columns(named, seat_ids)])
