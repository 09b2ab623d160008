"""A battle as numbers, for `dnd_arena.rl`. A unit's slot is its place in its own side."""

from collections.abc import Sequence
from functools import lru_cache
from typing import get_args

from dnd_arena.core.encoding import Encoding, filled, one_hot, packed
from dnd_arena.core.grid import square_name
from dnd_arena.modes.skirmish.rules.actions import Action, Attack, Move
from dnd_arena.modes.skirmish.rules.ground import BIT, GROUND_NAMES, MAX_HEIGHT, MAX_WIDTH
from dnd_arena.modes.skirmish.rules.state import SIDE_LIMITS, Goal, Piece, Setup, State
from dnd_arena.modes.skirmish.rules.units import Kind

SLOTS, WEAPONS, SQUARES = max(SIDE_LIMITS), 2, MAX_WIDTH * MAX_HEIGHT
FIRST_ATTACK = SLOTS * SQUARES
END_TURN = FIRST_ATTACK + SLOTS * SLOTS * WEAPONS
PARTS = {
    "battle": (7,),
    "map": (len(GROUND_NAMES), MAX_HEIGHT, MAX_WIDTH),
    "stats": (2, SLOTS, 20),
    "units": (2, SLOTS, 6),
}
_PLACE = {square: place for place, square in enumerate(BIT)}
_NO_UNIT = filled(PARTS["units"][2:])


class SkirmishEncoding(Encoding[State, Action]):
    action_count = END_TURN + 1
    parts = PARTS

    def numbered(self, state: State, actions: Sequence[Action]) -> dict[int, Action]:
        slots, numbered = _slots(state.setup), dict[int, Action]()
        for action in actions:
            if type(action) is Move:
                numbered[slots[action.unit] * SQUARES + _PLACE[action.to]] = action
            elif type(action) is Attack:
                pair = slots[action.unit] * SLOTS + slots[action.target]
                numbered[FIRST_ATTACK + pair * WEAPONS + action.weapon] = action
            else:
                numbered[END_TURN] = action
        return numbered

    def observe(self, state: State, seat: int) -> list[bytes]:
        setup, pieces = state.setup, state.pieces
        turns_left = min(setup.last_turn or setup.turn_limit, setup.turn_limit) - state.turn
        found = [packed(state.turn / 20, turns_left / 20), _unchanging(setup, seat)]
        for side in (setup.sides[seat], setup.sides[1 - seat]):
            found += [_piece(pieces[unit]) for unit in side]
            found.append(_NO_UNIT * (SLOTS - len(side)))
        return found

    def picture(self, state: State) -> list[str]:
        setup, slots = state.setup, _slots(state.setup)
        rows, legend = [list(row) for row in setup.map], []
        for unit in (*state.standing(0), *state.standing(1)):
            piece, fighter = state.pieces[unit], state.fighter(unit)
            mark = chr(ord("Aa"[state.seat_of(unit)]) + slots[unit])
            rows[piece.square[1]][piece.square[0]] = mark
            health = f"{piece.hp}/{fighter.stats.hp} hp"
            legend.append(f"{mark} {fighter.name}, {square_name(piece.square)}, {health}")
        return [*map(" ".join, rows), *legend]


@lru_cache(maxsize=16)
def _slots(setup: Setup) -> list[int]:
    return [setup.sides[unit.seat].index(number) for number, unit in enumerate(setup.units)]


@lru_cache(maxsize=16)
def _unchanging(setup: Setup, seat: int) -> bytes:
    """The rest of `battle`, and all of `map` and `stats`."""
    battle = packed(seat, *one_hot(get_args(Goal), setup.goal), setup.shelter / 100)
    marks = setup.ground.marks
    ground = packed(*(marks.get(square) == mark for mark in GROUND_NAMES for square in BIT))
    own, other = (
        filled(PARTS["stats"][1:], *(_packed_unit_stats(setup, unit) for unit in side))
        for side in (setup.sides[seat], setup.sides[1 - seat])
    )
    return battle + ground + own + other


def _packed_unit_stats(setup: Setup, number: int) -> bytes:
    unit = setup.units[number]
    fighter = unit.fighter
    scores = fighter.stats.hp, fighter.defense, fighter.magic_defense, fighter.avoid
    row = [score / 100 for score in (*scores, fighter.critical, fighter.dodge)]
    row += [setup.steps_of(number) / 10, unit.arrives / 20, unit.vital, unit.guards]
    for weapon in fighter.weapons:
        row += [fighter.damage(weapon) / 100, fighter.hit(weapon) / 100]
        row += [weapon.reach[0] / 10, weapon.reach[-1] / 10, weapon.kind is Kind.STAFF]
    return filled(PARTS["stats"][2:], packed(*row))


@lru_cache(maxsize=4096)
def _piece(piece: Piece) -> bytes:
    x, y = piece.square
    return packed(piece.on_map, x / 10, y / 10, piece.hp / 100, piece.moved, piece.attacked)
