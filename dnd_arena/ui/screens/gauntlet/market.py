"""The market: each ware with what it would change against the act's boss."""

from collections.abc import Sequence
from functools import partial

from dnd_arena.core.text import Role, Text
from dnd_arena.rulesets.gauntlet.actions import Buy
from dnd_arena.rulesets.gauntlet.describe import perk_text
from dnd_arena.rulesets.gauntlet.help import BEST_PLAY
from dnd_arena.rulesets.gauntlet.items import ArmorWare, Ware, WeaponWare
from dnd_arena.ui.incremental import delay_for, work_on
from dnd_arena.ui.menus import Entry, MenuScreen
from dnd_arena.ui.screen import Next, Screen, ScreenFactory
from dnd_arena.ui.screens.gauntlet.odds_text import (
    boss_odds_text,
    change_cells,
)
from dnd_arena.ui.screens.gauntlet.run import Run, gladiator_status
from dnd_arena.ui.widgets import Centre, Fixed, GridOrPlain, Panel, Paragraphs, Widget


class MarketScreen(MenuScreen):
    title = "The Market"
    help = (
        "# The market",
        "The stock changes with each act, so you can save up. A weapon or armor replaces the one "
        "that you have; charms add up. The surgeon, at the gate, wants the same gold.",
        "Each ware shows the hit points that it would save or cost against this act's boss, and "
        "the risk of death with it. Against other foes it may be worth more or less.",
        *BEST_PLAY,
    )

    def __init__(self, run: Run, back: ScreenFactory) -> None:
        super().__init__(run.app, back)
        self._run, self._gate = run, back
        self._refresh()

    def entries(self) -> Sequence[Entry]:
        return [self._entry(place, ware) for place, ware in enumerate(self._run.state.stock)]

    def body(self) -> Widget:
        boss = self._run.state.boss
        assert boss is not None
        lead_in = Paragraphs(boss_odds_text(boss, self._now))
        header = ("Ware", "Kind", "Gold", "Cost changes", "Risk becomes")
        about = Panel(Fixed(4, self.selected().about or "Back to the gate."))
        return Centre(Panel(lead_in, "", self.menu(header, "<<>>>")), GridOrPlain(about), width=78)

    def status(self) -> Text:
        return gladiator_status(self._run.state)

    def delay(self) -> float | None:
        return delay_for((self._now, *self._odds))

    def on_tick(self) -> Next:
        work_on((self._now, *self._odds))
        return None

    def on_key(self, key: str) -> Next:
        return super().on_key("esc" if key == "m" else key)

    def _refresh(self) -> None:
        state, solving = self._run.state, self._run.solving
        assert state.boss is not None
        self._now = solving.odds(state.gladiator, state.boss)
        self._odds = [solving.odds(state.gladiator.given(ware), state.boss) for ware in state.stock]

    def _entry(self, place: int, ware: Ware) -> Entry:
        state, gladiator = self._run.state, self._run.state.gladiator
        worn: Ware | None = None
        kind = "charm"
        if isinstance(ware, WeaponWare):
            kind, worn = "weapon", gladiator.weapon
        elif isinstance(ware, ArmorWare):
            kind, worn = "armor", gladiator.armor
        missing = ware.price - state.gold
        refusal = f"you need {missing} more gold" if missing > 0 else ""
        refusal = refusal if gladiator.has_room_for(ware) else "you know as many moves as you can"
        price = (Role.MUTED if missing > 0 else Role.GOLD)(ware.price or "free")
        cells = [Role.MUTED(kind), price, *change_cells(self._now, self._odds[place])]
        about = Paragraphs(
            (Role.STRONG(f"{ware.name}: "), perk_text(ware)),
            Role.MUTED(f"In place of your {worn.name}: {perk_text(worn)}" if worn else ""),
        )
        cells += [perk_text(ware)] if self.app.plain else []
        return Entry(str(place + 1), ware.name, partial(self._buy, ware), cells, about, refusal)

    def _buy(self, ware: Ware) -> Screen:
        self._run.act(Buy(ware.name))
        self._refresh()
        more = any(isinstance(action, Buy) for action in self._run.actions)
        self.cursor = len(self._run.state.stock)
        return (self if more else self._gate()).saying(self._run.log[-1])
