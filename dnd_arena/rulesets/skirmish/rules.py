"""The turns of a battle: what may be done, and what comes of it."""

from collections.abc import Iterator
from typing import TypeAlias

from msgspec.structs import replace

from dnd_arena.core.dice import Dice
from dnd_arena.core.grid import Square, path_to
from dnd_arena.core.ruleset import Decision, Outcome, Ruleset, Tagged
from dnd_arena.rulesets.skirmish.board import destinations, forecast, routes, strikes
from dnd_arena.rulesets.skirmish.forecast import DIE
from dnd_arena.rulesets.skirmish.state import Piece, Setup, State


class Move(Tagged, frozen=True, tag="move"):
    unit: int
    to: Square


class Attack(Tagged, frozen=True, tag="attack"):
    unit: int
    target: int
    weapon: int  # its place among the unit's weapons


class EndTurn(Tagged, frozen=True, tag="end_turn"):
    pass


class TurnBegan(Tagged, frozen=True, tag="turn"):
    turn: int
    seat: int


class Moved(Tagged, frozen=True, tag="move"):
    unit: int
    path: tuple[Square, ...]


class Missed(Tagged, frozen=True, tag="miss"):
    unit: int
    target: int
    weapon: int
    roll: int


class Hit(Tagged, frozen=True, tag="hit"):
    unit: int
    target: int
    weapon: int
    roll: int
    critical_roll: int
    critical: bool
    damage: int
    hp_left: int


class Fell(Tagged, frozen=True, tag="fall"):
    unit: int


Action: TypeAlias = Move | Attack | EndTurn
Event: TypeAlias = TurnBegan | Moved | Missed | Hit | Fell


def start(setup: Setup, dice: Dice) -> tuple[State, list[Event]]:
    state = State(setup, tuple(Piece(unit.start, unit.fighter.stats.hp) for unit in setup.units))
    return state, [TurnBegan(state.turn, state.seat)]


def status(state: State) -> Decision[Action] | Outcome:
    return _outcome(state) or Decision(state.seat, (*_orders(state), EndTurn()))


def apply(state: State, action: Action, dice: Dice) -> tuple[State, list[Event]]:
    match action:
        case Move(unit, to):
            path = path_to(to, routes(state, unit))
            return _changed(state, unit, square=to, moved=True), [Moved(unit, path)]
        case Attack():
            state, events = resolve(state, action, dice)
            # A last move never ends the turn, since it can still be taken back.
            if _outcome(state) is None and not any(_orders(state)):
                state, began = _next_turn(state)
                events += began
            return state, events
        case EndTurn():
            return _next_turn(state)


def resolve(state: State, attack: Attack, dice: Dice) -> tuple[State, list[Event]]:
    unit, target, weapon = attack.unit, attack.target, attack.weapon
    blow = forecast(state, unit, target, weapon)
    state = _changed(state, unit, attacked=True)
    roll = dice.roll(DIE)
    if roll >= blow.hit_under:
        return state, [Missed(unit, target, weapon, roll)]
    critical_roll = dice.roll(DIE)
    critical = critical_roll < blow.critical_under
    damage = blow.critical_damage if critical else blow.damage
    hp_left = max(state.pieces[target].hp - damage, 0)
    hit = Hit(unit, target, weapon, roll, critical_roll, critical, damage, hp_left)
    return _changed(state, target, hp=hp_left), [hit] if hp_left else [hit, Fell(target)]


def _orders(state: State) -> Iterator[Move | Attack]:
    for unit in state.standing(state.seat):
        for target, weapon in strikes(state, unit, state.pieces[unit].square):
            yield Attack(unit, target, weapon)
        for square in destinations(state, unit):
            yield Move(unit, square)


def _outcome(state: State) -> Outcome | None:
    for seat in (0, 1):
        if not state.standing(1 - seat):
            return Outcome(seat, "last side standing")
    return Outcome(None, "turn limit") if state.turn > state.setup.turn_limit else None


def _next_turn(state: State) -> tuple[State, list[Event]]:
    rested = tuple(Piece(piece.square, piece.hp) for piece in state.pieces)
    state = State(state.setup, rested, state.turn + 1)
    return state, [] if _outcome(state) else [TurnBegan(state.turn, state.seat)]


def _changed(state: State, unit: int, **changes: object) -> State:
    pieces = list(state.pieces)
    pieces[unit] = replace(pieces[unit], **changes)
    return replace(state, pieces=tuple(pieces))


RULES: Ruleset[Setup, State, Action, Event] = Ruleset(
    name="skirmish",
    version=1,
    setup_type=Setup,
    action_types=(Move, Attack, EndTurn),
    event_types=(TurnBegan, Moved, Missed, Hit, Fell),
    start=start,
    status=status,
    apply=apply,
)
