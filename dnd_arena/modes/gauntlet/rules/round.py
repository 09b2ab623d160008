"""Works out what one placing of the three dice does.

This is the only description of a round. The rules call `resolve` with three integers, and the
solver calls it with numpy arrays of every placing at once. So it uses arithmetic and comparisons
only, and never branches on a die.
"""

from functools import lru_cache
from typing import Annotated, Any, NamedTuple, TypeAlias

from msgspec import Meta, Struct

from dnd_arena.modes.gauntlet.rules.conditions import Condition, Stage
from dnd_arena.modes.gauntlet.rules.effects import CHANGES, Effect, changes_of
from dnd_arena.modes.gauntlet.rules.foes import REACTIONS, Intent
from dnd_arena.modes.gauntlet.rules.parts import Amount, Part, Stamina
from dnd_arena.modes.gauntlet.rules.tricks import MAX_TRICKS, Trick

Number: TypeAlias = Any  # an int or a bool, or a numpy array of them
_Unpacked: TypeAlias = tuple[Effect, tuple[Condition, ...], tuple[tuple[str, int], ...]]
_NO_CHANGES = dict.fromkeys(CHANGES, 0)


class RoundRules(Part, frozen=True, kw_only=True):
    """The fixed numbers of a round's rules, and the tricks that every gladiator has."""

    dice: Annotated[int, Meta(ge=3, le=3)]  # one attacks, one defends and one is kept
    start_stamina: Stamina
    regain: Stamina
    graze: Amount
    clean_margin: Amount
    clean_bonus: Amount
    glancing_margin: Amount
    riposte_margin: Amount
    tricks: Annotated[tuple[Trick, ...], Meta(max_length=MAX_TRICKS)]

    def __post_init__(self) -> None:
        if not self.graze:
            raise ValueError("graze must be at least 1, so that every bout ends and can be solved")
        if len({trick.name for trick in self.tricks}) < len(self.tricks):
            raise ValueError("two tricks have the same name")


class Fighter(Part, frozen=True, kw_only=True):
    """The gladiator's numbers, tricks and effects, as a bout needs them."""

    rules: RoundRules
    max_hp: int
    attack: int
    ac: int
    damage: int  # the damage of one strike
    critical_from: int
    critical_strikes: int  # the strikes in all that a critical hit makes
    stamina: int  # the most stamina that the fighter can have
    tricks: tuple[Trick, ...]
    effects: tuple[Effect, ...]

    @property
    def start_stamina(self) -> int:
        return min(self.rules.start_stamina, self.stamina)


class Situation(NamedTuple):
    """The state of the two sides at the moment when the dice are placed."""

    hp: int
    max_hp: int
    foe_hp: int
    foe_max_hp: int
    stamina: int
    poisoned: bool
    hit_last: bool


class Result(Struct, frozen=True):
    """The result of a placing. The foe's blow counts only if the foe survives the gladiator's."""

    hit: Number
    clean: Number
    critical: Number
    held: Number
    glancing: Number
    riposte: Number
    strikes: Number
    strike_damage: Number
    dealt: Number
    healed: Number
    taken: Number
    recoil: Number  # the part of `taken` that is not from the foe's blow
    stamina: Number  # the change in stamina, before it is limited to its range
    kept: Number  # the face that the kept die shows next round
    poisoned: Number
    follow_up: Number  # the place in FOLLOW_UPS of the weights that draw the next intent
    counted: list[tuple[Effect, Number]]  # each effect, and whether its conditions held


class _Facts(Struct):
    """The facts that a condition can test. `resolve` fills in each as it becomes known."""

    attack: Number
    defence: Number
    keep: Number
    intent: Intent
    now: Situation
    harmful: bool
    attack_spare: Number = None
    hit: Number = None
    clean: Number = None
    critical: Number = None
    defence_spare: Number = None
    held: Number = None
    glancing: Number = None
    riposte: Number = None
    strikes: Number = None


def resolve(
    fighter: Fighter, intent: Intent, now: Situation, attack: Number, defence: Number, keep: Number
) -> Result:
    """Works out a round from the three placed dice. Nothing in it is left to chance."""
    rules, harmful = fighter.rules, intent.damage > 0
    placed, compared, totalled, poison, reactions = _by_stage(fighter, intent)
    facts, sums = _Facts(attack, defence, keep, intent, now, harmful), _NO_CHANGES.copy()
    counted: list[tuple[Effect, Number]] = []
    _add_effects(placed, facts, sums, counted)

    spare = facts.attack_spare = attack + (fighter.attack - intent.ac + sums["attack"])
    reaches = (spare >= 0) | (sums["hits"] > 0)
    hit = facts.hit = (attack == 20) | (reaches & (sums["misses"] == 0))
    clean = facts.clean = hit & (spare >= rules.clean_margin)
    critical = facts.critical = hit & (attack + sums["critical"] >= fighter.critical_from)

    spare = facts.defence_spare = defence + (fighter.ac - 10 - intent.threat + sums["defence"])
    works = sums["fails"] == 0
    answers = (defence == 20) | (works & ((spare >= rules.riposte_margin) | (sums["ripostes"] > 0)))
    held = facts.held = answers | (works & ((spare >= 0) | (sums["holds"] > 0)))
    failed = held == 0
    glancing = facts.glancing = failed & works & (spare >= -rules.glancing_margin)
    riposte = facts.riposte = answers & harmful
    _add_effects(compared, facts, sums, counted)

    strikes = hit * 1 + critical * (fighter.critical_strikes - 1) + riposte * 1 + sums["strikes"]
    strikes = facts.strikes = strikes * (1 + sums["doubles"])
    _add_effects(totalled, facts, sums, counted)

    strike_damage = _at_least(1, fighter.damage + intent.strike_bonus + sums["damage"])
    dealt = strikes * strike_damage + clean * rules.clean_bonus + (hit == 0) * rules.graze
    beyond_chip = intent.damage - intent.chip
    blow = failed * beyond_chip - glancing * (beyond_chip // 2) - sums["block"]
    recoil = hit * intent.thorns + sums["harm"]
    kept = 21 - _at_least(1, 21 - _at_least(1, keep + sums["grow"]))
    follow_up: Number = 0
    for place in reactions:
        sets_off = (hit == 0, hit, held, clean, strikes >= 2)[place]
        follow_up = follow_up + sets_off * (place + 1 - follow_up)
    return Result(
        hit,
        clean,
        critical,
        held,
        glancing,
        riposte,
        strikes,
        strike_damage,
        dealt=dealt + sums["extra"] + poison * now.poisoned,
        healed=(strikes > 0) * sums["heal"],
        taken=intent.chip + _at_least(0, blow) + recoil,
        recoil=recoil,
        stamina=rules.regain + sums["stamina"] - failed * intent.drain,
        kept=kept + sums["turns"] % 2 * (21 - 2 * kept),
        poisoned=now.poisoned | (sums["poison"] > 0),
        follow_up=follow_up,
        counted=counted,
    )


def trick_prices(fighter: Fighter, intent: Intent) -> list[tuple[Trick, int]]:
    """Returns each trick, with the stamina that it costs against this intent."""
    return [(trick, trick.cost + intent.tax) for trick in fighter.tricks]


def _at_least(least: int, number: Number) -> Number:
    return number + (number < least) * (least - number)


@lru_cache(maxsize=1024)
def _by_stage(
    fighter: Fighter, intent: Intent
) -> tuple[list[_Unpacked], list[_Unpacked], list[_Unpacked], int, list[int]]:
    """Returns the effects of each stage, the strongest poison, and the intent's reactions."""
    stages: dict[Stage, list[_Unpacked]] = {Stage.PLACED: [], Stage.COMPARED: [], Stage.COUNTED: []}
    for effect in (*fighter.effects, *intent.effects):
        stage, unpacked = _unpack(effect)
        stages[stage].append(unpacked)
    placed, compared, totalled = stages.values()
    poison = max([each.poison for each in fighter.effects], default=0)
    reactions = [place for place, field in enumerate(REACTIONS) if getattr(intent, field)]
    return placed, compared, totalled, poison, reactions


@lru_cache(maxsize=512)
def _unpack(effect: Effect) -> tuple[Stage, _Unpacked]:
    return effect.stage, (effect, effect.conditions, changes_of(effect))


def _add_effects(
    effects: list[_Unpacked],
    facts: _Facts,
    sums: dict[str, Number],
    counted: list[tuple[Effect, Number]],
) -> None:
    """Adds each effect whose conditions hold to the sums, and lists it in counted."""
    for effect, conditions, changes in effects:
        counts: Number = True
        for condition in conditions:
            counts = counts & condition.holds(facts)
        if counts is not False:  # an array is always added, even if it is all False
            counted.append((effect, counts))
            for name, amount in changes:
                sums[name] = sums[name] + amount * counts
