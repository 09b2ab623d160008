"""How the computer builds an army. It knows its budget, and nothing of the enemy."""

from collections import Counter
from fractions import Fraction

from dnd_arena.core.dice import Dice
from dnd_arena.core.errors import InputError
from dnd_arena.modes.army.rules.army import UNIT_LIMIT, Army
from dnd_arena.modes.army.rules.units import Catalogue, Unit

DEFAULT_BUDGET = 1000

# Never change this table: codes hold places in it, and what a seed draws depends on its length.
ARMY_NAMES = (
    *("Army", "Iron Legion", "Red Vanguard", "Dust Raiders", "Night Watch", "Storm Company"),
    *("Void Lancers", "Ash Brigade", "Free Rangers"),
)
DEFAULT_NAME, *_COMPUTER_NAMES = ARMY_NAMES


def recruit(catalogue: Catalogue, variant: str, budget: int, dice: Dice, unlike: str = "") -> Army:
    """An army that costs at most `budget`, with any name but `unlike`."""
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
    """One of the kinds that spend nearly as much of the budget as any can."""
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
