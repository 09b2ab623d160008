"""What the Lab is set to: a mode, two sides and the heat map's fields. It is saved between runs."""

from pkgutil import resolve_name

from msgspec import Struct
from msgspec.structs import replace

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import Fields
from dnd_arena.core.mode import AnyMode
from dnd_arena.core.side_text import split_fields
from dnd_arena.lab.job import Job
from dnd_arena.lab.sweep import Axis, Sweep, parse_axes, parse_axis
from dnd_arena.modes import DEFAULT_MODE, MODE_NAMES, get_manifest, get_mode
from dnd_arena.storage.notes import StorageKey
from dnd_arena.ui.app import App

LAST_MODE = StorageKey("lab", str)


class SavedMatchup(Struct, frozen=True):
    variant: str
    fields: tuple[dict[str, str], dict[str, str]]
    varied: tuple[str, str]


def matchup_key(mode: str) -> StorageKey[SavedMatchup]:
    return StorageKey(f"lab {mode}", SavedMatchup)


def lab_modes() -> list[AnyMode]:
    """Return the modes that the Lab offers, which are those with exact odds."""
    return [mode for mode in map(get_mode, MODE_NAMES) if mode.exact_odds]


class LabSettings:
    """This holds the Lab's saved matchup, and refuses a change that would make it invalid.

    A saved matchup can be invalid already, such as when it names content that is now missing.
    """

    def __init__(self, app: App, mode: str | None = None) -> None:
        self.app = app
        mode = mode or app.store.notes.get(LAST_MODE)
        if mode is None or mode not in MODE_NAMES or not get_mode(mode).exact_odds:
            mode = DEFAULT_MODE
        self.job = replace(Job.find(mode=mode), content=app.content)
        self.mode = self.job.find_mode()
        self._use(app.store.notes.get(matchup_key(mode)) or self._example(), check=False)

    def side(self, seat: int) -> Fields:
        return self._saved.fields[seat]

    @property
    def varied(self) -> tuple[str, str]:
        return self._saved.varied

    def set_variant(self, variant: str) -> None:
        self._save(replace(self._saved, variant=variant))

    def set_sides(self, a: Fields, b: Fields) -> None:
        self._save(replace(self._saved, fields=(dict(a), dict(b))))

    def set_field(self, seat: int, field: str, value: str) -> None:
        """Set one field of a side. An empty value leaves the field out."""
        side = self.mode.set_field(self.side(seat), field, value)
        sides = [self.side(0), self.side(1)]
        sides[seat] = {name: side[name] for name in self.mode.fields if side.get(name)}
        self.set_sides(*sides)

    def set_varied(self, place: int, name: str) -> None:
        """Set the field that the rows (0) or columns (1) vary. If the other has it, they swap."""
        old, other = self.varied[place], self.varied[1 - place]
        other = old if other == name else other
        self._save(replace(self._saved, varied=(other, name) if place else (name, other)))

    def gladiator(self) -> Fields | None:
        """Return the player's living gladiator as a side, if there is one that the mode can use."""
        own_side = get_manifest(self.mode.name).own_side
        return resolve_name(own_side)(self.app.store, {}) if own_side else None

    def axes(self) -> list[Axis]:
        """Return every field that the heat map can vary, with its values."""
        guide = self.mode.lab.guide
        fields = [
            name for name, listed in self.mode.fields.items() if listed or guide(name).sweep_range
        ]
        names = (f"{side}.{field}" for side in "ab" for field in fields)
        return [parse_axis(self.mode, self._with_values(name)) for name in names]

    def sweep(self) -> Sweep:
        return Sweep(self.job, parse_axes(self.mode, [*map(self._with_values, self.varied)]))

    def _with_values(self, axis_name: str) -> str:
        _, _, field = axis_name.partition(".")
        return f"{axis_name}={self.mode.lab.guide(field).sweep_range or '*'}"

    def _example(self) -> SavedMatchup:
        a, b = (dict(split_fields(side)) for side in self.mode.lab.example_sides)
        if gladiator := self.gladiator():
            # B sets the fields that it does in the example, to the gladiator's own values.
            a, b = dict(gladiator), {name: gladiator.get(name, b[name]) for name in b}
        return SavedMatchup(self.mode.variants[0], (a, b), self.mode.lab.example_axes)

    def _use(self, saved: SavedMatchup, check: bool) -> None:
        """Adopts the matchup. A bad one raises if check is set, and otherwise sets refusal."""
        job = replace(self.job, variant=saved.variant, fields=saved.fields)
        try:
            job.matchup()
            self.refusal = ""
        except InputError as error:  # such as a weapon from a file that this run was not given
            if check:
                raise
            self.refusal = str(error).partition("; choose from")[0]
        self.job, self._saved = job, saved

    def _save(self, saved: SavedMatchup) -> None:
        self._use(saved, check=not self.refusal)
        notes = self.app.store.notes

        def write() -> None:
            notes.put(LAST_MODE, self.mode.name)
            notes.put(matchup_key(self.mode.name), saved)

        self.app.store.transaction(write)
