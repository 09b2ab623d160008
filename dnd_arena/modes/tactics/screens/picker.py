"""Team management: picking up to three characters from the roster."""

from collections.abc import Callable, Sequence
from functools import partial

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import choose_name, fold_name
from dnd_arena.core.splitmix import SETUP_STREAM
from dnd_arena.core.text import SIDE_ROLES, Role, Text
from dnd_arena.modes.tactics.content.catalogue import FORMULAS, Catalogue
from dnd_arena.modes.tactics.help import PICKER
from dnd_arena.modes.tactics.rules.setup import TEAM_SIZE
from dnd_arena.modes.tactics.rules.unit import Unit
from dnd_arena.modes.tactics.screens.team_view import SUBPANEL_STEPS, SUBPANELS, Subpanel, sheet
from dnd_arena.modes.tactics.sides import draw_team
from dnd_arena.ui.app import App
from dnd_arena.ui.commands import Command
from dnd_arena.ui.menus import LETTERS, Entry, MenuScreen
from dnd_arena.ui.screen import Next, ScreenFactory
from dnd_arena.ui.widgets import Fill, Fixed, GridOrPlain, Lines, Panel, Row, Widget

_KEYS = LETTERS.replace("xy", "") + "1234567890"


class TeamPicker(MenuScreen):
    """Picks a team. `changed` is called on every pick, so that a half-made team can be saved."""

    help = PICKER

    def __init__(
        self,
        app: App,
        catalogue: Catalogue,
        player: str,
        seat: int,
        teams: Sequence[Sequence[str]],
        changed: Callable[[tuple[str, ...]], None],
        accept: ScreenFactory,
        back: ScreenFactory,
    ) -> None:
        super().__init__(app, back)
        self.title = f"Team Management: {player}"
        self._player, self._seat, self._team = player, seat, tuple(teams[seat])
        self._opponents = teams[1 - seat]
        self._catalogue, self._names = catalogue, list(catalogue.roster)
        self._changed, self._accept = changed, accept
        self._subpanel = 0
        self._asked_about = False  # plain mode prints a whole sheet only on request
        self._shown = self._names[0]

    def entries(self) -> Sequence[Entry]:
        def entry(key: str, name: str) -> Entry:
            role, toggle = self._catalogue.roster[name].role, partial(self._toggle, name)
            if self.app.plain:  # a list that never changes is printed only once
                return Entry(
                    key, name, toggle, [role, self._catalogue.character_entries[name].about]
                )
            label = SIDE_ROLES[self._seat](f"[x] {name}") if name in self._team else f"[ ] {name}"
            return Entry(key, label, toggle, [Role.MUTED(role)])

        refusal = "" if self._team else "pick at least one character first"
        return [
            *map(entry, _KEYS, self._catalogue.roster),
            Entry("x", "Pick at random", self._draw),
            Entry("y", "Accept this team", self._accept, refusal=refusal),
        ]

    def all_entries(self) -> list[Entry]:
        entries = super().all_entries()
        return [e._replace(label="Return") if e.key == "R" else e for e in entries]

    def body(self) -> Widget:
        if self.cursor < len(self._names):
            self._shown = self._names[self.cursor]
        character = self._catalogue.roster[self._shown]
        unit = Unit(character, self._seat, (0, 0), character.in_hand)
        card = Panel(
            Fixed(3, Role.MUTED(self._catalogue.character_entries[self._shown].about)),
            sheet(unit, FORMULAS, self._subpanel),
            title=f"{character.name} the {character.role}",
        )
        role = SIDE_ROLES[self._seat]
        picks = [f"  {n}. {name}" for n, name in enumerate([*self._team, *["-"] * TEAM_SIZE], 1)]
        roster = Panel(
            Fill(self.menu()),
            GridOrPlain(Lines(*map(role, picks[:TEAM_SIZE]))),
            title=role(self._player),
            role=role,
            padding=0,
        )
        return Row(
            roster, GridOrPlain(card, card if self._asked_about else None), widths=(29, None)
        )

    def status(self) -> Text:
        team = ", ".join(self._team) or f"pick up to {TEAM_SIZE} characters"
        return SIDE_ROLES[self._seat](self._player), f": {team}."

    def commands(self) -> Sequence[Command]:
        return [
            self.move_command("look"),
            self.choose_command("add or drop"),
            Command("Tab", "next subpanel", self._turn, values=SUBPANEL_STEPS, only="keys"),
            Command("LETTER", "add or drop", only="lines"),
            Command("look NAME", "details", only="lines"),
            Command("y", "accept"),
            self.back_command(),
        ]

    def on_line(self, text: str) -> Next:
        verb, _, rest = text.strip().lower().partition(" ")
        self._asked_about = verb == "look"
        if self._asked_about:
            self.cursor = self._names.index(choose_name("character", rest, self._names))
            return None
        keys = dict(zip(map(fold_name, self._names), _KEYS, strict=False))
        return super().on_line(keys.get(fold_name(text), text))

    def on_point(self, target: object, right: bool) -> Next:
        if isinstance(target, Subpanel):
            self._subpanel = target.place
        return None

    def _turn(self, step: int) -> None:
        self._subpanel = (self._subpanel + step) % len(SUBPANELS)

    def _toggle(self, name: str) -> None:
        if name in self._team:
            self._set(tuple(other for other in self._team if other != name))
        elif len(self._team) == TEAM_SIZE:
            raise InputError(f"the team is full; drop one of {', '.join(self._team)} first")
        else:
            self._set((*self._team, name))

    def _draw(self) -> None:
        dice = self.app.new_seed().stream(SETUP_STREAM)
        self._set(draw_team(dice, self._catalogue, self._opponents))

    def _set(self, team: tuple[str, ...]) -> None:
        self._changed(team)
        self._team = team
