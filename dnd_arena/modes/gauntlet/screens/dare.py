"""A patron's dare: the chosen foe as it is, or under a handicap for a charm."""

from collections.abc import Sequence

from dnd_arena.core.text import Role
from dnd_arena.modes.gauntlet.help import BEST_PLAY, DARES
from dnd_arena.modes.gauntlet.rules.actions import Challenge
from dnd_arena.modes.gauntlet.rules.describe import perk_text
from dnd_arena.modes.gauntlet.rules.foes import Foe
from dnd_arena.modes.gauntlet.screens.cards import CardScreen
from dnd_arena.modes.gauntlet.screens.details import DetailsScreen
from dnd_arena.modes.gauntlet.screens.odds_text import (
    beyond_the_bout,
    bout_odds_lines,
    change_cells,
)
from dnd_arena.modes.gauntlet.screens.run import Run
from dnd_arena.modes.gauntlet.screens.scene import foe_picture, gladiator_picture
from dnd_arena.modes.gladiator.prose import vary
from dnd_arena.modes.gladiator.sand import Figure, Mood, Sand
from dnd_arena.modes.gladiator.sprite import Pose
from dnd_arena.ui.screen import Hint, Next, Screen
from dnd_arena.ui.widgets import Centre, Column, Fixed, Lines, Paragraphs, Widget

_PATRONS = (
    "A bored senator wants something new",
    "A wine merchant has a bet to win",
    "An old champion doubts you",
    "A consul's widow waves her purse",
    "The editor of the games wants a spectacle",
)
_TEXT_ROWS = 7


class DareScreen(CardScreen):
    verb = "fight"
    leaving = "back"
    help = (*DARES, *BEST_PLAY)

    def __init__(self, run: Run, foe: Foe, gate: Screen) -> None:
        super().__init__(run, ("Refuse", "Take the dare"))
        gladiator, dare, boss = self.state.gladiator, self.state.dare, self.state.boss
        assert dare is not None and boss is not None
        self._foe, self._dare, self._gate = foe, dare, gate
        self.title = f"A dare against {foe.name}"
        self._refused = run.solving.odds(gladiator, foe)
        self._taken = run.solving.odds(gladiator.given(dare.handicap), foe)
        self._boss_now = run.solving.odds(gladiator.unhurt(), boss)
        self._boss_with_prize = run.solving.odds(gladiator.unhurt().given(dare.prize), boss)
        rating = run.ratings.if_shown((self._boss_now, self._boss_with_prize))
        self.tasks = self._refused, self._taken, *rating

    def body(self) -> Widget:
        own = gladiator_picture(self.state.gladiator, Pose.READY)
        floor = Sand(
            (Figure(own, -2), Figure(foe_picture(self._foe), -1)),
            Mood.CHEERING if self.cursor else Mood.CALM,
            shout=Role.GOLD(vary(_PATRONS, self.state.number)),
        )
        cards = self.cards((self._refusing(), self._daring()), widths=(26, None))
        return Centre(floor, cards, width=90)

    def other_hints(self) -> Sequence[Hint]:
        return [Hint("i", "details")]

    def other_key(self, key: str) -> Next:
        if key == "i":
            return DetailsScreen(self.run, self._foe, lambda: self)
        return self._gate if key == "esc" else None

    def take(self, place: int) -> Screen:
        return self.run.act_and_show(Challenge(self._foe.name, dare=place == 1))

    def _refusing(self) -> Widget:
        words = Role.MUTED("Fight as you are, for the usual prize.")
        return Column(Fixed(_TEXT_ROWS, words), Lines(*bout_odds_lines(self._refused)))

    def _daring(self) -> Widget:
        handicap, prize = self._dare.handicap, self._dare.prize
        worth, _ = change_cells(self._boss_now, self._boss_with_prize, beyond_the_bout(prize))
        words = Paragraphs(
            (Role.WARNING(f"For this bout, {handicap.name}. "), perk_text(handicap)),
            "",
            (Role.MAGIC(f"Win, and keep the {prize.name}. "), perk_text(prize)),
            (Role.MUTED("Against this act's boss: "), worth) if self.run.ratings.shown else "",
        )
        return Column(Fixed(_TEXT_ROWS, words), Lines(*bout_odds_lines(self._taken)))
