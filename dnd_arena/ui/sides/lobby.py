"""The lobby: two sides and their odds, before they fight."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic

from dnd_arena.core.dice import Seed
from dnd_arena.core.mode import Odds
from dnd_arena.core.splitmix import SIDE_A_STREAM, SIDE_B_STREAM
from dnd_arena.core.text import SIDE_ROLES, Role, Text, distinct_names, percent
from dnd_arena.core.typeset import clip
from dnd_arena.storage.sides import SideT
from dnd_arena.ui.match.friendly_fight import start_friendly_fight
from dnd_arena.ui.menus import Entry, MenuScreen
from dnd_arena.ui.screen import Screen, ScreenFactory
from dnd_arena.ui.sides.adapter import CARD_ROWS, SideAdapter
from dnd_arena.ui.sides.lists import SideList
from dnd_arena.ui.terminal.inputs import Key
from dnd_arena.ui.widgets import Centre, Clickable, Fixed, GridOrPlain, Lines, Panel, Row, Widget

_BAR_WIDTH = 20
_ANY_SEED = Seed.of(0)  # with both sides given, a setup draws nothing
_LOBBY_HELP = (
    "# Before the fight",
    "The two sides face each other. A number key starts the fight under that variant. Its row has "
    "each side's exact chance to win, once the odds are shown. a and b replace a side.",
)


def pick_side(
    adapter: SideAdapter[SideT],
    seat: int,
    chosen: Callable[[SideT | Seed], Screen],
    back: ScreenFactory,
    rival: str = "",
) -> Screen:
    """Choose one side. `chosen` gets a Seed in place of a side that the computer is to make."""
    title = f"{adapter.contest}: Choose the {('First', 'Second')[seat]} {adapter.noun.title()}"
    lead: Text = (" Who faces ", SIDE_ROLES[1 - seat](rival), "?") if rival else " Who fights?"
    return SideList(adapter, title, chosen, back, lambda: chosen(adapter.seed_for(seat)), lead)


def pick_both(adapter: SideAdapter[SideT], back: ScreenFactory) -> Screen:
    again = partial(pick_both, adapter, back)
    return pick_side(adapter, 0, lambda first: pick_rival(adapter, first, back, again), back)


def pick_rival(
    adapter: SideAdapter[SideT],
    first: SideT | Seed,
    home: ScreenFactory,
    back: ScreenFactory | None = None,
) -> Screen:
    """Returns the screen that picks a second side, and then opens the lobby with both."""
    name = f"the computer's {adapter.noun}" if isinstance(first, Seed) else first.name
    return pick_side(
        adapter, 1, lambda second: Lobby(adapter, [first, second], home), back or home, name
    )


def odds_bar(odds: Odds) -> Text:
    """Draw A's chance from the left and B's from the right, with the chance of a draw between."""
    left, right = round(odds.win * _BAR_WIDTH), round((1 - odds.loss) * _BAR_WIDTH)
    drawn = Role.FRAME("·" * (right - left))
    return Role.SIDE_A("█" * left), drawn, Role.SIDE_B("▒" * (_BAR_WIDTH - max(left, right)))


class Lobby(MenuScreen, Generic[SideT]):
    def __init__(
        self, adapter: SideAdapter[SideT], picks: Sequence[SideT | Seed], back: ScreenFactory
    ) -> None:
        super().__init__(adapter.app, back)
        self._adapter, self._picks, self._home = adapter, picks, back
        self._sides = [self._side(seat) for seat in (0, 1)]
        self._names = distinct_names(*(side.name for side in self._sides))
        self._variants = list(adapter.variants())
        self._refusal = self._objection()
        self._odds: dict[str, Odds] = {}
        if not adapter.hides_odds:
            self._work_out_odds()
        self.title, self.help = adapter.contest, (*_LOBBY_HELP, *adapter.mode.help)
        default = adapter.mode.variants[0]
        self.cursor = self._shown = (
            self._variants.index(default) if default in self._variants else 0
        )

    def entries(self) -> Sequence[Entry]:
        entries = [self._fight_entry(str(key), each) for key, each in enumerate(self._variants, 1)]
        if not self._odds:
            about = "There are no dice, so the odds give the ending away."
            peek = Entry("o", "Show the odds", self._work_out_odds, (), about, self._refusal)
            entries.append(peek)
        for seat, name in enumerate(self._names):
            entries.append(Entry("ab"[seat], f"Replace {name}", partial(self._replace, seat)))
        for seat, name in enumerate(self._names):
            if self._adapter.editable and not isinstance(self._picks[seat], Seed):
                entries.append(Entry("cd"[seat], f"Edit {name}", partial(self._edit, seat)))
        return entries

    def body(self) -> Widget:
        if self.cursor < len(self._variants):
            self._shown = self.cursor
        a, b = (clip(name, 14) for name in self._names)
        draws = ["Draw"] if self._can_draw() else []
        header: Sequence[Text] = ("Chance to win", a, "", b, *draws) if self._odds else ()
        notes = Lines(*(f"{name}: {about}" for name, about in self._adapter.variants().items()))
        choices = Panel(self.menu(header, "<><<>"), note=self._adapter.remark)
        return Centre(
            Row(self._card(0), self._card(1)), GridOrPlain(None, notes), choices, width=90
        )

    def status(self) -> Text:
        about = self.selected().about
        if self._refusal:
            return Role.WARNING(self._refusal)
        return Role.MUTED(about) if about and not self.app.plain else ""

    def _side(self, seat: int) -> SideT:
        pick = self._picks[seat]
        if not isinstance(pick, Seed):
            return pick
        leads = seat == 0 and isinstance(self._picks[1], Seed)
        dice = pick.stream((SIDE_A_STREAM, SIDE_B_STREAM)[seat])
        return self._adapter.drawn(dice, None if leads else self._side(1 - seat))

    def _objection(self) -> str:
        for name, side in zip(self._names, self._sides, strict=True):
            if objection := self._adapter.objection(side):
                return f"{name} needs an edit: {objection}."
        return ""

    def _work_out_odds(self) -> None:
        exact_odds, (a, b) = self._adapter.mode.exact_odds, self._sides
        assert exact_odds is not None
        self._odds = {variant: exact_odds.odds(a, b, variant) for variant in self._variants}
        self.cursor = 0

    def _can_draw(self) -> bool:
        return any(odds.draw for odds in self._odds.values())

    def _fight_entry(self, key: str, variant: str) -> Entry:
        cells: list[Text] = []
        if odds := self._odds.get(variant):
            bar = "" if self.app.plain else odds_bar(odds)
            cells = [Role.SIDE_A(percent(odds.win)), bar, Role.SIDE_B(percent(odds.loss))]
            cells += [percent(odds.draw)] if self._can_draw() else []
        about = self._adapter.variants()[variant]
        fight = partial(self._start_fight, variant)
        return Entry(key, f"Fight: {variant}", fight, cells, about, self._refusal)

    def _card(self, seat: int) -> Widget:
        card = self._adapter.card(self._sides[seat], self._variants[self._shown])
        note = "made by the computer" if isinstance(self._picks[seat], Seed) else ""
        title = SIDE_ROLES[seat](self._names[seat])
        return Clickable(Key("ab"[seat]), Panel(Fixed(CARD_ROWS, card), title=title, note=note))

    def _with(self, seat: int, pick: SideT | Seed) -> Screen:
        picks = [pick, self._picks[1]] if seat == 0 else [self._picks[0], pick]
        return Lobby(self._adapter, picks, self._home)

    def _reopened(self) -> Screen:
        """Rebuild this lobby, since an editor can change the budget even if it saves nothing."""
        return Lobby(self._adapter, self._picks, self._home)

    def _replace(self, seat: int) -> Screen:
        rival = self._names[1 - seat]
        return pick_side(self._adapter, seat, partial(self._with, seat), self._reopened, rival)

    def _edit(self, seat: int) -> Screen:
        return self._adapter.editor(self._sides[seat], partial(self._with, seat), self._reopened)

    def _start_fight(self, variant: str) -> Screen:
        mode, (a, b), odds = self._adapter.mode, self._sides, self._odds.get(variant)
        setup = mode.make_setup(a, b, variant, _ANY_SEED)
        # Where chance plays no part, the same two sides would only repeat the fight.
        is_certain = odds is None or max(odds.win, odds.loss, odds.draw) == 1
        redraw = is_certain and any(isinstance(pick, Seed) for pick in self._picks)
        again = self._with_new_computer_sides if redraw else None
        return start_friendly_fight(self.app, mode, setup, lambda: self, again)

    def _with_new_computer_sides(self) -> Screen:
        picks = [self.app.new_seed() if isinstance(pick, Seed) else pick for pick in self._picks]
        return Lobby(self._adapter, picks, self._home)
