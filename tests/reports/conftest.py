import pytest

from tests.past import small_history


@pytest.fixture
def past(db):
    return small_history()
