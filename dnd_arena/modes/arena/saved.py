"""What the arena saves: its careers, a character in the making, and each fight's result."""

import sqlite3
from collections.abc import Iterator

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from dnd_arena.core.fields import Fields
from dnd_arena.modes.arena.rules.career import Career, CareerSeed, Reward
from dnd_arena.modes.arena.rules.sides import changed_fields
from dnd_arena.storage.database import (
    Revision,
    StaleError,
    checked,
    decode,
    encode,
    first_revision,
)
from dnd_arena.storage.notes import StorageKey
from dnd_arena.storage.schema import DamagedFileError
from dnd_arena.storage.stakes import Stake
from dnd_arena.storage.store import Store


class CharacterDraft(Struct, frozen=True):
    """Holds a character that is being created. It is saved until a roll is kept."""

    origin: CareerSeed
    name: str | None = None
    roll: int = 1


class CareerFightResult(Struct, frozen=True):
    """Records what a fight did to a career. It is stored beside the match."""

    chance: float
    reward: Reward
    career: Career  # after the fight
    opened_level: bool


CHARACTER_DRAFT = StorageKey("draft", CharacterDraft)
SEEDED_DRAFT = StorageKey("seeded draft", CharacterDraft)  # so that --seed costs no other draft


class SavedCareer(Struct, frozen=True):
    id: int
    revision: int
    career: Career


class Careers:
    def __init__(self, store: Store) -> None:
        self._database = store

    def living(self) -> SavedCareer | None:
        return next(iter(self._select("WHERE alive")), None)

    def is_empty(self) -> bool:
        return not self._select("LIMIT 1")

    def hall_of_fame(self) -> list[Career]:
        """Rank Champions by fewest fights, then others by best win. The unranked come last."""
        careers = (saved.career for saved in self._select("ORDER BY id"))
        return sorted(
            (career for career in careers if career.champion_after or not career.alive),
            key=lambda career: (
                not career.ranked,
                -career.best_win,
                career.champion_after or 0,
                -career.experience,
            ),
        )

    def add(self, career: Career) -> SavedCareer:
        """Saves a new career. Raises StaleError if a living one is saved already."""

        def work(sql: sqlite3.Connection) -> SavedCareer:
            if self.living() is not None:
                raise StaleError
            revision = first_revision()
            self._withhold_seed_if_unsaved(career)
            query = "INSERT INTO careers VALUES (NULL, ?, ?, ?)"
            rowid = sql.execute(query, (revision, career.alive, encode(career))).lastrowid
            assert rowid is not None
            return SavedCareer(rowid, revision, career)

        return self._database.write(work)

    def update(self, saved: SavedCareer, career: Career) -> SavedCareer:
        """Replace a saved career. Raise StaleError if another game has changed it since."""

        def work(sql: sqlite3.Connection) -> SavedCareer:
            row = next(iter(self._select(f"WHERE id = {saved.id:d}")), None)
            # With no row, the career was lost with a damaged file, and this copy restores it.
            if row.revision != saved.revision if row else self.living() is not None:
                raise StaleError
            self._withhold_seed_if_unsaved(career)
            marked = row is not None and not row.career.always_saved
            stored = replace(career, always_saved=False) if marked else career
            after = SavedCareer(saved.id, saved.revision + 1, stored)
            sql.execute(
                "REPLACE INTO careers VALUES (?, ?, ?, ?)",
                (after.id, after.revision, stored.alive, encode(stored)),
            )
            return after

        return self._database.write(work)

    def mark_unsaved(self, career_id: int) -> None:
        """Take a career's rank away. Its revision stays, so an open screen can still save."""

        def work(sql: sqlite3.Connection) -> None:
            for saved in self._select(f"WHERE id = {career_id:d}"):
                value = encode(replace(saved.career, always_saved=False))
                sql.execute("UPDATE careers SET value = ? WHERE id = ?", (value, saved.id))

        self._database.write(work)

    def _withhold_seed_if_unsaved(self, career: Career) -> None:
        if not self._database.saving:
            self._database.withheld_seeds.add(career.origin.seed)

    def _select(self, clause: str) -> list[SavedCareer]:
        query = f"SELECT id, revision, alive, value FROM careers {clause}"
        return self._database.read(lambda sql: [_saved(*r) for r in sql.execute(query).fetchall()])


def living_side(store: Store, changes: Fields) -> Fields | None:
    """Return the living gladiator as a side's fields. This is what `me` stands for."""
    saved = Careers(store).living()
    return changed_fields(saved.career.fighter, changes) if saved else None


def _saved(rowid: int, revision: object, alive: object, value: str) -> SavedCareer:
    career = decode(value, Career, "careers", rowid)
    if alive != career.alive:
        raise DamagedFileError("a career is both alive and not", ("careers", rowid))
    return SavedCareer(rowid, checked(revision, Revision, "careers", rowid), career)


def unsaved_careers(store: Store) -> Iterator[Stake]:
    """Yield a Stake for each ranked career with changes that are not yet on disk."""
    for table, key, before, row in store.unsaved_changes:
        if row and table == "careers" and msgspec.json.decode(row[-1], type=Career).ranked:
            yield Stake("career", key[0], before is not None)


def unrank_career(store: Store, number: int) -> None:
    Careers(store).mark_unsaved(number)
