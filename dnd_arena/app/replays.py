"""The list of finished matches, which also takes a pasted code, seed or file."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

import msgspec
from msgspec.structs import replace

from dnd_arena.core.code_text import looks_like_code
from dnd_arena.core.errors import InputError
from dnd_arena.core.text import SIDE_ROLES, Role, Text, percent, plural, single_line
from dnd_arena.core.typeset import clip
from dnd_arena.modes import MODE_NAMES, get_mode
from dnd_arena.storage.lookup import find_matchup
from dnd_arena.storage.matches import EVERY_MATCH, Matches, MatchFilter, MatchListing, MatchPreview
from dnd_arena.storage.replays import find_match
from dnd_arena.storage.saved import ShownOdds
from dnd_arena.ui.app import App
from dnd_arena.ui.commands import (
    Command,
)
from dnd_arena.ui.dialogs import TextPrompt
from dnd_arena.ui.incremental import IncrementalTask, delay_for
from dnd_arena.ui.match.unfinished import played_on
from dnd_arena.ui.match.viewer import Viewer
from dnd_arena.ui.menus import Entry, PagedMenu, Picker
from dnd_arena.ui.screen import Next, Screen, ScreenFactory
from dnd_arena.ui.widgets import GridOrPlain, Lines

_WINNER_WIDTH = 10
_DAY = "%Y-%m-%d"
_SOURCE_LIMIT = 100_000  # a long army's code
_ALL_MODES = "all modes"
_LIST_HELP = (
    "# Replays",
    "Every finished match is here, the latest first. Choose one to watch it. Odds is the chance "
    "that the first side had to win. The line under the list has the chosen match's names and "
    "result in full.",
)
_FILTER_HELP = (
    "# Filters",
    "v lists the matches of one mode, and / those in which a side's name contains some text, in "
    "any letter case. The two combine. An empty name lists all names again.",
)
_SOURCE_HELP = (
    "# Codes, seeds and files",
    "A fight code starts with DA1- and holds a whole fight. Paste one under Replays to watch it; "
    "other text around it does no harm.",
    "Text with a / or ending in .json is a record file. Any other text is a seed, and shows its "
    "match in this list, or else the arena fight that dnd-arena fight --seed gives.",
)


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
        """Return the columns that follow the match's title."""
        odds = "" if self.chance.value is None else percent(self.chance.value)
        when = _time_or_date(self.listing.played_at)
        return Role.MUTED(self.listing.mode), self._setup_text, odds, self._winner_cell(), when

    def summary(self) -> Text:
        """Return the match's names, result and date in full, for the line under the list."""
        facts = (self.listing.title, self.listing.result, played_on(self.listing.played_at))
        return Role.MUTED(" · ".join(facts))

    def _winner_cell(self) -> Text:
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


class Replays(PagedMenu):
    harmless = True
    title = "Replays"
    header = ("Match", "Mode", "Setup", "Odds", "Winner", "When")
    align = "<<<><>"
    page_size = 15
    when_empty: Text = Role.MUTED("Every match that you finish will be listed here.")
    help = (*_LIST_HELP, *_FILTER_HELP, *_SOURCE_HELP)

    def __init__(self, app: App, back: ScreenFactory, only: MatchFilter = EVERY_MATCH) -> None:
        super().__init__(app, back, app.store.matches.count_finished(only))
        self._home, self._only = back, only
        self._rows: list[ReplayRow] = []
        self._rows_start: int | None = None
        if only != EVERY_MATCH:
            self.when_empty = Role.MUTED("No match fits. v and / change the filters.")

    def page_entries(self, start: int, count: int) -> Sequence[Entry]:
        if start != self._rows_start:
            matches, self._rows_start = self.app.store.matches, start
            listings = matches.finished(start, count, self._only)
            self._rows = [ReplayRow(matches, listing) for listing in listings]
        return [
            Entry(
                "",
                row.listing.title,
                partial(self._open, row.listing.id),
                row.cells(),
                GridOrPlain(Lines((" ", row.summary()))),
            )
            for row in self._rows
        ]

    def extra_entries(self) -> Sequence[Entry]:
        return [Entry("z", "Enter a fight code, seed or file", self._ask_for_source)]

    def status(self) -> Text:
        mode, name = self._only.mode, self._only.name
        return (
            Role.MUTED(plural(self.count, "match", "matches")),
            (Role.MUTED(" in "), mode) if mode else "",
            (Role.MUTED(" with the name "), name) if name else "",
        )

    def commands(self) -> Sequence[Command]:
        by_mode = Command("v", "mode", self._ask_for_mode)
        return [by_mode, Command("/", "name", self._ask_for_name), *super().commands()]

    def delay(self) -> float | None:
        self.entries()  # which loads the page's rows
        return delay_for(row.chance for row in self._rows)

    def on_tick(self) -> None:
        for row in self._rows:
            row.chance.work()
            if not row.chance.done:
                break
        self.reload_page()

    def on_paste(self, text: str) -> Next:
        prompt = self._ask_for_source()
        prompt.on_paste(text)
        return prompt

    def on_other_line(self, text: str) -> Next:
        return self._watch(text) if looks_like_code(text) else super().on_other_line(text)

    def _open(self, match_id: int) -> Screen:
        return Viewer(self.app, self.app.store.matches.load(match_id).match, lambda: self)

    def _filtered(self, **changes: str) -> Screen:
        return Replays(self.app, self._home, replace(self._only, **changes))

    def _ask_for_mode(self) -> Screen:
        counts = self.app.store.matches.count_by_mode(self._only.name)
        options = [
            Entry("", mode or _ALL_MODES, partial(self._filtered, mode=mode), [f"{count:>6,}"])
            for mode in ("", *MODE_NAMES)
            for count in [counts.get(mode, 0) if mode else sum(counts.values())]
        ]
        title, current = "Replays: Which Mode?", self._only.mode or _ALL_MODES
        return Picker(self.app, title, options, lambda: self, _FILTER_HELP, current)

    def _ask_for_name(self) -> Screen:
        def accept(text: str) -> Screen:
            return self._filtered(name=single_line(text))

        about = "Type any part of a name, or nothing to list all names."
        prompt = TextPrompt(self.app, "Replays: Which Name?", "Name:", accept, lambda: self, about)
        return prompt.with_help(_FILTER_HELP)

    def _ask_for_source(self) -> Screen:
        about = "Paste a fight code (DA1-...), or type a seed or the path of a record file."
        return TextPrompt(
            self.app, "Replays", "Replay:", self._watch, lambda: self, about, limit=_SOURCE_LIMIT
        ).with_help(_SOURCE_HELP)

    def _watch(self, source: str) -> Screen:
        found = find_match(self.app.store, source.strip(), find_matchup())
        return Viewer(self.app, found.match, lambda: self).saying(found.note)
