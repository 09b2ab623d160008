"""How an encounter looks: each side's creatures with their hit points, over the log."""

from dnd_arena.core.tables import bar
from dnd_arena.core.text import SIDE_ROLES, Role, Text
from dnd_arena.modes.encounter.rules.creatures import Encounter
from dnd_arena.modes.encounter.rules.fight import Ending, Event, Regain, Swing
from dnd_arena.ui.match.duel_view import DuelView
from dnd_arena.ui.match.mode_screens import ModeScreens
from dnd_arena.ui.widgets import Fixed, Panel, Table, Widget


class EncounterView(DuelView[Encounter, Ending, Event]):
    attacks = (Swing,)
    help = (
        "# What is shown",
        "Each side's panel lists its creatures and their hit points. If they do not all fit, those "
        "still standing come first. The log gives each attack's d20, bonus and armor class.",
    )

    def variant(self) -> str:
        return self.timeline.setup.variant

    def hit_points_by_round(self) -> None:
        return None

    def corner(self, seat: int, large: bool) -> Widget:
        setup = self.timeline.setup
        members = setup.members
        hp = [member.creature.hp for member in members]
        for event in self.timeline.past:
            if isinstance(event, Swing | Regain):
                hp[event.target if isinstance(event, Swing) else event.member] = event.hp_left
        height = min(max(sum(each.seat == side for each in members) for side in (0, 1)), 8 << large)
        own = [(each, left) for each, left in zip(members, hp, strict=True) if each.seat == seat]
        if len(own) > height:
            own.sort(key=lambda pair: not pair[1])
        rows: list[list[Text]] = [
            [
                (SIDE_ROLES[seat] if left else Role.MUTED)(name),
                bar(left, creature.hp, 20 if large else 8),
                f"{left}/{creature.hp}" if left else Role.MUTED("down"),
            ]
            for (_, name, creature), left in own
        ]
        if len(rows) > height:
            rows[height - 1 :] = [[Role.MUTED(f"and {len(rows) - height + 1} more")]]
        title = SIDE_ROLES[seat](self.timeline.mode.side_names(setup)[seat])
        table = Fixed(height, Table(rows, align="<<>"))
        return Panel(table, title=title, note=self.result_mark(seat))


SCREENS = ModeScreens(view=EncounterView)
