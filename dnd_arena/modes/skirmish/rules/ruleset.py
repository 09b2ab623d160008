"""The rules of a battle: what may be done, what comes of it, and who has won."""

from functools import cache

from dnd_arena.core.dice import Dice
from dnd_arena.core.grid import Square, distance
from dnd_arena.core.ruleset import Decision, Outcome, Ruleset
from dnd_arena.core.text import join_with_and
from dnd_arena.modes.skirmish.rules.actions import (
    Action,
    Arrived,
    Attack,
    EndTurn,
    Escaped,
    Event,
    Fell,
    Hit,
    Missed,
    Move,
    Moved,
    TurnBegan,
)
from dnd_arena.modes.skirmish.rules.board import attacks_from, forecast
from dnd_arena.modes.skirmish.rules.forecast import DIE
from dnd_arena.modes.skirmish.rules.ground import BIT, MAX_HEIGHT, MAX_WIDTH, mask, squares_in
from dnd_arena.modes.skirmish.rules.state import Piece, Setup, State


def outcome(state: State) -> Outcome | None:
    """Return who has won and why, or None if the battle goes on."""
    setup, pieces = state.setup, state.pieces
    for unit in setup.vital_units:
        if not pieces[unit].hp:
            return Outcome(1 - state.seat_of(unit), f"{state.fighter(unit).name} fell")
    party, enemies = setup.sides
    # Plain loops, since this runs after every action and `any` costs three times as much.
    for unit in enemies:
        if pieces[unit].hp:
            break
    else:
        return Outcome(0, "last side standing")
    for unit in party:
        if pieces[unit].on_map:
            break
    else:
        escaped = any(pieces[unit].hp for unit in party)
        return Outcome(0, "escaped") if escaped else Outcome(1, "last side standing")
    if setup.last_turn is not None and state.turn > setup.last_turn:
        return Outcome(0, "held out") if setup.goal == "hold" else Outcome(1, "time ran out")
    return Outcome(None, "turn limit") if state.turn > setup.turn_limit else None


def goal_text(setup: Setup) -> str:
    """State the party's goal in one or two short sentences."""
    wards, leaders = (
        [setup.units[unit].fighter.name for unit in side if setup.units[unit].vital]
        for side in setup.sides
    )
    deadline = f" by turn {setup.last_turn}" if setup.last_turn else ""
    other_way = f", or defeat {' or '.join(leaders)}" if leaders else ""
    task = {
        "defeat": f"Defeat {' or '.join(leaders) or 'every enemy'}{deadline}.",
        "hold": f"Hold out to the end of turn {setup.last_turn}{other_way}.",
        "escape": f"Get everyone to an exit{deadline}{other_way}.",
    }[setup.goal]
    return f"{task} Keep {join_with_and(wards)} alive." if wards else task


_END_TURN = EndTurn()
_ROWS = [mask((x, y) for x in range(MAX_WIDTH)) for y in range(MAX_HEIGHT)]


def start(setup: Setup, dice: Dice) -> tuple[State, list[Event]]:
    pieces = (Piece(unit.start, unit.fighter.stats.hp, unit.arrives == 1) for unit in setup.units)
    state = State(setup, tuple(pieces))
    return state, [TurnBegan(state.turn, state.seat)]


def status(state: State) -> Decision[Action] | Outcome:
    return outcome(state) or Decision(state.seat, (*_moves_and_attacks(state), _END_TURN))


def apply(state: State, action: Action, dice: Dice) -> tuple[State, list[Event]]:
    if isinstance(action, Move):
        return _move(state, action.unit, action.to)
    if isinstance(action, EndTurn):
        return _next_turn(state)
    state, events = resolve(state, action, dice)
    # A last move never ends the turn, since it can still be taken back.
    if not _moves_and_attacks(state) and outcome(state) is None:
        state, began = _next_turn(state)
        events += began
    return state, events


def resolve(state: State, attack: Attack, dice: Dice) -> tuple[State, list[Event]]:
    """Roll an attack, and return the state and the events that follow from it."""
    unit, target, weapon = attack.unit, attack.target, attack.weapon
    odds, pieces = forecast(state, unit, target, weapon), list(state.pieces)
    attacker = pieces[unit]
    pieces[unit] = Piece(attacker.square, attacker.hp, True, attacker.moved, attacked=True)
    roll = dice.roll(DIE)
    events: list[Event] = [Missed(unit, target, weapon, roll)]
    if roll < odds.hit_under:
        critical_roll = dice.roll(DIE)
        critical = critical_roll < odds.critical_under
        damage = odds.critical_damage if critical else odds.damage
        hp_left = max(pieces[target].hp - damage, 0)
        pieces[target] = Piece(pieces[target].square, hp_left, on_map=hp_left > 0)
        hit = Hit(unit, target, weapon, roll, critical_roll, critical, damage, hp_left)
        events = [hit] if hp_left else [hit, Fell(target)]
    return State(state.setup, tuple(pieces), state.turn, last_attack=state.turn), events


def _move(state: State, unit: int, to: Square) -> tuple[State, list[Event]]:
    setup, pieces, seat = state.setup, list(state.pieces), state.seat
    path = setup.ground.path(pieces[unit].square, to, setup.steps_of(unit), state.held_by(1 - seat))
    escapes = BIT[to] & setup.exits_for(seat)
    pieces[unit] = Piece(to, pieces[unit].hp, not escapes, moved=True)
    events: list[Event] = [Moved(unit, path), Escaped(unit)] if escapes else [Moved(unit, path)]
    return State(setup, tuple(pieces), state.turn, state.last_attack), events


def _moves_and_attacks(state: State) -> list[Move | Attack]:
    """List what the side to move can do. Most of a battle's time goes here, so it uses masks."""
    setup, pieces, seat = state.setup, state.pieces, state.seat
    free, enemies = ~state.held_by(seat), state.held_by(1 - seat)
    found: list[Move | Attack] = []
    for unit in setup.sides[seat]:
        piece = pieces[unit]
        if piece.attacked or not piece.on_map:
            continue
        if setup.in_range[unit][piece.moved][piece.square] & enemies:
            found += [Attack(unit, *at) for at in attacks_from(state, unit, piece.square)]
        if not piece.moved:
            walks = setup.ground.layers(BIT[piece.square], setup.steps_of(unit), enemies)
            squares = sum(walks) & free
            for row in _ROWS[: setup.ground.height]:
                if squares & row:
                    found += _moves_to(unit, squares & row)
    return found


@cache
def _moves_to(unit: int, squares: int) -> tuple[Move, ...]:
    """Return the moves to some squares of one row. A row has few patterns, so all are kept."""
    return tuple(Move(unit, square) for square in squares_in(squares))


def _next_turn(state: State) -> tuple[State, list[Event]]:
    rested = tuple([Piece(piece.square, piece.hp, piece.on_map) for piece in state.pieces])
    state = State(state.setup, rested, state.turn + 1, state.last_attack)
    if outcome(state):
        return state, []
    events: list[Event] = [TurnBegan(state.turn, state.seat)]
    for unit in state.still_to_arrive():
        if state.setup.units[unit].arrives <= state.turn and (
            square := _arrival_square(state, unit)
        ):
            pieces = list(state.pieces)
            # It cannot act yet, so that the party always sees an enemy before it attacks.
            pieces[unit] = Piece(square, pieces[unit].hp, moved=True, attacked=True)
            state = State(state.setup, tuple(pieces), state.turn, state.last_attack)
            events.append(Arrived(unit, square))
    return state, events


def _arrival_square(state: State, unit: int) -> Square | None:
    """Return the free square nearest to a late unit's start, or None on a full map."""
    free = state.setup.ground.passable & ~(state.held_by(0) | state.held_by(1))
    wanted = state.setup.units[unit].start
    return min(squares_in(free), key=lambda square: distance(square, wanted), default=None)


RULES: Ruleset[Setup, State, Action, Event] = Ruleset(
    name="skirmish",
    version=2,
    setup_type=Setup,
    action_types=(Move, Attack, EndTurn),
    event_types=(TurnBegan, Moved, Missed, Hit, Fell, Arrived, Escaped),
    start=start,
    status=status,
    apply=apply,
)
