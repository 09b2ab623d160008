"""Whether a mission's goal can be reached at all, in space and in time.

Time is judged with every benefit of the doubt: nobody is in the way, the enemy comes to meet the
party, and every attack is a critical hit with the best weapon on offer.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from math import ceil
from operator import or_

from dnd_arena.core.grid import square_name
from dnd_arena.core.text import plural
from dnd_arena.modes.skirmish.rules.forecast import CRITICAL_MULTIPLIER
from dnd_arena.modes.skirmish.rules.ground import BIT, Ground, ring, squares_in
from dnd_arena.modes.skirmish.rules.party import Market
from dnd_arena.modes.skirmish.rules.state import Setup
from dnd_arena.modes.skirmish.rules.units import Kind, Weapon


def goal_problems(setup: Setup, market: Market) -> Iterator[str]:
    """Why the party could not do what the mission asks. `setup` has the suggested party."""
    if setup.goal == "hold":
        for enemy in setup.sides[1]:
            if setup.last_turn and (turn := setup.units[enemy].arrives) > setup.last_turn:
                yield f"{_who(setup, enemy)} is due in turn {turn}, after last_turn"
        return
    leaders = [unit for unit in setup.sides[1] if setup.units[unit].vital]
    ways = [_escape_problem(setup)] if setup.goal == "escape" else []
    if leaders or not ways:
        arms = _Arms(setup, market)
        targets = [[leader] for leader in leaders] or [list(setup.sides[1])]
        ways += [_defeat_problem(setup, arms, enemies) for enemies in targets]
    if all(ways):
        yield ways[0]


class _Arms:
    """The best weapon of each kind that a recruit or an ally could have."""

    def __init__(self, setup: Setup, market: Market) -> None:
        characters = market.catalogue.characters
        usual = (item for name in characters for item in market.usual_gear(name))
        weapons = [item for item in (*market.stock.values(), *usual) if isinstance(item, Weapon)]
        best = {weapon.kind: weapon for weapon in sorted(weapons, key=lambda each: each.damage)}
        recruits = [each.unequipped(market.scenario.level) for each in characters.values()]
        ours = [setup.units[unit].fighter for unit in setup.sides[0]]
        pairs = [(recruit, weapon) for recruit in recruits for weapon in best.values()]
        pairs += [(fighter, weapon) for fighter in ours for weapon in fighter.weapons]
        self.weapons = list({weapon.kind: weapon for _, weapon in pairs}.values())
        self.damage = dict.fromkeys(Kind, 0)
        for fighter, weapon in pairs:
            self.damage[weapon.kind] = max(self.damage[weapon.kind], fighter.damage(weapon))


def _escape_problem(setup: Setup) -> str:
    for unit in setup.sides[0]:
        start = setup.units[unit].start
        moves = _spread(setup.ground, BIT[start], setup.steps_of(unit))
        count = next((n for n, squares in enumerate(moves) if squares & setup.ground.exits), None)
        if count is None:
            return f"{_who(setup, unit)} has too few steps to cross the mud to an exit"
        if problem := _too_late(setup, 2 * count - 1, f"reach an exit from {square_name(start)}"):
            return problem
    return ""


def _defeat_problem(setup: Setup, arms: _Arms, enemies: Sequence[int]) -> str:
    firsts, attacks = [], 0
    for enemy in enemies:
        fighter, who = setup.units[enemy].fighter, _who(setup, enemy)
        if _out_of_reach(setup, enemy):
            return f"{who} is walled off from the party, and can stay out of its weapons' range"
        harm = max(
            damage - (fighter.magic_defense if kind is Kind.STAFF else fighter.defense)
            for kind, damage in arms.damage.items()
        )
        if harm <= 0:
            return f"no weapon on offer can harm {who}"
        attacks += ceil(fighter.stats.hp / (CRITICAL_MULTIPLIER * harm))
        firsts.append(_first_attack(setup, arms, enemy))
        if problem := _too_late(setup, firsts[-1], f"attack {who}"):
            return problem
    turn = min(firsts) + 2 * (ceil(attacks / len(setup.sides[0])) - 1)
    return _too_late(setup, turn, f"make the {plural(attacks, 'attack')} that it needs")


def _out_of_reach(setup: Setup, enemy: int) -> bool:
    """Whether it has a square to stand on that the party can neither walk to nor attack."""
    covered = 0
    for unit in setup.sides[0]:
        area = _moves(setup, unit)[-1]
        covered |= area
        for weapon in setup.units[unit].fighter.weapons:
            covered |= _in_range(area, weapon.reach)
    return bool(_moves(setup, enemy)[-1] & ~covered)


def _first_attack(setup: Setup, arms: _Arms, enemy: int) -> int:
    """The earliest turn for it. The party's turns are the odd ones."""
    arrives = setup.units[enemy].arrives
    turn = arrives | 1
    while True:
        theirs = _after(setup, enemy, turn // 2 - arrives // 2)
        for unit in setup.sides[0]:
            for weapon in arms.weapons:
                ours = _after(setup, unit, turn // 2 + weapon.is_melee)
                if _in_range(ours, weapon.reach) & theirs:
                    return turn
        if turn > (setup.last_turn or 0):
            return turn
        turn += 2


def _too_late(setup: Setup, turn: int, deed: str) -> str:
    if setup.last_turn is None or turn <= setup.last_turn:
        return ""
    return (
        f"last_turn is {setup.last_turn}, but the party cannot {deed} before turn {turn} "
        "(each side's turn counts as one)"
    )


def _who(setup: Setup, unit: int) -> str:
    return f"{setup.units[unit].fighter.name} on {square_name(setup.units[unit].start)}"


def _after(setup: Setup, unit: int, count: int) -> int:
    return _moves(setup, unit)[: count + 1][-1]


def _moves(setup: Setup, unit: int) -> list[int]:
    return _spread(setup.ground, BIT[setup.units[unit].start], setup.steps_of(unit))


@lru_cache(maxsize=64)
def _spread(ground: Ground, start: int, steps: int) -> list[int]:
    """The squares within 0, 1, ... moves, until more moves add none."""
    found = [start]
    while (further := ground.reach(found[-1], steps, 0)) != found[-1]:
        found.append(further)
    return found


@lru_cache(maxsize=1024)
def _in_range(squares: int, reach: range) -> int:
    return reduce(or_, (ring(square, reach) for square in squares_in(squares)))
