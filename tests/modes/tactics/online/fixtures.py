import pytest

from dnd_arena.core.dice import Seed
from tests.modes.tactics.online.harness import LocalNetwork

SEED = Seed.of(2**127 + 12345)


class FixedSeeds:
    @staticmethod
    def draw(bits):
        return SEED


@pytest.fixture(name="network")
def network_fixture(monkeypatch):
    """A server in this process always draws SEED, so that a failure repeats."""
    monkeypatch.setattr("dnd_arena.modes.tactics.online.matchmaker.Seed", FixedSeeds)
    with LocalNetwork() as network:
        yield network
