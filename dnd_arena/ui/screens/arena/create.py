"""Creating a character: the warning, the name and the roll."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.text import Role, Text, clean_name
from dnd_arena.rulesets.arena.career import Career, Origin
from dnd_arena.rulesets.arena.mode import HELP
from dnd_arena.storage.careers import SavedCareer
from dnd_arena.ui.game import Game
from dnd_arena.ui.screen import Hint, Next, Screen, Way
from dnd_arena.ui.screens.arena.chances import chance_against, shown_chance
from dnd_arena.ui.screens.arena.stats import score_table
from dnd_arena.ui.screens.arena.status import career_status
from dnd_arena.ui.screens.dialogs import Question, TextPrompt
from dnd_arena.ui.screens.menus import Entry, MenuScreen
from dnd_arena.ui.widgets import Centre, Panel, Sheet, Widget, Words


class Draft(Struct, frozen=True):
    """A character in the making. It is saved until a roll is kept."""

    origin: Origin
    name: str | None = None
    roll: int = 1


def start_creating(game: Game, back: Way) -> Screen:
    saved = game.store.careers.living()
    if saved is None:
        return CreateMenu(game, back)

    def retire() -> Screen:
        game.store.careers.update(saved, saved.career.retire())
        return CreateMenu(game, back)

    fighter = saved.career.fighter
    warning = Words(
        Role.WARNING("Warning: going on will remove your current character."),
        "",
        f"{fighter.name}, level {fighter.level}, will retire to the Hall of Fame and never fight "
        "again. Go on?",
    )
    return Question(game, "Create Character", warning, retire, back)


def _first_draft(game: Game) -> Draft:
    if game.seed is None:
        origin = Origin(Seed.draw().text)
    else:
        origin = Origin(game.seed.text, game.characters_made + 1, chosen=True)
    stored = game.store.notes.get("draft", Draft)
    if stored and (stored.origin == origin or not (stored.origin.chosen or origin.chosen)):
        return stored
    return Draft(origin)


class CreateMenu(MenuScreen):
    title = "Create Character"
    help = HELP

    def __init__(self, game: Game, back: Way) -> None:
        super().__init__(game, back)
        self.draft = _first_draft(game)
        self.saved: SavedCareer | None = None

    def entries(self) -> Sequence[Entry]:
        return [
            Entry("a", "Name Character", self._ask_name),
            Entry("b", "Roll for Stats", lambda: Roll(self)),
        ]

    def body(self) -> Widget:
        if self.saved is None:
            name = self.draft.name or Role.MUTED("not chosen; one will be given")
            progress = Sheet(("Name", name), ("Stats", Role.MUTED("not rolled yet")))
            return Centre(Panel("", self.menu(), "", progress, "", padding=2))
        fighter = self.saved.career.fighter
        ready = (Role.SIDE_A(fighter.name), " is ready. Return to the main menu to fight.")
        return Centre(Panel("", self.menu(), "", ready, "", score_table(fighter), "", padding=2))

    def status(self) -> Text:
        return career_status(self.saved.career if self.saved else None)

    def revise(self, draft: Draft) -> None:
        self.draft = draft
        if self.saved is None:
            self.game.store.notes.put("draft", draft)

    def keep_roll(self) -> Screen:
        store, draft = self.game.store, self.draft
        fighter = draft.origin.recruit(draft.roll, draft.name)
        career = Career(draft.origin, fighter, self.game.settings.capped_pay)

        def begin() -> SavedCareer:
            store.notes.drop("draft")
            return store.careers.add(career)

        if self.saved is None:
            self.saved = store.together(begin)
            self.game.characters_made += 1
        else:
            self.saved = store.careers.update(self.saved, career)
        self.draft = replace(draft, roll=draft.roll + 1)
        self.cursor = len(self.entries())
        return self

    def _ask_name(self) -> Screen:
        current = self.draft.origin.recruit(1, self.draft.name).name
        about = "What will the crowd shout?"
        return TextPrompt(
            self.game, "Name Character", "Name:", self._name, lambda: self, about, current
        )

    def _name(self, text: str) -> Screen:
        name = clean_name(text)
        if saved := self.saved:
            renamed = replace(saved.career, fighter=replace(saved.career.fighter, name=name))
            self.saved = self.game.store.careers.update(saved, renamed)
        self.revise(replace(self.draft, name=name))
        self.cursor = 2 if self.saved else 1
        return self


class Roll(Screen):
    title = "Roll for Stats"
    help = HELP

    def __init__(self, menu: CreateMenu) -> None:
        super().__init__(menu.game)
        self._menu = menu
        draft = menu.draft
        self._fighter = draft.origin.recruit(draft.roll, draft.name)
        self._chance = chance_against(self._fighter, 1)

    def body(self) -> Widget:
        fighter = self._fighter
        figures = Sheet(
            ("Hit Points", str(fighter.hp)),
            ("Armor Class", str(fighter.armor_class)),
            ("First fight", (shown_chance(self._chance), " to win")),
        )
        question = ("Keep this roll? (", Role.KEY("y"), "/", Role.KEY("n"), ")")
        title = f"Roll {self._menu.draft.roll:,}"
        parts = ("", score_table(fighter), "", figures, "", question, "")
        return Centre(Panel(*parts, title=title, note="Each score is 4d4+4", padding=2))

    def hints(self) -> Sequence[Hint]:
        return [Hint("y", "keep"), Hint("n", "roll again"), Hint("Esc", "back")]

    def on_key(self, key: str) -> Next:
        menu = self._menu
        if key == "y":
            return menu.keep_roll()
        if key == "n":
            menu.revise(replace(menu.draft, roll=menu.draft.roll + 1))
            return Roll(menu)
        if key == "esc":
            return menu
        raise InputError("press y to keep this roll, or n to roll again")
