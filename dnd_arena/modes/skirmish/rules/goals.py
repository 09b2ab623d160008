"""How a battle is won and lost."""

from dnd_arena.core.ruleset import Outcome
from dnd_arena.core.text import join_with_and
from dnd_arena.modes.skirmish.rules.state import Setup, State


def outcome(state: State) -> Outcome | None:
    setup, pieces = state.setup, state.pieces
    for unit in setup.vital_units:
        if not pieces[unit].hp:
            return Outcome(1 - state.seat_of(unit), f"{state.fighter(unit).name} fell")
    party, enemies = setup.sides
    if not any(pieces[unit].hp for unit in enemies):
        return Outcome(0, "last side standing")
    if not any(pieces[unit].on_map for unit in party):
        escaped = any(pieces[unit].hp for unit in party)
        return Outcome(0, "escaped") if escaped else Outcome(1, "last side standing")
    if setup.last_turn is not None and state.turn > setup.last_turn:
        return Outcome(0, "held out") if setup.goal == "hold" else Outcome(1, "time ran out")
    return Outcome(None, "turn limit") if state.turn > setup.turn_limit else None


def goal_text(setup: Setup) -> str:
    """The party's goal, as one or two short sentences."""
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
