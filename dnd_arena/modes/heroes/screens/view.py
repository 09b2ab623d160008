"""How a duel or a trial looks: the two combatants, their dice, and the log."""

from collections.abc import Sequence

from dnd_arena.core.text import SIDE_ROLES, Role, Text, damage_role, line, plural
from dnd_arena.modes.heroes.rules.duel import Coin, Duel, Event, Hit, Miss, Standing
from dnd_arena.modes.heroes.screens.portraits import ACTION_WIDTH, in_action
from dnd_arena.modes.heroes.screens.sheet import combat_stats
from dnd_arena.ui.match.duel_view import DuelView
from dnd_arena.ui.widgets import Column, Fixed, Gauge, LabelledValues, Lines, Panel, Row, Widget


class HeroesView(DuelView[Duel, Standing, Event]):
    attacks = (Hit, Miss)

    def variant(self) -> str:
        return self.timeline.setup.variant

    def hit_points_by_round(self) -> list[tuple[int, int]]:
        return [event.hit_points for event in self.timeline.past if isinstance(event, Standing)]

    def corner(self, seat: int, large: bool) -> Widget:
        duel, past = self.timeline.setup, self.timeline.past
        who, role = duel.combatants[seat], SIDE_ROLES[seat]
        wounds = [event for event in past if isinstance(event, Hit) and event.attacker != seat]
        hp = wounds[-1].hp_left if wounds else who.hit_points
        hurt = wounds[-1].damage if wounds and wounds[-1].round == self.timeline.round else 0
        lately = [event for event in past[-4:] if event.round == self.timeline.round]
        blow = next((e for e in lately if isinstance(e, Hit | Miss) and e.attacker == seat), None)
        first = any(isinstance(event, Coin) and event.first == seat for event in lately)
        news = (
            "Won the coin" if first else "",
            damage_role(1 - seat, 0)(f"-{hurt} hp") if hurt else "",
        )
        brief = (who.kind, who.weapon.name, Role.MUTED(f"Armor {who.armor}"))
        facts = self._stats_column(seat, news) if large else Lines(*brief, *news, align="<>"[seat])
        picture = in_action(who.kind, role, seat == 1, isinstance(blow, Hit), not hp, large)
        width = ACTION_WIDTH * (2 if large else 1)
        if seat:
            middle = Row(picture, facts, widths=(width, None), gap=int(large))
        else:
            middle = Row(facts, picture, widths=(None, width))
        dice = Fixed(2, Lines(*self._dice_lines(blow)) if blow else None)
        gap = "" if large else None
        return Panel(
            Gauge("HP", hp, who.hit_points),
            gap,
            middle,
            gap,
            dice,
            title=role(duel.names[seat]),
            note=self.result_mark(seat),
        )

    def _stats_column(self, seat: int, news: Sequence[Text]) -> Widget:
        combatants = self.timeline.setup.combatants
        who, faces = (
            combatants[seat],
            combatants[seat].weapon.hitting_faces(combatants[1 - seat].armor),
        )
        blows = [e for e in self.timeline.past if isinstance(e, Hit | Miss) and e.attacker == seat]
        hits = sum(isinstance(blow, Hit) for blow in blows)
        stats = LabelledValues(
            ("Weapon", who.weapon.name),
            *combat_stats(who)[1:],
            ("To hit", f"{faces / 20:.0%}"),
            ("So far", f"{plural(hits, 'hit')} of {len(blows)}" if blows else "no attack"),
        )
        return Column(Role.STRONG(who.kind), "", stats, Lines(*news))

    def _dice_lines(self, blow: Hit | Miss) -> list[Text]:
        combatants, role = self.timeline.setup.combatants, damage_role(blow.attacker, 0)
        weapon, armor = combatants[blow.attacker].weapon, combatants[1 - blow.attacker].armor
        aim = line(Role.MUTED("Never misses: "))
        if blow.roll is not None and weapon.attack is not None:
            total = f"{weapon.attack:+} = {blow.roll + weapon.attack} vs Armor {armor} "
            aim = line(Role.MUTED("d20 "), Role.STRONG(f"[{blow.roll}]"), total)
        if isinstance(blow, Miss):
            return [(aim, Role.MUTED("miss"))]
        harm = line(
            f"{weapon.bonus} + " if weapon.bonus else "", Role.STRONG(f"[{blow.damage_roll}]")
        )
        times = weapon.blades * (3 if blow.tripled else 1)
        if times > 1:
            harm = line("(", harm, f") x {times}")
        tripled = Role.CRITICAL(" TRIPLE") if blow.tripled else ""
        return [(aim, role("hit")), (harm, " = ", role(f"{blow.damage} damage"), tripled)]
