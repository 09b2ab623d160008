"""The legal actions of a turn, found quickly. They are those of `orders`, in the same order.

`orders` also words the reason for each refusal, which is most of its cost and of no use to a match.
"""

from collections.abc import Iterator
from functools import lru_cache

from dnd_arena.core.grid import distance
from dnd_arena.modes.tactics.rules import actions
from dnd_arena.modes.tactics.rules.actions import Action, Attack, Boost, Heal, Move
from dnd_arena.modes.tactics.rules.character import Character
from dnd_arena.modes.tactics.rules.setup import FULL_COVER, Formulas
from dnd_arena.modes.tactics.rules.state import State
from dnd_arena.modes.tactics.rules.stats import Hand, Stat
from dnd_arena.modes.tactics.rules.strikes import Strike, strikes_of
from dnd_arena.modes.tactics.rules.unit import Unit

_RELOAD, _SWAP, _STANCE = actions.Reload(), actions.Swap(), actions.Stance()


def legal_actions(state: State) -> tuple[Action, ...]:
    """The active character has at least one pip, or its turn would be over."""
    unit, ground = state.actor, state.ground
    here = unit.square
    # Each with its distance first, since targets are listed nearest first.
    friends: list[tuple[int, int, Unit]] = []
    enemies: list[tuple[int, int, Unit]] = []
    for number, other in enumerate(state.units):
        if not other.fate:
            team = friends if other.seat == unit.seat else enemies
            team.append((distance(here, other.square), number, other))
    friends.sort()
    enemies.sort()

    moves = _moves_on(ground.width, ground.height)
    taken = {ground.place_of(friend.square) for _, _, friend in friends}
    reached, _ = ground.flood(here, unit.movement, state.squares_of(1 - unit.seat))
    legal: list[Action] = [moves[place] for place in reached if place not in taken]

    ammo = unit.stats[Stat.AMMO]
    for strike in _strike_kinds(unit.character, unit.in_hand, unit.thrown, state.formulas):
        if enemies[0][0] <= strike.max_range and strike.pips <= unit.pips:
            legal += [
                Attack(strike.name, number)
                for steps, number, enemy in enemies
                if strike.min_range <= steps <= strike.max_range
                and (ammo or not strike.fires)
                and ground.cover(here, enemy.square) < FULL_COVER
            ]
    legal += _support(unit, friends)
    if (weapon := unit.weapon) and ammo < weapon.ammo:
        legal.append(_RELOAD)
    if not unit.thrown or unit.in_hand.other not in unit.thrown:
        legal.append(_SWAP)
    legal.append(_STANCE)
    return tuple(legal)


def _support(unit: Unit, friends: list[tuple[int, int, Unit]]) -> Iterator[Action]:
    if (weapon := unit.weapon) and (boon := weapon.boon) and boon.pips <= unit.pips:
        for steps, number, friend in friends:
            if steps <= boon.max_range and not friend.has_timed(boon.trait):
                yield Boost(boon.trait.name, number)
    if unit.character.skills.magic and unit.stats[Stat.HEALS]:
        yield from (Heal(n) for steps, n, friend in friends if steps <= 1 and friend.is_hurt)


@lru_cache(maxsize=16)
def _moves_on(width: int, height: int) -> list[Move]:
    """A match keeps every step's legal actions, so all of them share one Move for each square."""
    return [Move((x, y)) for y in range(height) for x in range(width)]


@lru_cache(maxsize=256)
def _strike_kinds(
    character: Character, in_hand: Hand, thrown: tuple[Hand, ...], formulas: Formulas
) -> tuple[Strike, ...]:
    """For their names, costs and ranges, which no trait changes."""
    return tuple(strikes_of(Unit(character, 0, (0, 0), in_hand, thrown), formulas).values())
