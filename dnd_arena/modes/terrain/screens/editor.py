"""The character editor: a name, a backstory, and six attributes that are typed or rolled."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import whole_number
from dnd_arena.core.splitmix import SETUP_STREAM
from dnd_arena.core.text import Role, Text, clean_name, join_with_and
from dnd_arena.modes.terrain.mode import HELP
from dnd_arena.modes.terrain.rules.character import (
    ATTRIBUTES,
    BACKSTORY_LIMIT,
    HIGHEST,
    LOWEST,
    Attribute,
    Character,
    clean_backstory,
    roll_scores,
)
from dnd_arena.modes.terrain.screens.sheet import HEADER, attribute_cells, backstory
from dnd_arena.ui.commands import Command
from dnd_arena.ui.menus import Entry, MenuScreen
from dnd_arena.ui.screen import Next, Screen, ScreenFactory
from dnd_arena.ui.sides.adapter import SideAdapter
from dnd_arena.ui.sides.draft_session import DraftSession
from dnd_arena.ui.widgets import Centre, Panel, Widget

_AVERAGE = 10
_STEPS = {"left": -1, "-": -1, "right": 1, "+": 1, "=": 1}


def _score(attribute: Attribute, text: str) -> int:
    return whole_number(attribute.name, text, LOWEST, HIGHEST)


class CharacterEditor(MenuScreen):
    harmless_keys = "abcdefhno"
    help = (
        "# Editing a character",
        "Put the cursor on an attribute, and type its score or step it with Left and Right. g "
        "rolls all six, and h takes all six on one line. s saves the character. Until then the "
        "changes are a draft, which is still there after you quit.",
        *HELP,
    )

    def __init__(
        self,
        adapter: SideAdapter[Character],
        original: Character | None,
        done: Callable[[Character], Screen],
        back: ScreenFactory,
    ) -> None:
        super().__init__(adapter.app, lambda: self._editing.leave(self))
        start = original or Character(adapter.saved_sides.free_name("Stranger"), (_AVERAGE,) * 6)
        self._adapter = adapter
        self._editing: DraftSession[Character, Character] = DraftSession(
            adapter, start, original, done, back
        )
        self.title = "Edit a Character" if original else "Create a Character"
        self.message = self._editing.greeting

    def entries(self) -> Sequence[Entry]:
        who, plain = self._editing.draft, self.app.plain
        return [
            *(
                Entry(
                    key,
                    each.name,
                    partial(self._ask_score, each),
                    attribute_cells(who, each, plain),
                )
                for key, each in zip("abcdef", ATTRIBUTES, strict=True)
            ),
            Entry("g", "Roll all six (3d6 each)", self._roll),
            Entry("h", "Type all six", self._ask_all_scores),
            Entry("n", "Name", self._ask_name),
            Entry("o", "Backstory", self._ask_backstory),
            Entry("s", "Save", partial(self._editing.finish, who)),
        ]

    def body(self) -> Widget:
        who = self._editing.draft
        return Centre(
            Panel(backstory(who, 76, 3), title=Role.SIDE_A(who.name)),
            Panel(self.menu(HEADER, "<>"), note=Role.STRONG(f"Sum {who.total}")),
            width=80,
        )

    def status(self) -> Text:
        return Role.MUTED(f"Attributes run from {LOWEST} to {HIGHEST}.")

    def commands(self) -> Sequence[Command]:
        move, *rest = super().commands()
        return [move, Command("←→", "lower, raise", self._step, values=_STEPS, only="keys"), *rest]

    def on_other_key(self, key: str) -> Next:
        if key.isdecimal() and self.cursor < len(ATTRIBUTES):
            prompt = self._ask_score(ATTRIBUTES[self.cursor])
            prompt.on_key(key)
            return prompt
        return super().on_other_key(key)

    def _step(self, step: int) -> None:
        if self.cursor < len(ATTRIBUTES):
            score = self._editing.draft.scores[self.cursor] + step
            self._set(ATTRIBUTES[self.cursor], min(max(score, LOWEST), HIGHEST))

    def _revised(self, **changes: object) -> Screen:
        self._editing.revise(replace(self._editing.draft, **changes))
        return self

    def _set(self, attribute: Attribute, score: int) -> Screen:
        scores = dict(zip(ATTRIBUTES, self._editing.draft.scores, strict=True)) | {attribute: score}
        return self._revised(scores=tuple(scores.values()))

    def _roll(self) -> Screen:
        return self._revised(scores=roll_scores(self.app.new_seed().stream(SETUP_STREAM)))

    def _ask_score(self, attribute: Attribute) -> Screen:
        def accept(text: str) -> Screen:
            self._set(attribute, _score(attribute, text))
            self.cursor += 1
            return self

        label = f"{attribute.name} ({LOWEST} to {HIGHEST}):"
        about = f"{attribute.name} {attribute.use}. Its terrain is {attribute.terrain}."
        return self._adapter.ask(
            self, label, accept, about, str(self._editing.draft.score(attribute))
        )

    def _ask_all_scores(self) -> Screen:
        def accept(text: str) -> Screen:
            words = re.findall(r"[^\s,;()]+", text)
            if len(words) != len(ATTRIBUTES):
                raise InputError(f"give six numbers, not {len(words)}, such as 16 10 14 8 12 9")
            return self._revised(scores=tuple(map(_score, ATTRIBUTES, words)))

        about = (
            f"{join_with_and([each.name for each in ATTRIBUTES])}, each from {LOWEST} to {HIGHEST}."
        )
        now = " ".join(map(str, self._editing.draft.scores))
        return self._adapter.ask(self, "Six numbers:", accept, about, now)

    def _ask_name(self) -> Screen:
        def accept(text: str) -> Screen:
            return self._revised(name=clean_name(text))

        return self._adapter.ask(self, "Name:", accept, "Who is this?", self._editing.draft.name)

    def _ask_backstory(self) -> Screen:
        def accept(text: str) -> Screen:
            return self._revised(backstory=clean_backstory(text))

        story = self._editing.draft.backstory
        about = f"Where do they come from? Up to {BACKSTORY_LIMIT:,} characters."
        # Plain mode cannot hand the text back to be changed, so there an empty line keeps it.
        default = story if self.app.plain else ""
        prompt = self._adapter.ask(self, "Backstory:", accept, about, default, BACKSTORY_LIMIT)
        prompt.on_paste(story)
        return prompt
