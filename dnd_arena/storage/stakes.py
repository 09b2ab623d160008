"""The ranked runs, careers and campaigns that have moved on while the save file fails.

A player who has seen unsaved dice could quit and meet them again, so seeing them costs the rank.
An empty file beside the save marks the loss, so that the next start finds it if it is never saved.
"""

from contextlib import suppress
from functools import partial
from pkgutil import resolve_name
from typing import NamedTuple

from dnd_arena.core.manifest import RankedPlay
from dnd_arena.modes import manifests
from dnd_arena.storage.store import Store


class Stake(NamedTuple):
    kind: str  # that of a mode's `RankedPlay`
    number: int
    in_file: bool = True  # as opposed to begun in memory


def at_stake(store: Store) -> list[Stake]:
    """Lists the ranked play that has changes which the save file lacks."""
    if not store.unsaved_changes:
        return []
    finders = (resolve_name(play.unsaved) for play in _ranked_play().values())
    return list(dict.fromkeys(stake for find in finders for stake in find(store)))


def forfeit(store: Store, stakes: list[Stake]) -> None:
    """Makes these runs, careers or campaigns unranked, and marks that beside the save."""
    marks = [
        store.folder / f"unranked-{kind}-{number}" for kind, number, in_file in stakes if in_file
    ]

    def write() -> None:
        for kind, number, _ in stakes:
            resolve_name(_ranked_play()[kind].unrank)(store, number)

    store.transaction(write)
    for mark in marks:
        with suppress(OSError):  # the folder may be as unwritable as the file
            mark.touch()
        store.once_saved(partial(mark.unlink, missing_ok=True))


def honour_forfeits(store: Store) -> None:
    """Take away the ranks that an earlier game gave up, and could not save the loss of."""
    marks: list[str] = []
    with suppress(OSError):
        marks = [path.name for path in store.folder.glob("unranked-*")]
    named = (mark.removeprefix("unranked-").partition("-") for mark in marks)
    stakes = [
        Stake(kind, int(n)) for kind, _, n in named if kind in _ranked_play() and n.isdecimal()
    ]
    if stakes:
        forfeit(store, stakes)


def _ranked_play() -> dict[str, RankedPlay]:
    return {
        mode.ranked_play.kind: mode.ranked_play for mode in manifests().values() if mode.ranked_play
    }
