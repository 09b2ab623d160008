"""How an arena fight looks: two fighters, the dice of their latest blows, and the log."""

from dnd_arena.core.text import SIDE_ROLES, Role, Text, damage_role, line
from dnd_arena.core.typeset import clip
from dnd_arena.rulesets.arena.fighter import Fighter
from dnd_arena.rulesets.arena.rules import Aftermath, Attack, Event, Initiative, Setup
from dnd_arena.rulesets.gladiator.scores import modifier
from dnd_arena.ui.match.timeline import ROUND_SECONDS, MatchView
from dnd_arena.ui.screens.arena.stats import damage_text
from dnd_arena.ui.widgets import Column, Fixed, Gauge, GridOrPlain, Lines, Panel, Row, Widget
from dnd_arena.ui.widgets.gladiator_sprite import WIDTH, Pose, gladiator_sprite


def _die(face: int) -> Text:
    return Role.STRONG(f"[{face}]")


class ArenaView(MatchView[Setup, Aftermath, Event]):
    def scene(self) -> Widget:
        return Column(GridOrPlain(Row(self.corner(0), self.corner(1))), self.log())

    def log(self) -> Widget:
        return Panel(
            self.timeline.log(), title=f"Round {self.timeline.round}" if self.timeline.round else ""
        )

    def pause(self) -> float:
        between_attacks = self.app.settings.pause_between == "attacks"
        return ROUND_SECONDS if between_attacks else super().pause()

    def corner(self, seat: int) -> Widget:
        fighter, role = self.timeline.setup.fighters[seat], SIDE_ROLES[seat]
        attacks = [event for event in self.timeline.past[-2:] if isinstance(event, Attack)]
        blow = next((attack for attack in attacks if attack.attacker == seat), None)
        wound = next((attack for attack in attacks if attack.attacker != seat), None)
        hp = wound.hp_left if wound else fighter.hp
        if blow and blow.round != self.timeline.round:
            blow = None
        pose = Pose.STRIKING if blow and blow.hit else Pose.READY
        if self.timeline.at_end:
            pose = Pose.VICTORIOUS if hp else Pose.FALLEN
        hurt = wound.damage if wound and wound.round == self.timeline.round else 0
        facts = Lines(
            fighter.weapon.name,
            Role.MUTED(f"{fighter.attack_bonus:+} to hit, {damage_text(fighter)}"),
            fighter.armor.name,
            Role.MUTED(f"AC {fighter.armor_class}"),
            damage_role(1 - seat, 0)(f"-{hurt} hp") if hurt else "",
            align=">" if seat else "<",
        )
        picture = gladiator_sprite(
            fighter.weapon, fighter.armor, pose, role if hp else Role.MUTED, facing_left=seat == 1
        )
        if seat:
            middle = Row(picture, facts, widths=(WIDTH, None))
        else:
            middle = Row(facts, picture, widths=(None, WIDTH))
        title = line(clip(role(fighter.name), 23), f", level {fighter.level}")
        dice = Fixed(2, Lines(*self._dice(seat, fighter, blow)))
        return Panel(Gauge("HP", hp, fighter.hp), middle, dice, title=title)

    def _dice(self, seat: int, fighter: Fighter, blow: Attack | None) -> list[Text]:
        opening = self.timeline.fresh[0]
        if isinstance(opening, Initiative):
            natural, quickness = opening.rolls[seat], modifier(fighter.dexterity)
            roll = (
                Role.MUTED("Initiative "),
                _die(natural),
                f"{quickness:+} = {natural + quickness}",
            )
            return [roll, Role.STRONG("Strikes first") if opening.first == seat else ""]
        if blow is None:
            return []
        armor_class = self.timeline.setup.fighters[1 - seat].armor_class
        total = f"{fighter.attack_bonus:+} = {blow.roll + fighter.attack_bonus} vs AC {armor_class}"
        aim = line(Role.MUTED("d20 "), _die(blow.roll), total, " ")
        if not blow.hit:
            return [(aim, Role.MUTED("miss"))]
        role, might = damage_role(seat, 0), fighter.strength_modifier
        rolls = [(_die(roll), f"{might:+} " if might else " ") for roll in blow.damage_rolls]
        return [
            (aim, Role.CRITICAL("CRITICAL") if blow.critical else role("hit")),
            (Role.MUTED(f"{fighter.weapon.damage} "), rolls, "= ", role(f"{blow.damage} damage")),
        ]
