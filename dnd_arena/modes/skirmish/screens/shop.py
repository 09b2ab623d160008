"""Spending the purse, one member at a time."""

from collections.abc import Sequence
from functools import partial

from dnd_arena.core.errors import InputError
from dnd_arena.core.text import Role, Text, sentence
from dnd_arena.core.typeset import fit, joined
from dnd_arena.modes.skirmish.rules.party import Party, equipped
from dnd_arena.modes.skirmish.rules.units import Armor, Fighter, Item, Weapon
from dnd_arena.modes.skirmish.screens import help
from dnd_arena.modes.skirmish.screens.party_draft import PartyDraft
from dnd_arena.modes.skirmish.screens.stats import (
    changes,
    derived_stats,
    gear_text,
    item_text,
    slashed,
)
from dnd_arena.ui.commands import Command
from dnd_arena.ui.menus import Entry, PagedMenu
from dnd_arena.ui.screen import Next, ScreenFactory
from dnd_arena.ui.terminal.inputs import Key
from dnd_arena.ui.widgets import (
    Clickable,
    Column,
    Fill,
    GridOrPlain,
    Lines,
    Panel,
    Row,
    Widget,
)

_NEXT_MEMBER = {"tab": 1, "right": 1, "backtab": -1, "left": -1}
_NEXT_PAGE = {">": 1, "pagedown": 1, "<": -1, "pageup": -1}
_SIDE_WIDTH = 31


class Shop(PagedMenu):
    title = "Equip the Party"
    help = help.SHOP
    page_size = 18

    def __init__(self, draft: PartyDraft, back: ScreenFactory) -> None:
        self._draft, self._market = draft, draft.market
        self._stock = list(draft.market.stock.values())
        super().__init__(draft.app, back, len(self._stock))
        self._member = 0
        self._just_traded = False  # plain mode then leaves out the stock
        self._history: list[tuple[int, Party]] = []

    @property
    def _fighter(self) -> Fighter:
        return self._draft.party[self._member]

    def page_entries(self, start: int, count: int) -> Sequence[Entry]:
        return [self._item_entry(item) for item in self._stock[start : start + count]]

    def body(self) -> Widget:
        fighter = self._fighter
        shown = self.on_page(self._stock)
        item = shown[self.cursor] if self.cursor < len(shown) else None
        note = self.page_note() and f"{self.page_note()}: > for more"
        menu = Fill(self.menu(align="<><<"))
        stock = Panel(menu, title=f"For {fighter.name}", note=note)
        members = [self._member_line(place) for place in range(len(self._draft.party))]
        left = self._market.gold_left(self._draft.party)
        purse = Role.GOLD(f"{left:,} of {self._market.purse:,} gold left")
        now = joined(
            (f"{label} {slashed(now)}" for label, now in derived_stats(fighter).items()), ", "
        )
        return GridOrPlain(
            Row(
                stock,
                Column(Panel(*members, title=purse), self._stats_with_item_panel(item)),
                widths=(None, _SIDE_WIDTH),
            ),
            Column(None if self._just_traded else stock, now, *members, purse),
        )

    def status(self) -> Text:
        return (Role.SIDE_A(self._fighter.name), ": ", gear_text(self._fighter))

    def commands(self) -> Sequence[Command]:
        names, plain = [member.name for member in self._draft.party], self.app.plain
        members = [
            Command(
                str(n + 1), name if plain else "", partial(self._choose_member, n), words=[name]
            )
            for n, name in enumerate(names)
        ]
        list_again = partial(self._choose_member, self._member)
        more = "next page" if self.page_note() else ""
        return [
            *members,
            self.move_command(""),
            self.choose_command("buy"),
            Command("Tab", "member", self._next_member, values=_NEXT_MEMBER, only="keys"),
            Command("w", "usual gear", self._buy_usual_gear),
            Command("y", "auto-equip", self._equip_everyone),
            Command("z", "undo", self._undo),
            Command("x", "to battle", self._draft.start_battle),
            Command(">", more, self.turn_page, values=_NEXT_PAGE),
            Command("Enter", "list the stock", list_again, only="lines"),
            self.back_command(),
        ]

    def turn_page(self, step: int) -> None:
        super().turn_page(step)
        self.cursor, self._just_traded = 0, False

    def _choose_member(self, member: int) -> None:
        self._member, self._just_traded = member, False
        self.reload_page()

    def _next_member(self, step: int) -> None:
        self._choose_member((self._member + step) % len(self._draft.party))

    def _buy_usual_gear(self) -> None:
        usual = self._market.usual_gear(self._fighter.name)
        self._trade(self._market.outfit(self._draft.party, self._member, usual))

    def _equip_everyone(self) -> None:
        self._trade(self._market.with_suggested_gear(self._draft.party))

    def _undo(self) -> None:
        if not self._history:
            raise InputError("there is no purchase to undo; choose an item held to return it")
        self._save(*self._history.pop())

    def _after_trading(self, item: Item) -> Party:
        trade = self._market.refund if item in self._fighter.gear else self._market.buy
        return trade(self._draft.party, self._member, item)

    def _tried_on(self, item: Item) -> Fighter:
        """Return the member with the item on, whatever it costs, or as is if it cannot be."""
        try:
            return equipped(self._fighter, item)
        except InputError:
            return self._fighter

    def _item_entry(self, item: Item) -> Entry:
        held, refusal = item in self._fighter.gear, ""
        try:
            self._after_trading(item)
        except InputError as error:
            refusal = "" if held else str(error)
        price = (Role.MUTED if refusal else Role.GOLD)(f"{self._market.price(item):>4}")
        cells = [Role.SIDE_A("held") if held else price, *self._effect_cells(item, refusal)]
        return Entry("", item.name, partial(self._choose, item), cells, None, refusal)

    def _effect_cells(self, item: Item, refusal: str) -> Sequence[Text]:
        fighter, fitted = self._fighter, self._tried_on(item)
        if self.app.plain:
            moved = ((label, " ", change) for label, change in changes(fighter, fitted).items())
            return [sentence(refusal) if refusal else joined(moved, ", ")]
        if isinstance(item, Weapon):
            pairs = [("Damage", fighter.damage(item)), ("Hit", fighter.hit(item))]
        elif isinstance(item, Armor):
            pairs = [("Defence", fitted.defense), ("Avoid", fitted.avoid)]
        else:
            worn = fighter.shield.defense if fighter.shield else 0
            pairs = [("Defence", fighter.defense - worn + item.defense)]
        role = Role.MUTED if refusal else Role.PLAIN
        return [
            (fit(Role.MUTED(label), size), role(f"{value:>{digits}}"))
            for (label, value), size, digits in zip(pairs, (8, 5), (2, 4), strict=False)
        ]

    def _member_line(self, place: int) -> Widget:
        member = self._draft.party[place]
        name = (Role.SELECTED if place == self._member else Role.SIDE_A)(member.name)
        spent = (
            f"{self._market.gear_cost(member):,} gold"
            if member.weapons
            else Role.WARNING("unarmed")
        )
        pointer = Role.KEY("► " if place == self._member else "  ")
        text = (pointer, Role.KEY(f"{place + 1}. "), fit(name, 10), fit(spent, 12, ">"))
        return Clickable(Key(str(place + 1)), Lines(text))

    def _stats_with_item_panel(self, item: Item | None) -> Widget:
        fighter = self._fighter
        moved = changes(fighter, self._tried_on(item)) if item else {}
        sheet = [
            (fit(Role.MUTED(label), 10), moved.get(label, slashed(now)))
            for label, now in derived_stats(fighter).items()
        ]
        gap = None if item and self.selected().refusal else ""  # which needs the row
        notes = Column(gap, item_text(item), self._purchase_note(item)) if item else None
        return Panel(Lines(*sheet), Fill(notes), title=f"{fighter.name} the {fighter.role}")

    def _purchase_note(self, item: Item) -> Text:
        if refusal := self.selected().refusal:
            return Role.WARNING(sentence(refusal))
        fighter, fitted = self._fighter, self._tried_on(item)
        if item in fighter.gear:
            return f"Held. Enter returns it for {self._market.price(item)} gold."
        for old in fighter.gear:
            if self._market.price(old) and old not in fitted.gear:
                return f"Replaces the {old.name}, which is refunded."
        return "A second weapon." if len(fitted.weapons) > len(fighter.weapons) > 0 else ""

    def _choose(self, item: Item) -> Next:
        verb = "returns" if item in self._fighter.gear else "buys"
        self._trade(self._after_trading(item))
        return self.saying(Role.GOOD(f"{self._fighter.name} {verb} the {item.name}."))

    def _trade(self, party: Party) -> None:
        self._history.append((self._member, self._draft.party))
        self._save(self._member, party)

    def _save(self, member: int, party: Party) -> None:
        if party != self._draft.party:
            self._draft.save(party)
        self._member, self._just_traded = member, True
        self.reload_page()
