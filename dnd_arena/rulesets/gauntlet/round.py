"""What one choice does in one round, before any damage is rolled.

This is the only description of a round. The rules call `resolve` with integers, and the solver
calls it with numpy arrays of every pair of dice, move and intent at once. So it uses arithmetic
and comparisons only, and never branches on a die, a move or an intent.
"""

from typing import Any, NamedTuple, TypeAlias

from dnd_arena.core.ruleset import Value
from dnd_arena.rulesets.gauntlet.moves import CHANGES, Effect, Move, changes_of
from dnd_arena.rulesets.gladiator.gear import Weapon

MAX_HP = 200
LOW_DIE = 5
HALF_DIE = 10
GRAZE = 1

Number: TypeAlias = Any  # an int or a bool, or a numpy array of them


class Fighter(Value, frozen=True):
    """All that a bout needs of the gladiator."""

    max_hp: int
    attack: int
    ac: int
    weapon: Weapon
    damage: int  # added to each damage roll
    stamina: int
    moves: tuple[Move, ...]
    effects: tuple[Effect, ...] = ()


class Result(NamedTuple):
    """What one choice does in one round."""

    attack_total: Number
    defence_total: Number
    hit: Number
    critical: Number
    held: Number
    countered: Number
    rolls: Number  # damage rolls against the foe
    flat: Number  # damage to the foe that is not rolled
    taken: Number  # damage to the gladiator, if the foe still lives
    stamina: Number  # its change, before it is held to its range
    follow_up: Number  # the place in FOLLOW_UPS of the weights that draw the next intent


def resolve(
    fighter: Fighter,
    intent: Any,
    move: Any,
    attack_die: Number,
    defence_die: Number,
    bloodied: bool,
    foe_bloodied: bool,
) -> Result:
    """`intent` and `move` are an Intent and a Move, or have their fields as arrays."""
    attacks = move.rests == 0
    sums = {name: getattr(move, name) for name in CHANGES}
    facts = {
        "pair": attack_die == defence_die,
        "both low": (attack_die <= HALF_DIE) & (defence_die <= HALF_DIE),
        "low attack": attacks & (attack_die <= LOW_DIE),
        "low defence": defence_die <= LOW_DIE,
        "higher attacks": attacks & (attack_die > defence_die),
        "lower attacks": attacks & (attack_die < defence_die),
        "even attack": attacks & (attack_die % 2 == 0),
        "odd defence": defence_die % 2 == 1,
        "opening": intent.damage == 0,
        "bloodied": bloodied,
        "foe bloodied": foe_bloodied,
    }
    _add_effects(fighter, move, facts, sums, after_result=False)

    attack_total = attack_die + (fighter.attack + sums["attack"])
    defence_total = defence_die + (fighter.ac - 10 + sums["defence"])
    hit = attacks & ((attack_die == 20) | (attack_total >= intent.ac))
    critical = hit & (attack_die + sums["critical"] >= fighter.weapon.critical_from)
    held = (defence_die == 20) | (defence_total >= intent.threat)
    failed, harmful = held == 0, intent.damage > 0
    miss = attacks & (hit == 0)
    facts |= {"hit": hit, "miss": miss, "critical": critical}
    facts |= {"held": held & harmful, "struck": failed & harmful}
    _add_effects(fighter, move, facts, sums, after_result=True)

    counter = facts["held"] * sums["counter"]
    rolls = hit * (1 + sums["rolls"]) + critical * (fighter.weapon.critical_rolls - 1) + counter
    taken = failed * intent.damage + held * intent.chip - sums["block"]
    stamina = sums["stamina"] - move.cost - failed * intent.drain
    parried = held & _has_weights(intent.if_held)
    return Result(
        attack_total,
        defence_total,
        hit,
        critical,
        held,
        counter > 0,
        rolls,
        flat=miss * GRAZE + attacks * sums["extra"],
        taken=taken * (taken > 0),
        # Whatever is drained, a rest regains something. That is why every bout ends.
        stamina=stamina + move.rests * (stamina < 1) * (1 - stamina),
        follow_up=2 * parried + 1 * (hit & _has_weights(intent.if_hit) & (parried == 0)),
    )


def can_play(fighter: Fighter, move: Move, stamina: int) -> bool:
    return stamina < fighter.stamina if move.rests else stamina >= move.cost


def stamina_after(fighter: Fighter, stamina: int, change: int) -> int:
    return min(max(stamina + change, 0), fighter.stamina)


def _has_weights(weights: Any) -> Number:
    """Whether an intent has these weights. As an array, the field already says so."""
    return bool(weights) if weights is None or isinstance(weights, dict) else weights


def _add_effects(
    fighter: Fighter,
    move: Any,
    facts: dict[str, Number],
    sums: dict[str, Number],
    after_result: bool,
) -> None:
    for effect in fighter.effects:
        if effect.follows_result == after_result:
            counts = effect.move is None or move.name == effect.move
            for condition in effect.when:
                counts = counts & facts[condition]
            for name, amount in changes_of(effect):
                sums[name] = sums[name] + amount * counts
