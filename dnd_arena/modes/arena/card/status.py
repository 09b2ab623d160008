"""The living character, as the status line and the main menu show it."""

from collections.abc import Callable, Iterator

from dnd_arena.core.tables import bar
from dnd_arena.core.text import Role, Text, line, plural
from dnd_arena.core.typeset import clip, joined
from dnd_arena.modes.arena.help import HELP
from dnd_arena.modes.arena.rules.career import Career, experience_for
from dnd_arena.modes.arena.rules.catalogue import Catalogue
from dnd_arena.modes.arena.rules.kernel import MAX_LEVEL
from dnd_arena.modes.arena.saved import Careers, SavedCareer
from dnd_arena.modes.gladiator.gear import gold
from dnd_arena.modes.gladiator.sprite import Pose, gladiator_sprite
from dnd_arena.ui.app import App
from dnd_arena.ui.dialogs import Notice
from dnd_arena.ui.incremental import IncrementalTask
from dnd_arena.ui.screen import Screen, ScreenFactory
from dnd_arena.ui.widgets import Fixed, GridOrPlain, Lines, Panel, Paragraphs, Row, Widget


def with_character(app: App, back: ScreenFactory, then: Callable[[SavedCareer], Screen]) -> Screen:
    """Open `then` for the living gladiator, or a notice if there is none."""
    if saved := Careers(app.store).living():
        return then(saved)
    advice = Role.MUTED("Choose Create Character on the main menu.")
    missing = Paragraphs(Role.STRONG("No Character Found"), "", advice, align="^")
    return Notice(app, "No Character Found", missing, back)


def catalogue_of(app: App) -> Catalogue:
    """Return the gear on sale, including the user's own."""
    catalogue: Catalogue = app.mode("arena").content
    return catalogue


def career_status(career: Career | None) -> Text:
    """Return the status line: the gladiator's name, level, main stats and gold."""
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
    """Return a bar that shows the progress from this level to the next."""
    start, end = (experience_for(career.fighter.level + step) for step in (0, 1))
    done = end if career.fighter.level == MAX_LEVEL else career.experience
    return bar(done - start, end - start, width, Role.MAGIC)


class CareerCard:
    """Shows the gladiator on the main menu, and works out advice after the first frame."""

    help = HELP

    def __init__(self, app: App) -> None:
        saved = Careers(app.store).living()
        self._app, self._career = app, saved.career if saved else None
        self._advice = IncrementalTask(self._advice_in_steps())

    def starting_key(self, wanted: str | None) -> str | None:
        """Returns the menu key for the cursor to start on, given whether a career is under way."""
        # With a character, a hasty Enter should lead to the ladder, not to replacing it.
        if self._career:
            return "d" if wanted in ("a", None) else wanted
        if wanted is None and not Careers(self._app.store).is_empty():
            return "a"
        # Without one, the career's other entries lead nowhere.
        return "a" if wanted in ("b", "c", "d") else wanted

    def status(self) -> Text:
        return career_status(self._career)

    def delay(self) -> float | None:
        return self._advice.delay() if self._career else None

    def work(self) -> None:
        self._advice.work()

    def widget(self) -> Widget:
        return _career_panel(self._career, self._advice.value)

    def _advice_in_steps(self) -> Iterator["Text | None"]:
        from dnd_arena.modes.arena.card.advice import advice_in_steps

        if career := self._career:
            for advice in advice_in_steps(career, career.highest_open, catalogue_of(self._app)):
                yield (advice.text(), ": press ", Role.KEY("b"), ".") if advice else None


def _career_panel(career: Career | None, advice: "Text | None") -> Widget:
    if career is None:
        welcome = (
            "Roll a gladiator, buy gear, and beat twenty levels of opponents. You always see the "
            "exact odds. You die only once.",
            "",
            ("Press ", Role.KEY("a"), " for a classic career."),
        )
        return GridOrPlain(Panel(Paragraphs(*welcome), title="The Arena"))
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
    closing = Fixed(2, advice or _next_step(career))
    return GridOrPlain(Panel(picture, closing, title=fighter.name), advice)


def _next_step(career: Career) -> Text:
    if career.champion_after:
        return Role.GOLD(f"Champion, after {career.champion_after} fights.")
    return (f"Level {career.highest_open} awaits: press ", Role.KEY("d"), ".")
