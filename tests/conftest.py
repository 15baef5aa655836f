import pytest
from hypothesis import settings

from games.scoring import preset
from tests.table import Game

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture
def whist(db):
    return Game()


@pytest.fixture
def solo(db):
    return Game(preset("solo"))
