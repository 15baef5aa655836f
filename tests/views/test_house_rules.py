import pytest

from games.models import Group
from games.scoring import preset
from games.scoring.presets import GAMES, presets
from tests.posting import post, words
from tests.table import EVENING


def as_shown(client, address, name=""):
    """What the form would send untouched."""
    form = client.get(address, {"preset": name}).context["form"]
    values = {field.name: field.value() for field in form}
    return {"preset": name} | {k: v for k, v in values.items() if v is not None and v is not False}


@pytest.mark.parametrize(("game", "name"), [(g, name) for g in GAMES for name in presets(g)])
def test_a_preset_saved_untouched_is_that_preset(client, whist, game, name):
    address = f"{whist.base}rules/{game}/"
    assert post(client, address, **as_shown(client, address, name)).status_code == 302
    assert Group.objects.get().usual_rules(game) == preset(game, name)


def test_calls_are_switched_on_and_off_in_bidding_order(client, whist):
    address = f"{whist.base}rules/whist/"
    fields = as_shown(client, address) | {"misere_ouverte": "on", "ending": "open"}
    del fields["proposal"]
    post(client, address, **fields)
    rules = Group.objects.get().usual_rules("whist")
    keys = ["solo", "misere", "abundance", "misere_ouverte", "abundance_declared"]
    assert ([call.key for call in rules.calls], rules.length) == (keys, None)


@pytest.mark.parametrize("value", ["0", "", "lots", "-3", "1001"])
def test_a_senseless_value_gets_its_message_beside_the_field(client, whist, value):
    address = f"{whist.base}rules/whist/"
    response = post(client, address, **as_shown(client, address) | {"misere_value": value})
    assert response.status_code == 422
    assert list(response.context["form"].errors) == ["misere_value"]
    assert 'id="id_misere_value_error"' in response.text
    assert Group.objects.get().usual_rules("whist") == preset("whist")


def test_a_switch_shows_the_new_totals_before_it_is_made(client, whist):
    address = f"{whist.play(EVENING[0]).url}rules/"
    fields = as_shown(client, address, "foster")
    assert "Ann −7 −11 Bob +21 +33" in words(post(client, address, **fields))
    assert whist.totals == [-7, 21, -7, -7]
    post(client, address, confirm=1, version=1, **fields)
    assert whist.totals == [-11, 33, -11, -11]
    assert whist.session.get_rules() == preset("whist", "foster")
    assert "Change back" in words(client.get(f"{whist.url}changes/"))


@pytest.mark.parametrize(
    ("game", "row"), [("whist", "Abundance, 8 tricks −57 +19"), ("solo", "Draw Four 50")]
)
def test_the_rules_pages_draw_their_tables_from_the_presets(client, game, row):
    assert row in words(client.get(f"/rules/{game}/"))
