"""What the shared screens need of each mode's own. A mode's screens are imported on use."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any

from dnd_arena.core.match import AnyMatch
from dnd_arena.rulesets import get_mode
from dnd_arena.ui.game import Bookmark, Game
from dnd_arena.ui.screen import Screen, Way
from dnd_arena.ui.screens.reel import AnyStage, Reel

if TYPE_CHECKING:
    from dnd_arena.ui.screens.battle import Battle


@dataclass(frozen=True, kw_only=True)
class Front:
    """A mode's package in `screens` has one, as `front.FRONT`. A Way here leads back."""

    stage: Callable[[Game, Reel[Any, Any, Any]], AnyStage] | None = None
    # The screen on which a mode with decisions is played.
    battle: Callable[[Game, "Battle", Way], Screen] | None = None
    # Goes back to a bookmark that names this front. A plain fight or local battle needs none.
    resume: Callable[[Game, Bookmark, Way], Screen] | None = None


def front_of(name: str) -> Front:
    front: Front = import_module(f"{__package__}.{name}.front").FRONT
    return front


def stage_for(game: Game, match: AnyMatch, viewer: int = 0) -> AnyStage:
    """The stage of the match's mode, at its first frame."""
    make_stage = front_of(match.rules.name).stage
    assert make_stage is not None
    game.match_seed = match.seed
    return make_stage(game, Reel(get_mode(match.rules.name), match.setup, match.steps, viewer))
