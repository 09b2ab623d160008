"""The arena's rule set: the kernel's duel with its events, and its form in a fight code."""

from dataclasses import replace

from dnd_arena.core.bits import BitReader, BitWriter
from dnd_arena.core.dice import Dice, Seed
from dnd_arena.core.ruleset import Codec, Outcome, Ruleset, Tagged, Value
from dnd_arena.core.splitmix import FIGHT_STREAM
from dnd_arena.core.text import distinct_names
from dnd_arena.modes.arena.rules import kernel
from dnd_arena.modes.arena.rules.fighter import Fighter
from dnd_arena.modes.arena.rules.frozen_gear import FROZEN_ARMORS, FROZEN_WEAPONS
from dnd_arena.modes.gladiator.gear import Armor, Weapon
from dnd_arena.modes.gladiator.names import NAMES

_SHORT_SCORES = range(8, 21)
_OTHER_SCORE = 15


def pack_fighter(fighter: Fighter, bits: BitWriter) -> None:
    """Writes the fighter's name, level, scores, hit points and gear to a fight code's bits."""
    if not bits.entry(fighter.name, NAMES):
        bits.text(fighter.name)
    bits.fixed(fighter.level, 5)
    for score in fighter.scores:
        if score in _SHORT_SCORES:
            bits.fixed(_SHORT_SCORES.index(score), 4)
        else:
            bits.fixed(_OTHER_SCORE, 4)
            bits.number(score)
    bits.fixed(fighter.hp, 10)
    if not bits.entry(fighter.weapon, FROZEN_WEAPONS):
        _pack_weapon(fighter.weapon, bits)
    if not bits.entry(fighter.armor, FROZEN_ARMORS):
        _pack_armor(fighter.armor, bits)


def unpack_fighter(bits: BitReader) -> Fighter:
    name = bits.entry(NAMES) or bits.text()
    level = bits.fixed(5)
    strength, dexterity, constitution = (_unpack_score(bits) for _ in range(3))
    hp = bits.fixed(10)
    weapon = bits.entry(FROZEN_WEAPONS) or _unpack_weapon(bits)
    armor = bits.entry(FROZEN_ARMORS) or _unpack_armor(bits)
    return Fighter(name, level, strength, dexterity, constitution, hp, weapon, armor)


def _unpack_score(bits: BitReader) -> int:
    place = bits.fixed(4)
    return bits.number() if place == _OTHER_SCORE else _SHORT_SCORES.start + place


def _pack_name(name: str, extended: bool, bits: BitWriter) -> None:
    if extended:
        bits.text("")
    bits.text(name)


def _unpack_name(bits: BitReader) -> tuple[str, bool]:
    """Read an item's name, and whether the extra fields of rules 2 follow it."""
    name = bits.text()
    return (name, False) if name else (bits.text(), True)


def _pack_weapon(weapon: Weapon, bits: BitWriter) -> None:
    extended = bool(weapon.bonus or weapon.extra_dice)
    _pack_name(weapon.name, extended, bits)
    for stat in (weapon.dice, weapon.sides, weapon.critical_from, weapon.critical_rolls):
        bits.number(stat)
    if extended:
        bits.flag(weapon.bonus < 0)
        bits.number(abs(weapon.bonus))
        bits.number(len(weapon.extra_dice))
        for count, sides in weapon.extra_dice:
            bits.number(count)
            bits.number(sides)


def _unpack_weapon(bits: BitReader) -> Weapon:
    name, extended = _unpack_name(bits)
    stats = bits.number(), bits.number(), bits.number(), bits.number()
    if not extended:
        return Weapon(name, *stats)
    bonus = (-1 if bits.flag() else 1) * bits.number()
    extra_dice = tuple((bits.number(), bits.number()) for _ in range(bits.number()))
    return Weapon(name, *stats, bonus, extra_dice)


def _pack_armor(armor: Armor, bits: BitWriter) -> None:
    _pack_name(armor.name, armor.ac is not None, bits)
    bits.number(armor.bonus)
    bits.number(0 if armor.max_dex is None else armor.max_dex + 1)
    if armor.ac is not None:
        bits.number(armor.ac)


def _unpack_armor(bits: BitReader) -> Armor:
    name, flat = _unpack_name(bits)
    bonus, cap = bits.number(), bits.number()
    return Armor(name, bonus, cap - 1 if cap else None, bits.number() if flat else None)


class Setup(Value, frozen=True):
    fighters: tuple[Fighter, Fighter]

    @property
    def names(self) -> tuple[str, str]:
        return distinct_names(self.fighters[0].name, self.fighters[1].name)


class Initiative(Tagged, frozen=True, tag="initiative"):
    rolls: tuple[int, int]
    first: int


class Attack(Tagged, frozen=True, tag="attack"):
    round: int
    attacker: int
    roll: int
    hit: bool
    critical: bool
    damage_rolls: tuple[int, ...]
    damage: int
    hp_left: int


Event = Initiative | Attack


class Aftermath(Value, frozen=True):
    winner: int
    rounds: int
    winner_hp: int


def start(setup: Setup, dice: Dice) -> tuple[Aftermath, list[Event]]:
    """Plays the whole duel, which has no decisions, and returns its end and its events."""
    a, b = setup.fighters
    log: kernel.Log = []
    aftermath = Aftermath(*kernel.duel(dice.state, a.combatant(), b.combatant(), log))
    a_roll, b_roll, first = log[0]
    events: list[Event] = [Initiative((a_roll, b_roll), first)]
    bonuses = a.damage_bonus, b.damage_bonus
    for count, (natural, hp_left, *rolls) in enumerate(log[1:]):
        attacker = (first + count) % 2
        bonus = bonuses[attacker]
        events.append(
            Attack(
                round=count // 2 + 1,
                attacker=attacker,
                roll=natural,
                hit=bool(rolls),
                critical=len(rolls) > 1,
                damage_rolls=tuple(rolls),
                damage=sum(kernel.damage_of(total, bonus) for total in rolls),
                hp_left=hp_left,
            )
        )
    return aftermath, events


def winner_of(setup: Setup, seed: Seed) -> int:
    """Return the seat that wins the duel, without making its events."""
    a, b = setup.fighters
    return kernel.duel(seed.stream(FIGHT_STREAM).state, a.combatant(), b.combatant(), None)[0]


def status(aftermath: Aftermath) -> Outcome:
    return Outcome(aftermath.winner, "death")


def _pack(setup: Setup, bits: BitWriter) -> None:
    for fighter in setup.fighters:
        pack_fighter(fighter, bits)


RULES: Ruleset[Setup, Aftermath, None, Event] = Ruleset(
    name="arena",
    version=2,
    setup_type=Setup,
    event_types=(Initiative, Attack),
    start=start,
    status=status,
    codec=Codec(0, _pack, lambda bits: Setup((unpack_fighter(bits), unpack_fighter(bits)))),
)

# Version 1 is the same duel. It had narrower scores and fewer kinds of gear.
RULES_V1 = replace(RULES, version=1)
