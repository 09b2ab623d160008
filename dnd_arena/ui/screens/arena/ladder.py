"""The ladder: every open level with its odds and its reward."""

from collections.abc import Sequence

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import whole_number
from dnd_arena.core.text import Role, Text, join_with_and
from dnd_arena.core.typeset import fit
from dnd_arena.reports.chances import chance_role, shown_chance
from dnd_arena.reports.tables import bar
from dnd_arena.rulesets.arena import kernel
from dnd_arena.rulesets.arena.kernel import MAX_LEVEL
from dnd_arena.rulesets.arena.mode import HELP
from dnd_arena.rulesets.gladiator.gear import ARMORS, WEAPONS, Item, gold
from dnd_arena.storage.careers import SavedCareer
from dnd_arena.ui.app import App
from dnd_arena.ui.dialogs import edited
from dnd_arena.ui.screen import Hint, Next, Screen, ScreenFactory, key_named
from dnd_arena.ui.screens.arena.career_fight import challenge
from dnd_arena.ui.screens.arena.chances import Chances
from dnd_arena.ui.screens.arena.status import career_status, with_character
from dnd_arena.ui.widgets import (
    Clickable,
    Column,
    Fill,
    GridOrPlain,
    LabelledValues,
    Lines,
    Panel,
    Prompt,
    Row,
    Table,
    Widget,
)

_HALF = MAX_LEVEL // 2
_STEPS = {"up": -1, "k": -1, "down": 1, "j": 1, "left": -_HALF, "right": _HALF}
_HEADING = Role.MUTED("Level  To win              Exp.  Gold")


def enter_ladder(app: App, back: ScreenFactory) -> Screen:
    return with_character(app, back, lambda saved: Ladder(app, saved, back))


class Ladder(Screen):
    title = "Fight!"
    help = HELP

    def __init__(self, app: App, saved: SavedCareer, back: ScreenFactory) -> None:
        super().__init__(app)
        self._saved, self._career, self._back = saved, saved.career, back
        self._level = self._top = saved.career.highest_open
        self._chances = Chances((self._career.fighter, level) for level in range(self._top, 0, -1))
        self._typed = ""

    def body(self) -> Widget:
        halves = (
            Column(Lines(_HEADING), *map(self._rung, range(first, first + _HALF)))
            for first in (1, 1 + _HALF)
        )
        told = Table(
            [self._cells(level) for level in range(1, self._top + 1)],
            ("Level", "To win", "Experience", "Gold"),
            align=">>>>",
        )
        span = f" (1 to {self._top})" if self._top > 1 else " (only 1 is open)"
        return Column(
            GridOrPlain(Panel(Fill(Row(*halves, gap=2)), title="The Ladder"), told),
            GridOrPlain(Panel(self._rumours(), title=f"An opponent of level {self._level}")),
            GridOrPlain(""),
            Prompt(Role.KEY(f" Opponent's level{span}:"), self._typed),
            GridOrPlain(""),
        )

    def status(self) -> Text:
        return career_status(self._career)

    def hints(self) -> Sequence[Hint]:
        fight = Hint("Enter", f"fight level {self._typed or self._level}")
        return [Hint("↑↓", "or digits: choose"), fight, Hint("Esc", "back")]

    def line_hints(self) -> Sequence[Hint]:
        return [Hint("r", "back")]

    def risky(self, key: str) -> bool:
        return key == "enter" and not self._typed

    def delay(self) -> float | None:
        return 0 if self._chances.unfinished else None

    def on_tick(self) -> Next:
        self._chances.work()
        return None

    def on_key(self, key: str) -> Next:
        if key in ("esc", "r"):
            return self._back()
        if key == "enter":
            typed, self._typed = self._typed, ""
            return self._fight(typed or str(self._level))
        if key in _STEPS:
            self._move(_STEPS[key])
        elif key in ("backspace", "ctrl-u") or (key in "0123456789" and len(self._typed) < 3):
            self._typed = edited(self._typed, key)
            if 1 <= int(self._typed or 0) <= self._top:
                self._level = int(self._typed)
        return None

    def on_line(self, text: str) -> Next:
        if key_named(text) in ("esc", "r"):
            return self._back()
        return self._fight(text) if text.strip() else None

    def on_point(self, target: object, right: bool) -> Next:
        """A click only chooses: a fight is too dear for a slip of the hand."""
        if isinstance(target, int):
            self._move(target - self._level)
        return None

    def on_wheel(self, steps: int) -> Next:
        self._move(steps)
        return None

    def _move(self, steps: int) -> None:
        self._level, self._typed = min(max(self._level + steps, 1), self._top), ""

    def _fight(self, text: str) -> Screen:
        if text.strip().isdecimal() and self._top < float(text) <= MAX_LEVEL:
            raise InputError(f"level {int(text)} is not open yet: beat level {self._top} first")
        level = whole_number("the level", text, 1, self._top)
        chance = self._chances.now(self._career.fighter, level)
        return challenge(self.app, self._saved, level, chance, self._back, lambda: self)

    def _cells(self, level: int) -> tuple[str, Text, str, Text]:
        reward = self._career.reward(level)
        chance = shown_chance(self._chances.so_far(self._career.fighter, level))
        return str(level), chance, f"{reward.experience:,}", Role.GOLD(gold(reward.gold))

    def _rung(self, level: int) -> Widget:
        if level > self._top:
            return Lines(Role.FRAME(f"  {level:>3}  locked"))
        _, shown, experience, pay = self._cells(level)
        chance = self._chances.so_far(self._career.fighter, level) or 0
        number = f"{level:>3}"
        row = (
            (Role.KEY("► "), Role.SELECTED(number)) if level == self._level else f"  {number}",
            fit(shown, 8, ">"),
            " ",
            bar(chance, 1, 10, chance_role(chance)),
            fit(experience, 7, ">"),
            fit(pay, 6, ">"),
        )
        return Clickable(level, Lines(row))

    def _rumours(self) -> Widget:
        level = self._level

        def one_of(table: Sequence[Item], pool: Sequence[int]) -> str:
            names = [table[place].name for place in sorted(pool[1 : 1 + pool[0]])]
            return join_with_and(names).replace(" and ", " or ")

        low, high = (kernel.opponent_score(face, level) for face in (1, 4))
        return LabelledValues(
            ("Scores", f"{low} to {high} each"),
            ("Weapon", one_of(WEAPONS, kernel.WEAPON_POOLS[level])),
            ("Armor", one_of(ARMORS, kernel.ARMOR_POOLS[level])),
        )
