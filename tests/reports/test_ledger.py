"""Payments of any amount, and what they leave on each game's page."""

import random
from dataclasses import replace
from re import findall

import pytest

from games.models import Payment
from games.models.group import new_token
from games.reports.money import accounts
from games.scoring import Kind, Line
from games.services import sessions
from games.services.money import mark_paid
from games.services.players import merge
from games.services.sessions.details import Details, describe_game
from games.services.sessions.totals import add_totals, correct_totals, version_of
from games.services.transaction import Write
from games.values.money import read_money, read_stake
from games.values.text import TextError
from tests.exchange.samples import backup_of, restore
from tests.past import player
from tests.posting import post, words
from tests.reports.test_money import button, lost, offered, owed, press, settle
from tests.table import ANN, BOB, CY, DI, PASSED, Game, called


def form_of(client, game, payer, payee, amount, page="settle/record/"):
    shown = client.get(game.base + page).text
    fields = dict(findall(r'type="hidden" name="(\w+)" value="([^"]*)"', shown))
    who = {"payer": player(game, payer).pk, "payee": player(game, payee).pk}
    return game.base + page, fields | who | {"amount": amount, "currency": "GBP"}


def pay(client, game, *payment, **where):
    assert client.post(*form_of(client, game, *payment, **where)).status_code == 302


@pytest.mark.parametrize("page", ["settle/record/", "s/2/payment/"])
def test_four_pounds_of_six_leave_two(client, whist, page):
    game = lost(whist, (ANN, BOB, 600))
    pay(client, game, "Ann", "Bob", "£4", page=page)
    assert owed(game) == offered(game) == [("Ann", "Bob", 200, "GBP")]
    press(client, game.url, "Mark paid")
    assert owed(game) == offered(game) == []


def test_anybody_can_pay_anybody_owed_or_not(client, whist):
    pay(client, whist, "Cy", "Di", "2,50 €")
    assert owed(whist) == [("Di", "Cy", 250, "EUR")]


@pytest.mark.parametrize(
    ("amount", "left"), [("40p", (60, 50)), ("1", (0, 50)), ("1.20", (0, 30)), ("£2", (0, 0))]
)
def test_a_payment_goes_to_the_oldest_game_first(client, whist, amount, left):
    games = [lost(whist, (ANN, BOB, 100)), lost(whist, (ANN, BOB, 50))]
    pay(client, whist, "Ann", "Bob", amount)
    assert tuple(sum(debt[2] for debt in offered(game)) for game in games) == left


@pytest.mark.parametrize("tonight", [(ANN, BOB), (BOB, ANN), (CY, ANN), (BOB, CY)])
@pytest.mark.parametrize("amount", ["£1", "35p"])
def test_paying_last_weeks_debt_after_tonights_game_leaves_tonights(client, whist, tonight, amount):
    lost(whist, (ANN, BOB, 100))
    game = lost(whist, (*tonight, 60))
    pay(client, whist, "Ann", "Bob", amount)
    assert [debt[2] for debt in offered(game)] == [60]
    assert press(client, game.url, "Mark paid").status_code == 302


def test_paying_tonights_debt_leaves_another_players_older_one(client, whist):
    games = [lost(whist, (ANN, BOB, 100)), lost(whist, (CY, BOB, 50))]
    settle(client, whist, "Cy pays Bob")
    assert [offered(game) for game in games] == [[("Ann", "Bob", 100, "GBP")], []]


@pytest.mark.parametrize("was_removed", [False, True])
def test_a_payment_does_not_go_to_an_older_game_that_did_not_count_yet(client, whist, was_removed):
    older = Game(group=whist.group, stake=1, currency="GBP")
    older.play(Line(Kind.POINTS, points={ANN: -60, BOB: 60}))
    if was_removed:
        older.end().do(sessions.set_removed, removed=True)
    newer = lost(whist, (ANN, BOB, 100))
    settle(client, whist, "Ann pays Bob")
    older.do(sessions.set_removed, removed=False)
    older.end()
    assert (offered(older), offered(newer)) == ([("Ann", "Bob", 60, "GBP")], [])
    pay(client, whist, "Ann", "Bob", "25p")
    assert (offered(older), offered(newer)) == ([("Ann", "Bob", 35, "GBP")], [])


def test_a_paid_game_stays_paid_when_it_is_reopened_during_another_payment(client, whist):
    older = lost(whist, (ANN, BOB, 60), (CY, DI, 5))
    settle(client, whist, "Ann pays Bob")
    older.do(sessions.play_on, played=older.session.played)
    newer = lost(whist, (ANN, BOB, 100))
    pay(client, whist, "Ann", "Bob", "£1")
    assert (offered(older.end()), offered(newer)) == ([("Cy", "Di", 5, "GBP")], [])


def restake(game, stake, currency="GBP"):
    old = Details.of(game.session)
    new = replace(old, stake=stake, currency=currency)
    game.do(describe_game, details=new, version=old.version)


def pence(games):
    return [sum(debt[2] for debt in offered(game)) for game in games]


def penalty(points):
    return Line(Kind.PENALTY, points={ANN: -points, BOB: points})


DOUBLINGS = {
    "stake": lambda game: restake(game, 2),
    "correction": lambda game: game.correct(2, penalty(200)),
    "penalty": lambda game: game.play(penalty(100)),
    "playing on": lambda game: (
        game.do(sessions.play_on, played=game.session.played),
        game.play(penalty(100)).end(),
    ),
}


@pytest.mark.parametrize("way", DOUBLINGS)
@pytest.mark.parametrize(("paid", "left"), [("1.50", 0), ("1.20", 30), ("1", 50)])
def test_a_payment_stays_where_it_went_when_an_older_game_grows(client, whist, way, paid, left):
    games = [lost(whist, (ANN, BOB, 100)), lost(whist, (ANN, BOB, 50)), lost(whist, (CY, DI, 5))]
    pay(client, whist, "Ann", "Bob", paid)
    DOUBLINGS[way](games[0])
    assert pence(games) == [100, left, 5]
    pay(client, whist, "Ann", "Bob", "40p")
    assert pence(games) == [60, left, 5]
    press(client, games[0].url, "Mark paid")
    assert pence(games) == [0, left, 5]


def test_a_payment_went_to_a_doubled_deal_at_its_doubled_worth(client, whist):
    rules = replace(whist.table.rules, double_after_throw_in=True)
    older = Game(rules, group=whist.group, stake=1, currency="GBP")
    older.play(PASSED, called(BOB, "solo", 5)).end()  # 12 from each
    later = lost(whist, (ANN, BOB, 50))
    pay(client, whist, "Ann", "Bob", "40p")
    older.play(penalty(100))
    assert pence([later]) == [22]


@pytest.mark.parametrize("was", [(None, ""), (1, "EUR")])
def test_a_payment_does_not_move_to_a_game_that_is_staked_later(client, whist, was):
    games = [lost(whist, (ANN, BOB, 100)), lost(whist, (ANN, BOB, 50))]
    restake(games[0], *was)
    pay(client, whist, "Ann", "Bob", "50p")
    restake(games[0], 1)
    assert pence(games) == [100, 0]
    copy = restore(backup_of(whist.group))
    for game in games:
        game.group = copy
    assert pence(games) == [100, 0]


@pytest.mark.parametrize("removed", [0, 1])
def test_a_game_settled_by_difference_stays_paid_when_the_other_goes(client, whist, removed):
    games = [lost(whist, (BOB, ANN, 60)), lost(whist, (ANN, BOB, 100))]
    settle(client, whist, "Ann pays Bob")
    games.pop(removed).do(sessions.set_removed, removed=True)
    assert pence(games) == [0]


def test_what_was_paid_for_a_removed_game_goes_to_the_next(client, whist):
    games = [lost(whist, (ANN, BOB, 30)), lost(whist, (ANN, BOB, 50))]
    pay(client, whist, "Ann", "Bob", "30p")
    games[0].do(sessions.set_removed, removed=True)
    assert pence(games[1:]) == [20]


def test_a_payment_stays_where_it_went_when_a_paper_evening_is_corrected(client, whist):
    def typed(points):
        details = Details(whist.session.date, stake=1, currency="GBP")
        totals = [("Ann", -points), ("Bob", points), ("Cy", 0), ("Di", 0)]
        return {"rules": whist.table.rules, "totals": totals, "details": details}

    paper = add_totals(Write(whist.group, new_token()), **typed(100)).session
    later = lost(whist, (ANN, BOB, 50))
    settle(client, whist, "Ann pays Bob")
    which = {"number": paper.number, "version": version_of(paper)}
    correct_totals(Write(whist.group, new_token()), **which, **typed(130))
    assert (offered(later), owed(whist)) == ([], [("Ann", "Bob", 30, "GBP")])


@pytest.mark.parametrize("seed", range(3))
def test_no_change_to_one_game_brings_back_a_debt_paid_for_another(whist, seed):
    chance, games = random.Random(seed), []
    for _ in range(4):
        games.append(lost(whist, (*chance.sample(range(3), 2), chance.randint(1, 99))))
        for debt in accounts(whist.group)[0].debts[: chance.randint(0, 2)]:
            amount = chance.choice([debt.amount, chance.randint(1, debt.amount)])
            sides = {"payer": debt.payer.pk, "payee": debt.payee.pk, "currency": "GBP"}
            mark_paid(Write(whist.group, new_token()), **sides, amount=amount, seen=10**9)
    covered = [game for game in games if not offered(game)]
    for changed in chance.sample(games, 3):
        chance.choice(
            [
                *DOUBLINGS.values(),
                lambda game: restake(game, 1, "EUR"),
                lambda game: game.undo(),
                lambda game: game.do(sessions.set_removed, removed=True),
            ]
        )(changed)
        covered = [game for game in covered if game is not changed]
        assert not any(map(offered, covered))


def test_a_merge_keeps_what_was_paid_in_each_currency(client, whist):
    abroad = Game(group=whist.group, names=("Anne", "Bob", "Cy", "Di"), stake=1, currency="EUR")
    abroad.play(PASSED, penalty(600)).end()
    home = lost(whist, (ANN, BOB, 100))
    pay(client, whist, "Anne", "Bob", "€4")
    pay(client, whist, "Ann", "Bob", "£1")
    double, right = player(whist, "Anne").pk, player(whist, "Ann").pk
    merge(Write(whist.group, new_token()), player=double, into=right)
    abroad.correct(2, penalty(700))
    assert owed(whist) == offered(abroad) == [("Ann", "Bob", 300, "EUR")]
    assert offered(home) == []


def test_a_debt_paid_through_someone_else_is_not_offered(client, whist):
    games = [lost(whist, (ANN, BOB, 100)), lost(whist, (BOB, CY, 100)), lost(whist, (DI, BOB, 7))]
    pay(client, whist, "Ann", "Cy", "£1")
    assert [offered(game) for game in games] == [[], [], [("Di", "Bob", 7, "GBP")]]


def test_two_games_that_cancel_out_say_that_everybody_is_square(client, whist):
    first = lost(whist, (ANN, BOB, 161))
    stale = button(client.get(first.url), "Mark paid")
    for game in (lost(whist, (BOB, ANN, 161)), first):
        text = words(client.get(game.url))
        assert "Everybody is square" in text
        assert "Mark paid" not in text
    assert client.post(*stale).status_code == 409
    later = lost(whist, (ANN, BOB, 5))
    assert (offered(first), offered(later)) == ([], [("Ann", "Bob", 5, "GBP")])


@pytest.mark.parametrize("seed", range(4))
def test_once_all_were_square_no_earlier_game_offers_anything(client, whist, seed):
    chance, games = random.Random(seed), []
    for nth in range(5):
        games.append(lost(whist, (*chance.sample(range(4), 2), chance.randint(1, 99))))
        pay(client, whist, *chance.sample(["Ann", "Bob", "Cy", "Di"], 2), f"{7 * nth + 1}p")
    while owed(whist):
        press(client, f"{whist.base}settle/", "Mark paid")
    tonight = lost(whist, (ANN, BOB, 3), (CY, DI, 8))
    assert [offered(game) for game in games] == [[]] * 5
    assert offered(tonight) == [("Ann", "Bob", 3, "GBP"), ("Cy", "Di", 8, "GBP")]


def test_the_first_releases_payments_are_placed_by_their_time(client, whist):
    first = lost(whist, (ANN, BOB, 100))
    settle(client, whist, "Ann pays Bob")
    Payment.objects.update(after_game=None)
    later = lost(whist, (ANN, BOB, 100))
    assert (offered(first), offered(later)) == ([], [("Ann", "Bob", 100, "GBP")])


@pytest.mark.parametrize("page", ["settle/", "s/2/"])
def test_a_payment_taken_back_can_be_put_back(client, whist, page):
    game, address = lost(whist, (ANN, BOB, 600)), whist.base + page
    pay(client, game, "Ann", "Bob", "£4", page="s/2/payment/")
    when = Payment.objects.get().at
    press(client, address, "Take back")
    assert owed(game) == [("Ann", "Bob", 600, "GBP")]
    meanwhile = button(client.get(address), "Mark paid")
    assert press(client, address, "Put back: Ann paid Bob").url.startswith(address)
    assert client.post(*meanwhile).status_code == 409
    assert (owed(game), Payment.objects.get().at) == ([("Ann", "Bob", 200, "GBP")], when)


def test_a_payment_marked_again_is_not_put_back_as_well(client, whist):
    game = lost(whist, (ANN, BOB, 600))
    for label in ("Mark paid", "Take back", "Mark paid"):
        press(client, game.url, label)
    assert press(client, game.url, "Put back").status_code == 409
    assert owed(game) == []


def test_a_double_tap_records_once_and_a_second_phone_is_asked(client, whist):
    game = lost(whist, (ANN, BOB, 600))
    one, other = (form_of(client, game, "Ann", "Bob", amount) for amount in ("£2", "£2.50"))
    assert [client.post(*form).status_code for form in (one, one, other)] == [302, 302, 409]
    address, late = form_of(client, game, "Ann", "Bob", "200p")
    asked = client.post(address, late)
    assert "already been recorded that Ann paid Bob £2.00" in words(asked)
    assert owed(game) == [("Ann", "Bob", 400, "GBP")]
    del late["token"]
    assert post(client, address, **late, is_another=1).status_code == 302
    assert post(client, address, **late, is_another=1).status_code == 409
    assert owed(game) == [("Ann", "Bob", 200, "GBP")]


def test_settling_up_names_a_staked_game_that_is_still_open(client, whist):
    assert "still open" not in words(client.get(f"{whist.base}settle/"))
    game = Game(group=whist.group, stake=1, currency="GBP").play(PASSED)
    assert "is still open. Deal 2 of 8." in words(client.get(f"{whist.base}settle/"))
    assert "still open" not in words(client.get(f"{game.end().base}settle/"))


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"amount": "lots"}, "Write the amount like"),
        ({"amount": "0"}, "not an amount that can be paid"),
        ({"amount": "5", "currency": ""}, "three letters"),
        ({"payee": ""}, "Choose one of the players"),
    ],
)
def test_a_faulty_payment_is_shown_again_with_the_reason(client, whist, fault, message):
    address, fields = form_of(client, whist, "Ann", "Bob", "£1")
    reply = client.post(address, fields | fault)
    assert (reply.status_code, message in words(reply)) == (422, True)
    assert not Payment.objects.exists()


@pytest.mark.parametrize(
    ("typed", "usual", "read"),
    [
        ("1p", "", (1, "GBP")),
        ("£0.05", "EUR", (5, "GBP")),
        ("£1.50p", "", (150, "GBP")),
        ("5c", "usd", (5, "USD")),
        ("5 Cent", "EUR", (5, "EUR")),
        ("0,10 €", "", (10, "EUR")),
        ("$.25", "CAD", (25, "CAD")),
        ("2 kr.", "DKK", (200, "DKK")),
        ("CHF 0.20", "GBP", (20, "CHF")),
        ("¥10", "JPY", (10, "JPY")),
        ("0.1", "GBP", (10, "GBP")),
        ("0p", "", (None, "")),
        ("", "", (None, "")),
    ],
)
def test_a_stake_is_read_as_people_say_it(typed, usual, read):
    assert read_stake(typed, usual) == read


@pytest.mark.parametrize(
    ("typed", "usual", "message"),
    [
        ("5c", "", "Cents of which currency"),
        ("5c", "GBP", "Cents of which currency"),
        ("$1", "EUR", "of which currency"),
        ("0.05", "", "three letters"),
        ("0.5p", "", "multiple of £0.01"),
        ("£1,000", "", "thousands or decimals"),
        ("-5p", "GBP", "Write the amount like"),
        ("£5 €", "", "Write the amount like"),
    ],
)
def test_an_amount_that_is_not_settled_is_asked_about(typed, usual, message):
    with pytest.raises(TextError, match=message):
        read_money(typed, usual)
