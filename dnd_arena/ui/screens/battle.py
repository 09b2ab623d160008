"""A match with decisions in progress, as its screen sees it, wherever it is being played."""

import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from dnd_arena.core.match import AnyMatch, Step
from dnd_arena.core.matchup import bot_action
from dnd_arena.core.mode import AnyMode
from dnd_arena.core.ruleset import Decision, Outcome
from dnd_arena.core.text import Text
from dnd_arena.rulesets import get_mode
from dnd_arena.storage.matches import SavedMatch
from dnd_arena.ui.game import Bookmark, Game
from dnd_arena.ui.screen import Screen, Way
from dnd_arena.ui.screens.fronts import front_of
from dnd_arena.ui.screens.menus import Entry, PagedMenu


class Battle(ABC):
    """States and events, and never the dice."""

    mode: AnyMode
    setup: Any
    steps: Sequence[Step[Any, Any, Any]]
    seats: tuple[int, ...]  # those played at this keyboard; none for a spectator
    polls = False  # steps arrive by themselves
    leaving = "Leave; the battle is saved"

    @property
    def decision(self) -> Decision[Any] | None:
        return self.steps[-1].decision

    @property
    def outcome(self) -> Outcome | None:
        return self.steps[-1].outcome

    @property
    def our_move(self) -> bool:
        return self.decision is not None and self.decision.seat in self.seats

    @abstractmethod
    def record(self) -> AnyMatch | None:
        """The whole match, seed and all, once it is over and known."""

    @abstractmethod
    def act(self, action: Any) -> None: ...

    @abstractmethod
    def resign(self, seat: int) -> None: ...

    @abstractmethod
    def advance(self) -> None:
        """Let the other side move: play one of the computer's actions, or take what has arrived."""

    @abstractmethod
    def close(self) -> None:
        """The player is leaving the screen, with the match over or not."""

    def can_undo(self) -> bool:
        return False

    def undo(self) -> None:
        raise AssertionError("nothing can be taken back")

    def status(self) -> Text:
        """News for the status line, such as a connection's."""
        return ""

    def fault(self) -> Text:
        """Why the match cannot be followed any further, if it cannot."""
        return ""

    def closing_lines(self) -> Sequence[Text]:
        """What the result adds to the log."""
        return ()


class Players(Struct, frozen=True):
    """Each seat's computer player, or None for a person."""

    bots: tuple[str | None, str | None]


class LocalBattle(Battle):
    """Played on this machine. Every action is committed before it is shown."""

    def __init__(self, game: Game, saved: SavedMatch) -> None:
        self._game, self._saved, self._match = game, saved, saved.match
        self.bots = saved.context(Players).bots
        self.mode = get_mode(saved.match.rules.name)
        self.setup, self.steps = saved.match.setup, saved.match.steps
        self.seats = tuple(seat for seat in (0, 1) if self.bots[seat] is None)
        game.match_seed = saved.match.seed

    def record(self) -> AnyMatch | None:
        return self._match if self.outcome else None

    def act(self, action: Any) -> None:
        self._match.act(action)
        self._save()

    def resign(self, seat: int) -> None:
        self._match.concede(seat)
        self._save()

    def advance(self) -> None:
        if self.decision is not None and (level := self.bots[self.decision.seat]):
            self.act(bot_action(self.mode, self._match, level))

    def close(self) -> None:
        self._game.set_bookmark(None)

    def can_undo(self) -> bool:
        return any(self._match.can_undo(seat) for seat in self.seats)

    def undo(self) -> None:
        self._match.undo(self.steps[-1].seat or 0)
        self._save()

    def _save(self) -> None:
        self._game.store.matches.update(self._saved)


def open_battle(game: Game, saved: SavedMatch, back: Way) -> Screen:
    """The screen of a saved battle, to which the next start returns until it is left."""
    name = saved.match.rules.name
    make_screen = front_of(name).battle
    assert make_screen is not None
    battle = LocalBattle(game, saved)
    game.set_bookmark(Bookmark(name, saved.id))
    return make_screen(game, battle, back)


def start_battle(
    game: Game, match: AnyMatch, bots: tuple[str | None, str | None], back: Way
) -> Screen:
    return open_battle(game, game.store.matches.add(match, Players(bots)), back)


def played_on(timestamp: int) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(timestamp))


class SavedBattles(PagedMenu):
    """A mode's unfinished battles. `count` says whether there are any."""

    title = "Continue a Battle"
    header = ("Battle", "Last played")

    def __init__(self, game: Game, mode: str, back: Way) -> None:
        self._listings = game.store.matches.unfinished(mode)
        self._after = back
        self.help = get_mode(mode).help
        super().__init__(game, back, len(self._listings))

    def page_entries(self, start: int, count: int) -> Sequence[Entry]:
        def opener(match_id: int) -> Way:
            return lambda: open_battle(
                self.game, self.game.store.matches.load(match_id), self._after
            )

        return [
            Entry("", listing.title, opener(listing.id), [played_on(listing.played_at)])
            for listing in self._listings[start : start + count]
        ]
