"""A battle as JSON data, for a user's own bot: all that the screen shows."""

from typing import Any

from dnd_arena.core.grid import Square
from dnd_arena.modes.skirmish.rules.board import attacks_from, danger_at, destinations, forecast
from dnd_arena.modes.skirmish.rules.forecast import CERTAIN
from dnd_arena.modes.skirmish.rules.ruleset import goal_text, outcome
from dnd_arena.modes.skirmish.rules.state import State


def observe(state: State, forecasts: bool = True) -> dict[str, Any]:
    setup = state.setup
    movers = [] if not forecasts or outcome(state) else state.standing(state.seat)
    options = [
        (unit, square)
        for unit in movers
        for square in (state.pieces[unit].square, *destinations(state, unit))
    ]
    return {
        "turn": state.turn,
        "map": list(setup.map),
        "goal": {"kind": setup.goal, "last_turn": setup.last_turn, "text": goal_text(setup)},
        "units": [_unit_json(state, unit) for unit in range(len(state.pieces))],
        "attacks": [
            _attack_json(state, unit, square, target, weapon)
            for unit, square in options
            for target, weapon in attacks_from(state, unit, square)
        ],
        "danger": [_danger_json(state, unit, square) for unit, square in options],
    }


def _unit_json(state: State, unit: int) -> dict[str, Any]:
    placed, piece, fighter = state.setup.units[unit], state.pieces[unit], state.fighter(unit)
    return {
        "unit": unit,
        "name": fighter.name,
        "seat": placed.seat,
        "square": list(piece.square),
        "on_map": piece.on_map,
        "arrives": placed.arrives,
        "vital": placed.vital,
        "guards": placed.guards,
        "moved": piece.moved,
        "attacked": piece.attacked,
        "steps": state.setup.steps_of(unit),
        "hp": piece.hp,
        "max_hp": fighter.stats.hp,
        "critical": fighter.critical,
        "defense": fighter.defense,
        "magic_defense": fighter.magic_defense,
        "avoid": fighter.avoid,
        "dodge": fighter.dodge,
        "weapons": [
            {
                "name": weapon.name,
                "kind": weapon.kind.value,
                "damage": fighter.damage(weapon),
                "hit": fighter.hit(weapon),
                "range": list(weapon.reach),
            }
            for weapon in fighter.weapons
        ],
    }


def _attack_json(
    state: State, unit: int, square: Square, target: int, weapon: int
) -> dict[str, Any]:
    odds, hp = forecast(state, unit, target, weapon), state.pieces[target].hp
    return {
        "unit": unit,
        "target": target,
        "weapon": weapon,
        "from": list(square),
        "hit": odds.hit_percent / 100,
        "critical": odds.critical_percent / 100,
        "kill": odds.kill_chance(hp) / CERTAIN,
        "damage": odds.damage,
        "expected_damage": odds.expected_damage(hp) / CERTAIN,
    }


def _danger_json(state: State, unit: int, square: Square) -> dict[str, Any]:
    danger = danger_at(state, unit, square)
    return {
        "unit": unit,
        "square": list(square),
        "attackers": list(danger.attackers),
        "expected_damage": danger.damage,
        "death": danger.death,
    }
