"""Things to save, and a save that holds one of each."""

from contextlib import closing

from dnd_arena.core.dice import Seed
from dnd_arena.core.match import Match
from dnd_arena.modes import get_mode
from dnd_arena.modes.arena.rules.career import Career, CareerSeed
from dnd_arena.modes.arena.saved import Careers
from dnd_arena.storage.notes import StorageKey
from dnd_arena.storage.store import Store
from tests.modes.arena.rules.fighters import fighter


def champion_to_be(name="Ada"):
    """A career that all but cannot lose to level 1."""
    return Career(
        CareerSeed(name), fighter(20, (20, 20, 20), 900, "Greatsword", "Full Plate", name)
    )


def doomed(name="Bo"):
    """A career that all but cannot survive level 20."""
    return Career(CareerSeed(name), fighter(hp=1, name=name), best_win=19)


def fight(store, level=1):
    """Commit the living character's next fight, with its match."""
    saved = Careers(store).living()
    career, duel = saved.career.fight(level)
    return store.transaction(
        lambda: (store.matches.add(duel), Careers(store).update(saved, career))
    )[1]


def opening():
    """A match with decisions, before the first of them."""
    mode, seed = get_mode("skirmish"), Seed.of(1)
    return Match(mode.rules, mode.make_setup(None, None, mode.variants[0], seed), seed)


def play_on(match):
    match.act(match.decision.actions[0])


def fill(folder, fights=40):
    """Bo is dead, Ada lives and has fought, and there is a note and a creation."""
    with closing(Store(folder)) as store:
        store.notes.put(StorageKey("theme", object), "light")
        store.creations.put(StorageKey("armies", object), "Rush", [6, 0])
        Careers(store).add(doomed())
        fight(store, 20)
        Careers(store).add(champion_to_be())
        store.transaction(lambda: [fight(store) for _ in range(fights)])
    return folder / "saves.sqlite3"


def everything(store):
    """All that `fill` saves, as the game reads it."""
    return {
        "living": Careers(store).living(),
        "hall": Careers(store).hall_of_fame(),
        "theme": store.notes.get(StorageKey("theme", str)),
        "armies": store.creations.all(StorageKey("armies", list[int])),
        "matches": store.matches.finished(0, 999),
    }
