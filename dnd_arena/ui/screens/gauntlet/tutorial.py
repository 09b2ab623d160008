"""Hints for a first bout. Each is shown for one round, when it first applies."""

from collections.abc import Callable

from dnd_arena.rulesets.gauntlet.bout import Bout
from dnd_arena.storage.saved.gauntlet import HINTS_SEEN
from dnd_arena.storage.store import Store

_HINTS: dict[str, tuple[Callable[[Bout], bool], str]] = {
    "dice": (
        lambda bout: True,
        "One die attacks and one defends. Press the key of the result that you want.",
    ),
    "stamina": (
        lambda bout: True,
        "The dots are the stamina that you would have left. Only Strike is always free.",
    ),
    "breathe": (
        lambda bout: (
            bout.stamina < bout.fighter.stamina and (not bout.intent.attacks or not bout.stamina)
        ),
        "Breathe regains stamina. It costs least when the foe pauses or your dice are bad.",
    ),
    "next": (
        lambda bout: True,
        "Foes keep to a pattern: see what comes next, and save stamina for the big blows.",
    ),
    "wounds": (
        lambda bout: bout.hp < bout.fighter.max_hp,
        "Wounds carry over to the next bout, so a slow, safe win is often the best one.",
    ),
}


class Tutorial:
    def __init__(self, store: Store) -> None:
        self._notes = store.notes
        self._seen = self._notes.get(HINTS_SEEN) or []

    def hint(self, bout: Bout) -> str:
        name = self._due(bout)
        return _HINTS[name][1] if name else ""

    def played(self, bout: Bout) -> None:
        """The round is over, so its hint has been seen."""
        if name := self._due(bout):
            self._seen.append(name)
            self._notes.put(HINTS_SEEN, self._seen)

    def _due(self, bout: Bout) -> str | None:
        return next(
            (n for n, hint in _HINTS.items() if n not in self._seen and hint[0](bout)), None
        )
