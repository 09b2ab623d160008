"""The Lab's menu."""

from collections.abc import Sequence
from functools import partial

from dnd_arena.core.text import Role
from dnd_arena.lab.job import Job
from dnd_arena.rulesets import get_mode
from dnd_arena.ui.game import Game
from dnd_arena.ui.screen import Screen, Way
from dnd_arena.ui.screens.lab.bench import EXAMPLES, Bench
from dnd_arena.ui.screens.lab.heat_map import HeatMap, pick_axis
from dnd_arena.ui.screens.lab.odds import OddsPage
from dnd_arena.ui.screens.lab.pickers import Picker
from dnd_arena.ui.screens.lab.sides import BenchMenu, SideEditor
from dnd_arena.ui.screens.menus import Entry


def open_menu(game: Game, back: Way) -> Screen:
    return LabMenu(Bench(game), back)


class LabMenu(BenchMenu):
    title = "Lab"

    def entries(self) -> Sequence[Entry]:
        game, bench, here = self.game, self.bench, self.refresh
        rows: list[tuple[str, str, Way, str]] = [
            ("a", "Odds", partial(OddsPage, game, bench.job, here), "in full, with a chart"),
            ("b", "Heat map", partial(HeatMap, bench, here), "the odds as two fields vary"),
            ("c", "Change side A", partial(SideEditor, bench, 0, here), ""),
            ("d", "Change side B", partial(SideEditor, bench, 1, here), ""),
            ("e", "Swap the sides", self._swap, ""),
            ("f", "Rules", self._pick_rules, bench.job.title),
            ("g", "Heat map's rows", partial(pick_axis, bench, 0, here, here), bench.varied[0]),
            ("h", "Heat map's columns", partial(pick_axis, bench, 1, here, here), bench.varied[1]),
        ]
        if self._gladiator:
            rows.append(("i", "Make A my gladiator", self._take_gladiator, self._gladiator["name"]))
        return [Entry(key, label, action, [Role.MUTED(note)]) for key, label, action, note in rows]

    def refresh(self) -> Screen:
        self._gladiator = self.bench.gladiator()
        return super().refresh()

    def _swap(self) -> Screen:
        self.bench.set_sides(self.bench.side(1), self.bench.side(0))
        return self.refresh()

    def _take_gladiator(self) -> Screen:
        self.bench.set_sides(self._gladiator or {}, self.bench.side(1))
        return self.refresh()

    def _pick_rules(self) -> Screen:
        options = [
            (Job.find(mode=mode, variant=variant).title, "", partial(self._switch, mode, variant))
            for mode in EXAMPLES
            for variant in get_mode(mode).variants
        ]
        return Picker(self.game, "Lab: Rules", options, self.bench.job.title, lambda: self)

    def _switch(self, mode: str, variant: str) -> Screen:
        bench = Bench(self.game, mode)
        bench.set_variant(variant)
        self.bench = bench
        return self.refresh()
