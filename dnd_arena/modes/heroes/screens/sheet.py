"""A hero's stats, in brief and in full."""

from dnd_arena.core.text import Role, Text
from dnd_arena.modes.heroes.rules.combatant import Combatant
from dnd_arena.modes.heroes.rules.duel import VARIANTS
from dnd_arena.modes.heroes.rules.hero import LEVEL_UP_EXPERIENCE, Hero
from dnd_arena.modes.heroes.rules.trials import TRIALS
from dnd_arena.modes.heroes.screens import help
from dnd_arena.modes.heroes.screens.portraits import WIDTH, portrait
from dnd_arena.ui.app import App
from dnd_arena.ui.dialogs import AnyKeyScreen
from dnd_arena.ui.screen import ScreenFactory
from dnd_arena.ui.terminal.inputs import Key
from dnd_arena.ui.widgets import (
    Centre,
    Clickable,
    Column,
    LabelledValues,
    Panel,
    Row,
    Table,
    Widget,
)


def combat_stats(who: Combatant) -> list[tuple[str, Text]]:
    return [
        ("Hit points", str(who.hit_points)),
        ("Armor", str(who.armor)),
        ("Attack", who.weapon.attack_text),
        ("Damage", who.weapon.damage_text),
    ]


def card(hero: Hero, variant: str) -> Widget:
    """Returns a short summary of the hero, with a portrait and the stats for this variant."""
    who = hero.combatant(variant)
    (_, hit_points), *rest = combat_stats(who)
    stats = LabelledValues(("Weapon", who.weapon.name), ("HP", hit_points), *rest)
    return Column(
        (Role.STRONG(hero.kind), f", level {hero.level}"),
        f"Body {hero.body}, Mind {hero.mind}",
        "",
        Row(portrait(hero.kind, Role.PLAIN), stats, widths=(WIDTH, None)),
    )


def full_sheet(hero: Hero) -> Widget:
    goal = Role.MUTED(f" of {LEVEL_UP_EXPERIENCE:,} for level 2") if hero.level == 1 else ""
    who = LabelledValues(
        ("Name", Role.SIDE_A(hero.name)),
        ("Class", hero.class_name),
        ("Race", hero.race_name),
        ("Level", str(hero.level)),
        ("Experience", (f"{hero.experience:,}", goal)),
    )
    combatants = [hero.combatant(variant) for variant in VARIANTS]
    what = LabelledValues(
        ("Body", Role.STRONG(hero.body)),
        ("Mind", Role.STRONG(hero.mind)),
        ("Weapon", combatants[0].weapon.name),
        ("Trials", f"{hero.trials_won} of {len(TRIALS)} won"),
        ("Points", Role.GOLD(f"{hero.unspent_points} to spend") if hero.unspent_points else "none"),
    )
    rows = [
        (Role.MUTED(label), classic, skilled)
        for (label, classic), (_, skilled) in zip(*map(combat_stats, combatants), strict=True)
    ]
    stats = Table(rows, ("", "In classic", "In skilled and the trials"))
    picture = Column("", "", portrait(hero.kind, Role.SIDE_A))
    details = Column(Row(who, what, widths=(None, 22), gap=1), "", stats)
    return Row(picture, details, widths=(WIDTH, None), gap=1)


class HeroSheet(AnyKeyScreen):
    help = help.SHEET

    def __init__(self, app: App, hero: Hero, title: str, then: ScreenFactory) -> None:
        super().__init__(app, then)
        self.title, self._hero = title, hero

    def body(self) -> Widget:
        return Clickable(Key("enter"), Centre(Panel("", full_sheet(self._hero), ""), width=78))
