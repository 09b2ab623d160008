import pytest

from tests.modes.tactics.screens import games


@pytest.fixture(autouse=True)
def close_players():
    yield
    while games.OPEN:
        games.OPEN.pop().close()
