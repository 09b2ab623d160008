import pytest

from tests.ui.tactics import games


@pytest.fixture(autouse=True)
def close_players():
    yield
    while games.OPEN:
        games.OPEN.pop().close()
