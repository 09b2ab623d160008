"""A matchup's exact answers, a step at a time."""

from collections.abc import Iterator

from dnd_arena.core.matchup import Matchup
from dnd_arena.core.mode import Odds, Outlook
from dnd_arena.rulesets.arena.odds import odds_in_steps, outlook_in_steps


def odds_steps(matchup: Matchup) -> Iterator[Odds | None]:
    if matchup.mode.name == "arena":
        yield from odds_in_steps(*matchup.sides)
    else:
        yield matchup.odds()


def outlook_steps(matchup: Matchup) -> Iterator[Outlook | None]:
    if matchup.mode.name == "arena":
        yield from outlook_in_steps(*matchup.sides)
    else:
        yield matchup.outlook()
