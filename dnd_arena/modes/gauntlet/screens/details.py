"""The screen with all that is known of the gladiator and of one foe."""

from collections.abc import Sequence

from dnd_arena.core.text import Role, Text
from dnd_arena.modes.gauntlet.help import PATTERNS, ROUND, STUDIED
from dnd_arena.modes.gauntlet.rules import describe
from dnd_arena.modes.gauntlet.rules.foes import Foe
from dnd_arena.modes.gauntlet.rules.gladiator import favourite_moves
from dnd_arena.modes.gauntlet.screens.run import Run, RunScreen
from dnd_arena.modes.gauntlet.screens.sheets import (
    about_foe,
    gladiator_lines,
    intent_sentences,
    studied_lines,
)
from dnd_arena.ui.screen import Hint, Next, ScreenFactory
from dnd_arena.ui.widgets import Page, Panel, Scroll, Widget


class DetailsScreen(RunScreen):
    harmless = True
    help = (*PATTERNS, *STUDIED, *ROUND)

    def __init__(self, run: Run, foe: Foe, back: ScreenFactory) -> None:
        super().__init__(run)
        self._foe, self._back = foe, back
        self.title = f"{self.state.setup.name} and {foe.name}"
        self.scroll = self._scroll = Scroll()

    def body(self) -> Widget:
        gladiator, setup, foe = self.state.gladiator, self.state.setup, self._foe
        is_next = foe in self.state.offers
        fighter = gladiator.fighter(foe if is_next else None)
        lines: list[Text] = [Role.TITLE(f"{foe.name}, {foe.hp} hp"), about_foe(foe)]
        lines += studied_lines(fighter) if is_next else _will_study(foe)
        lines += intent_sentences(foe, fighter)
        lines += [*self._played(), ""]
        scores = "Strength {}, Dexterity {}, Constitution {}".format(*gladiator.scores)
        lines += [Role.TITLE(f"{setup.name}: {scores}"), *gladiator_lines(gladiator), ""]
        lines.append(Role.TITLE("Moves"))
        for move in fighter.moves:
            price = f"{move.cost} stamina" if move.cost else "free"
            price += ", studied" * (move.name in fighter.studied)
            lines.append((Role.STRONG(move.name), f" ({price}): {describe.move_text(move)}."))
        if setup.hardships:
            lines += ["", Role.TITLE(f"Tier {setup.tier}")]
            lines += map(describe.hardship_text, setup.hardships)
        return Panel(Page(lines, self._scroll))

    def hints(self) -> Sequence[Hint]:
        return [Hint("↑↓", "scroll"), Hint("Esc", "back")]

    def on_key(self, key: str) -> Next:
        return None if self._scroll.press(key) else self._back()

    def _played(self) -> list[Text]:
        bout, played = self.state.bout, self.state.played
        favourites = favourite_moves(bout.fighter, played) if bout else ()
        counts = ", ".join(f"{name} {played.count(name)}" for name in favourites)
        return [f"Played so far, for the next foe to study: {counts}."] if counts else []


def _will_study(foe: Foe) -> list[Text]:
    moves = f"{foe.studies} moves" if foe.studies > 1 else "move"
    text = f"The foe will study the {moves} that you play most in the bout before."
    return [Role.WARNING(text)] if foe.studies else []
