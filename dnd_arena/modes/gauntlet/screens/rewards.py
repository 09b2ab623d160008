"""The screens that offer one of three rewards: a new level's talent, or a boss's trophy."""

from abc import abstractmethod
from collections.abc import Sequence

from dnd_arena.core.text import Role, Text
from dnd_arena.core.typeset import joined
from dnd_arena.modes.gauntlet.rules.actions import Learn, TakeTrophy
from dnd_arena.modes.gauntlet.rules.describe import build_name, perk_text
from dnd_arena.modes.gauntlet.rules.items import Perk
from dnd_arena.modes.gauntlet.screens.big_numbers import big_number
from dnd_arena.modes.gauntlet.screens.cards import CardScreen
from dnd_arena.modes.gauntlet.screens.details import DetailsScreen
from dnd_arena.modes.gauntlet.screens.run import Run
from dnd_arena.modes.gauntlet.screens.scene import gladiator_picture
from dnd_arena.modes.gladiator.sprite import Pose
from dnd_arena.ui.commands import Command, Guard
from dnd_arena.ui.screen import Screen
from dnd_arena.ui.widgets import (
    Art,
    Centre,
    Column,
    Fixed,
    GridOrPlain,
    Lines,
    Paragraphs,
    Row,
    Widget,
)

_CHEST = ("  .-------.  ", " / * . * . \\ ", "|====[o]====|", "|___________|")


class _RewardScreen(CardScreen):
    """Offers perks on cards. Each says what it does; only the review says what it was worth."""

    def __init__(self, run: Run, perks: Sequence[Perk]) -> None:
        super().__init__(run, [perk.name for perk in perks])
        self._perks = perks

    @abstractmethod
    def emblem(self) -> Widget:
        """Returns the picture that stands beside the gladiator."""

    @abstractmethod
    def news(self) -> Text: ...

    @abstractmethod
    def prompt(self) -> str: ...

    def body(self) -> Widget:
        banner = Row(
            Art(*gladiator_picture(self.state.gladiator, Pose.VICTORIOUS, Role.GOLD)),
            self.emblem(),
            Lines("", "", self.news(), self.prompt()),
            widths=(26, 16, None),
        )
        note = Paragraphs(*self._note(), align="^")
        cards = self.cards([self._card(place) for place in range(len(self.names))])
        words = self.news(), " ", self.prompt()
        return Centre(GridOrPlain(banner, words), "", cards, note, width=90)

    def other_commands(self) -> Sequence[Command]:
        details = DetailsScreen(self.run, self.state.boss, lambda: self)
        return [Command("i", "your build, and the boss", lambda: details, guard=Guard.HARMLESS)]

    def _note(self) -> list[Text]:
        gladiator = self.state.gladiator
        owned = [perk.name for perk in gladiator.perks if perk.themes]
        if not (name := build_name(gladiator)):
            return []
        return [
            (
                Role.MUTED("Your build is "),
                Role.MAGIC(name),
                Role.MUTED(f", from {', '.join(owned)}."),
            )
        ]

    def _card(self, place: int) -> Widget:
        perk, own = self._perks[place], self.state.gladiator.themes
        themes = [(Role.MAGIC if theme in own else Role.MUTED)(theme) for theme in perk.themes]
        return Column("", Fixed(8, perk_text(perk)), Lines(joined(themes, ", "), align="^"))


class TalentScreen(_RewardScreen):
    verb = "learn"
    help = (
        "# Levels",
        "Each level adds hit points and offers three talents, of which you keep one for the rest "
        "of the run. Harder foes give more experience.",
        "A talent gives a trick, paints a face on a track, or pays for a pattern. Tricks make "
        "patterns, so look for talents that work together. Under each are its themes: offers lean "
        "towards the themes that you have.",
    )

    def __init__(self, run: Run) -> None:
        super().__init__(run, run.state.talents)
        self.title = f"Level {self.state.gladiator.level}!"

    def emblem(self) -> Widget:
        level = big_number(self.state.gladiator.level, self.app.draws_ascii)
        return Lines("", Role.GOLD("LEVEL"), *map(Role.GOLD, level), align="^")

    def news(self) -> Text:
        gladiator = self.state.gladiator
        attack = "" if gladiator.level % gladiator.terms.levels_per_attack else " and +1 attack"
        return Role.GOOD(f"+{gladiator.terms.hp_per_level} hit points{attack}.")

    def prompt(self) -> str:
        return "Choose a talent."

    def take(self, place: int) -> Screen:
        return self.run.act_and_show(Learn(self.names[place]))


class TrophyScreen(_RewardScreen):
    title = "The Spoils"
    verb = "take"
    help = (
        "# Trophies",
        "A beaten boss leaves three trophies, and you keep one for the rest of the run. Each gives "
        "much and takes a little.",
    )

    def __init__(self, run: Run) -> None:
        super().__init__(run, run.state.trophies)

    def emblem(self) -> Widget:
        return Art("", *map(Role.GOLD, _CHEST))

    def news(self) -> Text:
        return Role.GOOD(f"{self.state.history[-1].foe.name} has fallen.")

    def prompt(self) -> str:
        return "Take one trophy."

    def take(self, place: int) -> Screen:
        return self.run.act_and_show(TakeTrophy(self.names[place]))
