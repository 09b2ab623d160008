"""The ladder: every open level with its odds and its reward."""

from collections.abc import Sequence

from dnd_arena.core.chances import chance_role, risk, shown_chance
from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import whole_number
from dnd_arena.core.tables import bar
from dnd_arena.core.text import Role, Text
from dnd_arena.core.typeset import fit
from dnd_arena.modes.arena.card.advice import Chances
from dnd_arena.modes.arena.card.status import career_status, with_character
from dnd_arena.modes.arena.rules import kernel
from dnd_arena.modes.arena.rules.frozen_gear import FROZEN_ARMORS, FROZEN_WEAPONS
from dnd_arena.modes.arena.rules.kernel import MAX_LEVEL
from dnd_arena.modes.arena.saved import SavedCareer
from dnd_arena.modes.arena.screens import help_texts
from dnd_arena.modes.arena.screens.career_fight import challenge
from dnd_arena.modes.gladiator.gear import Item, gold
from dnd_arena.modes.gladiator.scores import modifier
from dnd_arena.ui.app import App
from dnd_arena.ui.commands import UP_DOWN, Command, Guard
from dnd_arena.ui.dialogs import edited
from dnd_arena.ui.incremental import IncrementalTask
from dnd_arena.ui.screen import Next, Screen, ScreenFactory
from dnd_arena.ui.widgets import (
    BySize,
    Clickable,
    Column,
    Fill,
    GridOrPlain,
    Lines,
    Panel,
    Prompt,
    Row,
    Table,
    Widget,
)

_STEPS = {**UP_DOWN, "left": -10, "right": 10}
_HEADING = Role.MUTED("Level  To win         Risk                  Exp.  Gold")
_OPPONENT_WIDTH = 22


def enter_ladder(app: App, back: ScreenFactory) -> Screen:
    return with_character(app, back, lambda saved: Ladder(app, saved, back))


class Ladder(Screen):
    harmless = True
    title = "Fight!"
    help = help_texts.LADDER

    def __init__(self, app: App, saved: SavedCareer, back: ScreenFactory) -> None:
        super().__init__(app)
        self._saved, self._career, self._back = saved, saved.career, back
        self._level = self._top = saved.career.highest_open
        self._chances = Chances()
        pairings = ((self._career.fighter, level) for level in range(self._top, 0, -1))
        self.background = IncrementalTask(self._chances.work_out(pairings))
        self._typed = ""

    def body(self) -> Widget:
        listing = Table(
            [self._cells(level) for level in range(1, self._top + 1)],
            ("Level", "To win", "Experience", "Gold", "Risk"),
            align=">>>><",
        )
        ladder = Panel(BySize(self._level_rows), title="The Ladder")
        opponent = Panel(Fill(self._opponent()), title=f"A level {self._level} foe")
        span = f" (1 to {self._top})" if self._top > 1 else " (only 1 is open)"
        return Column(
            GridOrPlain(Row(ladder, opponent, widths=(None, _OPPONENT_WIDTH)), listing),
            Prompt(Role.KEY(f" Opponent's level{span}:"), self._typed),
        )

    def status(self) -> Text:
        return career_status(self._career)

    def commands(self) -> Sequence[Command]:
        level = int(self._typed or self._level)
        fight = f"fight level {level}" if 1 <= level <= self._top else ""
        return [
            Command("↑↓", "or digits: choose", self._move, values=_STEPS, only="keys"),
            Command("Enter", fight, self._fight_chosen, guard=Guard.FINAL, only="keys"),
            Command("r" if self.app.plain else "Esc", "back", self._back, also="esc r"),
        ]

    def on_other_key(self, key: str) -> Next:
        if key in ("backspace", "ctrl-u") or (key in "0123456789" and len(self._typed) < 3):
            self._typed = edited(self._typed, key)
            if 1 <= int(self._typed or 0) <= self._top:
                self._level = int(self._typed)
        return None

    def on_other_line(self, text: str) -> Next:
        return self._fight(text) if text.strip() else None

    def on_point(self, target: object, right: bool) -> Next:
        """Select the clicked level. A stray click must never start a fight."""
        if isinstance(target, int):
            self._move(target - self._level)
        return None

    def on_wheel(self, steps: int) -> Next:
        self._move(steps)
        return None

    def _move(self, steps: int) -> None:
        self._level, self._typed = min(max(self._level + steps, 1), self._top), ""

    def _fight_chosen(self) -> Screen:
        typed, self._typed = self._typed, ""
        return self._fight(typed or str(self._level))

    def _fight(self, text: str) -> Screen:
        if text.strip().isdecimal() and self._top < float(text) <= MAX_LEVEL:
            raise InputError(f"level {int(text)} is not open yet: beat level {self._top} first")
        level = whole_number("the level", text, 1, self._top)
        chance = self._chances.now(self._career.fighter, level)
        return challenge(self.app, self._saved, level, chance, self._back, lambda: self)

    def _cells(self, level: int) -> tuple[str, Text, str, Text, Text]:
        reward = self._career.reward(level)
        chance = self._chances.so_far(self._career.fighter, level)
        pay = f"{reward.experience:,}", Role.GOLD(gold(reward.gold))
        return str(level), shown_chance(chance), *pay, risk(chance)

    def _level_rows(self, width: int, height: int) -> Widget:
        """Draw as many levels as fit, with the selected one among them."""
        count = min(height - 1, MAX_LEVEL)
        first = min(max(self._level + 2 - count, 0), MAX_LEVEL - count) + 1
        levels = range(first, first + count)
        marks = {first: "▲" * (first > 1), levels[-1]: "▼" * (levels[-1] < MAX_LEVEL)}
        return Column(Lines(_HEADING), *(self._level_row(n, marks.get(n, "")) for n in levels))

    def _level_row(self, level: int, mark: str) -> Widget:
        margin = Role.KEY(f"{mark:2}")
        if level > self._top:
            return Lines((margin, Role.FRAME(f"{level:>3}  locked")))
        _, shown, experience, pay, deaths = self._cells(level)
        chance = self._chances.so_far(self._career.fighter, level) or 0
        number = f"{level:>3}"
        row = (
            (Role.KEY("► "), Role.SELECTED(number)) if level == self._level else (margin, number),
            fit(shown, 8, ">"),
            " ",
            bar(chance, 1, 7, chance_role(chance)),
            " ",
            fit(deaths, 21),
            fit(experience, 5, ">"),
            fit(pay, 6, ">"),
        )
        return Clickable(level, Lines(row))

    def _opponent(self) -> Widget:
        """Show the scores and gear that an opponent of the selected level may have."""
        level = self._level

        def one_of(table: Sequence[Item], pool: Sequence[int]) -> list[str]:
            return [table[place].name for place in sorted(pool[1 : 1 + pool[0]])]

        low, high = (kernel.opponent_score(face, level) for face in (1, 4))
        weakest, strongest = (level + modifier(score) for score in (low, high))
        return Lines(
            Role.MUTED("Each score"),
            f"{low} to {high}",
            "",
            Role.MUTED("To hit"),
            f"{weakest:+} to {strongest:+}",
            "",
            Role.MUTED("Weapon, one of"),
            *one_of(FROZEN_WEAPONS, kernel.WEAPON_POOLS[level]),
            "",
            Role.MUTED("Armor, one of"),
            *one_of(FROZEN_ARMORS, kernel.ARMOR_POOLS[level]),
        )
