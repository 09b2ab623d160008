"""One finished match as a row of the Replays list."""

import time
from collections.abc import Iterator
from contextlib import suppress

import msgspec

from dnd_arena.core.errors import InputError
from dnd_arena.core.text import SIDE_ROLES, Role, Text, percent
from dnd_arena.core.typeset import clip
from dnd_arena.modes import get_mode
from dnd_arena.storage.matches import Matches, MatchListing, MatchPreview
from dnd_arena.storage.saved import ShownOdds
from dnd_arena.ui.incremental import IncrementalTask
from dnd_arena.ui.match.unfinished import played_on

HEADER = ("Match", "Mode", "Setup", "Odds", "Winner", "When")
ALIGN = "<<<><>"
_WINNER_WIDTH = 10
_DAY = "%Y-%m-%d"


class ReplayRow:
    def __init__(self, matches: Matches, listing: MatchListing) -> None:
        self.listing = listing
        self._names: tuple[str, ...] = ()
        self._setup_text = ""
        self.chance = IncrementalTask[float](iter(()))  # that side A would win
        with suppress(InputError):  # opening the match says what is wrong with it
            preview = matches.preview(listing.id)
            mode = get_mode(preview.rules.name)
            self._names = mode.side_names(preview.setup)
            self._setup_text = mode.describe_setup(preview.setup) if mode.describe_setup else ""
            self.chance = IncrementalTask(_chance_in_steps(preview))

    def cells(self) -> tuple[Text, ...]:
        """What follows the title, under HEADER."""
        odds = "" if self.chance.value is None else percent(self.chance.value)
        when = _time_or_date(self.listing.played_at)
        return Role.MUTED(self.listing.mode), self._setup_text, odds, self._winner(), when

    def summary(self) -> Text:
        """What the row has to cut short."""
        facts = (self.listing.title, self.listing.result, played_on(self.listing.played_at))
        return Role.MUTED(" · ".join(facts))

    def _winner(self) -> Text:
        result = self.listing.result
        # The longer name first, since "Bo (the Bold)" also starts with "Bo (".
        for seat, name in sorted(enumerate(self._names), key=lambda side: -len(side[1])):
            if result.startswith(f"Winner: {name} ("):
                mark = name[-4:] if name.endswith((" (A)", " (B)")) else ""
                shown = SIDE_ROLES[seat](name.removesuffix(mark))
                return clip(shown, _WINNER_WIDTH - len(mark)), SIDE_ROLES[seat](mark)
        return clip(result.removeprefix("Winner: ").partition(" (")[0], _WINNER_WIDTH)


def _chance_in_steps(preview: MatchPreview) -> Iterator[float | None]:
    try:
        yield msgspec.json.decode(preview.context_json, type=ShownOdds).chance
    except msgspec.DecodeError:
        if setup_odds := get_mode(preview.rules.name).setup_odds:
            yield from (odds.win if odds else None for odds in setup_odds(preview.setup))


def _time_or_date(timestamp: int) -> str:
    then = time.localtime(timestamp)
    is_today = time.strftime(_DAY, then) == time.strftime(_DAY)
    return time.strftime("%H:%M" if is_today else "%m-%d", then)
