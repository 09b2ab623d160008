"""A match with decisions in progress, as its screen sees it, wherever it is being played."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from dnd_arena.core.errors import InputError
from dnd_arena.core.match import AnyMatch, Step
from dnd_arena.core.matchup import bot_action
from dnd_arena.core.mode import BOT_LEVELS, AnyMode
from dnd_arena.core.ruleset import Decision, Outcome
from dnd_arena.core.text import Text
from dnd_arena.modes import get_mode
from dnd_arena.storage.matches import SavedMatch, Settle
from dnd_arena.storage.saved import Players
from dnd_arena.ui.app import App


class MatchSession(ABC):
    """A session is all that a screen sees of a local or online match. It never shows the dice."""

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
        """Return the whole match with its seed once it is over, and None until then."""

    @abstractmethod
    def act(self, action: Any) -> None: ...

    @abstractmethod
    def resign(self, seat: int) -> None: ...

    @abstractmethod
    def advance(self) -> None:
        """Let the other side move: play one of the computer's actions, or take what has arrived."""

    @abstractmethod
    def close(self) -> None:
        """Clean up as the player leaves the screen, whether or not the match is over."""

    def can_undo(self) -> bool:
        return False

    def undo(self) -> None:
        raise AssertionError("nothing can be taken back")

    def fault(self) -> Text:
        """Return why the match cannot be followed any further, or nothing if all is well."""
        return ""

    def closing_lines(self) -> Sequence[Text]:
        """Return lines for the result screen to add to the log."""
        return ()


class LocalSession(MatchSession):
    """This session is played on this machine, and saves every action before it is shown."""

    def __init__(self, app: App, saved: SavedMatch, settle: Settle | None = None) -> None:
        self.saved, self._settle = saved, settle
        self._app, self._match = app, saved.match
        self.bots = saved.context(Players).bots
        if any(level not in (None, *BOT_LEVELS) for level in self.bots):
            raise InputError("this saved match is damaged: its computer player is unknown")
        self.mode = get_mode(saved.match.rules.name)
        self.setup, self.steps = saved.match.setup, saved.match.steps
        self.seats = tuple(seat for seat in (0, 1) if self.bots[seat] is None)
        app.match_seed = None if self.mode.secret_seed else saved.match.seed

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
        self._app.set_bookmark(None)

    def can_undo(self) -> bool:
        return any(self._match.can_undo(seat) for seat in self.seats)

    def undo(self) -> None:
        self._match.undo(self.steps[-1].seat or 0)
        self._save()

    def _save(self) -> None:
        self._app.store.matches.update(self.saved, self._settle)
