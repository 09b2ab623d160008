"""The menu of terrain duels, and what the shared screens need of them."""

from collections.abc import Callable, Sequence
from functools import partial

from dnd_arena.core.dice import Dice
from dnd_arena.core.text import Role, Text
from dnd_arena.modes.terrain.mode import MODE
from dnd_arena.modes.terrain.rules.character import ATTRIBUTES, Character
from dnd_arena.modes.terrain.saved import CHARACTERS
from dnd_arena.modes.terrain.screens import sheet
from dnd_arena.modes.terrain.screens.editor import CharacterEditor
from dnd_arena.modes.terrain.screens.view import scenery
from dnd_arena.ui.app import App
from dnd_arena.ui.menus import Entry
from dnd_arena.ui.screen import Screen, ScreenFactory
from dnd_arena.ui.sides.adapter import SideAdapter
from dnd_arena.ui.sides.lists import saved_list
from dnd_arena.ui.sides.lobby import pick_both, pick_rival
from dnd_arena.ui.sides.mode_menu import ModeMenu
from dnd_arena.ui.widgets import Column, Lines, Row, Widget

_VARIANTS = {
    "simple": "The greater sum of all six attributes wins.",
    "moderate": "Two terrains cancel their attributes. The greater sum of the rest wins.",
    "complex": "Two terrains double their attributes, and the characters trade blows.",
}


def open_menu(app: App, back: ScreenFactory) -> Screen:
    return TerrainMenu(CharacterAdapter(app, CHARACTERS), back)


class CharacterAdapter(SideAdapter[Character]):
    mode = MODE
    noun, nouns = "character", "characters"
    header = ("Character", *sheet.SHORT_NAMES)
    align = "<>>>>>>>"

    def variants(self) -> dict[str, str]:
        return _VARIANTS

    def cells(self, side: Character) -> Sequence[Text]:
        return sheet.scores(side)

    def card(self, side: Character, variant: str) -> Widget:
        return sheet.card(side)

    def sheet(self, side: Character) -> Widget:
        return sheet.full_sheet(side, self.app.plain)

    def drawn(self, dice: Dice, rival: Character | None) -> Character:
        return Character.drawn(dice, unlike=rival.name if rival else "")

    def editor(
        self, original: Character | None, done: Callable[[Character], Screen], back: ScreenFactory
    ) -> Screen:
        return CharacterEditor(self, original, done, back)


class TerrainMenu(ModeMenu[CharacterAdapter]):
    motto = "Six attributes, six terrains. The ground decides which of your gifts matter."

    def banner(self) -> Widget:
        return Row(
            *(
                Column(
                    scenery(each.terrain, 12),
                    Lines(each.terrain, Role.MUTED(each.name), align="^"),
                )
                for each in ATTRIBUTES
            )
        )

    def entries(self) -> Sequence[Entry]:
        adapter, back = self.adapter, self.again
        return [
            Entry(
                "a",
                "Create a Character",
                partial(adapter.editor, None, lambda _: self.again(cursor=1), back),
                about="Type or roll six attributes, and add a name and a backstory.",
            ),
            Entry(
                "b",
                "Duel",
                partial(pick_both, adapter, back),
                about="Choose two characters, and see their odds under the simple, moderate and "
                "complex rules. Then watch each sum, step by step.",
            ),
            Entry(
                "c",
                "Saved Characters",
                partial(saved_list, adapter, partial(pick_rival, adapter), back),
                about="Look at a character, or edit or delete one.",
            ),
        ]
