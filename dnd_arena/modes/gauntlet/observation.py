"""Gives all that a player's screen shows of a run as JSON data."""

from contextlib import suppress
from typing import Any

from dnd_arena.core.errors import InputError
from dnd_arena.modes.gauntlet.rules.bout import Bout, placings, preview
from dnd_arena.modes.gauntlet.rules.round import trick_prices
from dnd_arena.modes.gauntlet.rules.state import State
from dnd_arena.modes.gauntlet.solver.solutions import odds_against


def observe(state: State, forecasts: bool = True) -> dict[str, Any]:
    """Returns what the player sees. `forecasts` adds each foe's odds and each placing's result."""
    gladiator = state.gladiator
    seen: dict[str, Any] = {
        "phase": state.phase,
        "tier": state.setup.tier,
        "bout_number": state.number,
        "gold": state.gold,
        "experience": state.experience,
        "score": state.score,
    }
    if state.phase == "enlisting":
        return seen | {"schools": state.setup.content.schools, "rolls": state.rolls}
    bout = state.bout if isinstance(state.bout, Bout) else None
    fighter = bout.fighter if bout else gladiator.fighter()
    seen |= {"level": gladiator.level, "hp": gladiator.hp, "fighter": fighter, "boss": state.boss}
    seen |= {"perks": [perk.name for perk in gladiator.perks]}
    if bout:
        options = (
            {"options": _placing_forecasts(bout) if state.phase == "bout" else []}
            if forecasts
            else {}
        )
        return seen | {"hp": bout.hp, "dare": state.dare, "bout": _bout_json(bout) | options}
    if state.phase == "talent":
        return seen | {"talents": state.talents}
    if state.phase == "trophy":
        return seen | {"trophies": state.trophies}
    offers: list[dict[str, Any]] = [{"foe": foe} for foe in state.offers]
    for offer in offers if forecasts else ():
        with suppress(InputError):  # odds take twice the memory of play, and may pass the limit
            offer |= odds_against(fighter, offer["foe"], gladiator.hp)._asdict()
    seen |= {"offers": offers, "dare": state.dare}
    return seen | {"market": state.stock, "surgeon": state.setup.surgeon_price}


def _bout_json(bout: Bout) -> dict[str, Any]:
    return {
        "round": bout.round,
        "foe": bout.foe,
        "foe_hp": bout.foe_hp,
        "intent": bout.intent,
        "stamina": bout.stamina,
        "dice": bout.dice,
        "tricks": {trick.name: price for trick, price in trick_prices(bout.fighter, bout.intent)},
        "poisoned": bout.poisoned,
        "hit_last": bout.hit_last,
    }


def _placing_forecasts(bout: Bout) -> list[dict[str, Any]]:
    return [
        {
            "action": place,
            "hit": ahead.result.hit,
            "held": ahead.result.held,
            "damage": [ahead.result.dealt] * 2,
            "mean_damage": ahead.result.dealt,
            "taken": ahead.result.taken,
            "stamina": ahead.stamina,
            "kept": ahead.result.kept,
            "kill_chance": int(not ahead.foe_hp),
            "death_chance": int(not ahead.hp),
            "next": ahead.next,
        }
        for place in placings(bout.dice)
        for ahead in [preview(bout, place)]
    ]
