"""All that a player's screen shows of a run, as JSON data."""

from typing import Any

from dnd_arena.core.json_data import as_json_data
from dnd_arena.modes.gauntlet.rules.bout import Bout, choices, preview
from dnd_arena.modes.gauntlet.rules.solutions import odds_against
from dnd_arena.modes.gauntlet.rules.state import State


def observe(state: State, forecasts: bool = True) -> dict[str, Any]:
    data: dict[str, Any] = as_json_data(_shown(state, forecasts))
    return data


def _shown(state: State, forecasts: bool) -> dict[str, Any]:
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
    fighter = state.bout.fighter if state.bout else gladiator.fighter()
    seen |= {"level": gladiator.level, "hp": gladiator.hp, "fighter": fighter, "boss": state.boss}
    seen |= {"perks": [perk.name for perk in gladiator.perks]}
    if state.bout is not None:
        return seen | {
            "hp": state.bout.hp,
            "dare": state.dare,
            "bout": _bout(state.bout, forecasts and state.phase == "bout"),
        }
    if state.phase == "talent":
        return seen | {"talents": state.talents}
    if state.phase == "trophy":
        return seen | {"trophies": state.trophies}
    offers = [
        {
            "foe": foe,
            "studied": gladiator.studied_by(foe),
            **(
                odds_against(gladiator.fighter(foe), foe, gladiator.hp)._asdict()
                if forecasts
                else {}
            ),
        }
        for foe in state.offers
    ]
    seen |= {"offers": offers, "dare": state.dare}
    return seen | {"market": state.stock, "surgeon": state.setup.surgeon_price}


def _bout(bout: Bout, in_progress: bool) -> dict[str, Any]:
    options = [
        {
            "action": play,
            "hit": ahead.result.hit,
            "held": ahead.result.held,
            "damage": [ahead.damage.least, ahead.damage.most],
            "mean_damage": ahead.damage.mean,
            "taken": ahead.result.taken,
            "stamina": ahead.stamina,
            "kill_chance": ahead.kill_chance,
            "death_chance": ahead.death_chance,
            "next": ahead.follow_ups,
        }
        for play in (choices(bout) if in_progress else ())
        for ahead in [preview(bout, play)]
    ]
    return {
        "round": bout.round,
        "foe": bout.foe,
        "foe_hp": bout.foe_hp,
        "intent": bout.intent,
        "stamina": bout.stamina,
        "dice": bout.dice,
        "options": options,
    }
