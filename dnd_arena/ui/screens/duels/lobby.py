"""Two sides face to face, with the odds, before they fight."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic

from dnd_arena.core.dice import Seed
from dnd_arena.core.match import Match
from dnd_arena.core.mode import Odds
from dnd_arena.core.splitmix import SIDE_A_STREAM
from dnd_arena.core.text import SIDE_ROLES, Role, Text, distinct_names, percent
from dnd_arena.ui.inputs import Key
from dnd_arena.ui.screen import Screen, Way
from dnd_arena.ui.screens.duels.kit import CARD_ROWS, Kit
from dnd_arena.ui.screens.duels.lists import Picker
from dnd_arena.ui.screens.duels.shelf import SideT
from dnd_arena.ui.screens.fronts import stage_for
from dnd_arena.ui.screens.menus import Entry, MenuScreen
from dnd_arena.ui.screens.playback import Fight, Result
from dnd_arena.ui.typeset import clip
from dnd_arena.ui.widgets import Centre, Clickable, Either, Fixed, Lines, Panel, Row, Widget

_BAR_WIDTH = 20


def pick_side(
    kit: Kit[SideT], seat: int, chosen: Callable[[SideT | Seed], Screen], back: Way, rival: str = ""
) -> Screen:
    """A Seed stands for the side that the computer makes from it."""
    title = f"{kit.contest}: Choose the {('First', 'Second')[seat]} {kit.noun.title()}"
    lead: Text = (" Who faces ", SIDE_ROLES[1 - seat](rival), "?") if rival else " Who fights?"
    return Picker(kit, title, chosen, back, lambda: chosen(kit.game.new_seed()), lead)


def pick_both(kit: Kit[SideT], back: Way) -> Screen:
    again = partial(pick_both, kit, back)
    return pick_side(kit, 0, lambda first: pick_rival(kit, first, back, again), back)


def pick_rival(kit: Kit[SideT], first: SideT | Seed, home: Way, back: Way | None = None) -> Screen:
    name = f"the computer's {kit.noun}" if isinstance(first, Seed) else first.name
    return pick_side(kit, 1, lambda second: Lobby(kit, [first, second], home), back or home, name)


def odds_bar(odds: Odds) -> Text:
    """A's share from the left and B's from the right, each in a pattern of its own."""
    left, right = round(odds.win * _BAR_WIDTH), round((1 - odds.loss) * _BAR_WIDTH)
    drawn = Role.FRAME("·" * (right - left))
    return Role.SIDE_A("█" * left), drawn, Role.SIDE_B("▒" * (_BAR_WIDTH - max(left, right)))


class Lobby(MenuScreen, Generic[SideT]):
    def __init__(self, kit: Kit[SideT], picks: Sequence[SideT | Seed], back: Way) -> None:
        super().__init__(kit.game, back)
        self._kit, self._picks, self._home = kit, picks, back
        self._sides = [self._side(seat) for seat in (0, 1)]
        self._names = distinct_names(*(side.name for side in self._sides))
        self._variants = list(kit.variants())
        self._refusal = self._objection()
        self._odds: dict[str, Odds] = {}
        if not kit.hides_odds:
            self._work_out_odds()
        self.title, self.help = kit.contest, kit.mode.help
        default = kit.mode.variants[0]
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
            if self._kit.editable and not isinstance(self._picks[seat], Seed):
                entries.append(Entry("cd"[seat], f"Edit {name}", partial(self._edit, seat)))
        return entries

    def body(self) -> Widget:
        if self.cursor < len(self._variants):
            self._shown = self.cursor
        a, b = (clip(name, 14) for name in self._names)
        draws = ["Draw"] if self._can_draw() else []
        header: Sequence[Text] = ("Chance to win", a, "", b, *draws) if self._odds else ()
        notes = Lines(*(f"{name}: {about}" for name, about in self._kit.variants().items()))
        choices = Panel(self.menu(header, "<><<>"), note=self._kit.remark)
        return Centre(Row(self._card(0), self._card(1)), Either(None, notes), choices, width=90)

    def status(self) -> Text:
        about = self.selected().about
        if self._refusal:
            return Role.WARNING(self._refusal)
        return Role.MUTED(about) if about and not self.game.plain else ""

    def _side(self, seat: int) -> SideT:
        pick = self._picks[seat]
        if not isinstance(pick, Seed):
            return pick
        leads = seat == 0 and isinstance(self._picks[1], Seed)
        return self._kit.drawn(pick.stream(SIDE_A_STREAM), None if leads else self._side(1 - seat))

    def _objection(self) -> str:
        for name, side in zip(self._names, self._sides, strict=True):
            if objection := self._kit.objection(side):
                return f"{name} needs an edit: {objection}."
        return ""

    def _work_out_odds(self) -> None:
        analysis, (a, b) = self._kit.mode.analysis, self._sides
        assert analysis is not None
        self._odds = {variant: analysis.odds(a, b, variant) for variant in self._variants}
        self.cursor = 0

    def _can_draw(self) -> bool:
        return any(odds.draw for odds in self._odds.values())

    def _fight_entry(self, key: str, variant: str) -> Entry:
        cells: list[Text] = []
        if odds := self._odds.get(variant):
            bar = "" if self.game.plain else odds_bar(odds)
            cells = [Role.SIDE_A(percent(odds.win)), bar, Role.SIDE_B(percent(odds.loss))]
            cells += [percent(odds.draw)] if self._can_draw() else []
        about = self._kit.variants()[variant]
        fight = partial(self._fight, variant)
        return Entry(key, f"Fight: {variant}", fight, cells, about, self._refusal)

    def _card(self, seat: int) -> Widget:
        card = self._kit.card(self._sides[seat], self._variants[self._shown])
        note = "made by the computer" if isinstance(self._picks[seat], Seed) else ""
        title = SIDE_ROLES[seat](self._names[seat])
        return Clickable(Key("ab"[seat]), Panel(Fixed(CARD_ROWS, card), title=title, note=note))

    def _with(self, seat: int, pick: SideT | Seed) -> Screen:
        picks = [pick, self._picks[1]] if seat == 0 else [self._picks[0], pick]
        return Lobby(self._kit, picks, self._home)

    def _anew(self) -> Screen:
        """An editor may have changed the terms, even if it saved nothing."""
        return Lobby(self._kit, self._picks, self._home)

    def _replace(self, seat: int) -> Screen:
        rival = self._names[1 - seat]
        return pick_side(self._kit, seat, partial(self._with, seat), self._anew, rival)

    def _edit(self, seat: int) -> Screen:
        return self._kit.editor(self._sides[seat], partial(self._with, seat), self._anew)

    def _fight(self, variant: str) -> Screen:
        game, mode, (a, b) = self.game, self._kit.mode, self._sides
        seed = game.new_seed()
        match = Match(mode.rules, mode.make_setup(a, b, variant, seed), seed)
        saved = game.store.matches.add(match)
        stage, odds = stage_for(game, match), self._odds.get(variant)
        uncertain = odds is not None and max(odds.win, odds.loss, odds.draw) < 1
        again = partial(self._fight, variant) if uncertain else None
        return Fight(stage, saved, lambda: Result(stage, match, lambda: self, again=again))
