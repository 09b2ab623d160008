"""What the active character may do, and why it may not do the rest."""

from collections.abc import Iterator
from functools import lru_cache

from dnd_arena.core.grid import Square, distance, square_name
from dnd_arena.core.ruleset import Value
from dnd_arena.core.text import plural
from dnd_arena.modes.tactics.rules import actions
from dnd_arena.modes.tactics.rules.actions import PIP_COSTS, Action, Attack, Boost, Heal, Move
from dnd_arena.modes.tactics.rules.character import Boon, Character
from dnd_arena.modes.tactics.rules.setup import FULL_COVER, Formulas
from dnd_arena.modes.tactics.rules.state import State
from dnd_arena.modes.tactics.rules.stats import Hand, Stat
from dnd_arena.modes.tactics.rules.strikes import Strike, strikes_of
from dnd_arena.modes.tactics.rules.unit import Unit

_RELOAD, _SWAP, _STANCE = actions.Reload(), actions.Swap(), actions.Stance()


class Order(Value, frozen=True):
    """One kind of action, such as Kick, with every target that it could have."""

    name: str
    pips: int
    blocker: str | None  # why the character cannot do it, whatever the target
    choices: dict[Action, str | None]  # each with what rules out that target, if anything
    reach: tuple[int, int] | None = None  # the least and greatest distance to a target

    @property
    def actions(self) -> list[Action]:
        if self.blocker:
            return []
        return [action for action, refusal in self.choices.items() if refusal is None]

    @property
    def refusal(self) -> str | None:
        """Why the order cannot be given at all, or None if it can."""
        if self.actions:
            return None
        return self.blocker or next(iter(self.choices.values()), "no free square within reach")

    def aimed_at(self, target: int) -> Action | None:
        """Return the action that applies this order to a character, whether legal or not."""
        for action in self.choices:
            if isinstance(action, Attack | Boost | Heal) and action.target == target:
                return action
        return None


def orders(state: State) -> list[Order]:
    """List every order that the active character has, whether or not it can be given now."""
    return list(_orders(state))


def missing_orders(state: State) -> dict[str, str]:
    """Return the orders that the active character does not have, with what each needs."""
    unit = state.actor
    weapon = "a weapon" if unit.weapon is None else f"a {unit.in_hand.other} weapon"
    needs = {actions.HEAL: "Magic", actions.KARATE_CHOP: "Karate", actions.KARATE_KICK: "Karate"}
    needs[actions.RELOAD] = "a ranged weapon in hand"
    granted = [order.name for order in _orders(state)]
    return {
        name: f"needs {needs.get(name, f'{weapon} in hand')}"
        for name in PIP_COSTS
        if name not in granted
    }


def _orders(state: State) -> Iterator[Order]:
    """Yields every order on the active character's menu, with why any cannot be given."""
    unit = state.actor

    def by_distance(seat: int) -> list[int]:
        return sorted(
            state.standing(seat), key=lambda n: distance(unit.square, state.units[n].square)
        )

    def order(
        name: str,
        choices: dict[Action, str | None],
        blocker: str | None = None,
        reach: tuple[int, int] | None = None,
        pips: int | None = None,
    ) -> Order:
        cost = PIP_COSTS[name] if pips is None else pips
        if blocker is None and cost > unit.pips:
            blocker = f"needs {plural(cost, 'pip')}, has {unit.pips}"
        return Order(name, cost, blocker, choices, reach)

    friends, enemies = by_distance(unit.seat), by_distance(1 - unit.seat)
    yield order(actions.MOVE, dict.fromkeys(map(Move, state.destinations(state.active))))
    for strike in strikes_of(unit, state.formulas).values():
        yield order(
            strike.name,
            {Attack(strike.name, n): _aim_refusal(state, strike, n) for n in enemies},
            "out of ammunition; reload" if strike.fires and not unit.stats[Stat.AMMO] else None,
            (strike.min_range, strike.max_range),
            strike.pips,
        )
    if unit.weapon and (boon := unit.weapon.boon):
        name = boon.trait.name
        yield order(
            name,
            {Boost(name, n): _boon_refusal(unit, boon, state.units[n]) for n in friends},
            reach=(0, boon.max_range),
            pips=boon.pips,
        )
    if unit.character.skills.magic:
        yield order(
            actions.HEAL,
            {Heal(n): _heal_refusal(unit, state.units[n]) for n in friends},
            None if unit.stats[Stat.HEALS] else "no charges left",
            (0, 1),
        )
    if unit.weapon and unit.in_hand is Hand.RANGED:
        loaded = unit.stats[Stat.AMMO] == unit.weapon.ammo
        yield order(actions.RELOAD, {actions.Reload(): None}, "fully loaded" if loaded else None)
    gone = "the other weapon was thrown" if unit.in_hand.other in unit.thrown else None
    yield order(actions.SWAP, {actions.Swap(): None}, gone)
    yield order(actions.STANCE, {actions.Stance(): None})


def _range_refusal(steps: int, least: int, greatest: int) -> str | None:
    if least <= steps <= greatest:
        return None
    reach = str(least) if least == greatest else f"{least}-{greatest}"
    return f"too {'close' if steps < least else 'far'}: {steps} away, range {reach}"


def _aim_refusal(state: State, strike: Strike, target: int) -> str | None:
    here, there = state.actor.square, state.units[target].square
    if refusal := _range_refusal(distance(here, there), strike.min_range, strike.max_range):
        return refusal
    return "target in full cover" if state.ground.cover(here, there) == FULL_COVER else None


def _boon_refusal(unit: Unit, boon: Boon, friend: Unit) -> str | None:
    if friend.has_timed(boon.trait):
        return "already in effect"
    return _range_refusal(distance(unit.square, friend.square), 0, boon.max_range)


def _heal_refusal(unit: Unit, friend: Unit) -> str | None:
    if not friend.is_hurt:
        return "no damage to heal"
    return _range_refusal(distance(unit.square, friend.square), 0, 1)


def move_refusal(state: State, square: Square) -> str | None:
    """Return why the active character cannot move to the square, or None if it can."""
    name, terrain = square_name(square), state.ground.terrain[square]
    if not terrain.passable:
        return f"the {terrain.name} on {name} is in the way"
    if (occupant := state.occupant(square)) is not None:
        return f"{state.units[occupant].character.name} stands on {name}"
    steps = state.paths(state.active, len(state.ground.terrain)).get(square)
    if steps is None:
        return f"no path leads to {name}"
    if steps > state.actor.movement:
        return f"it is {plural(steps, 'step')} to {name}; Movement is {state.actor.movement}"
    return None


def legal_actions(state: State) -> tuple[Action, ...]:
    """Return the actions that `orders` allows, in the same order.

    A match asks for them at every step, so this skips the costly wording of each refusal.
    """
    unit, ground = state.actor, state.ground
    x, y = here = unit.square
    # Each with its distance first, since targets are listed nearest first.
    friends: list[tuple[int, int, Unit]] = []
    enemies: list[tuple[int, int, Unit]] = []
    for number, other in enumerate(state.units):
        if not other.fate:
            across, down = other.square
            team = friends if other.seat == unit.seat else enemies
            team.append((abs(across - x) + abs(down - y), number, other))
    blocked = tuple([enemy.square for _, _, enemy in enemies])
    friends.sort()
    enemies.sort()

    reached, steps_to = ground.flood(here, unit.movement, blocked)
    free = reached.copy()
    for _, _, friend in friends:
        if steps_to[place := ground.places[friend.square]] is not None:
            free.remove(place)
    moves = ground.moves
    legal: list[Action] = [moves[place] for place in free]

    weapon, pips, ammo = unit.weapon, unit.pips, unit.stats[Stat.AMMO]
    nearest = enemies[0][0]
    for strike in _strike_kinds(unit.character, unit.in_hand, unit.thrown, state.formulas):
        if nearest <= strike.max_range and strike.pips <= pips and (ammo or not strike.fires):
            for steps, number, enemy in enemies:
                in_range = strike.min_range <= steps <= strike.max_range
                if in_range and ground.cover(here, enemy.square) < FULL_COVER:
                    legal.append(Attack(strike.name, number))
    if weapon and (boon := weapon.boon) and boon.pips <= pips:
        near = [n for steps, n, friend in friends if steps <= boon.max_range]
        legal += [
            Boost(boon.trait.name, n) for n in near if not state.units[n].has_timed(boon.trait)
        ]
    if unit.character.skills.magic and unit.stats[Stat.HEALS]:
        legal += [Heal(n) for steps, n, friend in friends if steps <= 1 and friend.is_hurt]
    if weapon and ammo < weapon.ammo:
        legal.append(_RELOAD)
    if not unit.thrown or unit.in_hand.other not in unit.thrown:
        legal.append(_SWAP)
    return (*legal, _STANCE)


@lru_cache(maxsize=256)
def _strike_kinds(
    character: Character, in_hand: Hand, thrown: tuple[Hand, ...], formulas: Formulas
) -> tuple[Strike, ...]:
    """Return a character's attacks. Only their names, costs and ranges hold under traits."""
    return tuple(strikes_of(Unit(character, 0, (0, 0), in_hand, thrown), formulas).values())
