"""Finding the ranked careers that have moved on unsaved, and taking their ranks away."""

from collections.abc import Iterator

import msgspec

from dnd_arena.modes.arena.rules.career import Career
from dnd_arena.modes.arena.saved_careers import Careers
from dnd_arena.storage.stakes import Stake
from dnd_arena.storage.store import Store


def unsaved_careers(store: Store) -> Iterator[Stake]:
    for table, key, before, row in store.unsaved_changes:
        if row and table == "careers" and msgspec.json.decode(row[-1], type=Career).ranked:
            yield Stake("career", key[0], before is not None)


def unrank_career(store: Store, number: int) -> None:
    Careers(store).mark_unsaved(number)
