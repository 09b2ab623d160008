"""The menu of terrain duels, and what the shared screens need of them."""

from collections.abc import Callable, Sequence
from functools import partial

from dnd_arena.core.dice import Dice
from dnd_arena.core.text import Role, Text
from dnd_arena.rulesets.terrain.character import ATTRIBUTES, Character
from dnd_arena.rulesets.terrain.mode import MODE
from dnd_arena.ui.game import Game
from dnd_arena.ui.screen import Screen, Way
from dnd_arena.ui.screens.duels.home import Home
from dnd_arena.ui.screens.duels.kit import Kit
from dnd_arena.ui.screens.duels.lists import saved_list
from dnd_arena.ui.screens.duels.lobby import pick_both, pick_rival
from dnd_arena.ui.screens.fronts import Front
from dnd_arena.ui.screens.menus import Entry
from dnd_arena.ui.screens.terrain import sheet
from dnd_arena.ui.screens.terrain.editor import Editor
from dnd_arena.ui.screens.terrain.scenery import scenery
from dnd_arena.ui.screens.terrain.stage import TerrainStage
from dnd_arena.ui.widgets import Column, Lines, Row, Widget

FRONT = Front(stage=TerrainStage)

_VARIANTS = {
    "simple": "The greater sum of all six attributes wins.",
    "moderate": "Two terrains cancel their attributes. The greater sum of the rest wins.",
    "complex": "Two terrains double their attributes, and the characters trade blows.",
}


def open_menu(game: Game, back: Way) -> Screen:
    return TerrainMenu(CharacterKit(game, Character), back)


class CharacterKit(Kit[Character]):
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
        return sheet.full_sheet(side, self.game.plain)

    def drawn(self, dice: Dice, rival: Character | None) -> Character:
        return Character.drawn(dice, unlike=rival.name if rival else "")

    def editor(
        self, original: Character | None, done: Callable[[Character], Screen], back: Way
    ) -> Screen:
        return Editor(self, original, done, back)


class TerrainMenu(Home[CharacterKit]):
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
        kit, back = self.kit, self.again
        return [
            Entry(
                "a",
                "Create a Character",
                partial(kit.editor, None, lambda _: self.again(cursor=1), back),
                about="Type or roll six attributes, and add a name and a backstory.",
            ),
            Entry(
                "b",
                "Duel",
                partial(pick_both, kit, back),
                about="Choose two characters, and see their odds under the simple, moderate and "
                "complex rules. Then watch the working, step by step.",
            ),
            Entry(
                "c",
                "Saved Characters",
                partial(saved_list, kit, partial(pick_rival, kit), back),
                about="Look at a character, or edit or delete one.",
            ),
        ]
