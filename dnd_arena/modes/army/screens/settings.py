"""The units on offer and the terms of battle, which the menu and the builder can both change."""

from collections.abc import Sequence

from msgspec.structs import replace

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import fold_name, whole_number
from dnd_arena.modes.army.rules.army import Army, Squad
from dnd_arena.modes.army.rules.draft import BUDGET_LIMIT, Terms
from dnd_arena.modes.army.rules.units import Catalogue
from dnd_arena.modes.army.saved import TERMS
from dnd_arena.ui.app import App
from dnd_arena.ui.screen import Screen
from dnd_arena.ui.sides.adapter import SideAdapter

VARIANTS = {
    "line": "Any mix of units, in order. Every shot hits the enemy's front unit.",
    "stack": "One kind of unit a side. Damage beyond a kill carries into the next unit.",
}
_NO_BUDGET = "none"


class ArmySettings:
    def __init__(self, app: App) -> None:
        self._notes = app.store.notes
        self.terms = self._notes.get(TERMS) or Terms()
        self.catalogue: Catalogue = app.mode("army").content
        self.cheapest = min(unit.cost for unit in self.catalogue.values())

    @property
    def budget_text(self) -> str:
        return _NO_BUDGET if self.terms.budget is None else f"{self.terms.budget:,}"

    def unspent(self, squads: Sequence[Squad]) -> int:
        return self.terms.unspent(squads, self.cheapest)

    def switch_variant(self) -> None:
        self._set_terms(
            replace(self.terms, variant="stack" if self.terms.variant == "line" else "line")
        )

    def ask_budget(self, adapter: SideAdapter[Army], here: Screen) -> Screen:
        def accept(text: str) -> Screen:
            try:
                lifted = fold_name(text) == _NO_BUDGET
                budget = None if lifted else whole_number("it", text, self.cheapest, BUDGET_LIMIT)
            except InputError as error:
                raise InputError(f"type {_NO_BUDGET} for no budget; otherwise {error}") from None
            self._set_terms(replace(self.terms, budget=budget))
            return here

        about = (
            f"What each army may cost. Type {_NO_BUDGET} to lift the limit: the computer then "
            "spends what you spend."
        )
        return adapter.ask(here, "Budget:", accept, about, self.budget_text)

    def _set_terms(self, terms: Terms) -> None:
        self._notes.put(TERMS, terms)
        self.terms = terms
