"""The two ways to get an army: the computer builds one, or a user writes one as text."""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache

from dnd_arena.core.dice import Dice, Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import Fields, choose, choose_name, fold_name, quoted, whole_number
from dnd_arena.core.splitmix import SIDE_A_STREAM, SIDE_B_STREAM
from dnd_arena.core.text import clean_name
from dnd_arena.modes.army.rules.army import UNIT_LIMIT, VARIANTS, Army, Battle, Squad, tally
from dnd_arena.modes.army.rules.units import Catalogue, Unit

DEFAULT_BUDGET = 1000

# Never change this table: codes hold places in it, and what a seed draws depends on its length.
ARMY_NAMES = (
    *("Army", "Iron Legion", "Red Vanguard", "Dust Raiders", "Night Watch", "Storm Company"),
    *("Void Lancers", "Ash Brigade", "Free Rangers"),
)
DEFAULT_NAME, *_COMPUTER_NAMES = ARMY_NAMES


def recruit(catalogue: Catalogue, variant: str, budget: int, dice: Dice, unlike: str = "") -> Army:
    """Build a random army that costs at most `budget`, with any name but `unlike`."""
    affordable = [unit for unit in catalogue.values() if unit.cost <= budget]
    if not affordable:
        cheapest = min(unit.cost for unit in catalogue.values())
        raise InputError(f"a budget of {budget:,} buys nothing; the cheapest unit is {cheapest:,}")
    name = dice.choice([name for name in _COMPUTER_NAMES if name != unlike])
    if variant == "stack":
        return Army.of(name, [_stack(affordable, budget, dice)])
    counts = _mix(affordable, budget, dice)
    # Whoever lasts longest for the firepower that dies with them stands in front.
    order = sorted(
        +counts, key=lambda unit: -Fraction(unit.hit_points * unit.cooldown, unit.attack)
    )
    return Army.of(name, [(unit, counts[unit]) for unit in order])


def _stack(affordable: list[Unit], budget: int, dice: Dice) -> tuple[Unit, int]:
    """Pick one kind of unit that spends nearly as much of the budget as any kind can."""
    stacks = [(unit, min(budget // unit.cost, UNIT_LIMIT)) for unit in affordable]
    most = max(unit.cost * size for unit, size in stacks)
    return dice.choice(
        [(unit, size) for unit, size in stacks if unit.cost * size >= most * 9 // 10]
    )


def _mix(affordable: list[Unit], budget: int, dice: Dice) -> Counter[Unit]:
    """Share the budget among a few kinds, then spend the change."""
    kinds = dice.sample(affordable, min(1 + dice.roll(3), len(affordable)))
    shares = [dice.roll(3) for _ in kinds]
    allowances = [
        (unit, budget * share // sum(shares)) for unit, share in zip(kinds, shares, strict=True)
    ]
    costliest_first = sorted(affordable, key=lambda unit: -unit.cost)
    counts: Counter[Unit] = Counter()
    money = budget
    for unit, allowance in (*allowances, *((unit, budget) for unit in (*kinds, *costliest_first))):
        bought = min(min(allowance, money) // unit.cost, UNIT_LIMIT - counts.total())
        counts[unit] += bought
        money -= bought * unit.cost
    return counts


_EXAMPLE = "such as: 1 goliath, 4 marines"
# A comma ends a squad, unless it groups the thousands of the count that starts one.
_SQUAD = re.compile(r"(?:[0-9]{1,3}(?:,[0-9]{3})+|[^,+\s])[^,+\n]*")
_COUNT_AND_NAME = re.compile(r"(-?[0-9][0-9,_.]*)?\s*(?:[xX*\u00d7]\s+)?(.*)")


def fields_of(catalogue: Catalogue) -> dict[str, Sequence[str]]:
    return {"units": [*catalogue], "count": (), "name": ()}


def parse_count(text: str, what: str = "count") -> int:
    """Read a number of units, with or without separators between its thousands."""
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
        count = parse_count(fields["count"])
        if re.match(r"\W*[0-9]", fields["units"]) and squads[0].size != count:
            raise InputError(
                f"{quoted(fields['units'])} and count={count} are two counts; give one"
            )
        squads = [Squad(squads[0].unit, count)]
    return Army.of(clean_name(fields.get("name", DEFAULT_NAME)), squads)


def set_field(side: Fields, name: str, value: str) -> Fields:
    """Returns the side with one field set. A count takes the place of the 3 in `3 marines`."""
    parts = _COUNT_AND_NAME.fullmatch(side.get("units", "").strip())
    if name == "count" and value and parts and len(_SQUAD.findall(parts[0])) == 1:
        side = {**side, "units": parts[2]}
    return {**side, name: value}


def battle_of(a: Army, b: Army, variant: str) -> Battle:
    return Battle(choose_name("variant", variant, VARIANTS), (a, b))


def make_setup(
    catalogue: Catalogue, a: Army | None, b: Army | None, variant: str, seed: Seed
) -> Battle:
    """Make a battle. A side left out is built to the other's cost, or to the usual budget."""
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
