"""The menu of army battles, and what the shared screens need of them."""

from collections.abc import Callable, Sequence
from functools import partial

from dnd_arena.core.dice import Dice
from dnd_arena.core.text import Role, Text
from dnd_arena.modes.army.content import PRESETS
from dnd_arena.modes.army.mode import MODE
from dnd_arena.modes.army.rules.army import Army, describe
from dnd_arena.modes.army.rules.sides import DEFAULT_BUDGET, recruit
from dnd_arena.modes.army.saved import ARMIES
from dnd_arena.modes.army.screens.builder import ArmyBuilder
from dnd_arena.modes.army.screens.settings import VARIANTS, ArmySettings
from dnd_arena.modes.army.screens.sheet import listing, sprite
from dnd_arena.ui.app import App
from dnd_arena.ui.menus import Entry
from dnd_arena.ui.screen import Screen, ScreenFactory
from dnd_arena.ui.sides.adapter import CARD_ROWS, SideAdapter
from dnd_arena.ui.sides.lists import SideList, saved_list
from dnd_arena.ui.sides.lobby import Lobby, pick_both, pick_rival
from dnd_arena.ui.sides.mode_menu import ModeMenu
from dnd_arena.ui.widgets import Lines, Row, Widget


def open_menu(app: App, back: ScreenFactory) -> Screen:
    return ArmyMenu(ArmyAdapter(app), back)


class ArmyAdapter(SideAdapter[Army]):
    mode = MODE
    noun, nouns, contest = "army", "armies", "Battle"
    header = ("Army", "Cost", "Units")
    align = "<><"
    hides_odds = True

    def __init__(self, app: App) -> None:
        super().__init__(app, ARMIES)
        self.settings = ArmySettings(app)

    def variants(self) -> dict[str, str]:
        variant = self.settings.terms.variant
        return {variant: VARIANTS[variant]}

    def cells(self, side: Army) -> Sequence[Text]:
        return Role.GOLD(f"{side.cost:,}"), describe(side.squads)

    def card(self, side: Army, variant: str) -> Widget:
        return listing(side, CARD_ROWS - 2, self.settings.unspent(side.squads))

    def sheet(self, side: Army) -> Widget:
        return Row(sprite(side.units[0], Role.SIDE_A), listing(side, 8), widths=(14, None))

    def drawn(self, dice: Dice, rival: Army | None) -> Army:
        terms = self.settings.terms
        budget = max(
            terms.budget or (rival.cost if rival else DEFAULT_BUDGET), self.settings.cheapest
        )
        return recruit(
            self.settings.catalogue, terms.variant, budget, dice, rival.name if rival else ""
        )

    def editor(
        self, original: Army | None, done: Callable[[Army], Screen], back: ScreenFactory
    ) -> Screen:
        return ArmyBuilder(self, self.settings, original, done, back)

    def objection(self, side: Army) -> str:
        return self.settings.terms.objection(side.squads)


class ArmyMenu(ModeMenu[ArmyAdapter]):
    motto = "No dice and no luck: the better army, in the better order, wins."

    def banner(self) -> Widget:
        ours = (sprite(PRESETS[name], Role.SIDE_A) for name in ("Marine", "Siege Tank", "Goliath"))
        theirs = (
            sprite(PRESETS[name], Role.SIDE_B, facing_left=True)
            for name in ("Firebat", "Battlecruiser", "Vulture")
        )
        return Row(*ours, Lines("", Role.CRITICAL("- * -"), align="^"), *theirs)

    def entries(self) -> Sequence[Entry]:
        adapter, settings, back = self.adapter, self.adapter.settings, self.again
        return [
            Entry(
                "a",
                "Battle the Computer",
                self._against_computer,
                about="Build an army or take a saved one. The computer builds to the same budget.",
            ),
            Entry(
                "b",
                "Two Players",
                partial(pick_both, adapter, back),
                about="Each of you builds or picks an army in turn, and then you watch.",
            ),
            Entry(
                "c",
                "Saved Armies",
                partial(saved_list, adapter, partial(pick_rival, adapter), back),
                about="Build an army for later, or edit or delete one.",
            ),
            Entry(
                "d",
                f"Variant: {settings.terms.variant}",
                settings.switch_variant,
                about=VARIANTS[settings.terms.variant],
            ),
            Entry(
                "e",
                f"Budget: {settings.budget_text}",
                partial(settings.ask_budget, adapter, self),
                about="What each army may cost. Change it, or lift it.",
            ),
        ]

    def _against_computer(self) -> Screen:
        def meet(army: Army) -> Screen:
            return Lobby(self.adapter, [army, self.adapter.seed_for(1)], self.again)

        if not self.saved:
            return self.adapter.editor(None, meet, self.again)
        return SideList(self.adapter, "Battle: Choose Your Army", meet, self.again)
