import shutil
from contextlib import ExitStack, closing

import pytest

from dnd_arena.storage.store import Store
from tests.storage.samples import everything, fill


@pytest.fixture
def start(home):
    """Opens the data folder, as a game that starts does."""
    with ExitStack() as games:
        yield lambda folder=home: games.enter_context(closing(Store(folder)))


@pytest.fixture(scope="session")
def filled(tmp_path_factory):
    return fill(tmp_path_factory.mktemp("filled"))


@pytest.fixture(scope="session")
def contents(filled):
    with closing(Store(filled.parent)) as store:
        return everything(store)


@pytest.fixture
def save(filled, home):
    """The path of a save file that holds `contents`."""
    shutil.copytree(filled.parent, home)
    return home / filled.name
