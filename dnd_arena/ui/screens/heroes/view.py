"""How a duel or a trial looks: the two combatants, their dice, and the log."""

from dnd_arena.core.text import SIDE_ROLES, Role, Text, damage_role, line
from dnd_arena.rulesets.heroes.duel import Coin, Duel, Event, Hit, Miss, Standing
from dnd_arena.ui.match.duel_view import DuelView
from dnd_arena.ui.screens.heroes.portraits import STAGE_WIDTH, in_action
from dnd_arena.ui.widgets import Fixed, Gauge, Lines, Panel, Row, Widget


class HeroesView(DuelView[Duel, Standing, Event]):
    attacks = (Hit, Miss)

    def variant(self) -> str:
        return self.timeline.setup.variant

    def corner(self, seat: int) -> Widget:
        duel, past = self.timeline.setup, self.timeline.past
        who, role = duel.combatants[seat], SIDE_ROLES[seat]
        wounds = [event for event in past if isinstance(event, Hit) and event.attacker != seat]
        hp = wounds[-1].hp_left if wounds else who.hit_points
        hurt = wounds[-1].damage if wounds and wounds[-1].round == self.timeline.round else 0
        lately = [event for event in past[-4:] if event.round == self.timeline.round]
        blow = next((e for e in lately if isinstance(e, Hit | Miss) and e.attacker == seat), None)
        first = any(isinstance(event, Coin) and event.first == seat for event in lately)
        facts = Lines(
            who.kind,
            who.weapon.name,
            Role.MUTED(f"Armor {who.armor}"),
            "Won the coin" if first else "",
            damage_role(1 - seat, 0)(f"-{hurt} hp") if hurt else "",
            align=">" if seat else "<",
        )
        picture = in_action(who.kind, role, seat == 1, isinstance(blow, Hit), fallen=not hp)
        if seat:
            middle = Row(picture, facts, widths=(STAGE_WIDTH, None))
        else:
            middle = Row(facts, picture, widths=(None, STAGE_WIDTH))
        dice = Fixed(2, Lines(*self._dice(blow)) if blow else None)
        return Panel(Gauge("HP", hp, who.hit_points), middle, dice, title=role(duel.names[seat]))

    def _dice(self, blow: Hit | Miss) -> list[Text]:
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
