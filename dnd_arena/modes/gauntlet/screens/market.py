"""The market screen, which sells weapons, armors, charms and the surgeon's healing."""

from collections.abc import Sequence
from functools import partial

from dnd_arena.core.text import Role, Text
from dnd_arena.modes.gauntlet.rules.actions import Action, Buy, Heal
from dnd_arena.modes.gauntlet.rules.describe import perk_text
from dnd_arena.modes.gauntlet.rules.items import ArmorWare, Ware, WeaponWare
from dnd_arena.modes.gauntlet.rules.ruleset import treatments
from dnd_arena.modes.gauntlet.screens.run import Run, gladiator_status
from dnd_arena.modes.gauntlet.screens.sheets import fighter_for
from dnd_arena.ui.commands import Command, Guard
from dnd_arena.ui.menus import Entry, MenuScreen
from dnd_arena.ui.screen import Screen, ScreenFactory
from dnd_arena.ui.widgets import Centre, Fixed, GridOrPlain, Panel, Paragraphs, Widget


class MarketScreen(MenuScreen):
    title = "The Market"
    help = (
        "# The market",
        "The weapons and armors stay for the act, so you can save up. A new one replaces yours. "
        "Charms add up, and these two are gone after the next bout. The surgeon wants gold too.",
    )

    def __init__(self, run: Run, back: ScreenFactory) -> None:
        super().__init__(run.app, back)
        self._run, self._wares = run, run.state.stock  # sold wares stay listed, so no key moves

    def entries(self) -> Sequence[Entry]:
        wares = [self._ware_entry(place, ware) for place, ware in enumerate(self._wares, 1)]
        return [*wares, *map(self._surgeon_entry, "sf", treatments(self._run.state))]

    def body(self) -> Widget:
        listing = Panel(self.menu(("", "", "Gold", ""), "<<><"), note="New charms after each bout")
        about = Panel(Fixed(5, self.selected().about or "Back to the gate."))
        gladiator = self._run.state.gladiator
        worn = (f"Your {it.name}: {perk_text(it)}" for it in (gladiator.weapon, gladiator.armor))
        return Centre(listing, GridOrPlain(about, Paragraphs(*worn)), width=96)

    def commands(self) -> Sequence[Command]:
        """Returns the keys. As on the screens of cards, a number only points at its ware."""
        numbers = {str(place + 1): place for place in range(len(self._wares))}
        point = Command("", "", self._point, values=numbers, guard=Guard.HARMLESS)
        back = Command("Esc", "back", self.back, also="m", only="keys")
        keys = [self.move_command("look"), self.choose_command("buy"), back]
        return keys if self.app.plain else [*keys, point]

    def status(self) -> Text:
        return gladiator_status(self._run.state)

    def _point(self, place: int) -> None:
        self.cursor = place

    def _ware_entry(self, place: int, ware: Ware) -> Entry:
        state, gladiator, text = self._run.state, self._run.state.gladiator, perk_text(ware)
        if ware not in state.stock:
            bought = [Role.GOOD("bought")]
            return Entry(str(place), ware.name, lambda: None, bought, text, "that is sold")
        kind, compared = "charm", ""
        if isinstance(ware, WeaponWare):
            kind, compared = "weapon", f"Yours: {perk_text(gladiator.weapon)}"
        elif isinstance(ware, ArmorWare):
            now, then = (fighter_for(each).ac - 10 for each in (gladiator, gladiator.given(ware)))
            worn = perk_text(gladiator.armor)
            kind, compared = "armor", f"Yours: {worn} Your defence goes from {now:+} to {then:+}."
        missing = ware.price - state.gold
        refusal = f"you need {missing} more gold" if missing > 0 else ""
        refusal = refusal if gladiator.has_room_for(ware) else "you have no room for its trick"
        price = (Role.MUTED if missing > 0 else Role.GOLD)(ware.price or "free")
        cells: list[Text] = [Role.MUTED(kind), price, text]
        about = Paragraphs(text, Role.MUTED(compared))
        return Entry(
            str(place), ware.name, partial(self._act, Buy(ware.name)), cells, about, refusal
        )

    def _surgeon_entry(self, key: str, hp: int) -> Entry:
        cells = [Role.MUTED("surgeon"), Role.GOLD(hp * self._run.state.setup.surgeon_price)]
        about = "The surgeon's care lasts until you are next hit. Gear lasts for the run."
        return Entry(key, f"Heal {hp} hp", partial(self._act, Heal(hp)), cells, about)

    def _act(self, action: Action) -> Screen:
        self._run.act(action)
        return self.saying(self._run.log[-1])
