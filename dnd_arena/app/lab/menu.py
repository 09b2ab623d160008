"""The Lab's menu."""

from collections.abc import Sequence
from functools import partial

from dnd_arena.app.lab.heat_map import HeatMap, pick_axis
from dnd_arena.app.lab.help import MENU_HELP, RULES_HELP
from dnd_arena.app.lab.odds import OddsPage
from dnd_arena.app.lab.pickers import pick
from dnd_arena.app.lab.settings import LabSettings, lab_modes
from dnd_arena.app.lab.sides import MatchupMenu, SideEditor
from dnd_arena.core.text import Role
from dnd_arena.lab.job import rules_title
from dnd_arena.ui.app import App
from dnd_arena.ui.menus import Entry
from dnd_arena.ui.screen import Screen, ScreenFactory


def open_menu(app: App, back: ScreenFactory) -> Screen:
    return LabMenu(LabSettings(app), back)


class LabMenu(MatchupMenu):
    title = "Lab"
    help = MENU_HELP

    def entries(self) -> Sequence[Entry]:
        app, lab, here = self.app, self.lab, self.refresh
        rows: list[tuple[str, str, ScreenFactory, str]] = [
            ("a", "Odds", partial(OddsPage, app, lab.job, here), "in full, with a chart"),
            ("b", "Heat map", partial(HeatMap, lab, here), "the odds as two fields vary"),
            ("c", "Change side A", partial(SideEditor, lab, 0, here), ""),
            ("d", "Change side B", partial(SideEditor, lab, 1, here), ""),
            ("e", "Swap the sides", self._swap, ""),
            ("f", "Rules", self._pick_rules, lab.job.title),
            ("g", "Heat map's rows", partial(pick_axis, lab, 0, here, here), lab.varied[0]),
            ("h", "Heat map's columns", partial(pick_axis, lab, 1, here, here), lab.varied[1]),
        ]
        if self._gladiator:
            rows.append(("i", "Make A my gladiator", self._take_gladiator, self._gladiator["name"]))
        return [Entry(key, label, action, [Role.MUTED(note)]) for key, label, action, note in rows]

    def refresh(self) -> Screen:
        self._gladiator = self.lab.gladiator()
        return super().refresh()

    def _swap(self) -> Screen:
        self.lab.set_sides(self.lab.side(1), self.lab.side(0))
        return self.refresh()

    def _take_gladiator(self) -> Screen:
        self.lab.set_sides(self._gladiator or {}, self.lab.side(1))
        return self.refresh()

    def _pick_rules(self) -> Screen:
        options = [
            (rules_title(mode, variant), "", partial(self._switch, mode.name, variant))
            for mode in lab_modes()
            for variant in mode.variants
        ]
        return pick(self.app, "Lab: Rules", options, self.lab.job.title, lambda: self, RULES_HELP)

    def _switch(self, mode: str, variant: str) -> Screen:
        lab = LabSettings(self.app, mode)
        lab.set_variant(variant)
        self.lab = lab
        return self.refresh()
