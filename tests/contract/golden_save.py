"""A save file with one of everything that the game stores. Add to it whatever a screen adds."""

from contextlib import closing

from msgspec.structs import replace

from dnd_arena.app.lab import settings
from dnd_arena.core.dice import Dice, Seed
from dnd_arena.core.match import Match
from dnd_arena.modes import MODE_NAMES
from dnd_arena.modes.arena.rules.career import Career, CareerSeed
from dnd_arena.modes.arena.saved import Careers, CharacterDraft
from dnd_arena.modes.arena.screens.career_fight import challenge
from dnd_arena.modes.army.rules import draft as army_draft
from dnd_arena.modes.gladiator.gear import WEAPONS_BY_NAME
from dnd_arena.modes.heroes.rules.hero import Hero
from dnd_arena.modes.heroes.saved import HeroDraft
from dnd_arena.modes.skirmish.screens import party_draft
from dnd_arena.modes.tactics.saved import LobbyChoices
from dnd_arena.modes.terrain.rules.character import Character
from dnd_arena.storage.lookup import find_matchup
from dnd_arena.storage.notes import StorageKey
from dnd_arena.storage.saved import Bookmark, Players, Settings
from dnd_arena.storage.store import Store
from dnd_arena.ui.app import App
from dnd_arena.ui.screen import Exit
from dnd_arena.ui.settings import DisplayOptions
from tests.storage.samples import champion_to_be

ARMY = find_matchup("name=Vanguard,units=1 goliath, 4 marines", mode="army").sides[0]
CREATIONS = {
    "heroes": Hero("Elhonna", "Wizard", "Elf", 1000, 4, ("mind",)),
    "terrain": Character("Ada", (16, 10, 14, 8, 12, 9), "A diver"),
    "army": ARMY,
}
NOTES = {
    "settings": Settings("light", 4.0, "attacks", True, True),
    "bookmark": Bookmark("arena"),  # the living character's fight replaces it
    "draft": CharacterDraft(CareerSeed("unkept"), "Wren", 3),
    "draft/heroes/": HeroDraft("Yrsa", "Rogue"),
    "draft/terrain/Ada": Character("Ada", (16, 10, 14, 8, 12, 10), "A pearl diver"),
    "draft/army/Vanguard": army_draft.Draft.of(ARMY),
    "army terms": army_draft.Terms("line", 2000),
    "skirmish": party_draft.SavedParty("hard", {"Brenna": ["Iron Sword", "Buckler"]}),
    "tactics lobby computer": LobbyChoices((("Aldric", "Fenn"), ()), None, "hard", ("Ada", "Bo")),
    "tactics hints": ["pips"],
    "online server": "127.0.0.1:4000",
    "lab": "arena",
    "lab arena": settings.SavedMatchup("standard", ({"level": "3"}, {}), ("a.weapon", "b.level")),
}


def _recruit(name, **details):
    origin = CareerSeed(name)
    return Career(origin, origin.recruit(1, name), **details)


def _add_careers(store):
    dead = _recruit("Þorgeir")
    while dead.alive:
        dead, _ = dead.fight(dead.highest_open)
    champion = champion_to_be("李雷")
    for level in range(1, 21):
        champion, _ = champion.fight(level)
    retired = replace(_recruit("a/b:*", capped_pay=True), origin=CareerSeed("42", 2, chosen=True))
    for career in (dead, champion.retire(), retired.retire()):
        Careers(store).add(career)
    return Careers(store).add(_recruit("Caspian", gold=50).equip(WEAPONS_BY_NAME["Greatsword"]))


def _add_matches(store):
    for mode in MODE_NAMES:
        match = find_matchup(mode=mode).play(Seed.of("saved"))
        store.matches.add(match)
        if match.actions:
            begun, dice = Match(match.rules, match.setup, match.seed), Dice(1)
            while len(begun.steps) < 9 or begun.decision.seat:
                begun.act(dice.choice(begun.decision.actions))
            store.matches.add(begun, Players((None, "normal")))


def write_save(folder):
    with closing(Store(folder)) as store:
        for key, value in NOTES.items():
            store.notes.put(StorageKey(key, object), value)
        for kind, side in CREATIONS.items():
            store.creations.put(StorageKey(kind, object), side.name, side)
        _add_matches(store)
        game = App(store, DisplayOptions())
        challenge(game, _add_careers(store), 1, 0.9, lambda: Exit(game), lambda: Exit(game))
    return folder / "saves.sqlite3"
