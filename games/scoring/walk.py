"""A whole score sheet: totals, places and winners."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from games.scoring.errors import ScoringError
from games.scoring.lines import Line, Score
from games.scoring.rules import Rules
from games.scoring.seating import places


@dataclass(frozen=True)
class GameScore:
    scores: tuple[Score, ...]  # one for each line
    played: int  # the lines that count as deals or rounds
    totals: Mapping[str, int]
    places: Mapping[str, int]  # only of those who were dealt in at least once

    @property
    def winners(self) -> list[str]:
        return [player for player, place in self.places.items() if place == 1]


def score_game(rules: Rules, players: Sequence[str], lines: Iterable[Line[str]]) -> GameScore:
    totals = dict.fromkeys(players, 0)
    scores, played = [], 0
    dealt_in: set[str] = set()
    for line in lines:
        score = rules.score(line)
        for player, points in score.points.items():
            if player not in totals:
                raise ScoringError(f"{player} is not at this table.")
            totals[player] += points
        scores.append(score)
        if rules.counts(line.kind):
            played += 1
            dealt_in.update(line.players)
    placed = {player: total for player, total in totals.items() if player in dealt_in}
    return GameScore(tuple(scores), played, totals, places(placed, lowest_wins=rules.lowest_wins))
