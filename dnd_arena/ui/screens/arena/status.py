"""The living character, as the status line and the main menu show it."""

from collections.abc import Callable

from dnd_arena.core.text import Role, Text, line, plural
from dnd_arena.core.typeset import clip, joined
from dnd_arena.reports.tables import bar
from dnd_arena.rulesets.arena.career import Career, experience_for
from dnd_arena.rulesets.arena.kernel import MAX_LEVEL
from dnd_arena.rulesets.gladiator.gear import ARMORS, WEAPONS, gold, price
from dnd_arena.storage.careers import SavedCareer
from dnd_arena.ui.app import App
from dnd_arena.ui.dialogs import Notice
from dnd_arena.ui.screen import Screen, ScreenFactory
from dnd_arena.ui.widgets import Column, GridOrPlain, Lines, Panel, Paragraphs, Row, Widget
from dnd_arena.ui.widgets.gladiator_sprite import Pose, gladiator_sprite


def with_character(app: App, back: ScreenFactory, then: Callable[[SavedCareer], Screen]) -> Screen:
    if saved := app.store.careers.living():
        return then(saved)
    advice = Role.MUTED("Choose Create Character on the main menu.")
    missing = Paragraphs(Role.STRONG("No Character Found"), "", advice, align="^")
    return Notice(app, "No Character Found", missing, back)


def career_status(career: Career | None) -> Text:
    if career is None:
        return Role.MUTED("No living character")
    fighter = career.fighter
    parts = (
        clip(Role.SIDE_A(fighter.name), 20),
        f"Level {fighter.level}",
        f"{fighter.hp} hp",
        f"AC {fighter.armor_class}",
        f"{career.experience:,} xp",
        Role.GOLD(f"{gold(career.gold)} gold"),
    )
    return joined(parts, Role.FRAME(" · "))


def level_progress(career: Career, width: int) -> Text:
    """A bar of the way from this level to the next."""
    start, end = (experience_for(career.fighter.level + step) for step in (0, 1))
    done = end if career.fighter.level == MAX_LEVEL else career.experience
    return bar(done - start, end - start, width, Role.MAGIC)


def career_card(career: Career | None) -> Widget:
    if career is None:
        welcome = (
            "The sand is raked and the crowd is waiting.",
            "",
            "Roll a gladiator, buy gear, and beat twenty levels of opponents. You always see the "
            "exact odds. You die only once.",
            "",
            ("Press ", Role.KEY("a"), " to begin."),
        )
        return GridOrPlain(Panel("", Paragraphs(*welcome), "", title="The Arena"))
    fighter = career.fighter
    facts = Lines(
        f"{fighter.weapon.name}",
        f"{fighter.armor.name}",
        plural(career.fights, "win"),
        line(level_progress(career, 10), Role.MUTED(f" level {fighter.level}")),
        line(
            bar(career.best_win, MAX_LEVEL, 10, Role.GOLD),
            Role.MUTED(f" ladder {career.best_win}/{MAX_LEVEL}"),
        ),
    )
    picture = Row(
        gladiator_sprite(fighter.weapon, fighter.armor, Pose.READY, Role.SIDE_A),
        facts,
        widths=(16, None),
    )
    return GridOrPlain(Panel(Column("", picture, "", _advice(career)), title=fighter.name))


def _advice(career: Career) -> Text:
    if career.champion_after:
        return Role.GOLD(f"Champion, after {career.champion_after} fights.")
    fighter = career.fighter
    for kind, worn, table in (
        ("a weapon", fighter.weapon, WEAPONS),
        ("armor", fighter.armor, ARMORS),
    ):
        if worn == table[0] and career.gold >= price(table[1]):
            return (f"You can afford {kind}: press ", Role.KEY("b"), ".")
    return (f"Level {career.highest_open} awaits: press ", Role.KEY("d"), ".")
