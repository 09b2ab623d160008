"""The menu of army battles, and what the shared screens need of them."""

from collections.abc import Callable, Sequence
from functools import partial

from dnd_arena.core.dice import Dice
from dnd_arena.core.text import Role, Text
from dnd_arena.rulesets.army.army import Army, describe
from dnd_arena.rulesets.army.mode import MODE
from dnd_arena.rulesets.army.recruiter import DEFAULT_BUDGET, recruit
from dnd_arena.rulesets.army.units import PRESETS
from dnd_arena.ui.game import Game
from dnd_arena.ui.screen import Screen, Way
from dnd_arena.ui.screens.army.builder import Builder
from dnd_arena.ui.screens.army.camp import VARIANTS, Camp
from dnd_arena.ui.screens.army.sheet import listing
from dnd_arena.ui.screens.army.sprites import sprite
from dnd_arena.ui.screens.army.stage import ArmyStage
from dnd_arena.ui.screens.duels.home import Home
from dnd_arena.ui.screens.duels.kit import CARD_ROWS, Kit
from dnd_arena.ui.screens.duels.lists import Picker, saved_list
from dnd_arena.ui.screens.duels.lobby import Lobby, pick_both, pick_rival
from dnd_arena.ui.screens.fronts import Front
from dnd_arena.ui.screens.menus import Entry
from dnd_arena.ui.widgets import Lines, Row, Widget

FRONT = Front(stage=ArmyStage)


def open_menu(game: Game, back: Way) -> Screen:
    return ArmyMenu(ArmyKit(game), back)


class ArmyKit(Kit[Army]):
    mode = MODE
    noun, nouns, contest = "army", "armies", "Battle"
    header = ("Army", "Cost", "Units")
    align = "<><"
    hides_odds = True

    def __init__(self, game: Game) -> None:
        super().__init__(game, Army)
        self.camp = Camp(game)

    def variants(self) -> dict[str, str]:
        variant = self.camp.terms.variant
        return {variant: VARIANTS[variant]}

    def cells(self, side: Army) -> Sequence[Text]:
        return Role.GOLD(f"{side.cost:,}"), describe(side.squads)

    def card(self, side: Army, variant: str) -> Widget:
        return listing(side, CARD_ROWS - 2)

    def sheet(self, side: Army) -> Widget:
        return Row(sprite(side.units[0], Role.SIDE_A), listing(side, 8), widths=(14, None))

    def drawn(self, dice: Dice, rival: Army | None) -> Army:
        terms = self.camp.terms
        budget = max(terms.budget or (rival.cost if rival else DEFAULT_BUDGET), self.camp.cheapest)
        return recruit(
            self.camp.catalogue, terms.variant, budget, dice, rival.name if rival else ""
        )

    def editor(self, original: Army | None, done: Callable[[Army], Screen], back: Way) -> Screen:
        return Builder(self, self.camp, original, done, back)

    def objection(self, side: Army) -> str:
        return self.camp.terms.objection(side.squads)


class ArmyMenu(Home[ArmyKit]):
    motto = "No dice and no luck: the better army, in the better order, wins."

    def banner(self) -> Widget:
        ours = (sprite(PRESETS[name], Role.SIDE_A) for name in ("Marine", "Siege Tank", "Goliath"))
        theirs = (
            sprite(PRESETS[name], Role.SIDE_B, facing_left=True)
            for name in ("Firebat", "Battlecruiser", "Vulture")
        )
        return Row(*ours, Lines("", Role.CRITICAL("- * -"), align="^"), *theirs)

    def entries(self) -> Sequence[Entry]:
        kit, camp, back = self.kit, self.kit.camp, self.again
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
                partial(pick_both, kit, back),
                about="Each of you builds or picks an army in turn, and then you watch.",
            ),
            Entry(
                "c",
                "Saved Armies",
                partial(saved_list, kit, partial(pick_rival, kit), back),
                about="Build an army for later, or edit or delete one.",
            ),
            Entry(
                "d",
                f"Variant: {camp.terms.variant}",
                camp.switch_variant,
                about=VARIANTS[camp.terms.variant],
            ),
            Entry(
                "e",
                f"Budget: {camp.budget_text}",
                partial(camp.ask_budget, kit, self),
                about="What each army may cost. Change it, or lift it.",
            ),
        ]

    def _against_computer(self) -> Screen:
        def meet(army: Army) -> Screen:
            return Lobby(self.kit, [army, self.game.new_seed()], self.again)

        if not self.saved:
            return self.kit.editor(None, meet, self.again)
        return Picker(self.kit, "Battle: Choose Your Army", meet, self.again)
