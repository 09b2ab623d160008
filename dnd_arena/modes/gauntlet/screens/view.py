"""Shows a run in the replay viewer."""

from collections.abc import Sequence

from dnd_arena.modes.gauntlet.rules.bout import Bout
from dnd_arena.modes.gauntlet.rules.events import Blows, BoutBegan, Event, Exchange
from dnd_arena.modes.gauntlet.rules.setup import Setup
from dnd_arena.modes.gauntlet.rules.state import State
from dnd_arena.modes.gauntlet.screens import scene
from dnd_arena.modes.gauntlet.screens.big_numbers import BigDice
from dnd_arena.modes.gauntlet.screens.run import gladiator_status
from dnd_arena.modes.gauntlet.screens.track import track
from dnd_arena.modes.gauntlet.screens.tracks import TracksView
from dnd_arena.modes.gladiator.sand import Figure, Sand
from dnd_arena.modes.gladiator.sprite import Pose
from dnd_arena.ui.commands import Command
from dnd_arena.ui.match.timeline import ROUND_SECONDS, MatchView
from dnd_arena.ui.widgets import (
    BySize,
    Column,
    Fixed,
    GridOrPlain,
    Lines,
    Panel,
    Widget,
)


class GauntletView(MatchView[Setup, State, Event]):
    fills_window = True

    def scene(self) -> Widget:
        return BySize(self._layout)

    def pause(self) -> float:
        return ROUND_SECONDS if self.timeline.state.bout else ROUND_SECONDS / 2

    def commands(self) -> Sequence[Command]:
        return [
            Command("n", "next bout", lambda: self._seek_bout(1)),
            Command("p", "previous bout", lambda: self._seek_bout(-1)),
        ]

    def _seek_bout(self, step: int) -> None:
        timeline = self.timeline
        timeline.seek(timeline.position + step)
        while 0 < timeline.position < timeline.last and not self._bout_begins():
            timeline.seek(timeline.position + step)

    def _bout_begins(self) -> bool:
        return any(isinstance(event, BoutBegan) for event in self.timeline.fresh)

    def _layout(self, width: int, height: int) -> Widget:
        state, rows = self.timeline.state, scene.sand_rows(height)
        if (bout := state.bout) is None:
            alone = Figure(scene.gladiator_picture(state.gladiator, Pose.READY), 8), Figure(())
            about = "" if state.phase == "enlisting" else gladiator_status(state)
            top = Column(Sand(alone, rows=rows), Fixed(3, Lines(about, align="^")))
        else:
            blow = next(
                (each for each in self.timeline.fresh if isinstance(each, Blows | Exchange)), None
            )
            playing = state.phase == "bout"
            dice = BigDice(bout.dice, ["", "", ""], self.app.draws_ascii) if playing else None
            top = Column(
                scene.sand(state, blow, rows=rows, ends=(dice, None), end_width=27),
                scene.health_row(state.setup.name, bout, width),
                Fixed(2, scene.intent_lines(bout) if playing else ""),
                Fixed(4, TracksView(bout) if playing else "") if isinstance(bout, Bout) else None,
            )
        title = "" if self.app.plain else track(state)
        return Column(GridOrPlain(top), Panel(self.timeline.log(), title=title))
