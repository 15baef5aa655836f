"""Groups with a past, played through the real services."""

from contextlib import suppress
from dataclasses import replace
from datetime import date

from hypothesis import strategies as st

from games.models import Group
from games.models.group import new_token
from games.scoring import Kind, Line, preset
from games.scoring.lines import SUITS, Bid
from games.services import groups, house_rules, money, players, seats, sessions
from games.services.errors import Refused
from games.services.imports.spreadsheet import add_sheets
from games.services.transaction import Write
from games.values.text import TextError, clean_name, clean_note, fold
from tests.exchange.samples import ODD_GROUP, ODD_NAMES, WHIST, read
from tests.table import ANN, BOB, CY, DI, EVE, EVENING, PASSED, Game, called, went_out


def group_with_everything():
    """Every column that a backup carries differs from its default somewhere in here."""
    first = Game(stake=10, currency="GBP", time_zone="Asia/Tokyo").play(*EVENING)
    group = first.group

    def do(service, **arguments):
        return service(Write(group, new_token()), **arguments)

    first.correct(1, called(BOB, "solo", 7, trump="hearts", note="Found a trick\nunder the table"))
    first.do(sessions.play_on, played=8)
    first.play(Line(Kind.PENALTY, points={ANN: -6, DI: 6}, note="Revoke"), PASSED)
    first.do(sessions.play_again)
    told = sessions.Details(date(2025, 1, 31), "=Snow", 10, "GBP")
    first.do(
        sessions.describe_game, details=told, version=sessions.Details.of(first.session).version
    )

    five = Game(preset("whist", "hoyle"), ODD_NAMES, group, first_dealer=1)
    bids = (Bid(CY, "solo"), Bid(DI, "pass"), Bid(EVE, "pass"), Bid(BOB, "pass"))
    five.play(called(CY, "solo", 5, bids=bids), called(DI, "abundance_in_trumps", 10))
    five.play(Line(Kind.POINTS, points={ANN: 4, BOB: -4}), PASSED).undo()
    five.remove(2)
    five.do(house_rules.switch_rules, rules=preset("whist"), version=1)
    after = five.based_on["after"]
    five.do(sessions.announce, after=after, contract="Zoë · Solo")

    solo = Game(preset("solo", "points"), ("Ann", "Bob", "Cy"), group)
    solo.play(went_out(ANN, points={BOB: 12, CY: 40}, caught=(CY,)))
    solo.do(seats.join, name="Eve", left_of=ANN, from_zero=True)
    solo.do(seats.set_present, seat=BOB, present=False)
    solo.play(went_out(CY, points={ANN: 5, 3: 9})).end()
    Game(group=group).play(PASSED).do(sessions.set_removed, removed=True)
    do(add_sheets, sheets=[read(WHIST)])

    ids = dict(group.players.values_list("name", "pk"))
    paid = {"payer": ids["Ann"], "currency": "GBP", "seen": 0}
    do(money.mark_paid, payee=ids["Cy"], amount=370, number=1, **paid)
    do(money.mark_paid, payee=ids["Di"], amount=90, **paid)
    do(money.take_back, payment=group.payments.latest("pk").pk)
    do(players.set_retired, player=ids["Eve"], retired=True)
    do(groups.describe_group, name=ODD_GROUP, time_zone="Asia/Tokyo")
    tied = Game(group=group, stake=5, currency="EUR").play(*[PASSED] * 7)
    tied.insert(2, PASSED)
    tied.do(sessions.play_on, played=8)
    tied.play(replace(PASSED, dealer=CY)).undo()
    group.refresh_from_db()
    return group


# By game, in seat order. Game 1 is the worked evening with Bob's Solo one trick better and a
# penalty of 6; game 3 is a Solo and 4 points; game 4 is two rounds for points.
TOTALS_OF_EVERYTHING = {
    1: [-49, 3, 37, 9],
    2: [0, 0, 0, 0],
    3: [4, -10, 18, -6, -6],
    4: [5, 9, 12, 40],
    5: [0, 0, 0, 0],
    6: [66, 10, -54, -22],
    7: [0, 0, 0, 0],
}


def _cleaned(clean):
    def attempt(text):
        with suppress(TextError):
            return clean(text)

    return attempt


_AWKWARD = st.sampled_from(
    [*ODD_NAMES, "Total", "Winner", "Note", "Date", "Round", "-", "'-", "-21", "7", "@A", "A and B",
     "A", "B", "A.", "none", 'a"b', "a;b;c;d", "'=1", "'Tis", "Made", "Pass"]
)  # fmt: skip
_TEXT = _AWKWARD | st.text("=+-@'\",;\t\n aé李", max_size=6) | st.text(max_size=6)
_NAMES = _TEXT.map(_cleaned(clean_name)).filter(bool)
_NOTES = _TEXT.map(_cleaned(clean_note)).map(lambda note: note or "")
_RULES = st.sampled_from(
    [
        preset("whist"),
        replace(preset("whist", "hoyle"), general_misere=True, sits_out="dealer"),
        replace(preset("whist", "flat"), thrown_in_counts=False, length=3),
        preset("solo"),
        preset("solo", "points"),
    ]
)


def random_game(data, group=None):
    """Whatever a table could do; what the services refuse is simply not done."""
    group = group or Group.objects.create(name="Fridays", time_zone="UTC")
    rules = data.draw(_RULES)
    fewest, most = (2, 6) if rules.open_table else (4, 5)
    names = data.draw(st.lists(_NAMES, min_size=fewest, max_size=most, unique_by=fold))
    game = Game(rules, names, group, first_dealer=data.draw(st.integers(0, len(names) - 1)))
    for _ in range(data.draw(st.integers(2, 10))):
        with suppress(Refused):
            _random_step(data.draw, game)
    return game


def _random_step(draw, game):
    table, count = game.table, len(game.deals)
    seat = st.sampled_from(table.numbers)
    step = draw(st.sampled_from(["play"] * 6 + ["correct", "remove", "switch", "join", "leave"]))
    if step == "correct" and count:
        game.correct(draw(st.integers(1, count)), _random_line(draw, table))
    elif step == "remove" and count:
        game.remove(draw(st.integers(1, count)))
    elif step == "switch":
        game.do(house_rules.switch_rules, rules=draw(_RULES), version=table.session.version)
    elif step == "join":
        game.do(seats.join, name=draw(_NAMES), left_of=draw(seat))
    elif step == "leave":
        game.do(seats.set_present, seat=draw(seat), present=False)
    else:
        game.play(_random_line(draw, table), lengthen=True)


def _random_line(draw, table):
    present = [seat.number for seat in table.seats if seat.present]
    dealer, note = draw(st.sampled_from(present)), draw(_NOTES)
    one, two, *rest = draw(st.permutations(table.rules.playing(present, dealer)))
    amount = draw(st.integers(0, 2000))
    if table.rules.open_table:
        hands = dict.fromkeys([two, *rest], amount) if table.rules.for_points else {}
        caught = tuple(draw(st.sets(st.sampled_from([one, two, *rest]))))
        return went_out(one, dealer=dealer, points=hands, caught=caught, note=note)
    kind = draw(st.sampled_from([Kind.CONTRACT] * 3 + [*Kind][1:-1]))
    if kind == Kind.PENALTY:
        return Line(kind, points={one: -amount, two: amount}, note=note)
    parts = {
        Kind.POINTS: {"points": {one: -amount, two: amount}},
        Kind.GENERAL_MISERE: {"caller": one},
    }
    if kind != Kind.CONTRACT:
        return Line(kind, dealer=dealer, note=note, **parts.get(kind, {}))
    call = draw(st.sampled_from(table.rules.calls))
    result = draw(st.integers(0, 13) if call.played_out else st.booleans())
    trump = "" if call.trump == "none" else draw(st.sampled_from(["", *SUITS]))
    partner = two if call.side == 2 else None
    return called(one, call.key, result, partner, dealer=dealer, trump=trump, note=note)
