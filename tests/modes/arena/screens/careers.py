"""Careers to start a test from, and what their tests check."""

from contextlib import closing

from dnd_arena.modes.arena.rules.career import Career, CareerSeed
from dnd_arena.modes.arena.saved import Careers
from dnd_arena.storage.store import Store
from tests.modes.arena.rules.fighters import fighter


def stored(career):
    with closing(Store()) as store:
        Careers(store).add(career)


def caspian(**fields):
    """The level 4 fighter of the reference odds, who beats level 6 in 82.0% of fights."""
    caspian = fighter(4, (15, 14, 12), 31, "Shortsword", "Scale Mail", "Caspian")
    owned = ("Unarmed Strike", "Unarmored", "Shortsword", "Scale Mail")
    defaults = {"experience": 6000, "best_win": 5, "owned": owned}
    return Career(CareerSeed("caspian"), caspian, **defaults | fields)


def living():
    with closing(Store()) as store:
        saved = Careers(store).living()
    return saved and saved.career


def shows(player, *texts):
    missing = [text for text in texts if text not in player.text]
    assert not missing, f"{missing} not in\n{player.text}"
