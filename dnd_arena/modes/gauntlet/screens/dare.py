"""The screen that offers a dare: to fight the chosen foe under a handicap, for a charm."""

from collections.abc import Sequence

from dnd_arena.core.text import Role
from dnd_arena.modes.gauntlet.help import DARES
from dnd_arena.modes.gauntlet.rules.actions import Challenge
from dnd_arena.modes.gauntlet.rules.describe import perk_text
from dnd_arena.modes.gauntlet.rules.foes import Foe
from dnd_arena.modes.gauntlet.screens.cards import CardScreen
from dnd_arena.modes.gauntlet.screens.details import DetailsScreen
from dnd_arena.modes.gauntlet.screens.run import Run
from dnd_arena.modes.gauntlet.screens.scene import foe_picture, gladiator_picture
from dnd_arena.modes.gladiator.prose import vary
from dnd_arena.modes.gladiator.sand import Figure, Mood, Sand
from dnd_arena.modes.gladiator.sprite import Pose
from dnd_arena.ui.commands import Command, Guard
from dnd_arena.ui.screen import Screen
from dnd_arena.ui.widgets import Centre, Fixed, Paragraphs, Widget

_PATRONS = (
    "A bored senator wants something new",
    "A wine merchant has a bet to win",
    "An old champion doubts you",
    "A consul's widow waves her purse",
    "The editor of the games wants a spectacle",
)
_TEXT_ROWS = 9


class DareScreen(CardScreen):
    verb = "fight"
    leaving = "back"
    help = DARES

    def __init__(self, run: Run, foe: Foe, gate: Screen) -> None:
        super().__init__(run, ("Refuse", "Take the dare"))
        dare = self.state.dare
        assert dare is not None
        self._foe, self._dare, self._gate = foe, dare, gate
        self.title = f"A dare against {foe.name}"

    def body(self) -> Widget:
        own = gladiator_picture(self.state.gladiator, Pose.READY)
        floor = Sand(
            (Figure(own, -2), Figure(foe_picture(self._foe), -1)),
            Mood.CHEERING if self.cursor else Mood.CALM,
            shout=Role.GOLD(vary(_PATRONS, self.state.number)),
        )
        cards = self.cards((self._refusing(), self._dare_terms()), widths=(26, None))
        return Centre(floor, cards, width=90)

    def other_commands(self) -> Sequence[Command]:
        details = DetailsScreen(self.run, self._foe, lambda: self)
        return [Command("i", "details", lambda: details, guard=Guard.HARMLESS)]

    def leave(self) -> Screen:
        return self._gate

    def take(self, place: int) -> Screen:
        return self.run.act_and_show(Challenge(self._foe.name, dare=place == 1))

    def _refusing(self) -> Widget:
        words = Role.MUTED("Fight as you are, for the usual prize.")
        return Fixed(_TEXT_ROWS, words)

    def _dare_terms(self) -> Widget:
        handicap, prize = self._dare.handicap, self._dare.prize
        words = Paragraphs(
            (Role.WARNING(f"For this bout, {handicap.name}. "), perk_text(handicap)),
            "",
            (Role.MAGIC(f"Win, and keep the {prize.name}. "), perk_text(prize)),
            "",
            Role.MUTED("The bout also scores double."),
        )
        return Fixed(_TEXT_ROWS, words)
