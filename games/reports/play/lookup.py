"""Tables rendered into the entry controls, so that the phone only looks up and adds."""

from collections.abc import Sequence
from typing import Any

from games.models.table import Table
from games.scoring.seating import left_of


def lookup(table: Table, among: Sequence[int]) -> dict[str, Any]:
    rules, turns = table.rules, {}
    for dealer in among:
        playing = rules.playing(among, dealer)
        turns[dealer] = {
            "playing": playing,
            "leads": left_of(dealer, table.numbers, playing),
            "next": left_of(dealer, table.numbers, among),
        }
    return {
        "names": {seat.number: seat.player.name for seat in table.seats},
        "turns": turns,
        "unit": rules.unit,
        "Unit": rules.unit.capitalize(),
        "leads": rules.leads,
        "signed": rules.zero_sum,
        "lowestWins": rules.lowest_wins,
        "stopAt": rules.stop_at,
    }
