"""Between a scoring Line and the Deal, Hand and Call rows that store it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from games.models.deal import Call, Deal, Hand
from games.models.prepared import Prepared
from games.models.session import Seat
from games.scoring.lines import Bid, Kind, Line, Score
from games.scoring.whist.rules import winning_bids

_HAND = ("deal", "seat", "played", "entered", "caught", "points")
_hands = Prepared(lambda deals: Hand.objects.filter(deal__in=deals).values_list(*_HAND))


@dataclass(frozen=True)
class StoredLine:
    deal: Deal
    line: Line[int]  # players by seat number
    points: Mapping[int, int]  # of those who played or were part of a penalty


def read_lines(deals: Sequence[Deal], seats: Iterable[Seat]) -> list[StoredLine]:
    """The deals as lines, in at most two queries. They may come from several sessions."""
    seat_by_id = {seat.pk: seat for seat in seats}
    hands = defaultdict(list)
    for deal_id, *hand in _hands.rows([deal.pk for deal in deals]) if deals else ():
        hands[deal_id].append(hand)
    bids = defaultdict(list)
    if with_bidding := [deal.pk for deal in deals if deal.full_bidding]:
        for call in Call.objects.filter(deal__in=with_bidding).order_by("order"):
            bids[call.deal_id].append(Bid(seat_by_id[call.seat_id].number, call.bid))
    return [_read(deal, hands[deal.pk], bids[deal.pk], seat_by_id) for deal in deals]


def _read(
    deal: Deal, hands: list[list[Any]], bids: list[Bid[int]], seats: Mapping[int, Seat]
) -> StoredLine:
    def number(seat_id: int | None) -> int | None:
        return None if seat_id is None else seats[seat_id].number

    players, caught, entered, points = [], [], {}, {}
    for seat_id, played, typed, was_caught, score in sorted(
        hands, key=lambda hand: seats[hand[0]].position
    ):
        seat = seats[seat_id].number
        if played:
            players.append(seat)
        if was_caught:
            caught.append(seat)
        if typed is not None:
            entered[seat] = typed
        if played or typed is not None:
            points[seat] = score
    line = Line(
        kind=Kind(deal.kind),
        players=tuple(players),
        dealer=number(deal.dealer_id),
        call=deal.contract,
        caller=number(deal.caller_id),
        partner=number(deal.partner_id),
        trump=deal.trump,
        tricks=deal.tricks,
        made=deal.made if deal.tricks is None else None,
        winner=number(deal.winner_id),
        caught=tuple(caught),
        points=entered,
        bids=tuple(bids),
        note=deal.note,
    )
    return StoredLine(deal, line, points)


def deal_columns(line: Line[str], score: Score, seat_ids: Mapping[str, int]) -> dict[str, Any]:
    def seat_id(player: str | None) -> int | None:
        return None if player is None else seat_ids[player]

    return {
        "kind": line.kind.value,
        "dealer_id": seat_id(line.dealer),
        "contract": line.call,
        "caller_id": seat_id(line.caller),
        "partner_id": seat_id(line.partner),
        "trump": line.trump,
        "tricks": line.tricks,
        "made": score.made,
        "winner_id": seat_id(line.winner),
        "full_bidding": bool(line.bids),
        "note": line.note,
    }


def hand_columns(
    line: Line[str], score: Score, seat_ids: Mapping[str, int]
) -> list[dict[str, Any]]:
    return [
        {
            "seat_id": seat_id,
            "played": player in line.players,
            "entered": line.points.get(player),
            "caught": player in line.caught,
            "points": score.points.get(player, 0),
        }
        for player, seat_id in seat_ids.items()
    ]


def call_columns(line: Line[str], seat_ids: Mapping[str, int]) -> list[dict[str, Any]]:
    return [
        {"order": order, "seat_id": seat_ids[bid.player], "bid": bid.call}
        for order, bid in enumerate(line.bids or winning_bids(line), start=1)
    ]
