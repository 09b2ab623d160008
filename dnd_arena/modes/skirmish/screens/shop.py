"""Spending the purse, one member at a time."""

from collections.abc import Sequence
from functools import partial

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import fold_name
from dnd_arena.core.text import Role, Text, sentence
from dnd_arena.core.typeset import fit, joined
from dnd_arena.modes.skirmish.rules.party import Party, equipped
from dnd_arena.modes.skirmish.rules.units import Armor, Fighter, Item, Weapon
from dnd_arena.modes.skirmish.screens import help
from dnd_arena.modes.skirmish.screens.paging import Pages
from dnd_arena.modes.skirmish.screens.party_draft import PartyDraft
from dnd_arena.modes.skirmish.screens.stats import (
    changes,
    derived_stats,
    gear_text,
    item_text,
    slashed,
)
from dnd_arena.ui.menus import LETTERS, Entry, MenuScreen
from dnd_arena.ui.screen import Hint, Next, ScreenFactory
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

_PAGE_SIZE = 18
_SIDE_WIDTH = 31


class Shop(MenuScreen):
    title = "Equip the Party"
    help = help.SHOP

    def __init__(self, draft: PartyDraft, back: ScreenFactory) -> None:
        super().__init__(draft.app, back)
        self._draft = draft
        self._market = draft.market
        self._stock = Pages(list(draft.market.stock.values()), _PAGE_SIZE)
        self._member = 0
        self._just_traded = False  # plain mode then leaves out the stock
        self._history: list[tuple[int, Party]] = []
        self._entries = self._list_stock()

    @property
    def _fighter(self) -> Fighter:
        return self._draft.party[self._member]

    def entries(self) -> Sequence[Entry]:
        return self._entries

    def body(self) -> Widget:
        fighter = self._fighter
        item = self._stock.items[self.cursor] if self.cursor < len(self._stock.items) else None
        menu = Fill(self.menu(align="<><<"))
        stock = Panel(menu, title=f"For {fighter.name}", note=self._stock.note)
        members = [self._member_line(place) for place in range(len(self._draft.party))]
        left = self._market.gold_left(self._draft.party)
        purse = Role.GOLD(f"{left:,} of {self._market.purse:,} gold left")
        now = joined(
            (f"{label} {slashed(now)}" for label, now in derived_stats(fighter).items()), ", "
        )
        return GridOrPlain(
            Row(
                stock,
                Column(Panel(*members, title=purse), self._preview(item)),
                widths=(None, _SIDE_WIDTH),
            ),
            Column(None if self._just_traded else stock, now, *members, purse),
        )

    def status(self) -> Text:
        return (Role.SIDE_A(self._fighter.name), ": ", gear_text(self._fighter))

    def hints(self) -> Sequence[Hint]:
        return [
            Hint("Enter", "buy"),
            Hint("Tab", "member"),
            Hint("w", "usual gear"),
            Hint("y", "auto-equip"),
            Hint("z", "undo"),
            Hint("x", "to battle"),
            *self._stock.hints(),
            Hint("Esc", "back"),
        ]

    def line_hints(self) -> Sequence[Hint]:
        members = [Hint(str(n), member.name) for n, member in enumerate(self._draft.party, 1)]
        keys = (hint for hint in self.hints() if len(hint.key) == 1)
        return [*members, *keys, Hint("Enter", "list the stock")]

    def on_key(self, key: str) -> Next:
        party = self._draft.party
        step = (key in ("tab", "right")) - (key in ("backtab", "left"))
        if self._stock.turn(key):
            self.cursor = 0
            self._show(self._member, party)
        elif step or key in map(str, range(1, len(party) + 1)):
            self._show((self._member + step) % len(party) if step else int(key) - 1, party)
        elif key == "w":
            usual = self._market.usual_gear(self._fighter.name)
            self._trade(self._market.outfit(party, self._member, usual))
        elif key == "y":
            self._trade(self._market.with_suggested_gear(party))
        elif key == "z":
            if not self._history:
                raise InputError("there is no purchase to undo; choose an item held to return it")
            self._show(*self._history.pop(), traded=True)
        elif key == "x":
            return self._draft.start_battle()
        else:
            return super().on_key(key)
        return None

    def on_line(self, text: str) -> Next:
        if not text.strip():
            self._just_traded = False
        numbers = {fold_name(member.name): str(n) for n, member in enumerate(self._draft.party, 1)}
        return super().on_line(numbers.get(fold_name(text), text))

    def _after_trading(self, item: Item) -> Party:
        trade = self._market.refund if item in self._fighter.gear else self._market.buy
        return trade(self._draft.party, self._member, item)

    def _tried_on(self, item: Item) -> Fighter:
        """The member after buying the item, whatever it costs. An item held changes nothing."""
        try:
            return equipped(self._fighter, item)
        except InputError:
            return self._fighter

    def _list_stock(self) -> list[Entry]:
        entries = []
        for key, item in zip(LETTERS, self._stock.items, strict=False):
            held, refusal = item in self._fighter.gear, ""
            try:
                self._after_trading(item)
            except InputError as error:
                refusal = "" if held else str(error)
            price = (Role.MUTED if refusal else Role.GOLD)(f"{self._market.price(item):>4}")
            cells = [Role.SIDE_A("held") if held else price, *self._effect(item, refusal)]
            entries.append(Entry(key, item.name, partial(self._choose, item), cells, None, refusal))
        return entries

    def _effect(self, item: Item, refusal: str) -> Sequence[Text]:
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

    def _preview(self, item: Item | None) -> Widget:
        fighter = self._fighter
        moved = changes(fighter, self._tried_on(item)) if item else {}
        sheet = [
            (fit(Role.MUTED(label), 10), moved.get(label, slashed(now)))
            for label, now in derived_stats(fighter).items()
        ]
        gap = None if item and self._entries[self.cursor].refusal else ""  # which needs the row
        notes = Column(gap, item_text(item), self._purchase_note(item)) if item else None
        return Panel(Lines(*sheet), Fill(notes), title=f"{fighter.name} the {fighter.role}")

    def _purchase_note(self, item: Item) -> Text:
        if refusal := self._entries[self.cursor].refusal:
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
        self._show(self._member, party, traded=True)

    def _show(self, member: int, party: Party, traded: bool = False) -> None:
        if party != self._draft.party:
            self._draft.save(party)
        self._member, self._just_traded = member, traded
        self._entries = self._list_stock()
