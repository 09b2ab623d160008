"""The two shops."""

from collections.abc import Sequence
from functools import partial

from dnd_arena.core.chances import fine_percent, risk, shown_chance
from dnd_arena.core.fields import fold_name
from dnd_arena.core.text import Role, Text
from dnd_arena.modes.arena.card.advice import Chances, advice_in_steps, why_no_armor_matters
from dnd_arena.modes.arena.card.status import career_status, catalogue_of, with_character
from dnd_arena.modes.arena.rules.catalogue import STANDARD
from dnd_arena.modes.arena.rules.fighter import Fighter
from dnd_arena.modes.arena.saved import Careers, SavedCareer
from dnd_arena.modes.arena.screens import help_texts
from dnd_arena.modes.gladiator.gear import Item, Weapon, gold
from dnd_arena.ui.app import App
from dnd_arena.ui.commands import Command
from dnd_arena.ui.dialogs import Confirm
from dnd_arena.ui.incremental import IncrementalTask
from dnd_arena.ui.menus import LETTERS, Entry, MenuScreen, PagedMenu
from dnd_arena.ui.screen import Next, Screen, ScreenFactory
from dnd_arena.ui.widgets import Column, Fill, Fixed, GridOrPlain, Lines, Panel, Paragraphs, Widget

_NOISE = 1e-12  # between two sums for equally good weapons


def enter_shop(app: App, back: ScreenFactory) -> Screen:
    return with_character(app, back, lambda saved: ShopMenu(app, saved, back))


class ShopMenu(MenuScreen):
    harmless = True
    title = "Purchase Equipment"
    help = help_texts.SHOP

    def __init__(self, app: App, saved: SavedCareer, back: ScreenFactory) -> None:
        super().__init__(app, back)
        self.show_career(saved)
        self._touched = False

    def show_career(self, saved: SavedCareer) -> None:
        """Show this state of the career, and start to work out which item to recommend."""
        self.saved, career = saved, saved.career
        steps = advice_in_steps(career, career.highest_open, catalogue_of(self.app))
        self.background = self._advice = IncrementalTask(steps)

    def entries(self) -> Sequence[Entry]:
        fighter = self.saved.career.fighter
        shops = [
            self._shop_entry(key, title, worn)
            for key, title, worn in (
                ("a", "Purchase Armor", fighter.armor),
                ("b", "Purchase Weapon", fighter.weapon),
            )
        ]
        if (advice := self._advice.value) is None or self.app.plain:
            return shops
        item, price = advice.item, f"{gold(advice.cost)} gold" if advice.cost else "no cost"
        shop = partial(Shop, self, str(shops[isinstance(item, Weapon)].label), item)
        return [*shops, Entry("c", item.name, shop, [Role.GOLD(f"best buy: {price}")])]

    def status(self) -> Text:
        return career_status(self.saved.career)

    def on_tick(self) -> Next:
        self._advice.work()
        if not self._touched and self.cursor == 0:
            self.cursor = 2 if self._advice.value and not self.app.plain else 0
        return None

    def on_key(self, key: str) -> Next:
        self._touched = True
        return super().on_key(key)

    def _shop_entry(self, key: str, title: str, worn: Item) -> Entry:
        advice, first = self._advice.value, worn
        # Only on the first page, so that the letters in the shop mean what they usually do.
        standard = STANDARD.weapons if isinstance(worn, Weapon) else STANDARD.armors
        if advice and advice.item in standard and not self.app.plain:
            first = advice.item
        return Entry(
            key, title, partial(Shop, self, title, first), [Role.MUTED(f"now: {worn.name}")]
        )


def _main_stat(fighter: Fighter, item: Item) -> str:
    """Return the fighter's damage range if the item is a weapon, or else its armor class."""
    if isinstance(item, Weapon):
        return "{}-{}".format(*fighter.damage_range)
    return str(fighter.armor_class)


class Shop(PagedMenu):
    """Sells weapons, or armor if `first` is one. The standard gear fills the first page."""

    help = help_texts.SHOP

    def __init__(self, parent: ShopMenu, title: str, first: Item) -> None:
        """The cursor starts on `first`."""
        career, self._catalogue = parent.saved.career, catalogue_of(parent.app)
        self._sells_weapons = isinstance(first, Weapon)
        worn = career.fighter.weapon if self._sells_weapons else career.fighter.armor
        self._stock = career.choices(worn, self._catalogue)
        self.page_size = len(STANDARD.weapons if self._sells_weapons else STANDARD.armors)
        super().__init__(parent.app, lambda: parent, len(self._stock))
        self.title, self._parent, self._level = title, parent, career.highest_open
        self.page, self.cursor = divmod(self._stock.index(first), self.page_size)
        self._fitted = {item: career.fighter.wearing(item) for item in self._stock}
        self._chances = Chances()
        self._ask_for_odds()
        self._remark = ""
        if not self._sells_weapons:
            self._remark = why_no_armor_matters(career, self._level, self._catalogue)
        self._listed = True  # in plain mode, where a purchase is not followed by the whole list

    def page_entries(self, start: int, count: int) -> Sequence[Entry]:
        return [
            Entry(key, item.name, partial(self._choose, item), self._item_columns(item))
            for key, item in zip(LETTERS, self._stock[start : start + count], strict=False)
        ]

    def entries(self) -> Sequence[Entry]:
        """Rebuild the page for each frame, since the odds and the gold change."""
        return self.page_entries(self.page * self.page_size, self.page_size)

    def body(self) -> Widget:
        if self._sells_weapons:
            header = ("Weapon", "Gold", "Dice", "Critical", "Damage", "Odds", "")
        else:
            header = ("Armor", "Gold", "Bonus", "Max Dex", "Your AC", "Odds", "")
        more = self.page_note() and f"; {self.page_note().lower()}"
        listing = Panel(
            Fill(self.menu(header, align="<>>>>><")),
            Role.WARNING(self._remark) if self._remark else None,
            note=f"Odds are against level {self._level}{more}",
        )
        changes = Fixed(2)
        for item in self.on_page(self._stock)[self.cursor : self.cursor + 1]:
            effect, odds, deaths = self._changes(item)
            changes = Fixed(2, Lines((" ", effect), (" ", odds, "  ", deaths)))
        return GridOrPlain(Column(listing, changes), listing if self._listed else None)

    def status(self) -> Text:
        return self._parent.status()

    def commands(self) -> Sequence[Command]:
        reminders = [
            Command("Enter", "list again", self._list_again, only="lines"),
            Command("r", "back", only="lines"),
        ]
        return [*([] if self._listed else reminders), *super().commands()]

    def turn_page(self, step: int) -> None:
        super().turn_page(step)
        self._list_again()
        self._ask_for_odds()

    def on_other_line(self, text: str) -> Next:
        """Choose an item by its name, whichever page it is on, or else as in any menu."""
        named = [item for item in self._stock if fold_name(item.name) == fold_name(text)]
        if len(text.strip()) > 1 and named:
            return self._choose(named[0])
        return super().on_other_line(text)

    def _list_again(self) -> None:
        self._listed = True

    def _ask_for_odds(self) -> None:
        worn = self._parent.saved.career.fighter
        fighters = (worn, *(self._fitted[item] for item in self.on_page(self._stock)))
        pairings = [(fighter, self._level) for fighter in fighters]
        self.background = IncrementalTask(self._chances.work_out(pairings))

    def _item_columns(self, item: Item) -> Sequence[Text]:
        """Returns an item's price, stats and odds, and whether it is owned or too dear."""
        career, fitted = self._parent.saved.career, self._fitted[item]
        if isinstance(item, Weapon):
            stats = item.damage, item.critical
        else:
            stats = f"{item.bonus:+}", "no cap" if item.max_dex is None else f"{item.max_dex:+}"
        missing = career.cost(item, self._catalogue) - career.gold
        standing: Text = Role.MUTED(f"need {gold(missing)}") if missing > 0 else ""
        if career.owns(item):
            standing = Role.SIDE_A("equipped") if fitted == career.fighter else "owned"
        price = self._catalogue.price(item)
        mark = "" if price is not None and price == STANDARD.price(item) else "*"
        cost = (Role.MUTED if missing > 0 else Role.GOLD)("" if price is None else gold(price))
        chance = shown_chance(self._chances.so_far(fitted, self._level))
        return (Role.MAGIC(mark), cost), *stats, _main_stat(fitted, item), chance, standing

    def _changes(self, item: Item) -> tuple[Text, Text, Text]:
        """Describe how the item would change damage or AC, the odds, and the risk."""
        worn, fitted = self._parent.saved.career.fighter, self._fitted[item]
        before, after = (self._chances.so_far(f, self._level) for f in (worn, fitted))
        odds = f"Odds against level {self._level}: ", shown_chance(before)
        if fitted == worn:
            return (Role.STRONG(item.name), " is what you have on."), odds, risk(before)
        what = "damage" if self._sells_weapons else "armor class"
        return (
            (
                Role.STRONG(item.name),
                f": {what} {_main_stat(worn, item)} → {_main_stat(fitted, item)}",
            ),
            (odds, " → ", shown_chance(after)),
            (risk(before), " → ", risk(after)) if before and after else "",
        )

    def _choose(self, item: Item) -> Next:
        """Buys or equips the item, asking first if it is worse or would unrank the career."""
        career = self._parent.saved.career
        worn, fitted = career.fighter, self._fitted[item]
        if fitted == worn:
            return self.saying(f"{item.name} is already equipped.")
        equipped = career.equip(item, self._catalogue)  # refuses what is out of reach, unasked
        before, after = (self._chances.now(fighter, self._level) for fighter in (worn, fitted))
        warnings = []
        if after < before - _NOISE or fitted.armor_class < worn.armor_class:
            warnings.append(f"{item.name} is worse than what you have on.")
        if career.ranked and not equipped.ranked:
            warnings.append(f"{item.name} is from a content file: this career will not be ranked.")
        if not warnings:
            return self._equip(item)
        cost = career.cost(item, self._catalogue)
        question = Paragraphs(
            *map(Role.WARNING, warnings),
            "",
            *self._changes(item),
            "",
            f"Buy it for {gold(cost)} gold anyway?" if cost else "Equip it anyway?",
        )
        return Confirm(self.app, self.title, question, partial(self._equip, item), lambda: self)

    def _equip(self, item: Item) -> Screen:
        """Buys the item if it is not owned, equips it and saves the career."""
        saved = self._parent.saved
        cost = saved.career.cost(item, self._catalogue)
        after = Careers(self.app.store).update(saved, saved.career.equip(item, self._catalogue))
        self._parent.show_career(after)
        self._listed = False
        chance = fine_percent(self._chances.now(after.career.fighter, self._level))
        deal = f"Bought {item.name} for {gold(cost)} gold" if cost else f"Equipped {item.name}"
        left = f"; {gold(after.career.gold)} left" if cost else ""
        return self.saying(Role.GOOD(f"{deal}{left}. Odds against level {self._level}: {chance}."))
