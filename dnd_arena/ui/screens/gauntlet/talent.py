"""A new level, and its choice of talents."""

from collections.abc import Sequence

from dnd_arena.core.text import Role
from dnd_arena.rulesets.gauntlet.actions import Learn
from dnd_arena.rulesets.gauntlet.describe import perk_text
from dnd_arena.rulesets.gauntlet.help import BEST_PLAY
from dnd_arena.ui.screen import Hint, Next, Screen
from dnd_arena.ui.screens.gauntlet.big_numbers import big_number
from dnd_arena.ui.screens.gauntlet.cards import CardScreen
from dnd_arena.ui.screens.gauntlet.details import DetailsScreen
from dnd_arena.ui.screens.gauntlet.odds_text import (
    beyond_the_bout,
    boss_odds_text,
    change_cells,
)
from dnd_arena.ui.screens.gauntlet.run import Run
from dnd_arena.ui.screens.gauntlet.scene import gladiator_picture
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
from dnd_arena.ui.widgets.gladiator_sprite import Pose


class TalentScreen(CardScreen):
    verb = "learn"
    help = (
        "# Levels",
        "Each level adds hit points and offers three talents, of which you keep one for the rest "
        "of the run. Every even level adds 1 to your attack. Harder foes give more experience.",
        "Each talent shows what it would change against this act's boss. It may be worth more or "
        "less against others, and more beside a talent that you take later.",
        *BEST_PLAY,
    )

    def __init__(self, run: Run) -> None:
        super().__init__(run, [talent.name for talent in run.state.talents])
        gladiator, boss = self.state.gladiator, self.state.boss
        assert boss is not None
        self.title, self._boss = f"Level {gladiator.level}!", boss
        self.tasks = [
            run.solving.odds(each, boss)
            for each in (gladiator, *map(gladiator.given, self.state.talents))
        ]

    def body(self) -> Widget:
        gladiator, now = self.state.gladiator, self.tasks[0]
        attack = "" if gladiator.level % 2 else " and +1 attack"
        gains = Role.GOOD(f"+{gladiator.terms.hp_per_level} hit points{attack}")
        level = [Role.GOLD(row) for row in big_number(gladiator.level, self.app.draws_ascii)]
        banner = Row(
            Art(*gladiator_picture(gladiator, Pose.VICTORIOUS, Role.GOLD)),
            Lines("", Role.GOLD("LEVEL"), *level),
            Lines("", "", gains, "Choose a talent."),
            widths=(30, 12, None),
        )
        note = Paragraphs(boss_odds_text(self._boss, now), align="^")
        cards = self.cards([self._card(place) for place in range(len(self.names))])
        return Centre(GridOrPlain(banner, (gains, ".")), "", cards, note, width=90)

    def other_hints(self) -> Sequence[Hint]:
        return [Hint("i", "details")]

    def other_key(self, key: str) -> Next:
        if key == "i":
            return DetailsScreen(self.run, self._boss, lambda: self)
        return super().other_key(key)

    def take(self, place: int) -> Screen:
        return self.run.act_and_show(Learn(self.names[place]))

    def _card(self, place: int) -> Widget:
        cost, death = change_cells(
            self.tasks[0], self.tasks[place + 1], beyond_the_bout(self.state.talents[place])
        )
        effect = Lines((Role.MUTED("After boss "), cost), (Role.MUTED("Risk of death "), death))
        return Column("", Fixed(6, perk_text(self.state.talents[place])), effect)
