import pytest

from tests.nights.club import Club


@pytest.fixture
def club(db):
    return Club()
