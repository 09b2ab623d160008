"""A character's sheet."""

from dnd_arena.core.tables import bar
from dnd_arena.core.text import Role, Text, line
from dnd_arena.modes.arena.card.status import with_character
from dnd_arena.modes.arena.rules import kernel
from dnd_arena.modes.arena.rules.career import Career, experience_for
from dnd_arena.modes.arena.rules.fighter import Fighter
from dnd_arena.modes.arena.screens import help_texts
from dnd_arena.modes.gladiator.gear import gold
from dnd_arena.modes.gladiator.scores import MAX_SCORE, MIN_SCORE, modifier
from dnd_arena.modes.gladiator.sprite import WIDTH, Pose, gladiator_sprite
from dnd_arena.ui.app import App
from dnd_arena.ui.dialogs import AnyKeyScreen
from dnd_arena.ui.screen import Screen, ScreenFactory
from dnd_arena.ui.terminal.inputs import Key
from dnd_arena.ui.unranked import not_ranked
from dnd_arena.ui.widgets import (
    Centre,
    Clickable,
    Column,
    GridOrPlain,
    LabelledValues,
    Panel,
    Row,
    Table,
    Widget,
)


def score_rows(fighter: Fighter) -> list[tuple[str, str]]:
    """Return each score's name, paired with its value and modifier as text."""
    values = (f"{score} ({modifier(score):+})" for score in fighter.scores)
    return list(zip(("Strength", "Dexterity", "Constitution"), values, strict=True))


def score_table(fighter: Fighter) -> Widget:
    uses = ("attack and damage", "armor, initiative", "hit points")
    span = MAX_SCORE - MIN_SCORE + 1
    rows = [
        (name, Role.STRONG(text), bar(score - MIN_SCORE + 1, span, span), Role.MUTED(use))
        for (name, text), score, use in zip(score_rows(fighter), fighter.scores, uses, strict=True)
    ]
    return GridOrPlain(Table(rows, align="<>"), LabelledValues(*score_rows(fighter)))


def damage_text(fighter: Fighter) -> str:
    """Write the weapon's dice with all that is added to them, such as `1d6+2`."""
    bonus = fighter.damage_bonus
    return fighter.weapon.dice_text + (f"{bonus:+}" if bonus else "")


def view_stats(app: App, back: ScreenFactory) -> Screen:
    return with_character(app, back, lambda saved: StatsScreen(app, saved.career, back))


class StatsScreen(AnyKeyScreen):
    title = "View Stats"
    help = help_texts.SHEET

    def __init__(self, app: App, career: Career, back: ScreenFactory) -> None:
        super().__init__(app, back)
        self.career = career

    def body(self) -> Widget:
        career, fighter = self.career, self.career.fighter
        least, most = fighter.damage_range
        weapon = fighter.weapon
        sheet = LabelledValues(
            ("Name", Role.SIDE_A(fighter.name)),
            ("Level", str(fighter.level)),
            *score_rows(fighter),
            ("Hit Points", str(fighter.hp)),
            ("Experience", self._experience_text()),
            ("Gold", Role.GOLD(gold(career.gold))),
            ("", ""),
            ("Weapon", (weapon.name, Role.MUTED(f" ({weapon.damage}, {weapon.critical})"))),
            ("Attack", f"{fighter.attack_bonus:+} to hit, {least} to {most} damage"),
            ("Armor", (fighter.armor.name, Role.MUTED(f" ({fighter.armor.bonus:+})"))),
            ("Armor Class", str(fighter.armor_class)),
            ("", ""),
            ("Fights", f"{career.fights:,}"),
            ("Best win", f"level {career.best_win}" if career.best_win else "none yet"),
            *self._footnotes(),
        )
        pose = Pose.VICTORIOUS if career.champion_after else Pose.READY
        picture = gladiator_sprite(
            fighter.weapon,
            fighter.armor,
            Pose.FALLEN if career.fate == "dead" else pose,
            Role.SIDE_A,
        )
        columns = Row(Column("", "", picture), sheet, widths=(WIDTH, None), gap=1)
        return Clickable(Key("enter"), Centre(Panel(columns), width=76))

    def _experience_text(self) -> Text:
        career, level = self.career, self.career.fighter.level
        if level == kernel.MAX_LEVEL or not career.alive:
            return f"{career.experience:,}"
        missing = experience_for(level + 1) - career.experience
        return line(
            f"{career.experience:,}", Role.MUTED(f" ({missing:,} more to level {level + 1})")
        )

    def _footnotes(self) -> list[tuple[str, Text]]:
        career, origin = self.career, self.career.origin
        rows: list[tuple[str, Text]] = [("Career", "pay is capped")] if career.capped_pay else []
        if career.unranked:
            rows.append(("Rank", not_ranked(career.unranked)))
        if origin.chosen or not career.alive:
            rows.append(("Career seed", career_seed(self.app, career)))
        return rows


def career_seed(app: App, career: Career) -> Text:
    """Show the seed that gives a new character the same dice, unless it must stay secret."""
    origin = career.origin
    if not origin.chosen and not app.store.may_reveal(origin.seed):
        return Role.MUTED("secret, since the end could not be saved")
    which = f", character {origin.number}" if origin.number > 1 else ""
    return origin.seed, Role.MUTED(f" (for --seed{which})")
