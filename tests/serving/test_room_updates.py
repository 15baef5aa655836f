"""Phones on Tonight share one reply, which is never older than their streams."""

from games.models.group import new_token
from games.services import groups
from games.services.transaction import Write
from tests.client import Client, Stream
from tests.nights.club import Club
from tests.table import BOB, NAMES, called

AS_AN_OPEN_PAGE = {"Scorepad-Entry": "-"}


def test_the_shared_ranking_follows_each_deal_and_ends_with_its_link(server):
    club = Club(NAMES)
    [game] = club.start(1, {1: list(NAMES)})
    tonight = f"{club.base}tonight/"
    with Stream(server, club.base) as stream, Client(server) as phone:
        stream.next()
        first, second = (phone.get(tonight, AS_AN_OPEN_PAGE) for _ in range(2))
        # Django pads each compressed reply differently, so equal bytes are one reply.
        assert (second.sent, second.headers["Set-Cookie"]) == (first.sent, None)
        assert "<form" not in first.text
        assert "<form" in phone.get(tonight).text

        game.play(called(BOB, "solo", 6))
        stream.next()
        assert "+21" in phone.get(tonight, AS_AN_OPEN_PAGE).text

        groups.replace_link(Write(game.group, new_token()), scoring=True)
        assert "gone" in stream.next()
        assert phone.get(tonight, AS_AN_OPEN_PAGE).status == 404
