import pytest

from dnd_arena.core.dice import Seed
from tests.net.harness import Stage

SEED = Seed.of(2**127 + 12345)


class FixedSeeds:
    @staticmethod
    def draw(bits):
        return SEED


@pytest.fixture(name="stage")
def stage_fixture(monkeypatch):
    """A server in this process always draws SEED, so that a failure repeats."""
    monkeypatch.setattr("dnd_arena.net.hall.Seed", FixedSeeds)
    with Stage() as stage:
        yield stage
