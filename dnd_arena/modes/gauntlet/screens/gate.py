"""The screen before each bout, with the foes on offer, the surgeon and the way to the market."""

from collections.abc import Sequence
from functools import partial

from dnd_arena.core.errors import InputError
from dnd_arena.core.text import Role, Text
from dnd_arena.core.typeset import joined
from dnd_arena.modes.gauntlet.help import DARES, PATTERNS, RUN
from dnd_arena.modes.gauntlet.rules import describe
from dnd_arena.modes.gauntlet.rules.actions import Buy, Challenge, Heal
from dnd_arena.modes.gauntlet.rules.foes import Foe
from dnd_arena.modes.gauntlet.rules.ruleset import treatments
from dnd_arena.modes.gauntlet.rules.setup import BOUTS
from dnd_arena.modes.gauntlet.screens.cards import CardScreen
from dnd_arena.modes.gauntlet.screens.dare import DareScreen
from dnd_arena.modes.gauntlet.screens.details import DetailsScreen
from dnd_arena.modes.gauntlet.screens.market import MarketScreen
from dnd_arena.modes.gauntlet.screens.run import Run
from dnd_arena.modes.gauntlet.screens.scene import foe_picture, gladiator_picture
from dnd_arena.modes.gauntlet.screens.sharing import standing_text
from dnd_arena.modes.gauntlet.screens.sheets import about_foe, foe_sheet, prizes_of
from dnd_arena.modes.gauntlet.screens.track import track
from dnd_arena.modes.gladiator.sand import SPRITE_ROWS, Figure, Mood, Sand
from dnd_arena.modes.gladiator.sprite import Pose
from dnd_arena.ui.commands import Command, Guard
from dnd_arena.ui.screen import Screen
from dnd_arena.ui.terminal.inputs import Key
from dnd_arena.ui.widgets import (
    Art,
    Clickable,
    Column,
    Fill,
    Fixed,
    GridOrPlain,
    Lines,
    Panel,
    Paragraphs,
    Row,
    Widget,
)

_HELP = (
    "# The gate",
    "Each foe shows its prize. Under it is its pattern: each intent's damage, and in "
    "brackets what is left of it if you hold; the faces that hit it, and those that hold it "
    "off; and what else it asks of your dice. Choose the foe that your build answers best.",
)


class GateScreen(CardScreen):
    verb = "fight"
    help = (*_HELP, *PATTERNS, *RUN, *DARES)

    def __init__(self, run: Run) -> None:
        super().__init__(run, [foe.name for foe in run.state.offers])
        state = self.state
        kind = "choose a foe"
        if state.faces_boss:
            kind = "the final boss" if state.number == BOUTS else "a boss"
        self.title = f"Act {state.act}, bout {state.number} of {BOUTS}: {kind}"
        self.takes_for_good = state.dare is None  # the dare's screen lets the player back out

    def body(self) -> Widget:
        state = self.state
        assert state.boss is not None
        if state.faces_boss and not self.app.plain:
            top = self._boss_scene(state.boss)
        else:
            boss = (Role.MUTED("Boss: "), Role.SIDE_B(state.boss.name), " ")
            heading = Row(
                GridOrPlain((" ", track(state))), Lines(boss, align=">"), widths=(40, None)
            )
            cards = [self._card(foe) for foe in state.offers]
            top = Column(heading, self.cards(cards, [f"{foe.hp} hp" for foe in state.offers]))
        foe = state.offers[self.cursor]
        about = Panel(
            Fill(self._pattern(foe)), title=Role.TITLE(foe.line), note=describe.fury_text(foe)
        )
        return Column(
            top,
            GridOrPlain(about),
            self._rival_line(),
            self._dare_line(),
            self._market_and_surgeon_buttons(),
        )

    def other_commands(self) -> Sequence[Command]:
        heals = len(treatments(self.state))
        look = partial(Command, guard=Guard.HARMLESS)
        return [
            look("m", "market", lambda: MarketScreen(self.run, self._refresh)),
            Command("s", "surgeon" * (heals > 0), lambda: self._heal(fully=False)),
            Command(
                "f", "heal more" * (heals > 1 and self.app.plain), lambda: self._heal(fully=True)
            ),
            look("i", "details", lambda: self._details(self.state.offers[self.cursor])),
            look("b", "boss", lambda: self._details(self.state.boss)),
        ]

    def take(self, place: int) -> Screen:
        if self.state.dare:
            return DareScreen(self.run, self.state.offers[place], self)
        return self.run.act_and_show(Challenge(self.names[place]))

    def _details(self, foe: Foe | None) -> Screen:
        return DetailsScreen(self.run, foe, lambda: self)

    @property
    def _leaves_trophy(self) -> bool:
        state = self.state
        return state.faces_boss and state.number < BOUTS and bool(state.setup.content.trophies)

    def _refresh(self) -> Screen:
        self.state = self.run.state
        return self

    def _heal(self, fully: bool) -> Screen:
        """Pays the surgeon for the smallest treatment, or for the largest if fully is set."""
        gladiator, price = self.state.gladiator, self.state.setup.surgeon_price
        if not (offered := treatments(self.state)):
            unhurt = gladiator.hp == gladiator.max_hp
            raise InputError(
                "you are unhurt" if unhurt else f"the surgeon asks {price} gold a hit point"
            )
        self.run.act(Heal(offered[-1 if fully else 0]))
        return self._refresh().saying(self.run.log[-1] if self.app.plain else "")

    def _prize_lines(self, foe: Foe) -> list[Text]:
        is_last = self.state.number == BOUTS
        return [
            Role.GOLD("The title" if is_last else ", ".join(prizes_of(self.state, foe))),
            *([Role.MAGIC("and a trophy")] if self._leaves_trophy else []),
        ]

    def _card(self, foe: Foe) -> Widget:
        picture, facts = foe_picture(foe), self._prize_lines(foe)
        if self.app.plain:
            sheet = foe_sheet(foe, self.state.gladiator)
            return Column((joined(facts, ". "), "."), about_foe(foe), sheet)
        standing = Art(*[""] * (SPRITE_ROWS - len(picture)), *picture)
        return Column(standing, None if self.run.rival else "", Lines(*facts, align="^"))

    def _boss_scene(self, foe: Foe) -> Widget:
        own = Figure(gladiator_picture(self.state.gladiator, Pose.READY), -2)
        facts = Lines(f"{foe.hp} hp", *self._prize_lines(foe), align=">")
        name = Role.BAD(f"♦ {foe.name.upper()} ♦")
        both = own, Figure(foe_picture(foe), -1)
        rows = 10 if self.run.rival else 11  # a race needs a row for how the rival stood
        floor = Sand(both, Mood.ROARING, shout=name, rows=rows, right=facts, end_width=20)
        return Clickable(0, floor)

    def _pattern(self, foe: Foe) -> Widget:
        sheet = foe_sheet(foe, self.state.gladiator)
        return Column(sheet, Paragraphs(Role.GOOD(foe.advice)))

    def _rival_line(self) -> Widget | None:
        rival = self.run.rival
        return Lines(standing_text(rival.result, self.state), align="^") if rival else None

    def _dare_line(self) -> Widget | None:
        if (dare := self.state.dare) is None:
            return None
        terms = Role.WARNING(dare.handicap.name), ", for the ", Role.MAGIC(dare.prize.name)
        return Lines(("A patron will offer a dare: ", terms, "."), align="^")

    def _market_and_surgeon_buttons(self) -> Widget:
        price = self.state.setup.surgeon_price
        within_reach = sum(isinstance(action, Buy) for action in self.run.actions)
        buttons = {"m": f"Market: {within_reach or 'none'} in reach"}
        for key, hp in zip("sf", treatments(self.state), strict=False):
            buttons[key] = f"Heal {hp} hp: {hp * price} gold"
        labels = [
            Clickable(Key(key), Lines((Role.KEY(f"{key}."), " ", text), align="^"))
            for key, text in buttons.items()
        ]
        return Fixed(1, Row(*labels))
