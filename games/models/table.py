"""A session with its rules and seats: what a write or a page needs to know of the table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.db.models import QuerySet

from games.models.deal import Deal
from games.models.group import Group
from games.models.lines import StoredLine, read_lines
from games.models.prepared import Prepared
from games.models.session import Seat, Session
from games.scoring.errors import ScoringError
from games.scoring.lines import Kind, Line, Score
from games.scoring.rules import Rules
from games.scoring.seating import left_of
from games.scoring.walk import GameScore, score_game

_numbered = Prepared(lambda group, number: Session.objects.filter(group=group, number=number))
_seats = Prepared(lambda session: Seat.objects.filter(session=session).select_related("player"))


def find_session(group: Group, number: int) -> Session | None:
    for session in _numbered(group.pk, number):
        session.group = group
        return session
    return None


@dataclass
class Table:
    session: Session
    rules: Rules
    seats: list[Seat]  # clockwise

    @classmethod
    def of(cls, session: Session) -> "Table":
        seats = _seats(session.pk)
        return cls(session, session.get_rules(), sorted(seats, key=lambda seat: seat.position))

    @property
    def numbers(self) -> list[int]:
        return [seat.number for seat in self.seats]

    @property
    def present(self) -> list[int]:
        return [seat.number for seat in self.seats if seat.present]

    @property
    def names(self) -> list[str]:
        return [seat.player.name for seat in self.seats]

    @property
    def seat_ids(self) -> dict[str, int]:
        return {seat.player.name: seat.pk for seat in self.seats}

    def seat(self, number: int) -> Seat:
        for seat in self.seats:
            if seat.number == number:
                return seat
        raise ScoringError("That player is not at this table.")

    def name(self, number: int) -> str:
        return self.seat(number).player.name

    def named(self, line: Line[int]) -> Line[str]:
        return line.renamed(self.name)

    def score(self, line: Line[int]) -> Score:
        return self.rules.score(self.named(line))

    def summary(self, line: Line[int]) -> str:
        try:
            return self.score(line).summary
        except ScoringError:
            # A removed line can predate a switch of rules.
            return f"A {self.rules.unit} under the earlier rules"

    def in_full(self, line: Line[int]) -> str:
        """A summary with every detail that two accounts of one line could differ in."""
        named = self.named(line)
        details = [self.summary(line)]
        details += [f"{player} {points}" for player, points in named.points.items()]
        details += [f"{player} was caught" for player in named.caught]
        details += [f"{named.dealer} dealt"] if named.dealer else []
        return "; ".join([*details, f"“{line.note}”"] if line.note else details)

    def label(self, kind: str, played: int) -> str:
        """What players call a line, given how many deals there are up to and including it."""
        deal = f"{self.rules.unit} {played}"
        if self.rules.counts(Kind(kind)):
            return deal
        what = "penalty" if kind == Kind.PENALTY else "throw-in"
        return f"{what} after {deal}" if played else f"{what} at the start"

    def label_of(self, deal: Deal) -> str:
        kinds = [kind for kind in Kind if self.rules.counts(kind)]
        earlier = self.standing.filter(position__lt=deal.position, kind__in=kinds).count()
        return self.label(deal.kind, earlier + (deal.kind in kinds))

    def among(self, line: Line[int]) -> list[int]:
        """Who was at the table for a line, dealt in or not."""
        return list(line.players) if self.rules.open_table else self.numbers

    def dealer_of_next(self, latest: Sequence[Deal], among: Sequence[int]) -> int:
        """Who deals the next line. The sheet's `latest` lines, if at hand, save a query."""
        for deal in reversed(latest):
            if not deal.removed and deal.dealer_id is not None:
                return self._dealer_after(deal, among)
        return self._dealer_after(self.standing.exclude(dealer=None).last(), among)

    def dealer_before(self, position: int, among: Sequence[int]) -> int:
        """Who would have dealt a line that goes in at `position`."""
        earlier = self.standing.exclude(dealer=None).filter(position__lt=position)
        return self._dealer_after(earlier.last(), among)

    def _dealer_after(self, deal: Deal | None, among: Sequence[int]) -> int:
        dealer = self.session.first_dealer
        if deal is not None:
            dealer = next(seat.number for seat in self.seats if seat.pk == deal.dealer_id)
        elif dealer in among:
            return dealer
        return left_of(dealer, self.numbers, among)

    @property
    def is_full(self) -> bool:
        played, totals = self.session.played, [seat.total for seat in self.seats]
        return played >= self.session.extended_to and self.rules.is_over(played, totals)

    @property
    def winners(self) -> list[str]:
        return [seat.player.name for seat in self.seats if seat.place == 1]

    def read(self, deals: Sequence[Deal]) -> list[StoredLine]:
        return read_lines(deals, self.seats)

    @property
    def standing(self) -> QuerySet[Deal]:
        """The lines that have not been removed, in order."""
        return self.session.deals.filter(removed=False).order_by("position")

    def line_before(self, deal: Deal) -> Deal | None:
        return self.standing.filter(position__lt=deal.position).last()

    def lines(self) -> list[StoredLine]:
        return self.read(list(self.standing))

    def dealt_under(self, rules: Rules, line: Line[int]) -> Line[int]:
        """The line with the players that other rules would have dealt in."""
        among = self.among(line)
        if line.dealer is None or line.players != self.rules.playing(among, line.dealer):
            return line
        return replace(line, players=rules.playing(among, line.dealer))

    def score_under(self, rules: Rules) -> GameScore:
        """The game as other rules would score it, or a ScoringError that names the line."""
        lines = []
        for stored in self.lines():
            lines.append(self.named(self.dealt_under(rules, stored.line)))
            try:
                rules.score(lines[-1])
            except ScoringError as error:
                label = self.label_of(stored.deal).capitalize()
                raise ScoringError(f"{label} cannot be scored that way. {error}") from error
        return score_game(rules, self.names, lines)
