"""The screen with all that is known of the gladiator, and of one foe."""

from collections.abc import Sequence

from dnd_arena.core.text import Role, Text
from dnd_arena.modes.gauntlet.help import PATTERNS, ROUND
from dnd_arena.modes.gauntlet.rules import describe
from dnd_arena.modes.gauntlet.rules.first_moves import moves_of
from dnd_arena.modes.gauntlet.rules.foes import Foe
from dnd_arena.modes.gauntlet.screens.run import Run, RunScreen
from dnd_arena.modes.gauntlet.screens.sheets import about_foe, gladiator_lines, intent_sentences
from dnd_arena.ui.commands import Command, scrolling
from dnd_arena.ui.screen import Next, ScreenFactory
from dnd_arena.ui.widgets import Page, Panel, Scroll, Widget


class DetailsScreen(RunScreen):
    """Shows the gladiator's build and a foe's pattern, or the build alone if there is no foe."""

    harmless = True
    help = (*PATTERNS, *ROUND)

    def __init__(self, run: Run, foe: Foe | None, back: ScreenFactory) -> None:
        super().__init__(run)
        self._foe, self._back = foe, back
        other = f"and {foe.name}" if foe else f"the {self.state.gladiator.school.name}"
        self.title = f"{self.state.setup.name} {other}"
        self.scroll = self._scroll = Scroll()

    def body(self) -> Widget:
        gladiator, setup = self.state.gladiator, self.state.setup
        lines: list[Text] = []
        if foe := self._foe:
            lines += [Role.TITLE(f"{foe.name}, {foe.hp} hp"), about_foe(foe)]
            lines += [*intent_sentences(foe, gladiator), ""]
        scores = "Strength {}, Dexterity {}, Constitution {}".format(*gladiator.scores)
        heading = f"Level {gladiator.level}, {gladiator.max_hp} hp. {scores}"
        lines += [Role.TITLE(heading), *gladiator_lines(gladiator), ""]
        lines += [f"{describe.trick_text(trick)}." for trick in gladiator.tricks]
        if gladiator.round is None:
            lines += [f"{m.name}: {describe.move_text(m)}." for m in moves_of(gladiator.perks)]
        if setup.hardships:
            lines += ["", Role.TITLE(f"Tier {setup.tier}")]
            lines += map(describe.hardship_text, setup.hardships)
        return Panel(Page(lines, self._scroll))

    def status(self) -> Text:
        return super().status() if self._foe else ""

    def commands(self) -> Sequence[Command]:
        return [*scrolling(self._scroll), Command("Esc", "back", self._back)]

    def on_other_key(self, key: str) -> Next:
        return self._back()
