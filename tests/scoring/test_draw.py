from collections import Counter
from itertools import combinations

import pytest

from games.scoring.draw import draw_by_ranking, draw_to_mix, repeated_meetings, table_sizes
from games.scoring.errors import ScoringError


def rounds(game, people, count, seed=1):
    drawn = []
    for number in range(count):
        earlier = [table for each in drawn for table in each]
        drawn.append(draw_to_mix(game, range(people), earlier, seed + number))
    return drawn


@pytest.mark.parametrize("game", ["whist", "solo"])
def test_from_4_to_60_people_each_is_seated_once(game):
    for people in range(4, 61):
        for tables in rounds(game, people, 2):
            assert sorted(person for table in tables for person in table) == list(range(people))
            sizes = {len(table) for table in tables}
            if game == "solo":
                assert sizes <= {3, 4, 5, 6}
            elif people not in (6, 7, 11):
                assert sizes <= {4, 5}


@pytest.mark.parametrize(
    ("game", "people", "sizes"),
    [
        ("whist", 6, [6]),
        ("whist", 7, [7]),
        ("whist", 11, [5, 6]),
        ("whist", 13, [4, 4, 5]),
        ("whist", 15, [5, 5, 5]),
        ("whist", 22, [4, 4, 4, 5, 5]),
        ("solo", 3, [3]),
        ("solo", 7, [3, 4]),
    ],
)
def test_tables_are_of_four_as_far_as_the_numbers_allow(game, people, sizes):
    assert table_sizes(game, people) == sizes


@pytest.mark.parametrize(("game", "people"), [("whist", 3), ("solo", 2), ("solo", 0)])
def test_too_few_for_a_table_are_refused(game, people):
    with pytest.raises(ScoringError, match="A table needs at least"):
        table_sizes(game, people)


def test_sixteen_people_play_three_rounds_and_nobody_meets_twice():
    for seed in range(0, 300, 3):
        tables = [table for each in rounds("whist", 16, 3, seed) for table in each]
        pairs = [frozenset(pair) for table in tables for pair in combinations(table, 2)]
        assert len(set(pairs)) == len(pairs) == 72


@pytest.mark.parametrize("people", [13, 14, 18, 22])
def test_nobody_has_a_second_table_of_five_before_all_have_had_one(people):
    fives = Counter(dict.fromkeys(range(people), 0))
    for tables in rounds("whist", people, 5):
        fives.update(person for table in tables if len(table) == 5 for person in table)
        assert max(fives.values()) - min(fives.values()) <= 1


def test_those_who_waited_to_cut_in_begin_the_next_round():
    [first], [second] = rounds("whist", 7, 2)
    assert set(first[4:]) <= set(second[:4])


def test_latecomers_are_seated_and_leavers_are_not():
    tables = draw_to_mix("whist", "ABCDEFXY", ["ABCD", "EFGH"], seed=1)
    assert sorted(person for table in tables for person in table) == list("ABCDEFXY")
    # A, B, C and D at two tables cannot do better than two pairs.
    assert repeated_meetings(tables, ["ABCD", "EFGH"]) == 2


def test_a_seed_gives_one_draw():
    assert rounds("whist", 21, 3, seed=5) == rounds("whist", 21, 3, seed=5)
    assert rounds("whist", 21, 1, seed=5) != rounds("whist", 21, 1, seed=6)


def test_by_ranking_the_leaders_share_the_first_table():
    tables = draw_by_ranking("whist", "ABCDEFGHI", [], seed=1)
    assert [set(table) for table in tables] == [set("ABCD"), set("EFGHI")]
