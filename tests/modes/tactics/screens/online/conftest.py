import pytest

from tests.modes.tactics.online.fixtures import network_fixture  # noqa: F401
from tests.ui.harness import Player


@pytest.fixture
def start_game(network, monkeypatch, tmp_path):
    """Starts a game on the named person's own data folder."""

    def start(person, **options):
        monkeypatch.setenv("DND_ARENA_HOME", str(tmp_path / person))
        player = Player(**options)
        network.callback(player.close)
        return player

    return start
