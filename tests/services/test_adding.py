from tests.table import EVENING


def test_the_worked_evening_is_stored_with_its_totals(whist):
    whist.play(*EVENING)
    assert whist.totals == [-42, 0, 38, 4]
    assert whist.places == [4, 3, 1, 2]
    assert whist.session.finished
