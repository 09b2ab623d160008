"""What the Lab is set to: a mode, two sides and the heat map's fields. It is kept between runs."""

from msgspec.structs import replace

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import Fields, split_fields
from dnd_arena.lab.axes import Axis, parse_axes, parse_axis
from dnd_arena.lab.job import Job
from dnd_arena.lab.sweep import Sweep
from dnd_arena.rulesets.arena.sides import fields_of
from dnd_arena.storage.saved.lab import LAST_MODE, SavedMatchup, matchup_key
from dnd_arena.ui.app import App

# For each mode with exact odds: two sides to start from, and the heat map's rows and columns.
EXAMPLES = {
    "arena": (
        "level=6,str=16,dex=14,con=14,hp=50,weapon=Longsword,armor=Chainmail",
        "level=10",
        ("a.weapon", "b.level"),
    ),
    "heroes": ("class=Wizard,race=Elf", "class=Ranger,race=Human", ("a.class", "b.class")),
    "terrain": (
        "str=16,dex=10,con=14,int=8,wis=12,cha=9",
        "str=10,dex=16,con=12,int=13,wis=9,cha=11",
        ("a.str", "b.dex"),
    ),
    "army": ("units=2 goliaths", "units=4 marines", ("a.count", "b.count")),
}
# The values to try for fields that cannot list their own.
_RANGES = {"hp": "10..200:10", "count": "1..16"}


class LabSettings:
    """Every change is checked by the mode first, so the bench always holds a valid matchup."""

    def __init__(self, app: App, mode: str | None = None) -> None:
        self.app = app
        mode = mode or app.store.notes.get(LAST_MODE)
        mode = mode if mode in EXAMPLES else "arena"
        self.job = replace(Job.find(mode=mode), content=app.content)
        self.mode = self.job.descriptor()
        try:
            self._take(app.store.notes.get(matchup_key(mode)) or self._example())
        except InputError:  # it was saved with units from a file that this run was not given
            self._take(self._example())

    def side(self, seat: int) -> Fields:
        return self._saved.fields[seat]

    @property
    def varied(self) -> tuple[str, str]:
        return self._saved.varied

    def set_variant(self, variant: str) -> None:
        self._keep(replace(self._saved, variant=variant))

    def set_sides(self, a: Fields, b: Fields) -> None:
        self._keep(replace(self._saved, fields=(dict(a), dict(b))))

    def set_field(self, seat: int, field: str, value: str) -> None:
        """An empty value leaves the field out."""
        side = {**self.side(seat), field: value}
        sides = [self.side(0), self.side(1)]
        sides[seat] = {name: side[name] for name in self.mode.fields if side.get(name)}
        self.set_sides(*sides)

    def set_varied(self, place: int, name: str) -> None:
        """Choosing the field that is on the other axis swaps the two."""
        old, other = self.varied[place], self.varied[1 - place]
        other = old if other == name else other
        self._keep(replace(self._saved, varied=(other, name) if place else (name, other)))

    def gladiator(self) -> Fields | None:
        saved = self.app.store.careers.living() if self.mode.name == "arena" else None
        return fields_of(saved.career.fighter) if saved else None

    def axes(self) -> list[Axis]:
        """All that the heat map can vary."""
        fields = [name for name, values in self.mode.fields.items() if values or name in _RANGES]
        return [parse_axis(self.mode, _spec(f"{side}.{name}")) for side in "ab" for name in fields]

    def sweep(self) -> Sweep:
        return Sweep(self.job, parse_axes(self.mode, [_spec(name) for name in self.varied]))

    def _example(self) -> SavedMatchup:
        a, b, varied = EXAMPLES[self.mode.name]
        sides = dict(split_fields(a)), dict(split_fields(b))
        if gladiator := self.gladiator():
            sides = dict(gladiator), {"level": gladiator["level"]}
        return SavedMatchup(self.mode.variants[0], sides, varied)

    def _take(self, saved: SavedMatchup) -> None:
        job = replace(self.job, variant=saved.variant, fields=saved.fields)
        self.matchup = job.matchup()
        self.job, self._saved = job, saved

    def _keep(self, saved: SavedMatchup) -> None:
        self._take(saved)
        notes = self.app.store.notes

        def write() -> None:
            notes.put(LAST_MODE, self.mode.name)
            notes.put(matchup_key(self.mode.name), saved)

        self.app.store.transaction(write)


def _spec(name: str) -> str:
    return f"{name}={_RANGES.get(name[2:], '*')}"
