"""Describes a state as JSON data for a bot: all that the screen shows, and never the dice."""

from typing import Any

from msgspec import to_builtins

from dnd_arena.core.json_data import as_json_data
from dnd_arena.core.ruleset import Decision
from dnd_arena.modes.tactics.rules import actions
from dnd_arena.modes.tactics.rules.actions import DEFENCE_COST, Action
from dnd_arena.modes.tactics.rules.forecast import Impact, forecast, impact, threats_to
from dnd_arena.modes.tactics.rules.orders import orders
from dnd_arena.modes.tactics.rules.ruleset import defences, status
from dnd_arena.modes.tactics.rules.state import State
from dnd_arena.modes.tactics.rules.stats import ATTRIBUTES, POOLS, Stat
from dnd_arena.modes.tactics.rules.strikes import CERTAIN, healing


def observe(state: State, forecasts: bool = True) -> dict[str, Any]:
    decision = status(state)
    seat = decision.seat if isinstance(decision, Decision) else None
    observation = {
        "seat": seat,
        "round": state.round,
        "round_limit": state.round_limit,
        "order": state.order,
        "active": state.active,
        "map": {"name": state.map.name, "rows": state.map.rows, "legend": state.map.legend},
        "objective": _objective(state),
        "units": [_unit_json(state, number) for number in range(len(state.units))],
        "incoming": _incoming_attack_json(state),
        "options": options(state) if forecasts and seat is not None else [],
    }
    data: dict[str, Any] = as_json_data(observation)
    return data


def options(state: State, with_threats: bool = True) -> list[dict[str, Any]]:
    """List the legal actions in order, each with its cost and its forecast.

    The threats to each move's square are most of the work, so a server leaves them out.
    """
    if state.incoming:
        answers = [
            {"action": actions.Defend(defence), "pips": DEFENCE_COST, "stops": chance / CERTAIN}
            for defence, chance in defences(state).items()
        ]
        found = [*answers, {"action": actions.Decline(), "pips": 0, "stops": 0.0}]
    else:
        found = [
            {"action": action, "pips": order.pips, **_action_forecast(state, action, with_threats)}
            for order in orders(state)
            for action in order.actions
        ]
    data: list[dict[str, Any]] = as_json_data(found)
    return data


def _action_forecast(state: State, action: Action, with_threats: bool) -> dict[str, Any]:
    match action:
        case actions.Attack():
            outlook = forecast(state, action)
            return {
                "cover": outlook.cover,
                "hit": float(outlook.hit),
                "defence": outlook.defence,
                "stopped": float(outlook.stopped),
                "lands": float(outlook.lands),
                "damage": _damage(outlook.impact),
                "fells": float(outlook.fells),
            }
        case actions.Heal(target):
            return {"heals": healing(state.actor, state.units[target], state.formulas)}
        case actions.Boost():
            assert state.actor.weapon is not None and state.actor.weapon.boon is not None
            return {"grants": state.actor.weapon.boon.trait}
        case actions.Move(to) if with_threats:
            return {"threatened_by": threats_to(state, state.actor.seat, to)}
    return {}


def _damage(blow: Impact) -> dict[str, Any]:
    return {"harms": blow.harms, "low": blow.low, "high": blow.high, "mean": float(blow.average)}


def _incoming_attack_json(state: State) -> dict[str, Any] | None:
    if state.incoming is None:
        return None
    strike, target = state.incoming.strike, state.incoming.target
    blow = impact(strike, state.units[target])
    return {
        "name": strike.name,
        "target": target,
        "damage": _damage(blow),
        "fells": float(blow.fells),
    }


def _objective(state: State) -> dict[str, Any] | None:
    if state.objective is None:
        return None
    standing = {"leaders": state.leaders} if state.leaders else {"score": state.score}
    return {**to_builtins(state.objective), **standing}


def _unit_json(state: State, number: int) -> dict[str, Any]:
    unit = state.units[number]
    return {
        "number": number,
        "name": unit.character.name,
        "seat": unit.seat,
        "square": unit.square,
        "out": unit.fate,
        "pips": unit.pips,
        "full_pips": unit.full_pips,
        "initiative": unit.initiative,
        "movement": unit.movement,
        "pools": {pool: {"left": unit.left(pool), "full": unit.full(pool)} for pool in POOLS},
        "attributes": {attribute: unit.left(attribute) for attribute in ATTRIBUTES},
        "armor": {pool: unit.armor_against(pool) for pool in POOLS},
        "in_hand": unit.in_hand,
        "thrown": unit.thrown,
        "ammo": unit.left(Stat.AMMO),
        "heals": unit.left(Stat.HEALS),
        "traits": unit.traits,
        "character": unit.character,
    }
