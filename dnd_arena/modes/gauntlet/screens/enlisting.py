"""The screens that start a run by choosing a school, and then one of three stat rolls."""

from dnd_arena.core.text import Role, Text
from dnd_arena.core.typeset import clip
from dnd_arena.modes.gauntlet.help import RUN
from dnd_arena.modes.gauntlet.rules import describe
from dnd_arena.modes.gauntlet.rules.actions import Enlist
from dnd_arena.modes.gauntlet.rules.gladiator import Gladiator
from dnd_arena.modes.gauntlet.rules.items import School
from dnd_arena.modes.gauntlet.screens.cards import CardScreen
from dnd_arena.modes.gauntlet.screens.run import Run
from dnd_arena.modes.gauntlet.screens.scene import gladiator_picture
from dnd_arena.modes.gauntlet.screens.sharing import run_name
from dnd_arena.modes.gauntlet.screens.sheets import fighter_for, gladiator_lines
from dnd_arena.modes.gladiator.sprite import Pose
from dnd_arena.ui.screen import Screen
from dnd_arena.ui.widgets import (
    Art,
    Centre,
    Column,
    Fixed,
    GridOrPlain,
    Lines,
    Panel,
    Paragraphs,
    Table,
    Widget,
)

_SCORES = (
    "Strength adds to attack. Dexterity adds to defence, as far as "
    "the armor allows. Constitution adds hit points."
)
_HELP = (
    "# Schools and scores",
    "A school gives you a weapon, armor, a trick that changes dice, and something to aim it at. "
    + _SCORES,
    "The three rolls have the same total of modifiers, and there are no rerolls.",
    *RUN,
)


class _Enlisting(CardScreen):
    help = _HELP

    def status(self) -> Text:
        setup, day = self.state.setup, self.run.context.day
        where = f"the run of {day}" if day else f"at tier {setup.tier}"
        if rival := self.run.rival:
            score = f" to beat: {rival.result.score:,} points, {run_name(rival)}."
            return "A race. You have ", clip(Role.SIDE_B(rival.result.name), 24), score
        return Role.SIDE_A(setup.name), f" enters {where}."

    def recruit(self, school: School) -> Gladiator:
        """Returns the school's gladiator with the first stat roll, to show its gear."""
        return Gladiator.recruit(self.state.setup.content, school, self.state.rolls[0])


class SchoolScreen(_Enlisting):
    title = "Choose a School"
    takes_for_good = False  # Esc on the next screen comes back here

    def __init__(self, run: Run) -> None:
        self._schools = run.state.setup.content.schools
        super().__init__(run, [school.name for school in self._schools])

    def body(self) -> Widget:
        school = self._schools[self.cursor]
        about = Panel(Fixed(7, self._about(school)), title=school.name)
        cards = self.cards([self._card(each) for each in self._schools])
        return Centre(cards, GridOrPlain(about), width=92)

    def take(self, place: int) -> Screen:
        return RollScreen(self.run, self._schools[place], self)

    def _card(self, school: School) -> Widget:
        recruit = self.recruit(school)
        chosen = school is self._schools[self.cursor]
        picture = gladiator_picture(recruit, Pose.STRIKING if chosen else Pose.READY)
        gear = Lines("", recruit.weapon.name, recruit.armor.name, align="^")
        return GridOrPlain(Column(Art(*picture), gear), self._about(school))

    def _about(self, school: School) -> Widget:
        gear = gladiator_lines(self.recruit(school))[2:]
        return Paragraphs(Role.TITLE(school.line), "", describe.perk_text(school), *gear)


class RollScreen(_Enlisting):
    title = "Choose Your Scores"
    leaving = "back"

    def __init__(self, run: Run, school: School, back: Screen) -> None:
        self._school, self._back = school, back
        self._recruits = [
            Gladiator.recruit(run.state.setup.content, school, scores) for scores in run.state.rolls
        ]
        super().__init__(run, ("Strong", "Quick", "Tough"))

    def body(self) -> Widget:
        cards = self.cards([_roll_card(recruit) for recruit in self._recruits])
        return Centre(cards, "", Paragraphs(Role.MUTED(_SCORES), align="^"), width=78)

    def take(self, place: int) -> Screen:
        return self.run.act_and_show(Enlist(self._school.name, place))

    def leave(self) -> Screen:
        return self._back


def _roll_card(recruit: Gladiator) -> Widget:
    fighter = fighter_for(recruit)
    names = ("Strength", "Dexterity", "Constitution")
    rows: list[list[Text]] = [
        [Role.MUTED(name), str(score)] for name, score in zip(names, recruit.scores, strict=True)
    ]
    rows += [
        ["", ""],
        ["Attack", Role.STRONG(f"{fighter.attack:+}")],
        ["Strike" if recruit.round else "Damage bonus", Role.STRONG(fighter.damage)],
        ["Defence", Role.STRONG(f"{fighter.ac - 10:+}")],
        ["Hit points", Role.STRONG(fighter.max_hp)],
    ]
    return Column("", Table(rows, align="<>"), "")
