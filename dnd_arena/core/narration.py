"""A match as lines of text: its log, its verdict and the command that replays it."""

from collections.abc import Sequence
from typing import Any

from dnd_arena.core.codes import fight_code
from dnd_arena.core.match import AnyMatch, Concede
from dnd_arena.core.mode import AnyMode, LogEntry
from dnd_arena.core.ruleset import Outcome
from dnd_arena.core.text import Role, line, unstyled

# Beside the winner's name alone, these reasons would seem to be about the winner.
_OF_THE_LOSER = {
    "death": "died",
    "resigned": "resigned",
    "out of time": "ran out of time",
    "away too long": "was away too long",
}


def log_entries(
    mode: AnyMode, setup: Any, events: Sequence[Any], viewer: int = 0
) -> list[LogEntry]:
    """One log entry for each event, a closing concession included."""
    if not events or not isinstance(events[-1], Concede):
        return list(mode.narrate(setup, events, viewer))
    entries = list(mode.narrate(setup, events[:-1], viewer))
    name = mode.side_names(setup)[events[-1].seat]
    conceded = line(Role.WARNING(f"{name} concedes ({events[-1].reason})."))
    return [*entries, LogEntry(entries[-1].round if entries else 0, (conceded,))]


def verdict(mode: AnyMode, setup: Any, outcome: Outcome | None) -> str:
    """Returns the result in a few words, such as "Winner: Ann (knockout)" or "Unfinished"."""
    if outcome is None:
        return "Unfinished"
    if outcome.winner is None:
        return f"Draw ({outcome.reason})"
    names, reason = mode.side_names(setup), outcome.reason
    if reason in _OF_THE_LOSER:
        reason = f"{names[1 - outcome.winner]} {_OF_THE_LOSER[reason]}"
    return f"Winner: {names[outcome.winner]} ({reason})"


def transcript(mode: AnyMode, match: AnyMatch) -> list[str]:
    """The whole log as plain lines, ending with the verdict."""
    entries = log_entries(mode, match.setup, match.events)
    lines = [unstyled(text) for entry in entries for text in entry.lines]
    return [*lines, verdict(mode, match.setup, match.outcome)]


def replay_command(match: AnyMatch) -> str | None:
    """The command that shows the match again, where a code can hold it."""
    code = fight_code(match)
    return f"dnd-arena replay {code}" if code else None
