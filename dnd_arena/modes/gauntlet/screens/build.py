"""A finished run's gladiator: in a sentence, and on a screen of its own."""

from collections.abc import Sequence

from dnd_arena.core.text import Role, join_with_and
from dnd_arena.modes.gauntlet.rules.gladiator import Gladiator
from dnd_arena.modes.gauntlet.screens.run import Run, RunScreen
from dnd_arena.modes.gauntlet.screens.sheets import gladiator_lines
from dnd_arena.ui.screen import Hint, Next, ScreenFactory
from dnd_arena.ui.widgets import Page, Panel, Scroll, Widget


def build_text(gladiator: Gladiator) -> str:
    """It names the weapon, the learned move and the trophies, and counts the rest."""
    moves = [talent for talent in gladiator.talents if talent.move]
    named = [gladiator.weapon, *moves, *gladiator.trophies]
    rest = [perk.name for perk in gladiator.perks[1:] if perk not in named]
    last = [f"{len(rest)} more"] if len(rest) > 1 else rest
    return f"Level {gladiator.level}, with {join_with_and([perk.name for perk in named] + last)}."


class BuildScreen(RunScreen):
    harmless = True

    def __init__(self, run: Run, back: ScreenFactory) -> None:
        super().__init__(run)
        self._back = back
        self.title = f"{self.state.setup.name} the {self.state.gladiator.school.name}"
        self.scroll = self._scroll = Scroll()

    def body(self) -> Widget:
        gladiator = self.state.gladiator
        scores = "Strength {}, Dexterity {}, Constitution {}".format(*gladiator.scores)
        heading = Role.TITLE(f"Level {gladiator.level}, {gladiator.max_hp} hp. {scores}")
        return Panel(Page([heading, *gladiator_lines(gladiator)], self._scroll))

    def status(self) -> str:
        return ""

    def hints(self) -> Sequence[Hint]:
        return [Hint("↑↓", "scroll"), Hint("Esc", "back")]

    def on_key(self, key: str) -> Next:
        return None if self._scroll.press(key) else self._back()
