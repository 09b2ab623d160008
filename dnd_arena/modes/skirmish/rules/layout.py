"""Turning a scenario and a party into a battle's setup."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec.structs import replace

from dnd_arena.core.errors import InputError
from dnd_arena.core.grid import Square, parse_square
from dnd_arena.core.text import NAME_LIMIT, plural
from dnd_arena.modes.skirmish.rules.catalogue import Catalogue, Enemy, Placement, Scenario
from dnd_arena.modes.skirmish.rules.party import Party, carrying
from dnd_arena.modes.skirmish.rules.state import LONGEST_BATTLE, Level, Setup, Unit
from dnd_arena.modes.skirmish.rules.units import Fighter

STEPS = 5
SHELTER = 25
TURN_LIMIT = 100  # between two computer players


@lru_cache(maxsize=16)
def lay_out(
    catalogue: Catalogue,
    scenario: Scenario,
    party: Party,
    bots: tuple[Level | None, Level | None],
    rivals: Party | None = None,
) -> Setup:
    """Make a battle's setup. The party's units come first, and `rivals` replace enemies."""
    starts = squares_of(scenario, scenario.starts)
    ours = [Unit(member, 0, square) for member, square in zip(party, starts, strict=False)]
    ours += _units_from_placements(catalogue, scenario, scenario.allies, 0)
    theirs = list(_units_from_placements(catalogue, scenario, scenario.enemies, 1))
    if rivals:
        posts = [unit.start for unit in theirs if unit.arrives == 1]
        if len(posts) < len(rivals):
            room = plural(len(posts), "rival")
            raise InputError(f"{scenario.name} has room for {room}, not {len(rivals)}")
        theirs = [Unit(rival, 1, post) for rival, post in zip(rivals, posts, strict=False)]
    ours, theirs = _numbered(ours), _numbered(theirs)
    our_names = {unit.fighter.name for unit in ours}
    theirs = [_suffixed(unit, "II") if unit.fighter.name in our_names else unit for unit in theirs]
    limit = max(TURN_LIMIT, scenario.last_turn or 0) if all(bots) else LONGEST_BATTLE
    try:
        return Setup(
            names=("Party", "Rivals" if rivals else scenario.enemy_name),
            bots=bots,
            units=(*ours, *theirs),
            steps=STEPS,
            turn_limit=limit,
            title=scenario.name,
            map=scenario.rows,
            shelter=SHELTER,
            goal=scenario.goal,
            last_turn=scenario.last_turn,
        )
    except ValueError as error:
        raise InputError(str(error)) from None


def enemy_fighter(catalogue: Catalogue, scenario: Scenario, enemy: Enemy) -> Fighter:
    return carrying(enemy.unequipped(scenario.enemy_level), catalogue.items(enemy.gear))


def squares_of(scenario: Scenario, names: Sequence[str]) -> list[Square]:
    rows = scenario.rows
    return [parse_square(name, len(rows[0]), len(rows)) for name in names]


def _units_from_placements(
    catalogue: Catalogue, scenario: Scenario, placements: Sequence[Placement], seat: int
) -> Iterator[Unit]:
    for placed in placements:
        enemy = catalogue.enemy(placed.unit)
        fighter = enemy_fighter(catalogue, scenario, enemy)
        for at in squares_of(scenario, placed.at):
            yield Unit(fighter, seat, at, enemy.steps, placed.arrives, placed.vital, placed.guards)


def _numbered(units: Sequence[Unit]) -> list[Unit]:
    """Number the units that share a name, so that two wolves become Wolf 1 and Wolf 2."""
    counts, seen, named = Counter(unit.fighter.name for unit in units), Counter[str](), []
    for unit in units:
        name = unit.fighter.name
        seen[name] += 1
        named.append(_suffixed(unit, str(seen[name])) if counts[name] > 1 else unit)
    return named


def _suffixed(unit: Unit, suffix: str) -> Unit:
    name = f"{unit.fighter.name[: NAME_LIMIT - len(suffix) - 1]} {suffix}"
    return replace(unit, fighter=replace(unit.fighter, name=name))
