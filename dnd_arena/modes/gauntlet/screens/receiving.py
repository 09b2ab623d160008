"""Opens a friend's code: a run to race, an answer to one's own run, or a puzzle."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from dnd_arena.core.code_text import holds_whole_code, looks_like_code
from dnd_arena.core.errors import ContentError
from dnd_arena.core.text import Role
from dnd_arena.modes.gauntlet.challenges.packing import open_code
from dnd_arena.modes.gauntlet.challenges.puzzles import read_puzzle
from dnd_arena.modes.gauntlet.challenges.runs import read_run, setup_of
from dnd_arena.modes.gauntlet.mode import MODE
from dnd_arena.modes.gauntlet.rules.setup import Content
from dnd_arena.modes.gauntlet.saved_races import Race, first_try, list_race, races
from dnd_arena.modes.gauntlet.screens.puzzle import open_puzzle
from dnd_arena.modes.gauntlet.screens.race_ending import RaceEnding
from dnd_arena.modes.gauntlet.screens.run import Run
from dnd_arena.modes.gauntlet.screens.sharing import CHALLENGE_HELP
from dnd_arena.modes.gauntlet.screens.starting import start_race
from dnd_arena.storage.content import mode_with_content
from dnd_arena.ui.app import App
from dnd_arena.ui.dialogs import TextPrompt
from dnd_arena.ui.match.session import LocalSession
from dnd_arena.ui.screen import Next, Screen, ScreenFactory

_PASTE_LIMIT = 10_000
_NOT_WHOLE = (
    "That code is damaged or not whole: its checksum fails. Give the rest, or all of it anew."
)


class CodePrompt(TextPrompt):
    """Asks for a code. In plain mode, a code on several lines may come a line at a time."""

    help = CHALLENGE_HELP

    def __init__(self, app: App, accept: Callable[[str], Screen], back: ScreenFactory) -> None:
        about = "Paste the code (DA1-...). Other text around it does no harm."
        super().__init__(app, "Race a Friend", "Code:", accept, back, about, limit=_PASTE_LIMIT)
        self._so_far = ""

    def on_other_line(self, text: str) -> Next:
        whole, self._so_far = f"{self._so_far}\n{text}"[-_PASTE_LIMIT:], ""
        if text.strip().lower() == "esc":
            return super().on_other_line(text)
        if text.strip() and looks_like_code(whole) and not holds_whole_code(whole):
            self._so_far = whole
            return self.saying(Role.WARNING(_NOT_WHOLE))
        return super().on_other_line(whole)


def receive(app: App, text: str, back: ScreenFactory) -> Screen:
    """Opens the one code in the text. A new result of a run already played is compared at once."""
    own_content = partial(_own_content, app)
    if open_code(text)[0].is_puzzle:
        return open_puzzle(app, read_puzzle(text, own_content), back)
    rival = read_run(text)
    setup, own = setup_of(rival, own_content), first_try(app.store, rival)
    if own is None or rival in (own.run, *(race.rival for race in races(app.store))):
        return start_race(app, rival, setup, back)
    race = Race(own.match, own.run, rival)
    screen = open_finished_race(app, race, back)
    if not rival.result.again:
        list_race(app.store, race)
    return screen


def open_finished_race(app: App, race: Race, back: ScreenFactory) -> Screen:
    saved = app.store.matches.load(race.match)
    ending = partial(RaceEnding, rival=race.rival)
    return Run(app, saved.match, LocalSession(app, saved), ending, back).screen()


def _own_content(app: App) -> Iterator[Content]:
    """Yields the content that the player's files give: all, the later ones, and each alone.

    So the sender's files are found whatever else the content folder has.
    """
    files = app.content
    starts = range(len(files))
    for chosen in (*(files[at:] for at in starts), *(files[at : at + 1] for at in starts)):
        with suppress(ContentError):  # a file may build on one that was left out
            yield mode_with_content(MODE.name, chosen).content
