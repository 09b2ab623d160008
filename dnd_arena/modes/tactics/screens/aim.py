"""Gives each order its key, and works out what an order does when it is aimed at a square."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import fold_name
from dnd_arena.core.grid import Square, distance
from dnd_arena.modes.tactics.rules import actions
from dnd_arena.modes.tactics.rules.actions import Action, Attack, Boost, Heal, Move
from dnd_arena.modes.tactics.rules.orders import Order, missing_orders, move_refusal, orders
from dnd_arena.modes.tactics.rules.setup import FULL_COVER
from dnd_arena.modes.tactics.rules.state import State
from dnd_arena.modes.tactics.screens.panels import weapon_reach

# An order keeps its key whoever acts. W, A, S, D, Q, E and C belong to the camera and team view.
KEYS = {
    actions.MOVE: "m",
    actions.MELEE_STANDARD: "1",
    actions.RANGED_STANDARD: "1",
    actions.MELEE_AIMED: "2",
    actions.RANGED_AIMED: "2",
    actions.MELEE_HEAVY: "3",
    actions.KARATE_CHOP: "6",
    actions.KARATE_KICK: "7",
    actions.THROW: "t",
    actions.PUNCH: "p",
    actions.KICK: "k",
    actions.SLAP: "l",
    actions.HEAL: "h",
    actions.RELOAD: "r",
    actions.SWAP: "x",
    actions.STANCE: "f",
}
SPELL_KEY, BOON_KEY = "4", "5"
_SHORT = {actions.SWAP: "Swap", actions.STANCE: "Stance"}


def short_name(name: str) -> str:
    return _SHORT.get(name) or name.rpartition(": ")[2]


@lru_cache(maxsize=8)
def keyed_orders(state: State) -> dict[str, Order]:
    """Return the active character's orders, each under the key that picks it."""
    weapon = state.actor.weapon
    spell = weapon.spell.name if weapon and weapon.spell else None
    return {
        KEYS.get(order.name, SPELL_KEY if order.name == spell else BOON_KEY): order
        for order in orders(state)
    }


class Aim(NamedTuple):
    """An order aimed at one square, with the action that results or the reason there is none."""

    order: Order
    action: Action | None  # None unless it is legal
    refusal: str = ""

    def legal(self) -> Action:
        """Return the action, or raise InputError with the reason that it is refused."""
        if self.action is None:
            raise InputError(f"{self.order.name}: {self.refusal}")
        return self.action


def refuse_missing_order(state: State, word: str) -> None:
    """Raise InputError if the word is the key or name of an order that the character lacks."""
    if word in (SPELL_KEY, BOON_KEY):
        raise InputError("that needs a magical weapon in hand that grants it")
    for name, lack in missing_orders(state).items():
        if word in spellings(KEYS[name], name):
            raise InputError(f"{name}: {lack}")


def spellings(key: str, name: str) -> tuple[str, ...]:
    """Return the ways to type an order: its key, its full name and its short name."""
    return key, fold_name(name.replace(":", " ")), fold_name(short_name(name))


def is_attack(order: Order) -> bool:
    return any(isinstance(action, Attack) for action in order.choices)


def aim(state: State, order: Order, square: Square) -> Aim:
    """Return what the order would do if it were aimed at the square."""
    action: Action | None
    if order.name == actions.MOVE:
        action, refusal = Move(square), move_refusal(state, square)
    elif order.reach is None:
        action, refusal = next(iter(order.choices.items()))
    else:
        occupant = state.occupant(square)
        action = None if occupant is None else order.aimed_at(occupant)
        wanted = "an enemy" if is_attack(order) else "a friend"
        refusal = order.choices[action] if action else f"choose {wanted}"
    refusal = order.blocker or refusal
    return Aim(order, None if refusal else action, refusal or "")


def targets(state: State, order: Order) -> list[Square]:
    """List the squares that Tab visits for an order: legal targets first, then the rest.

    Friends to whom it cannot be applied are left out, unless it can be applied to none.
    """
    choices = sorted(order.choices, key=lambda action: order.choices[action] is not None)
    if order.actions and not is_attack(order):
        choices = order.actions
    return [state.units[a.target].square for a in choices if isinstance(a, Attack | Boost | Heal)]


def tab_stops(state: State) -> list[Square]:
    """List the squares that Tab visits with no order chosen.

    They are the enemies', then those of friends who can be helped, then the character's own.
    """
    legal = [action for order in keyed_orders(state).values() for action in order.actions]
    helped = {action.target for action in legal if isinstance(action, Boost | Heal)}
    here = state.actor.square

    def nearest_first(numbers: Iterable[int]) -> list[Square]:
        squares = (state.units[number].square for number in sorted(numbers))
        return sorted(squares, key=lambda square: distance(here, square))

    enemies = nearest_first(state.standing(1 - state.actor.seat))
    return [*enemies, *nearest_first(helped - {state.active}), here]


def can_target(state: State, square: Square, target: Square) -> bool:
    """Return whether the weapon in hand could hit `target` if its bearer stood on `square`."""
    least, greatest = weapon_reach(state.actor)
    in_range = least <= distance(square, target) <= greatest
    return in_range and state.ground.cover(square, target) < FULL_COVER


def approach(state: State, goal: Square) -> Square | None:
    """Return the best square to Move to in order to attack or join whoever is on `goal`.

    Return None if no Move would help.
    """
    ground, actor = state.ground, state.actor
    occupant = state.occupant(goal)
    hostile = occupant is not None and state.units[occupant].seat != actor.seat
    far = len(ground.terrain)
    to_goal, from_here = ground.walk(goal, far), state.paths(state.active, actor.movement)

    def shortfall(square: Square) -> tuple[int, int, int]:
        if hostile and can_target(state, square, goal):
            return 0, ground.cover(square, goal), from_here[square]
        return 1, to_goal.get(square, far), from_here[square]

    best = min([actor.square, *state.destinations(state.active)], key=shortfall)
    return None if best == actor.square else best


def aims_at(state: State, square: Square) -> dict[str, Aim]:
    """Return, by key, the orders that apply to what is on a square. Legal ones come first."""
    occupant, found = state.occupant(square), {}
    for key, order in keyed_orders(state).items():
        if order.name == actions.MOVE:
            if (to := square if occupant is None else approach(state, square)) is None:
                continue
            if occupant != state.active:
                found[key] = aim(state, order, to)
        elif occupant is None:
            continue
        elif order.aimed_at(occupant) or (order.reach is None and occupant == state.active):
            found[key] = aim(state, order, square)

    def rank(key: str) -> tuple[bool, ...]:
        # A throw costs the weapon, so it is last even when nothing else is legal.
        order, action, _ = found[key]
        return order.name == actions.THROW, action is None, order.reach is None

    return {key: found[key] for key in sorted(found, key=rank)}
