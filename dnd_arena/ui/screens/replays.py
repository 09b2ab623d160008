"""The list of past matches, and the way in for a pasted code, seed or file."""

from collections.abc import Sequence
from functools import partial

from dnd_arena.core.code_text import looks_like_code
from dnd_arena.core.text import Role
from dnd_arena.storage.lookup import find_match, find_matchup
from dnd_arena.ui.app import App
from dnd_arena.ui.dialogs import TextPrompt
from dnd_arena.ui.match.unfinished import played_on
from dnd_arena.ui.menus import Entry, PagedMenu
from dnd_arena.ui.screen import Next, Screen, ScreenFactory
from dnd_arena.ui.screens.viewer import Viewer

_SOURCE_LIMIT = 100_000  # a long army's code


class Replays(PagedMenu):
    title = "Replays"
    header = ("Match", "Mode", "Result", "Played")
    page_size = 15
    when_empty = Role.MUTED("Every match that you finish will be listed here.")
    help = (
        "# Replays",
        "Every finished match is here, the latest first. A fight code starts with DA1- and holds a "
        "whole fight: paste one on this screen to watch it.",
        "Any other text is a seed, and shows the arena fight that dnd-arena fight --seed gives. "
        "Text with a / or ending in .json is a record file.",
    )

    def __init__(self, app: App, back: ScreenFactory) -> None:
        super().__init__(app, back, app.store.matches.count_finished())

    def page_entries(self, start: int, count: int) -> Sequence[Entry]:
        return [
            Entry(
                "",
                listing.title,
                partial(self._open, listing.id),
                (listing.mode, listing.result.partition(" (")[0], played_on(listing.played_at)[5:]),
            )
            for listing in self.app.store.matches.finished(start, count)
        ]

    def extra_entries(self) -> Sequence[Entry]:
        return [Entry("z", "Enter a fight code, seed or file", self._ask)]

    def on_paste(self, text: str) -> Next:
        prompt = self._ask()
        prompt.on_paste(text)
        return prompt

    def on_line(self, text: str) -> Next:
        return self._watch(text) if looks_like_code(text) else super().on_line(text)

    def _open(self, match_id: int) -> Screen:
        return Viewer(self.app, self.app.store.matches.load(match_id).match, lambda: self)

    def _ask(self) -> Screen:
        about = "Paste a fight code (DA1-...), or type a seed or the path of a record file."
        return TextPrompt(
            self.app, "Replays", "Replay:", self._watch, lambda: self, about, limit=_SOURCE_LIMIT
        )

    def _watch(self, source: str) -> Screen:
        return Viewer(self.app, find_match(source.strip(), find_matchup()), lambda: self)
