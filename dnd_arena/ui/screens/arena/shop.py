"""The two shops."""

from collections.abc import Sequence
from functools import partial

from dnd_arena.core.text import Role, Text, percent
from dnd_arena.reports.chances import shown_chance
from dnd_arena.rulesets.arena.fighter import Fighter
from dnd_arena.rulesets.arena.mode import HELP
from dnd_arena.rulesets.gladiator.gear import ARMORS, WEAPONS, Item, Weapon, gold, price
from dnd_arena.storage.careers import SavedCareer
from dnd_arena.ui.app import App
from dnd_arena.ui.dialogs import Confirm
from dnd_arena.ui.menus import LETTERS, Entry, MenuScreen
from dnd_arena.ui.screen import Next, Screen, ScreenFactory
from dnd_arena.ui.screens.arena.chances import Chances
from dnd_arena.ui.screens.arena.status import career_status, with_character
from dnd_arena.ui.widgets import Column, Fill, Fixed, GridOrPlain, Panel, Paragraphs, Widget

_HELP = (
    "# The shops",
    "What you buy is equipped at once and stays yours: choose it again to put it back on for "
    "nothing. Nothing is sold back.",
    "Odds is your exact chance against the highest open level with that item equipped.",
    *HELP,
)
_NOISE = 1e-12  # between two sums for equally good weapons


def enter_shop(app: App, back: ScreenFactory) -> Screen:
    return with_character(app, back, lambda saved: ShopMenu(app, saved, back))


class ShopMenu(MenuScreen):
    title = "Purchase Equipment"
    help = _HELP

    def __init__(self, app: App, saved: SavedCareer, back: ScreenFactory) -> None:
        super().__init__(app, back)
        self.saved = saved

    def entries(self) -> Sequence[Entry]:
        fighter = self.saved.career.fighter
        return [
            Entry(key, title, partial(Shop, self, title, stock), [Role.MUTED(f"now: {worn.name}")])
            for key, title, stock, worn in (
                ("a", "Purchase Armor", ARMORS, fighter.armor),
                ("b", "Purchase Weapon", WEAPONS, fighter.weapon),
            )
        ]

    def status(self) -> Text:
        return career_status(self.saved.career)


def _benefit(fighter: Fighter, item: Item) -> str:
    """The figure that an item of this kind decides."""
    if isinstance(item, Weapon):
        return "{}-{}".format(*fighter.damage_range)
    return str(fighter.armor_class)


class Shop(MenuScreen):
    help = _HELP

    def __init__(self, front: ShopMenu, title: str, stock: Sequence[Item]) -> None:
        super().__init__(front.app, lambda: front)
        self.title, self._front, self._stock = title, front, stock
        career = front.saved.career
        self._level = career.highest_open
        self._fitted = {item: career.fighter.wearing(item) for item in stock}
        fighters = (career.fighter, *self._fitted.values())
        self._chances = Chances((fighter, self._level) for fighter in fighters)
        self.cursor = list(self._fitted.values()).index(career.fighter)

    def entries(self) -> Sequence[Entry]:
        return [
            Entry(key, item.name, partial(self._choose, item), self._cells(item))
            for key, item in zip(LETTERS, self._stock, strict=False)
        ]

    def body(self) -> Widget:
        if isinstance(self._stock[0], Weapon):
            header = ("Weapon", "Gold", "Dice", "Critical", "Damage", "Odds", "")
        else:
            header = ("Armor", "Gold", "Bonus", "Max Dex", "Your AC", "Odds", "")
        listing = self.menu(header, align="<>>>>><")
        chosen = self._stock[self.cursor : self.cursor + 1]
        return Column(
            Panel(Fill(listing), note=f"Odds are against level {self._level}"),
            GridOrPlain(
                Fixed(2, *((" ", text) for item in chosen for text in self._changes(item)))
            ),
        )

    def status(self) -> Text:
        return self._front.status()

    def delay(self) -> float | None:
        return 0 if self._chances.unfinished else None

    def on_tick(self) -> Next:
        self._chances.work()
        return None

    def _cells(self, item: Item) -> Sequence[Text]:
        career, fitted = self._front.saved.career, self._fitted[item]
        if isinstance(item, Weapon):
            figures = item.damage, item.critical
        else:
            figures = f"{item.bonus:+}", "no cap" if item.max_dex is None else f"{item.max_dex:+}"
        missing = career.cost(item) - career.gold
        standing: Text = Role.MUTED(f"need {gold(missing)}") if missing > 0 else ""
        if item.name in career.owned:
            standing = Role.SIDE_A("equipped") if fitted == career.fighter else "owned"
        cost = (Role.MUTED if missing > 0 else Role.GOLD)(gold(price(item)))
        chance = shown_chance(self._chances.so_far(fitted, self._level))
        return cost, *figures, _benefit(fitted, item), chance, standing

    def _changes(self, item: Item) -> Sequence[Text]:
        worn, fitted = self._front.saved.career.fighter, self._fitted[item]
        if fitted == worn:
            return [(Role.STRONG(item.name), " is what you have on.")]
        what = "damage" if isinstance(item, Weapon) else "armor class"
        before, after = (shown_chance(self._chances.so_far(f, self._level)) for f in (worn, fitted))
        return [
            (Role.STRONG(item.name), f": {what} {_benefit(worn, item)} → {_benefit(fitted, item)}"),
            (f"Odds against level {self._level}: ", before, " → ", after),
        ]

    def _choose(self, item: Item) -> Next:
        career = self._front.saved.career
        worn, fitted = career.fighter, self._fitted[item]
        if fitted == worn:
            return self.saying(f"{item.name} is already equipped.")
        career.equip(item)  # refuses an item out of reach before any question
        before, after = (self._chances.now(fighter, self._level) for fighter in (worn, fitted))
        if after >= before - _NOISE and fitted.armor_class >= worn.armor_class:
            return self._equip(item)
        cost = career.cost(item)
        warning = Paragraphs(
            Role.WARNING(f"{item.name} is worse than what you have on."),
            "",
            *self._changes(item),
            "",
            f"Buy it for {gold(cost)} gold anyway?" if cost else "Equip it anyway?",
        )
        return Confirm(self.app, self.title, warning, partial(self._equip, item), lambda: self)

    def _equip(self, item: Item) -> Screen:
        saved = self._front.saved
        cost = saved.career.cost(item)
        self._front.saved = after = self.app.store.careers.update(saved, saved.career.equip(item))
        chance = percent(self._chances.now(after.career.fighter, self._level))
        deal = f"Bought {item.name} for {gold(cost)} gold" if cost else f"Equipped {item.name}"
        left = f"; {gold(after.career.gold)} left" if cost else ""
        return self.saying(Role.GOOD(f"{deal}{left}. Odds against level {self._level}: {chance}."))
