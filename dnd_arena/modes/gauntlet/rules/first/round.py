"""Works out what one choice does in a round of the first rules, before damage is rolled.

This is the only description of a round. The rules call `resolve` with integers, and the solver
calls it with numpy arrays of every pair of dice, move and intent at once. So it uses arithmetic
and comparisons only, and never branches on a die, a move or an intent.
"""

from functools import lru_cache
from operator import attrgetter
from typing import Any, TypeAlias

from msgspec import Struct

from dnd_arena.core.ruleset import Value
from dnd_arena.modes.gauntlet.rules.conditions import Stage
from dnd_arena.modes.gauntlet.rules.effects import Changes, Effect, Move, changes_of
from dnd_arena.modes.gauntlet.rules.first_moves import DICE_CHANGES
from dnd_arena.modes.gauntlet.rules.foes import REACTIONS
from dnd_arena.modes.gladiator.gear import Weapon

CHANGES = Changes.__struct_fields__
LOW_DIE = 5
HALF_DIE = 10
CLOSE = 2  # two dice are close if they differ by this much or less
FAR_APART = 10  # two dice are far apart if they differ by this much or more
CLEAN = 5  # a hit or hold is clean with this much to spare
HEAVY_ROLLS = 2  # a blow is heavy if it has this many damage rolls
GRAZE = 1

Number: TypeAlias = Any  # an int or a bool, or a numpy array of them
# An effect's move, conditions and changes, in the form that is quickest to apply.
_Unpacked: TypeAlias = tuple[str | None, tuple[str, ...], tuple[tuple[str, int], ...]]

_changes_made_by = attrgetter(*CHANGES)


class FirstFighter(Value, frozen=True):
    """The gladiator's numbers, moves and effects, as a bout of the first rules needs them."""

    max_hp: int
    attack: int
    ac: int
    weapon: Weapon
    damage: int  # added to each damage roll
    stamina: int
    moves: tuple[Move, ...]
    effects: tuple[Effect, ...] = ()
    studied: tuple[str, ...] = ()  # the moves that the foe has studied; their costs allow for it


class Result(Struct, frozen=True):
    """The result of one choice in one round, before damage is rolled."""

    hit: Number
    critical: Number
    held: Number
    countered: Number
    rolls: Number  # damage rolls against the foe
    flat: Number  # damage to the foe that is not rolled
    taken: Number  # damage to the gladiator, if the foe still lives
    recoil: Number  # the part of `taken` that is not from the foe's blow
    stamina: Number  # the change in stamina, before it is limited to its range
    follow_up: Number  # the place in FOLLOW_UPS of the weights that draw the next intent


def resolve(
    fighter: FirstFighter,
    intent: Any,
    move: Any,
    attack_die: Number,
    defence_die: Number,
    bloodied: bool,
    foe_bloodied: bool,
) -> Result:
    """Works out a round. `intent` and `move` may have arrays as fields, to do many at once."""
    attack_die, defence_die = _changed_dice(fighter, move, attack_die, defence_die)
    attacks, gap = move.rests == 0, abs(attack_die - defence_die)
    sums = dict(zip(CHANGES, _changes_made_by(move), strict=True))
    facts = {
        "pair": gap == 0,
        "close": gap <= CLOSE,
        "far apart": gap >= FAR_APART,
        "both low": (attack_die <= HALF_DIE) & (defence_die <= HALF_DIE),
        "low attack": attacks & (attack_die <= LOW_DIE),
        "low defence": defence_die <= LOW_DIE,
        "higher attacks": attacks & (attack_die > defence_die),
        "lower attacks": attacks & (attack_die < defence_die),
        "even attack": attacks & (attack_die % 2 == 0),
        "odd defence": defence_die % 2 == 1,
        "paid move": move.cost > 0,
        "free move": move.cost == 0,
        "studied move": sum([move.name == name for name in fighter.studied]) > 0,
        "opening": intent.damage == 0,
        "bloodied": bloodied,
        "foe bloodied": foe_bloodied,
    }
    before_result, after_result = _split_effects(fighter.effects)
    _add_effects(before_result, move, facts, sums)

    attack_total = attack_die + (fighter.attack + sums["attack"])
    defence_total = defence_die + (fighter.ac - 10 + sums["defence"])
    hit = attacks & ((attack_die == 20) | (attack_total >= intent.ac))
    critical = hit & (attack_die + sums["critical"] >= fighter.weapon.critical_from)
    held = (defence_die == 20) | (defence_total >= intent.threat)
    failed, harmful = held == 0, intent.damage > 0
    miss = attacks & (hit == 0)
    facts["hit"], facts["miss"], facts["critical"] = hit, miss, critical
    facts["held"], facts["struck"] = held & harmful, failed & harmful
    facts["clean hit"] = attacks & (attack_total >= intent.ac + CLEAN)
    facts["clean hold"] = harmful & (defence_total >= intent.threat + CLEAN)
    _add_effects(after_result, move, facts, sums)

    counter = facts["held"] * sums["counter"]
    rolls = hit * (1 + sums["rolls"]) + critical * (fighter.weapon.critical_rolls - 1) + counter
    beyond_chip = failed * intent.damage - sums["block"] - intent.chip
    recoil = hit * intent.thorns + sums["harm"]
    stamina = sums["stamina"] - move.cost - failed * intent.drain
    return Result(
        hit,
        critical,
        held,
        counter > 0,
        rolls,
        flat=miss * GRAZE + attacks * sums["extra"],
        taken=intent.chip + beyond_chip * (beyond_chip > 0) + recoil,
        recoil=recoil,
        # Whatever is drained, a rest regains something. That is why every bout ends.
        stamina=stamina + move.rests * (stamina < 1) * (1 - stamina),
        follow_up=_follow_up(
            intent, (attacks == 0, hit, held, facts["clean hit"], rolls >= HEAVY_ROLLS)
        ),
    )


def can_play(fighter: FirstFighter, move: Move, stamina: int) -> bool:
    return stamina < fighter.stamina if move.rests else stamina >= move.cost


def stamina_after(fighter: FirstFighter, stamina: int, change: int) -> int:
    return min(max(stamina + change, 0), fighter.stamina)


def _changed_dice(
    fighter: FirstFighter, move: Any, attack_die: Number, defence_die: Number
) -> tuple[Number, Number]:
    attack, defence = attack_die, defence_die
    for known in fighter.moves:
        if known.dice:
            played = move.name == known.name
            new_attack, new_defence = DICE_CHANGES[known.dice].apply(attack_die, defence_die)
            attack = attack + played * (new_attack - attack_die)
            defence = defence + played * (new_defence - defence_die)
    return attack, defence


def _follow_up(intent: Any, happened: tuple[Number, ...]) -> Number:
    """Returns the place in FOLLOW_UPS to draw by, given which of REACTIONS the round set off."""
    chosen: Number = 0
    for place, (field, sets_off) in enumerate(zip(REACTIONS, happened, strict=True), 1):
        if (weights := getattr(intent, field)) is not None:
            # As an array, the field says which intents have such weights.
            reacts = sets_off & (isinstance(weights, dict) or weights)
            chosen = chosen + reacts * (place - chosen)
    return chosen


@lru_cache(maxsize=64)
def _split_effects(effects: tuple[Effect, ...]) -> tuple[list[_Unpacked], list[_Unpacked]]:
    """Splits effects into those that only the dice decide, and those that the result decides."""
    split: tuple[list[_Unpacked], list[_Unpacked]] = [], []
    for effect in effects:
        split[effect.stage > Stage.PLACED].append((effect.move, effect.when, changes_of(effect)))
    return split


def _add_effects(
    effects: list[_Unpacked], move: Any, facts: dict[str, Number], sums: dict[str, Number]
) -> None:
    """Adds to the sums the changes of each effect whose move and conditions are met."""
    for its_move, conditions, changes in effects:
        counts = its_move is None or move.name == its_move
        for condition in conditions:
            counts = counts & facts.get(condition, False)
        if counts is not False:  # an array is always added, even if it is all False
            for name, amount in changes:
                sums[name] = sums.get(name, 0) + amount * counts
