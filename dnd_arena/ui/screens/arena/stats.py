"""A character's sheet."""

from dnd_arena.core.text import Role, Text, line
from dnd_arena.reports.tables import bar
from dnd_arena.rulesets.arena import kernel
from dnd_arena.rulesets.arena.career import Career, experience_for
from dnd_arena.rulesets.arena.fighter import Fighter
from dnd_arena.rulesets.arena.mode import HELP
from dnd_arena.rulesets.gladiator.gear import gold
from dnd_arena.rulesets.gladiator.scores import MAX_SCORE, MIN_SCORE, modifier
from dnd_arena.ui.app import App
from dnd_arena.ui.dialogs import AnyKeyScreen
from dnd_arena.ui.screen import Screen, ScreenFactory
from dnd_arena.ui.screens.arena.status import with_character
from dnd_arena.ui.terminal.inputs import Key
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
from dnd_arena.ui.widgets.gladiator_sprite import WIDTH, Pose, gladiator_sprite


def _scores(fighter: Fighter) -> list[tuple[str, int]]:
    scores = fighter.strength, fighter.dexterity, fighter.constitution
    return list(zip(("Strength", "Dexterity", "Constitution"), scores, strict=True))


def _score(score: int) -> str:
    return f"{score} ({modifier(score):+})"


def score_table(fighter: Fighter) -> Widget:
    uses = ("attack and damage", "armor, initiative", "hit points")
    span = MAX_SCORE - MIN_SCORE + 1
    rows = [
        (name, Role.STRONG(_score(score)), bar(score - MIN_SCORE + 1, span, span), Role.MUTED(use))
        for (name, score), use in zip(_scores(fighter), uses, strict=True)
    ]
    told = LabelledValues(*((name, _score(score)) for name, score in _scores(fighter)))
    return GridOrPlain(Table(rows, align="<>"), told)


def damage_text(fighter: Fighter) -> str:
    """The weapon's dice with StrMod, such as 1d6+2."""
    might = fighter.strength_modifier
    return fighter.weapon.damage + (f"{might:+}" if might else "")


def view_stats(app: App, back: ScreenFactory) -> Screen:
    return with_character(app, back, lambda saved: StatsScreen(app, saved.career, back))


class StatsScreen(AnyKeyScreen):
    title = "View Stats"
    help = HELP

    def __init__(self, app: App, career: Career, back: ScreenFactory) -> None:
        super().__init__(app, back)
        self._career = career

    def body(self) -> Widget:
        career, fighter = self._career, self._career.fighter
        least, most = fighter.damage_range
        weapon = fighter.weapon
        sheet = LabelledValues(
            ("Name", Role.SIDE_A(fighter.name)),
            ("Level", str(fighter.level)),
            *((name, _score(score)) for name, score in _scores(fighter)),
            ("Hit Points", str(fighter.hp)),
            ("Experience", self._experience()),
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

    def _experience(self) -> Text:
        career, level = self._career, self._career.fighter.level
        if level == kernel.MAX_LEVEL or not career.alive:
            return f"{career.experience:,}"
        missing = experience_for(level + 1) - career.experience
        return line(
            f"{career.experience:,}", Role.MUTED(f" ({missing:,} more to level {level + 1})")
        )

    def _footnotes(self) -> list[tuple[str, Text]]:
        career, origin = self._career, self._career.origin
        notes = [
            *(["pay is capped"] if career.capped_pay else []),
            *(["unranked: chosen seed"] if origin.chosen else []),
            *([] if career.always_saved else ["unranked: not saved"]),
        ]
        rows: list[tuple[str, Text]] = [("Career", "; ".join(notes))] if notes else []
        if origin.chosen or not career.alive:
            rows.append(("Seed", career_seed(career)))
        return rows


def career_seed(career: Career) -> str:
    origin = career.origin
    return origin.seed + (f" (character {origin.number})" if origin.number > 1 else "")
