"""The market: each ware with what it would change against the act's boss."""

from collections.abc import Sequence
from functools import partial

from dnd_arena.core.text import Role, Text
from dnd_arena.modes.gauntlet.help import BEST_PLAY
from dnd_arena.modes.gauntlet.rules.actions import Action, Buy, Heal
from dnd_arena.modes.gauntlet.rules.describe import perk_text
from dnd_arena.modes.gauntlet.rules.gladiator import Gladiator
from dnd_arena.modes.gauntlet.rules.items import ArmorWare, Ware, WeaponWare
from dnd_arena.modes.gauntlet.rules.ruleset import treatments
from dnd_arena.modes.gauntlet.screens import ratings
from dnd_arena.modes.gauntlet.screens.odds_text import (
    beyond_the_bout,
    boss_odds_text,
    change_cells,
    unhurt_odds_text,
)
from dnd_arena.modes.gauntlet.screens.run import Run, gladiator_status
from dnd_arena.modes.gauntlet.screens.solving import OddsTask
from dnd_arena.ui.incremental import delay_for, work_on
from dnd_arena.ui.menus import Entry, MenuScreen
from dnd_arena.ui.screen import Hint, Next, Screen, ScreenFactory
from dnd_arena.ui.widgets import Centre, Fixed, GridOrPlain, Panel, Paragraphs, Widget


class MarketScreen(MenuScreen):
    title = "The Market"
    help = (
        "# The market",
        "The weapons and armors stay for the act, so you can save up, and replace what you have. "
        "Charms add up, and these two are gone after the next bout. The surgeon wants gold too.",
        "Each ware shows how many more hit points you would have after this act's boss, and the "
        "risk of death with it: from full health, or from your wounds if the boss is next. "
        "Against other foes it may be worth more or less.",
        ratings.HELP,
        *BEST_PLAY,
    )
    _odds: dict[Action, OddsTask]
    _begun: OddsTask

    def __init__(self, run: Run, back: ScreenFactory) -> None:
        super().__init__(run.app, back)
        self._run, self._wares = run, run.state.stock  # what is bought stays, so that no key moves
        self._ratings = run.ratings
        self._refresh()

    def entries(self) -> Sequence[Entry]:
        wares = [self._ware_entry(place, ware) for place, ware in enumerate(self._wares, 1)]
        return [*wares, *map(self._surgeon_entry, "sf", treatments(self._run.state))]

    def body(self) -> Widget:
        boss = self._run.state.boss
        assert boss is not None
        header = ("", "", "Gold", *self._ratings.if_shown(["Hp after boss", "Risk of death"]))
        odds_text = boss_odds_text if self._run.state.faces_boss else unhurt_odds_text
        note = "New charms after each bout"
        listing = Panel(odds_text(boss, self._now), self.menu(header, "<<>>>"), note=note)
        about = Panel(Fixed(3, self.selected().about or "Back to the gate."))
        return Centre(listing, GridOrPlain(about, self._in_words()), width=80)

    def hints(self) -> Sequence[Hint]:
        return [
            Hint("↑↓", "look"),
            Hint("Enter", "buy"),
            self._ratings.hint,
            Hint("Esc", "back"),
        ]

    def status(self) -> Text:
        return gladiator_status(self._run.state)

    def delay(self) -> float | None:
        return delay_for((self._now, *self._ratings.if_shown([*self._odds.values()])))

    def on_tick(self) -> Next:
        if not self._ratings.shown:
            self._begun = self._now
        elif self._begun.done:  # the ware that is pointed at comes next, and interrupts none
            pointed_at = [Buy(ware.name) for ware in self._wares[self.cursor : self.cursor + 1]]
            tasks = (self._odds[each] for each in (*pointed_at, *self._odds) if each in self._odds)
            self._begun = next((task for task in tasks if not task.done), self._begun)
        work_on([self._begun])
        return None

    def is_final(self, key: str) -> bool:
        return not key.isdecimal() and super().is_final(key)

    def on_key(self, key: str) -> Next:
        """As on the cards of foes and talents, a number only points at its ware."""
        if key == ratings.KEY:
            self._ratings.toggle()
        keys = [entry.key for entry in self.entries()]
        if key.isdecimal() and key in keys and not self.app.plain:
            self.cursor = keys.index(key)
            return None
        return super().on_key("esc" if key == "m" else key)

    def _in_words(self) -> Widget:
        """For plain mode, which has no cursor to point at a ware."""
        gladiator = self._run.state.gladiator
        worn = (
            f"Your {each.name}: {perk_text(each)}" for each in (gladiator.weapon, gladiator.armor)
        )
        return Paragraphs(*(f"{ware.name}: {perk_text(ware)}" for ware in self._wares), *worn)

    def _refresh(self) -> None:
        state, solving = self._run.state, self._run.solving
        boss = state.boss
        assert boss is not None
        # Bouts before the boss, today's wounds say little, and near death no ware seems to matter.
        gladiator = state.gladiator if state.faces_boss else state.gladiator.unhurt()
        after: dict[Action, Gladiator] = {
            Buy(ware.name): gladiator.given(ware) for ware in state.stock
        }
        if state.faces_boss:
            after |= {Heal(hp): gladiator.healed(hp) for hp in treatments(state)}
        self._now = self._begun = solving.odds(gladiator, boss)
        # They are solved in this order, so what can be paid for comes first.
        ordered = sorted(after, key=lambda action: action not in self._run.actions)
        self._odds = {action: solving.odds(after[action], boss) for action in ordered}

    def _ware_entry(self, place: int, ware: Ware) -> Entry:
        state, gladiator, buy = self._run.state, self._run.state.gladiator, Buy(ware.name)
        if buy not in self._odds:
            return Entry(
                str(place),
                ware.name,
                lambda: None,
                [Role.GOOD("bought")],
                perk_text(ware),
                "that is sold",
            )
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
        changes = change_cells(self._now, self._odds[buy], beyond_the_bout(ware))
        cells = [Role.MUTED(kind), price, *self._ratings.if_shown(changes)]
        about = Paragraphs(perk_text(ware), Role.MUTED(f"Yours: {perk_text(worn)}" if worn else ""))
        return Entry(str(place), ware.name, partial(self._act, buy), cells, about, refusal)

    def _surgeon_entry(self, key: str, hp: int) -> Entry:
        price = Role.GOLD(hp * self._run.state.setup.surgeon_price)
        healed = self._odds.get(Heal(hp))
        changes = change_cells(self._now, healed) if healed else []
        cells = [Role.MUTED("surgeon"), price, *self._ratings.if_shown(changes)]
        about = "The surgeon's care lasts until you are next hit. Gear lasts for the run."
        return Entry(key, f"Heal {hp} hp", partial(self._act, Heal(hp)), cells, about)

    def _act(self, action: Action) -> Screen:
        self._run.act(action)
        self._refresh()
        return self.saying(self._run.log[-1])
