"""The group's records. A tie counts for all who share it."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from games.reports.figures import Best, Feat, counting
from games.reports.past import Counted
from games.reports.results import Results


@dataclass(frozen=True)
class Holder:
    name: str
    first: Feat
    times: int


@dataclass(frozen=True)
class Record:
    title: str
    value: str
    holders: list[Holder]


def records(results: Results, games: Counted) -> list[Record]:
    measure = results.measure
    in_one_deal = measure.deal_records(games.only(measure=measure.key))
    found: list[tuple[str, list[Feat], Callable[[int], str]]] = [
        (measure.best_game, _extreme_games(results, measure.direction), measure.show),
        (measure.worst_game, _extreme_games(results, -measure.direction), measure.show),
        ("Widest winning margin", _widest_margins(results), "{:,}".format),
        ("Most wins in a row", _longest_runs(results), lambda count: counting(count, "game")),
        *((title, feats, measure.show) for title, feats in in_one_deal.items()),
    ]
    return [
        Record(title, show(feats[0].value), _holders(results, feats))
        for title, feats, show in found
        if title and feats
    ]


def _extreme_games(results: Results, direction: int) -> list[Feat]:
    """The highest totals, or with a direction of -1 the lowest."""
    extreme = max if direction > 0 else min
    best = Best((extreme(c.totals) * direction, c) for c in results.careers.values())
    value = best.score * direction
    return [
        Feat(value, career.player.pk, *results.games[game])
        for career in best.holders
        for game, total in zip(career.games, career.totals, strict=True)
        if total == value
    ]


def _widest_margins(results: Results) -> list[Feat]:
    """The biggest leads of a winner over second place. A shared win has no margin."""
    winners, seconds = {}, {}
    for pk, career in results.careers.items():
        for game, total, place in zip(career.games, career.totals, career.places, strict=True):
            if place == 1:
                winners[game] = (pk, total)
            elif place == 2:
                seconds[game] = total
    best = Best(
        (abs(total - seconds[game]), (pk, game))
        for game, (pk, total) in winners.items()
        if game in seconds
    )
    return _feats(results, best)


def _longest_runs(results: Results) -> list[Feat]:
    best = Best(
        (length, (pk, game))
        for pk, career in results.careers.items()
        for length, game in career.runs(won=True)
        if length > 1
    )
    return _feats(results, best)


def _feats(results: Results, best: Best[tuple[int, int]]) -> list[Feat]:
    return [Feat(best.score, player, *results.games[game]) for player, game in best.holders]


def _holders(results: Results, feats: Iterable[Feat]) -> list[Holder]:
    """A record's holders: each player once, with the first game in which they set it."""
    first: dict[int, Feat] = {}
    times: Counter[int] = Counter()
    for feat in sorted(feats, key=lambda feat: (feat.date, feat.number, feat.player)):
        first.setdefault(feat.player, feat)
        times[feat.player] += 1
    return [
        Holder(results.careers[pk].player.name, feat, times[pk])
        for pk, feat in first.items()
        if pk in results.careers
    ]
