"""The rewards that are one of three: a new level's talent, and a boss's trophy."""

from abc import abstractmethod
from collections.abc import Sequence

from dnd_arena.core.text import Role, Text, plural
from dnd_arena.modes.gauntlet.help import BEST_PLAY
from dnd_arena.modes.gauntlet.rules.actions import Learn, TakeTrophy
from dnd_arena.modes.gauntlet.rules.describe import perk_text
from dnd_arena.modes.gauntlet.rules.items import Perk
from dnd_arena.modes.gauntlet.rules.setup import BOUTS_IN_ACT
from dnd_arena.modes.gauntlet.screens import ratings
from dnd_arena.modes.gauntlet.screens.big_numbers import big_number
from dnd_arena.modes.gauntlet.screens.cards import CardScreen
from dnd_arena.modes.gauntlet.screens.details import DetailsScreen
from dnd_arena.modes.gauntlet.screens.odds_text import (
    beyond_the_bout,
    change_cells,
    unhurt_odds_text,
)
from dnd_arena.modes.gauntlet.screens.run import Run
from dnd_arena.modes.gauntlet.screens.scene import gladiator_picture
from dnd_arena.modes.gladiator.sprite import Pose
from dnd_arena.ui.screen import Hint, Next, Screen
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
    """Perks on cards, each with what it would change against the act's boss.

    That is from full health: wounds can be healed first, and near death nothing seems to matter.
    """

    def __init__(self, run: Run, perks: Sequence[Perk]) -> None:
        super().__init__(run, [perk.name for perk in perks])
        gladiator, boss = self.state.gladiator.unhurt(), self.state.boss
        assert boss is not None
        self._perks, self._boss = perks, boss
        self._odds = [
            run.solving.odds(each, boss) for each in (gladiator, *map(gladiator.given, perks))
        ]
        self.tasks = run.ratings.if_shown(self._odds)

    @abstractmethod
    def emblem(self) -> Widget:
        """What stands beside the gladiator."""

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

    def other_hints(self) -> Sequence[Hint]:
        return [self.run.ratings.hint, Hint("i", "details")]

    def other_key(self, key: str) -> Next:
        if key == "i":
            return DetailsScreen(self.run, self._boss, lambda: self)
        if key == ratings.KEY:
            self.run.ratings.toggle()
            self.tasks = self.run.ratings.if_shown(self._odds)
        return super().other_key(key)

    def _note(self) -> list[Text]:
        if not self.run.ratings.shown:
            return [("This act's boss is ", Role.SIDE_B(self._boss.name), "."), ""]
        bouts = -self.state.number % BOUTS_IN_ACT
        time_left = f"You have {plural(bouts, 'bout')} in which to grow stronger." if bouts else ""
        return [unhurt_odds_text(self._boss, self._odds[0]), Role.MUTED(time_left)]

    def _card(self, place: int) -> Widget:
        perk = self._perks[place]
        cost, death = change_cells(self._odds[0], self._odds[place + 1], beyond_the_bout(perk))
        effect = Lines((Role.MUTED("After boss "), cost), (Role.MUTED("Risk of death "), death))
        return Column(
            "", Fixed(7, perk_text(perk)), Fixed(2, effect if self.run.ratings.shown else "")
        )


class TalentScreen(_RewardScreen):
    verb = "learn"
    help = (
        "# Levels",
        "Each level adds hit points and offers three talents, of which you keep one for the rest "
        "of the run. The first is a new move. Every even level adds 1 to your attack. Harder foes "
        "give more experience.",
        "Each talent shows what it would change against this act's boss. It may be worth more or "
        "less against others, and more beside a talent that you take later.",
        ratings.HELP,
        *BEST_PLAY,
    )

    def __init__(self, run: Run) -> None:
        super().__init__(run, run.state.talents)
        self.title = f"Level {self.state.gladiator.level}!"

    def emblem(self) -> Widget:
        level = big_number(self.state.gladiator.level, self.app.draws_ascii)
        return Lines("", Role.GOLD("LEVEL"), *map(Role.GOLD, level), align="^")

    def news(self) -> Text:
        gladiator = self.state.gladiator
        attack = "" if gladiator.level % 2 else " and +1 attack"
        return Role.GOOD(f"+{gladiator.terms.hp_per_level} hit points{attack}.")

    def prompt(self) -> str:
        moves = all(talent.move for talent in self.state.talents)
        return "Choose a move of your own." if moves else "Choose a talent."

    def take(self, place: int) -> Screen:
        return self.run.act_and_show(Learn(self.names[place]))


class TrophyScreen(_RewardScreen):
    title = "The Spoils"
    verb = "take"
    help = (
        "# Trophies",
        "A beaten boss leaves three trophies, and you keep one for the rest of the run. Each gives "
        "much and takes a little. It shows what it would change against the next boss.",
        ratings.HELP,
        *BEST_PLAY,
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
