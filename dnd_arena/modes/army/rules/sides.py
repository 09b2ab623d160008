"""Reading an army from text such as `1 goliath, 4 marines`, and setting two against each other."""

import re
from collections.abc import Sequence
from functools import cache

from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import Fields, choose, choose_name, fold_name, quoted, whole_number
from dnd_arena.core.splitmix import SIDE_A_STREAM, SIDE_B_STREAM
from dnd_arena.core.text import clean_name
from dnd_arena.modes.army.rules.army import UNIT_LIMIT, VARIANTS, Army, Battle, Squad, tally
from dnd_arena.modes.army.rules.recruiter import DEFAULT_BUDGET, DEFAULT_NAME, recruit
from dnd_arena.modes.army.rules.units import Catalogue

_EXAMPLE = "such as: 1 goliath, 4 marines"
# A comma ends a squad, unless it groups the thousands of the count that starts one.
_SQUAD = re.compile(r"(?:[0-9]{1,3}(?:,[0-9]{3})+|[^,+\s])[^,+\n]*")
_COUNT_AND_NAME = re.compile(r"(-?[0-9][0-9,_.]*)?\s*(?:[xX*\u00d7]\s+)?(.*)")


def fields_of(catalogue: Catalogue) -> dict[str, Sequence[str]]:
    return {"units": [*catalogue], "count": (), "name": ()}


def parse_count(text: str, what: str = "count") -> int:
    """A number of units, with or without separators between its thousands."""
    if re.fullmatch(r"\s*[0-9]{1,3}([,_][0-9]{3})+\s*", text):
        text = re.sub("[,_]", "", text)
    return whole_number(what, text, 1, UNIT_LIMIT)


def parse_squads(catalogue: Catalogue, text: str) -> list[Squad]:
    units = list(catalogue.values())
    spellings = {
        **{fold_name(unit.name) + "s": unit for unit in units},
        **{fold_name(unit.plural_name): unit for unit in units},
        **{fold_name(unit.name): unit for unit in units},
    }

    @cache
    def read(item: str) -> Squad:
        parts = _COUNT_AND_NAME.match(item)
        assert parts is not None  # every part is optional
        count, name = parts.groups()
        if not name:
            raise InputError(f"{quoted(item)} names no unit; write an army {_EXAMPLE}")
        unit = spellings.get(fold_name(name)) or choose("unit", name, catalogue)
        return Squad(unit, parse_count(count or "1", f"the count of {unit.name}"))

    return [read(item.strip()) for item in _SQUAD.findall(text)]


def parse_side(catalogue: Catalogue, fields: Fields) -> Army:
    squads = parse_squads(catalogue, fields.get("units", ""))
    if not squads:
        raise InputError(f"an army needs units, {_EXAMPLE}")
    if "count" in fields:
        if len(squads) > 1:
            raise InputError("the field count is for an army of one kind of unit")
        squads = [Squad(squads[0].unit, parse_count(fields["count"]))]
    return Army.of(clean_name(fields.get("name", DEFAULT_NAME)), squads)


def battle_of(a: Army, b: Army, variant: str) -> Battle:
    return Battle(choose_name("variant", variant, VARIANTS), (a, b))


def make_setup(
    catalogue: Catalogue, a: Army | None, b: Army | None, variant: str, seed: Seed
) -> Battle:
    """A side left out is built to the other's cost, or both to the usual budget."""
    given = a or b
    budget, name = (given.cost, given.name) if given else (DEFAULT_BUDGET, "")
    a = a or recruit(catalogue, variant, budget, seed.stream(SIDE_A_STREAM), unlike=name)
    b = b or recruit(catalogue, variant, budget, seed.stream(SIDE_B_STREAM), unlike=a.name)
    return battle_of(a, b, variant)


def side_as_used(armies: tuple[Army | None, Army | None], variant: str, seat: int) -> list[str]:
    army = armies[seat]
    return [
        f"{unit.counted(size)}: attack {unit.attack:,}, cooldown {unit.cooldown:,}, "
        f"hp {unit.hit_points:,}"
        for unit, size in tally(army.squads if army else ()).items()
    ]
