"""How the computer players choose in a round."""

import numpy as np

from dnd_arena.modes.gauntlet.rules.actions import Place, UseTrick
from dnd_arena.modes.gauntlet.rules.bout import Bout, placings, preview
from dnd_arena.modes.gauntlet.solver.hands import Array
from dnd_arena.modes.gauntlet.solver.one_round import Placings, choice_values
from dnd_arena.modes.gauntlet.solver.solutions import best_of, solution_for

_DAMAGE_PRICE = 0.5  # the hit points that a point of damage dealt is worth
_STAMINA_PRICE = 1.2
_KILL_BONUS = 4  # a kill saves about what one more round would cost
_FAR_FROM_DEATH = 1.5  # death is far off above this many times the expected wounds, plus a margin


def best_placing(bout: Bout) -> Place:
    """Returns the placing that is best for this round alone, using no trick."""

    def worth(place: Place) -> float:
        ahead = preview(bout, place)
        dead = bout.fighter.max_hp * (not ahead.hp)
        return ahead.hp - dead - _DAMAGE_PRICE * ahead.foe_hp + _KILL_BONUS * (not ahead.foe_hp)

    return max(placings(bout.dice), key=worth)


def best_for_this_round(bout: Bout) -> Place | UseTrick:
    """Returns the best action for this round alone. It values stamina, but not the kept die."""
    fighter = bout.fighter

    def worth(results: Placings, stamina: int) -> Array:
        hp = np.minimum(bout.hp + results.healed, fighter.max_hp)
        left = np.where(hp > results.taken, hp - results.taken, -fighter.max_hp)
        saved = _STAMINA_PRICE * (stamina + results.stamina).clip(0, fighter.stamina)
        won = hp + _DAMAGE_PRICE * bout.foe_hp + _STAMINA_PRICE * fighter.stamina + _KILL_BONUS
        going_on = left + _DAMAGE_PRICE * results.dealt + saved
        worths: Array = np.where(results.dealt >= bout.foe_hp, won, going_on)
        return worths

    return best_of(choice_values(bout, worth))


def best_play(bout: Bout) -> Place | UseTrick:
    """Returns the best action. While death is far off, it uses a quicker solution without death."""
    fighter, foe = bout.fighter, bout.foe
    values = solution_for(fighter, foe, fighter.max_hp, "wounds").choice_values(bout)
    heaviest = max(intent.damage for intent in foe.intents) + foe.fury
    in_danger = bout.hp <= heaviest / 2 - _FAR_FROM_DEATH * max(values.values())
    effects = (*fighter.effects, *(each for intent in foe.intents for each in intent.effects))
    if in_danger or any(effect.minds_health for effect in effects):
        values = solution_for(fighter, foe, bout.hp).choice_values(bout)
    return best_of(values)
