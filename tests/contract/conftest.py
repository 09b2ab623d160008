import pytest

from dnd_arena.core.dice import Seed
from dnd_arena.storage.lookup import find_matchup
from tests.contract.goldens import VARIANTS


@pytest.fixture(scope="session", params=VARIANTS, ids="-".join)
def matchup(request):
    """Each variant of each registered mode, with its sides left to the seed."""
    mode, variant = request.param
    return find_matchup(mode=mode, variant=variant)


@pytest.fixture(scope="session")
def played(matchup):
    """A finished match of it, shared between tests: do not change it."""
    return matchup.play(Seed.of("contract"))
