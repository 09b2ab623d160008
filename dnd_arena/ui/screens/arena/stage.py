"""How an arena fight looks: two fighters, the dice of their latest blows, and the log."""

from dnd_arena.core.text import SIDE_ROLES, Role, Text, damage_role, line
from dnd_arena.rulesets.arena import kernel
from dnd_arena.rulesets.arena.fighter import Fighter
from dnd_arena.rulesets.arena.rules import Aftermath, Attack, Event, Initiative, Setup
from dnd_arena.ui.screens.arena.figures import WIDTH, Pose, figure
from dnd_arena.ui.screens.arena.stats import damage_text
from dnd_arena.ui.screens.reel import ROUND_SECONDS, Stage
from dnd_arena.ui.typeset import clip
from dnd_arena.ui.widgets import Column, Either, Fixed, Gauge, Lines, Panel, Row, Widget


def _die(face: int) -> Text:
    return Role.STRONG(f"[{face}]")


class ArenaStage(Stage[Setup, Aftermath, Event]):
    def scene(self) -> Widget:
        return Column(Either(Row(self.corner(0), self.corner(1))), self.log())

    def log(self) -> Widget:
        return Panel(self.reel.log(), title=f"Round {self.reel.round}" if self.reel.round else "")

    def pause(self) -> float:
        between_attacks = self.game.settings.pause_between == "attacks"
        return ROUND_SECONDS if between_attacks else super().pause()

    def corner(self, seat: int) -> Widget:
        fighter, role = self.reel.setup.fighters[seat], SIDE_ROLES[seat]
        attacks = [event for event in self.reel.past[-2:] if isinstance(event, Attack)]
        blow = next((attack for attack in attacks if attack.attacker == seat), None)
        wound = next((attack for attack in attacks if attack.attacker != seat), None)
        hp = wound.hp_left if wound else fighter.hp
        if blow and blow.round != self.reel.round:
            blow = None
        pose = Pose.STRIKING if blow and blow.hit else Pose.READY
        if self.reel.at_end:
            pose = Pose.VICTORIOUS if hp else Pose.FALLEN
        hurt = wound.damage if wound and wound.round == self.reel.round else 0
        facts = Lines(
            fighter.weapon.name,
            Role.MUTED(f"{fighter.attack_bonus:+} to hit, {damage_text(fighter)}"),
            fighter.armor.name,
            Role.MUTED(f"AC {fighter.armor_class}"),
            damage_role(1 - seat, 0)(f"-{hurt} hp") if hurt else "",
            align=">" if seat else "<",
        )
        picture = figure(fighter, pose, role if hp else Role.MUTED, facing_left=seat == 1)
        if seat:
            middle = Row(picture, facts, widths=(WIDTH, None))
        else:
            middle = Row(facts, picture, widths=(None, WIDTH))
        title = line(clip(role(fighter.name), 23), f", level {fighter.level}")
        dice = Fixed(2, Lines(*self._dice(seat, fighter, blow)))
        return Panel(Gauge("HP", hp, fighter.hp), middle, dice, title=title)

    def _dice(self, seat: int, fighter: Fighter, blow: Attack | None) -> list[Text]:
        opening = self.reel.fresh[0]
        if isinstance(opening, Initiative):
            natural, quickness = opening.rolls[seat], kernel.modifier(fighter.dexterity)
            roll = (
                Role.MUTED("Initiative "),
                _die(natural),
                f"{quickness:+} = {natural + quickness}",
            )
            return [roll, Role.STRONG("Strikes first") if opening.first == seat else ""]
        if blow is None:
            return []
        armor_class = self.reel.setup.fighters[1 - seat].armor_class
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
