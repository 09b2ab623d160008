"""The heroes mode's menu, and what the shared screens need of it."""

from collections.abc import Callable, Sequence
from functools import partial

from dnd_arena.core.dice import Dice
from dnd_arena.core.text import Role, Text
from dnd_arena.modes.heroes.mode import MODE
from dnd_arena.modes.heroes.rules.hero import CLASSES, Hero
from dnd_arena.modes.heroes.rules.trials import TRIALS
from dnd_arena.modes.heroes.saved import HEROES
from dnd_arena.modes.heroes.screens import help, sheet
from dnd_arena.modes.heroes.screens.create import HeroCreation
from dnd_arena.modes.heroes.screens.portraits import portrait
from dnd_arena.modes.heroes.screens.trials import enter_trials
from dnd_arena.ui.app import App
from dnd_arena.ui.menus import Entry
from dnd_arena.ui.screen import Screen, ScreenFactory
from dnd_arena.ui.sides.adapter import SideAdapter
from dnd_arena.ui.sides.lists import SideList, saved_list
from dnd_arena.ui.sides.lobby import pick_both, pick_rival
from dnd_arena.ui.sides.mode_menu import ModeMenu
from dnd_arena.ui.widgets import Column, Lines, Row, Widget

_VARIANTS = {
    "classic": "Only the class counts.",
    "skilled": "Body changes hit points, and Mind changes Attack or a Wizard's damage.",
}


def open_menu(app: App, back: ScreenFactory) -> Screen:
    return HeroesMenu(HeroAdapter(app, HEROES), back)


class HeroAdapter(SideAdapter[Hero]):
    mode = MODE
    noun, nouns = "hero", "heroes"
    remark = "Race and skill points count only in skilled"
    header = ("Hero", "Race and class", "Level", "Body", "Mind", "Trials")
    align = "<<>>>>"
    editable = False

    def variants(self) -> dict[str, str]:
        return _VARIANTS

    def cells(self, side: Hero) -> Sequence[Text]:
        stats = map(str, (side.level, side.body, side.mind))
        return side.kind, *stats, f"{side.trials_won} of {len(TRIALS)}"

    def card(self, side: Hero, variant: str) -> Widget:
        return sheet.card(side, variant)

    def sheet(self, side: Hero) -> Widget:
        return sheet.full_sheet(side)

    def drawn(self, dice: Dice, rival: Hero | None) -> Hero:
        return Hero.drawn(dice, unlike=rival.name if rival else "")

    def editor(
        self, original: Hero | None, done: Callable[[Hero], Screen], back: ScreenFactory
    ) -> Screen:
        return HeroCreation(self, done, back)

    def extra_actions(self, side: Hero, back: ScreenFactory) -> Sequence[Entry]:
        return [Entry("b", "The Five Trials", partial(enter_trials, self.app, side, back))]


class HeroesMenu(ModeMenu[HeroAdapter]):
    motto = "Four classes, four races, and five monsters between you and glory."

    def banner(self) -> Widget:
        roles = (Role.SIDE_A, Role.MAGIC, Role.SIDE_B, Role.GOOD)
        return Row(
            *(
                Column(portrait(name, role), Lines(Role.MUTED(name), align="^"))
                for name, role in zip(CLASSES, roles, strict=True)
            )
        )

    def entries(self) -> Sequence[Entry]:
        adapter, back = self.adapter, self.again
        return [
            Entry(
                "a",
                "Create a Hero",
                partial(adapter.editor, None, lambda _: self.again(cursor=1), back),
                about="Choose a name, a class and a race.",
            ),
            Entry(
                "b",
                "The Five Trials",
                self._choose_hero_for_trials,
                about="From a cellar rat to a dragon. Wins earn experience and a new level, and a "
                "loss costs nothing.",
            ),
            Entry(
                "c",
                "Duel",
                partial(pick_both, adapter, back),
                about="Set two heroes against each other, yours or the computer's. You see the "
                "odds first.",
            ),
            Entry(
                "d",
                "Saved Heroes",
                partial(saved_list, adapter, partial(pick_rival, adapter), back),
                about="Read a hero's sheet, or rename or delete one.",
            ),
        ]

    def _choose_hero_for_trials(self) -> Screen:
        def begin(hero: Hero) -> Screen:
            return enter_trials(self.app, hero, self.again)

        if not self.saved:
            return self.adapter.editor(None, begin, self.again).saying(
                "The trials need a hero first."
            )
        return SideList(self.adapter, "Who Faces the Trials?", begin, self.again).with_help(
            help.CHOOSING
        )
