"""The public Python API, less the part in `lab.api`. `dnd_arena` exports both."""

from os import PathLike, fspath
from pathlib import Path

from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.matchup import Matchup
from dnd_arena.core.mode import Odds
from dnd_arena.modes import DEFAULT_MODE, get_mode
from dnd_arena.scripting.arguments import ContentPaths, Side, content_paths
from dnd_arena.scripting.bots import python_side
from dnd_arena.scripting.fight import Fight, fight_of
from dnd_arena.scripting.game import Game
from dnd_arena.storage.lookup import find_matchup, find_part_odds
from dnd_arena.storage.replays import find_match
from dnd_arena.storage.store import store_that_warns

__all__ = ["Fight", "Game", "InputError", "Odds", "fight", "odds", "replay"]


def fight(
    a: Side = None,
    b: Side = None,
    *,
    seed: str | int | None = None,
    mode: str = DEFAULT_MODE,
    variant: str | None = None,
    content: ContentPaths = None,
) -> Fight:
    """Play one match. Sides left out are drawn from the seed, and a seed left out is drawn."""
    matchup = _matchup(a, b, mode, variant, content)
    return fight_of(matchup.play(Seed.given_or_drawn(seed)))


def replay(source: str | int | PathLike[str]) -> Fight:
    """Play a fight code, a record file or a seed again, as the command `replay` does."""
    text = str(source) if isinstance(source, str | int) else fspath(Path(source).absolute())
    with store_that_warns() as store:
        return fight_of(find_match(store, text, find_matchup()).match)


def odds(
    a: Side,
    b: Side,
    *,
    mode: str = DEFAULT_MODE,
    variant: str | None = None,
    content: ContentPaths = None,
) -> Odds:
    """The exact chances that `a` wins, loses and draws."""
    if get_mode(mode).part_odds:
        found = _matchup(None, None, mode, variant, content).mode
        return find_part_odds(found, python_side(a), python_side(b))[0]
    return _matchup(a, b, mode, variant, content).odds()


def _matchup(a: Side, b: Side, mode: str, variant: str | None, content: ContentPaths) -> Matchup:
    return find_matchup(python_side(a), python_side(b), mode, variant, content_paths(content))
