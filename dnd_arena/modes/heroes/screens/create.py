"""Making a hero: a name, a class and a race, each by a number key."""

from collections.abc import Callable, Sequence
from functools import partial

from dnd_arena.core.text import Role, Text, clean_name
from dnd_arena.modes.heroes.rules.hero import CLASSES, RACES, STOCK_NAMES, Hero
from dnd_arena.modes.heroes.saved import HeroDraft
from dnd_arena.modes.heroes.screens import help
from dnd_arena.modes.heroes.screens.sheet import HeroSheet, card
from dnd_arena.ui.menus import Entry, MenuScreen
from dnd_arena.ui.screen import Screen, ScreenFactory
from dnd_arena.ui.sides.adapter import SideAdapter
from dnd_arena.ui.sides.draft_session import DraftSession
from dnd_arena.ui.widgets import Centre, GridOrPlain, LabelledValues, Panel, Row, Widget


def _change(points: int) -> Text:
    return (Role.GOOD if points > 0 else Role.BAD)(f"{points:+}") if points else "0"


class HeroCreation(MenuScreen):
    title = "Create a Hero"
    help = help.CREATION

    def __init__(
        self, adapter: SideAdapter[Hero], done: Callable[[Hero], Screen], back: ScreenFactory
    ) -> None:
        super().__init__(adapter.app, self._step_back)
        self._adapter = adapter

        def show_sheet(hero: Hero) -> Screen:
            return HeroSheet(adapter.app, hero, "A New Hero", partial(done, hero))

        self._editing = DraftSession(adapter, HeroDraft(), None, show_sheet, back)
        self.message = self._editing.greeting

    @property
    def _step(self) -> int:
        chosen = self._editing.draft
        return 0 if chosen.name is None else 2 if chosen.class_name in CLASSES else 1

    def entries(self) -> Sequence[Entry]:
        entries = (self._names, self._class_entries, self._race_entries)[self._step]()
        return [entry._replace(key=str(key)) for key, entry in enumerate(entries, 1)]

    def body(self) -> Widget:
        step, chosen = self._step, self._editing.draft
        header = ((), ("Class", "Strength", "Weakness"), ("Race", "Body", "Mind", ""))[step]
        title = f"Step {step + 1} of 3: choose a {('name', 'class', 'race')[step]}"
        choices = Panel("", self.menu(header, "<>><" if step == 2 else ""), "", title=title)
        if chosen.name is None:
            return Centre(choices, width=50)
        so_far = LabelledValues(("Name", Role.SIDE_A(chosen.name)), ("Class", chosen.class_name))
        advice = Role.MUTED("The stats are for the trials and skilled duels.")
        preview = Panel(self.selected().about or "", title="As a Human" if step == 1 else "Preview")
        summary = Panel(so_far, "", GridOrPlain(advice), *[""] * 3, title="Your hero")
        return Centre(choices, Row(summary, GridOrPlain(preview), widths=(None, 41)), width=78)

    def _names(self) -> list[Entry]:
        stock = [
            Entry("", name, partial(self._name, name), [Role.MUTED(sex)])
            for name, sex in STOCK_NAMES.items()
        ]
        ask = partial(self._adapter.ask, self, "Name:", self._name, "What will the bards sing?")
        return [*stock, Entry("", "Type a name", ask)]

    def _class_entries(self) -> list[Entry]:
        return [
            Entry(
                "",
                name,
                partial(self._choose, HeroDraft(self._editing.draft.name, name)),
                (hero_class.strength, hero_class.weakness),
                card(Hero("Hero", name, "Human"), "skilled"),
            )
            for name, hero_class in CLASSES.items()
        ]

    def _race_entries(self) -> list[Entry]:
        chosen = self._editing.draft
        heroes = (Hero(chosen.name or "", chosen.class_name, name) for name in RACES)
        return [
            Entry(
                "",
                race.name,
                partial(self._editing.finish, hero),
                (_change(race.body), _change(race.mind), Role.MUTED(race.nature)),
                card(hero, "skilled"),
            )
            for hero, race in zip(heroes, RACES.values(), strict=True)
        ]

    def _name(self, text: str) -> Screen:
        return self._choose(HeroDraft(clean_name(text)))

    def _choose(self, choices: HeroDraft) -> Screen:
        self._editing.revise(choices)
        self.cursor = 0
        return self

    def _step_back(self) -> Screen:
        if self._step == 0:
            return self._editing.leave(self)
        return self._choose(HeroDraft(self._editing.draft.name if self._step == 2 else None))
