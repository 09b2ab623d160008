"""How an arena fight looks: two fighters on the sand, the dice of their blows, and the log."""

from typing import NamedTuple

from dnd_arena.core.text import SIDE_ROLES, Role, Text, damage_role, line
from dnd_arena.core.typeset import clip, width_of
from dnd_arena.modes.arena.rules.damage_distribution import attack_chances
from dnd_arena.modes.arena.rules.fighter import Fighter
from dnd_arena.modes.arena.rules.narration import minimum_note
from dnd_arena.modes.arena.rules.ruleset import Aftermath, Attack, Event, Initiative, Setup
from dnd_arena.modes.arena.screens import help_texts
from dnd_arena.modes.arena.screens.stats import damage_text, score_rows
from dnd_arena.modes.gladiator import prose
from dnd_arena.modes.gladiator.sand import LEAST_ROWS, Figure, Mood, Sand
from dnd_arena.modes.gladiator.scores import modifier
from dnd_arena.modes.gladiator.sprite import Pose, gladiator_sprite
from dnd_arena.ui.match.timeline import ROUND_SECONDS, MatchView
from dnd_arena.ui.widgets import (
    BySize,
    Column,
    Fill,
    Fixed,
    Gauge,
    GridOrPlain,
    LabelledValues,
    Lines,
    Panel,
    Row,
    Widget,
)

_WIDE = 140  # columns from which each fighter's sheet stands beside the log
_SHEET_WIDTH = 34
_DICE_WIDTH = 39  # half of the smallest screen
_LEAST_LOG = 4  # rows, with its frame


class _Moment(NamedTuple):
    """Holds one fighter's condition at the frame being shown."""

    fighter: Fighter
    hp: int
    blow: Attack | None  # its own attack in this round
    damage_taken: int  # in this round


def _die(face: int) -> Text:
    return Role.STRONG(f"[{face}]")


class ArenaView(MatchView[Setup, Aftermath, Event]):
    fills_window = True
    help = help_texts.SCENE

    def scene(self) -> Widget:
        def layout(width: int, height: int) -> Widget:
            widths = None, _DICE_WIDTH, _DICE_WIDTH, None
            dice = Row("", self._dice(0), self._dice(1), "", widths=widths)
            return Column(self._floor(width, height), Fixed(3, dice), self._log(width))

        return GridOrPlain(BySize(layout), self._log(0))

    def scene_over(self, ending: Widget) -> Widget:
        """Draw the last frame above `ending`. The sand is left out if there is no room."""

        def layout(width: int, height: int) -> Widget:
            floor = self._floor(width, height)
            fits = floor.height(width) + _LEAST_LOG + ending.height(width) <= height
            return Column(floor if fits else None, self._log(width), ending)

        return GridOrPlain(BySize(layout), Column(self._log(0), ending))

    def pause(self) -> float:
        between_attacks = self.app.settings.pause_between == "attacks"
        return ROUND_SECONDS if between_attacks else super().pause()

    def _moment(self, seat: int) -> _Moment:
        """Returns a fighter's hit points, attack and damage taken in the round being shown."""
        timeline = self.timeline
        fighter = timeline.setup.fighters[seat]
        latest = {e.attacker: e for e in timeline.past[-2:] if isinstance(e, Attack)}
        blow, wound = latest.get(seat), latest.get(1 - seat)
        return _Moment(
            fighter,
            wound.hp_left if wound else fighter.hp,
            blow if blow and blow.round == timeline.round else None,
            wound.damage if wound and wound.round == timeline.round else 0,
        )

    def _log(self, width: int) -> Widget:
        title = f"Round {self.timeline.round}" if self.timeline.round else ""
        log = Panel(self.timeline.log(), title=title)
        if width < _WIDE:
            return log
        return Row(
            self._stats_panel(0),
            log,
            self._stats_panel(1),
            widths=(_SHEET_WIDTH, None, _SHEET_WIDTH),
        )

    def _floor(self, width: int, height: int) -> Widget:
        """Draw the two bars of hit points, above the crowd and the fighters on the sand."""
        moments = self._moment(0), self._moment(1)
        gauges = [
            Gauge(line(clip(role(m.fighter.name), 18)), m.hp, m.fighter.hp)
            for m, role in zip(moments, SIDE_ROLES, strict=True)
        ]
        mood, shout = self._crowd(*moments)
        sand = Sand(
            (self._figure(0, moments[0]), self._figure(1, moments[1])),
            mood,
            self.timeline.round,
            Role.STRONG(shout) if shout else "",
            rows=max(LEAST_ROWS, 2 * height // 5),
            left=_gear_lines(moments[0].fighter, ">" if width >= _WIDE else "<"),
            right=_gear_lines(moments[1].fighter, "<" if width >= _WIDE else ">"),
            end_width=width // 2 - (26 if width >= _WIDE else 19),
        )
        return Column(Row("", Row(*gauges, gap=2), "", widths=(1, None, 1)), sand)

    def _figure(self, seat: int, moment: _Moment) -> Figure:
        fighter, hp, blow, taken = moment
        pose = Pose.STRIKING if blow and blow.hit else Pose.READY
        if self.timeline.at_end:
            pose = Pose.VICTORIOUS if hp else Pose.FALLEN
        role = SIDE_ROLES[seat] if hp else Role.MUTED
        sprite = gladiator_sprite(fighter.weapon, fighter.armor, pose, role, facing_left=seat == 1)
        forward = 2 if pose is Pose.STRIKING else -1 if taken and hp else 0
        label = damage_role(1 - seat, 0)(f" -{taken} ") if taken else ""
        return Figure(sprite.texts, forward, label)

    def _crowd(self, favourite: _Moment, foe: _Moment) -> tuple[Mood, str]:
        """Return the crowd's mood and its shout. It always backs side A."""
        turn = self.timeline.round
        if self.timeline.at_end:
            name = f"{favourite.fighter.name[:20]}!"
            return (Mood.ROARING, f"{name} {name}") if favourite.hp else (Mood.MOURNING, "")
        if favourite.blow and favourite.blow.critical:
            return Mood.ROARING, prose.shout("critical", turn)
        if favourite.damage_taken > foe.damage_taken:
            return Mood.GASPING, prose.shout("hurt", turn)
        if foe.damage_taken:
            return Mood.CHEERING, prose.shout("hit", turn)
        return Mood.CALM, prose.shout("idle", turn) if turn else ""

    def _dice(self, seat: int) -> Widget:
        """Show a fighter's latest attack: in words, then its d20, then its damage."""
        fighter, hp, blow, _ = self._moment(seat)
        opening, align = self.timeline.fresh[0], "<>"[seat]
        if isinstance(opening, Initiative):
            natural, dex_mod = opening.rolls[seat], modifier(fighter.dexterity)
            roll = Role.MUTED("Initiative "), _die(natural), f"{dex_mod:+} = {natural + dex_mod}"
            first = Role.STRONG("Strikes first") if opening.first == seat else ""
            return Lines(first, roll, align=align)
        name, target = self.timeline.setup.names[seat], self.timeline.setup.fighters[1 - seat]
        turn = self.timeline.round + 2 * seat  # so that the two sides seldom get the same words
        if not hp:
            return Lines(f"{name} {prose.death_phrase(turn)}.", align=align)
        if blow is None:
            return Lines()
        bonus = fighter.attack_bonus
        total = f"{bonus:+} = {blow.roll + bonus} vs AC {target.armor_class} "
        aim = line(Role.MUTED("d20 "), _die(blow.roll), total)
        if not blow.hit:
            words = f"{fighter.weapon.name} {prose.miss_phrase(turn)}."
            return Lines(words, (aim, Role.MUTED("miss")), align=align)
        role = damage_role(seat, 0)
        verb = prose.hit_verb(fighter.weapon.name, turn, blow.critical)
        return Lines(
            role(f"{fighter.weapon.name} {verb} {target.name}."),
            (aim, Role.CRITICAL("CRITICAL") if blow.critical else role("hit")),
            _damage_sum(fighter, blow, role),
            align=align,
        )

    def _stats_panel(self, seat: int) -> Widget:
        fighter, target = (self.timeline.setup.fighters[s] for s in (seat, 1 - seat))
        blows = [e for e in self.timeline.past if isinstance(e, Attack) and e.attacker == seat]
        misses, _, criticals = attack_chances(
            fighter.weapon, fighter.attack_bonus, target.armor_class
        )
        sheet = LabelledValues(
            *score_rows(fighter),
            ("", ""),
            ("Hits on", f"{misses + 1}+ ({100 - 5 * misses}%)"),
            ("Damage", "{} to {}".format(*fighter.damage_range)),
            ("Critical", f"x{fighter.weapon.critical_rolls} ({5 * criticals}%)"),
            ("", ""),
            ("Hits so far", f"{sum(blow.hit for blow in blows)} of {len(blows)}"),
            ("Damage dealt", f"{sum(blow.damage for blow in blows):,}"),
        )
        return Panel(Fill(sheet), title=line(SIDE_ROLES[seat](fighter.name)))


def _gear_lines(fighter: Fighter, align: str) -> Widget:
    return Lines(
        Role.STRONG(f"Level {fighter.level}"),
        fighter.weapon.name,
        Role.MUTED(f"{fighter.attack_bonus:+} to hit, {damage_text(fighter)}"),
        fighter.armor.name,
        Role.MUTED(f"AC {fighter.armor_class}"),
        align=align,
    )


def _damage_sum(fighter: Fighter, blow: Attack, role: Role) -> Text:
    """Write how a blow's damage adds up, such as `1d6 [4]+2 = 6 damage`."""
    bonus = f"{fighter.damage_bonus:+}" if fighter.damage_bonus else ""
    rolls = [(_die(roll), bonus, " ") for roll in blow.damage_rolls]
    dice, damage = Role.MUTED(f"{fighter.weapon.dice_text} "), role(f"{blow.damage} damage")
    note = minimum_note(fighter, blow)
    forms: list[Text] = [(dice, rolls, "= ", damage), (rolls, "= ", damage), damage]
    if note:
        forms = [
            (dice, rolls, Role.MUTED(f"({note}): "), damage),
            (damage, Role.MUTED(f" ({note})")),
        ]
    return next((form for form in forms if width_of(form) < _DICE_WIDTH), forms[-1])
