import re

import pytest

from games.models import Group
from games.models.table import Table
from games.scoring import preset
from games.templatetags.marks import initial
from tests.table import EVENING, Game


def marks(page):
    return set(re.findall(r'data-colour="(\d*)" data-initial="([^"]*)"', page.text))


@pytest.mark.parametrize(
    ("name", "letter"),
    [("ann", "A"), ("Émile", "É"), ("(Old) Joe", "O"), ("李", "李"), ("🦊", "🦊")],
)
def test_an_initial_is_the_first_letter(name, letter):
    assert initial(name) == letter


def test_colours_go_round_in_the_order_of_joining_whatever_other_groups_do(db):
    group = Game().group
    Game(names=("Other", "People", "In", "Between"))
    later = Game(preset("solo"), tuple("EFGHIJK"), group=group)
    expected = {"E": 4, "F": 5, "G": 6, "H": 7, "I": 8, "J": 9, "K": 0}
    assert Table.of(later.session).colours == expected
    first = {"Ann": 0, "Bob": 1, "Cy": 2, "Di": 3}
    assert Group.objects.get(pk=group.pk).colours == first | expected


def test_a_player_has_one_mark_in_any_seat(client, whist):
    game = Game(names=("Di", "Cy", "Bob", "Ann"), group=whist.group).play(*EVENING)
    for address in (game.url, f"{game.url}book/"):
        page = client.get(address, follow=True)
        assert marks(page) == {("0", "A"), ("1", "B"), ("2", "C"), ("3", "D")}
