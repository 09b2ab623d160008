"""Creating a character: the warning, the name and the roll."""

from collections.abc import Sequence

from msgspec.structs import replace

from dnd_arena.core.chances import risk, shown_chance
from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.text import Role, Text, clean_name
from dnd_arena.modes.arena.card.advice import chance_against
from dnd_arena.modes.arena.card.status import career_status
from dnd_arena.modes.arena.rules.career import Career, CareerSeed
from dnd_arena.modes.arena.saved import (
    CHARACTER_DRAFT,
    SEEDED_DRAFT,
    Careers,
    CharacterDraft,
    SavedCareer,
)
from dnd_arena.modes.arena.screens import help_texts
from dnd_arena.modes.arena.screens.stats import score_table
from dnd_arena.storage.notes import StorageKey
from dnd_arena.ui.app import App
from dnd_arena.ui.commands import Command
from dnd_arena.ui.dialogs import Confirm, TextPrompt
from dnd_arena.ui.menus import Entry, MenuScreen
from dnd_arena.ui.screen import Next, Screen, ScreenFactory
from dnd_arena.ui.widgets import Centre, LabelledValues, Panel, Paragraphs, Widget


def start_creating(app: App, back: ScreenFactory) -> Screen:
    """Opens character creation, first asking to retire a living character if there is one."""
    saved = Careers(app.store).living()
    if saved is None:
        return CreateMenu(app, back)

    def retire() -> Screen:
        Careers(app.store).update(saved, saved.career.retire())
        return CreateMenu(app, back)

    fighter = saved.career.fighter
    warning = Paragraphs(
        Role.WARNING("Warning: going on will remove your current character."),
        "",
        f"{fighter.name}, level {fighter.level}, will retire to the Hall of Fame and never fight "
        "again. Go on?",
    )
    return Confirm(app, "Create Character", warning, retire, back)


def _draft_key(app: App) -> StorageKey[CharacterDraft]:
    return SEEDED_DRAFT if app.seed else CHARACTER_DRAFT


def _first_draft(app: App) -> CharacterDraft:
    """Returns the saved draft if it suits this session's seed, and otherwise a new one."""
    if app.seed is None:
        origin = CareerSeed(Seed.draw().text)
    else:
        origin = CareerSeed(app.seed.text, app.characters_made + 1, chosen=True)
    stored = app.store.notes.get(_draft_key(app))
    if stored and (stored.origin == origin or not (stored.origin.chosen or origin.chosen)):
        return stored
    return CharacterDraft(origin)


class CreateMenu(MenuScreen):
    harmless = True
    title = "Create Character"
    help = help_texts.CREATE

    def __init__(self, app: App, back: ScreenFactory) -> None:
        super().__init__(app, back)
        self.draft = _first_draft(app)
        self.saved: SavedCareer | None = None

    def entries(self) -> Sequence[Entry]:
        return [
            Entry("a", "Name Character", self._ask_name),
            Entry("b", "Roll for Stats", lambda: RollScreen(self)),
        ]

    def body(self) -> Widget:
        if self.saved is None:
            name = self.draft.name or Role.MUTED("not chosen; one will be given")
            progress = LabelledValues(("Name", name), ("Stats", Role.MUTED("not rolled yet")))
            return Centre(Panel("", self.menu(), "", progress, "", padding=2))
        fighter = self.saved.career.fighter
        ready = (Role.SIDE_A(fighter.name), " is ready. Return to the main menu to fight.")
        return Centre(Panel("", self.menu(), "", ready, "", score_table(fighter), "", padding=2))

    def status(self) -> Text:
        return career_status(self.saved.career if self.saved else None)

    def revise(self, draft: CharacterDraft) -> None:
        self.draft = draft
        if self.saved is None:
            self.app.store.notes.put(_draft_key(self.app), draft)

    def roll_again(self) -> Screen:
        self.revise(replace(self.draft, roll=self.draft.roll + 1))
        return RollScreen(self)

    def keep_roll(self) -> Screen:
        """Saves the next roll as the character, which starts the career or replaces its fighter."""
        store, draft = self.app.store, self.draft
        fighter = draft.origin.recruit(draft.roll, draft.name)
        career = Career(draft.origin, fighter, self.app.settings.capped_pay)

        def begin() -> SavedCareer:
            store.notes.drop(_draft_key(self.app))
            return Careers(store).add(career)

        if self.saved is None:
            self.saved = store.transaction(begin)
            self.app.characters_made += 1
        else:
            self.saved = Careers(store).update(self.saved, career)
        self.draft = replace(draft, roll=draft.roll + 1)
        self.cursor = len(self.entries())
        return self

    def _ask_name(self) -> Screen:
        current = self.draft.origin.recruit(1, self.draft.name).name
        about = "What will the crowd shout?"
        return TextPrompt(
            self.app, "Name Character", "Name:", self._set_name, lambda: self, about, current
        )

    def _set_name(self, text: str) -> Screen:
        name = clean_name(text)
        if saved := self.saved:
            renamed = replace(saved.career, fighter=replace(saved.career.fighter, name=name))
            self.saved = Careers(self.app.store).update(saved, renamed)
        self.revise(replace(self.draft, name=name))
        self.cursor = 2 if self.saved else 1
        return self


class RollScreen(Screen):
    title = "Roll for Stats"
    help = help_texts.ROLL

    def __init__(self, menu: CreateMenu) -> None:
        super().__init__(menu.app)
        self._menu = menu
        draft = menu.draft
        self._fighter = draft.origin.recruit(draft.roll, draft.name)
        self._chance = chance_against(self._fighter, 1)

    def body(self) -> Widget:
        fighter = self._fighter
        stats = LabelledValues(
            ("Hit Points", str(fighter.hp)),
            ("Armor Class", str(fighter.armor_class)),
            ("First fight", (shown_chance(self._chance), " to win, ", risk(self._chance))),
        )
        question = ("Keep this roll? (", Role.KEY("y"), "/", Role.KEY("n"), ")")
        title = f"Roll {self._menu.draft.roll:,}"
        parts = ("", score_table(fighter), "", stats, "", question, "")
        return Centre(Panel(*parts, title=title, note="Each score is 4d4+4", padding=2))

    def commands(self) -> Sequence[Command]:
        return [
            Command("y", "keep", self._menu.keep_roll),
            Command("n", "roll again", self._menu.roll_again),
            Command("Esc", "back", lambda: self._menu),
        ]

    def on_other_key(self, key: str) -> Next:
        raise InputError("press y to keep this roll, or n to roll again")
