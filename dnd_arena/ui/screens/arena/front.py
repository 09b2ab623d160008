"""The arena, as the shared screens see it."""

from dnd_arena.ui.screens.arena.bout import resume
from dnd_arena.ui.screens.arena.stage import ArenaStage
from dnd_arena.ui.screens.fronts import Front

FRONT = Front(stage=ArenaStage, resume=resume)
