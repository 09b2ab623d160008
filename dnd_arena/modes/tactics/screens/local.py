"""The lobbies of games played on this machine."""

from collections.abc import Sequence
from functools import partial

from dnd_arena.core.mode import BOT_LEVELS
from dnd_arena.core.text import Role, clean_name
from dnd_arena.modes.tactics.saved import LobbyChoices
from dnd_arena.modes.tactics.screens.lobby import Lobby
from dnd_arena.modes.tactics.sides import build_setup, drawn_teams
from dnd_arena.ui.app import App
from dnd_arena.ui.dialogs import TextPrompt
from dnd_arena.ui.match.opening import start_session
from dnd_arena.ui.menus import Entry, next_option
from dnd_arena.ui.screen import Screen, ScreenFactory


def begin(app: App, choices: LobbyChoices, against_computer: bool, back: ScreenFactory) -> Screen:
    """Start a game. A team or map that was left open is drawn from the seed."""
    mode = app.mode("tactics")
    while True:
        seed = app.seed_for(mode.name)
        first, second = teams = drawn_teams(choices.teams, seed, mode.content)
        # A seed that was not given is drawn again, so that nobody is drawn to face themselves.
        if seed == app.seed or all(choices.teams) or set(first).isdisjoint(second):
            break
    setup = build_setup(
        teams,
        _against(choices.level) if against_computer else choices.players,
        choices.map,
        round_limit=None,
        variant=choices.variant,
        seed=seed,
        catalogue=mode.content,
    )
    bots = (None, choices.level if against_computer else None)
    return start_session(app, mode.new_match(setup, seed), bots, back)


def _against(level: str) -> tuple[str, str]:
    return "Player", f"Computer ({level})"


class ComputerLobby(Lobby):
    kind = "computer"
    title = "Lobby: Against the Computer"

    def players(self) -> Sequence[str]:
        return _against(self.choices.level)

    def options(self) -> Sequence[Entry]:
        level = self.choices.level
        following = next_option(BOT_LEVELS, level)
        label = ("Computer's level: ", Role.STRONG(level))
        if self.choices.teams[1]:
            drawn = partial(self.change, teams=(self.choices.teams[0], ()))
            opponents = Entry("d", "Draw the computer's team at random", drawn)
        else:
            opponents = Entry("d", "Pick the computer's team", lambda: self.pick(1, self.ready))
        return [
            self.map_entry("b"),
            Entry("c", label, lambda: self.change(level=following)),
            opponents,
            self.variant_entry("e"),
        ]

    def no_team(self, seat: int) -> str:
        return "Drawn as the game starts" if seat else super().no_team(seat)

    def start(self) -> Screen:
        return begin(self.app, self.choices, True, self.leave)


class HotSeatLobby(Lobby):
    kind = "hot-seat"
    title = "Lobby: Hot-seat"

    def players(self) -> Sequence[str]:
        return self.choices.players

    def options(self) -> Sequence[Entry]:
        names = [
            Entry(key, f"Rename {self.choices.players[seat]}", partial(self._ask_name, seat))
            for seat, key in enumerate("cd")
        ]
        return [self.map_entry("b"), *names, self.variant_entry("e")]

    def manage(self) -> Screen:
        return self.pick(0, lambda: self.pick(1, self.start))

    def start(self) -> Screen:
        if not self.choices.teams[1]:
            return self.pick(1, self.start)
        return begin(self.app, self.choices, False, self.leave)

    def _ask_name(self, seat: int) -> Screen:
        def rename(text: str) -> Screen:
            players = list(self.choices.players)
            players[seat] = clean_name(text)
            self.change(players=tuple(players))
            return self

        current = self.choices.players[seat]
        return TextPrompt(self.app, "Rename", "Name:", rename, lambda: self, default=current)
