"""The arena's rule set: the kernel's duel, with an event for everything that happens."""

from dnd_arena.core.bits import BitReader, BitWriter
from dnd_arena.core.dice import Dice
from dnd_arena.core.ruleset import Codec, Outcome, Ruleset, Tagged, Value
from dnd_arena.core.text import distinct_names
from dnd_arena.rulesets.arena import kernel
from dnd_arena.rulesets.arena.fighter import Fighter
from dnd_arena.rulesets.gladiator.gear import ARMORS, WEAPONS, Armor, Weapon
from dnd_arena.rulesets.gladiator.names import NAMES
from dnd_arena.rulesets.gladiator.scores import MIN_SCORE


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
    a, b = setup.fighters
    log: kernel.Log = []
    aftermath = Aftermath(*kernel.duel(dice.state, a.combatant(), b.combatant(), log))
    a_roll, b_roll, first = log[0]
    events: list[Event] = [Initiative((a_roll, b_roll), first)]
    for count, (natural, hp_left, *rolls) in enumerate(log[1:]):
        attacker = (first + count) % 2
        might = setup.fighters[attacker].strength_modifier
        events.append(
            Attack(
                round=count // 2 + 1,
                attacker=attacker,
                roll=natural,
                hit=bool(rolls),
                critical=len(rolls) > 1,
                damage_rolls=tuple(rolls),
                damage=sum(kernel.damage_of(total, might) for total in rolls),
                hp_left=hp_left,
            )
        )
    return aftermath, events


def status(aftermath: Aftermath) -> Outcome:
    return Outcome(aftermath.winner, "death")


def _pack(setup: Setup, bits: BitWriter) -> None:
    for fighter in setup.fighters:
        weapon, armor = fighter.weapon, fighter.armor
        if not bits.entry(fighter.name, NAMES):
            bits.text(fighter.name)
        bits.fixed(fighter.level, 5)
        for score in (fighter.strength, fighter.dexterity, fighter.constitution):
            bits.fixed(score - MIN_SCORE, 4)
        bits.fixed(fighter.hp, 10)
        if not bits.entry(weapon, WEAPONS):
            bits.text(weapon.name)
            for figure in (weapon.dice, weapon.sides, weapon.critical_from, weapon.critical_rolls):
                bits.number(figure)
        if not bits.entry(armor, ARMORS):
            bits.text(armor.name)
            bits.number(armor.bonus)
            bits.number(0 if armor.max_dex is None else armor.max_dex + 1)


def _unpack_fighter(bits: BitReader) -> Fighter:
    name = bits.entry(NAMES) or bits.text()
    level = bits.fixed(5)
    strength, dexterity, constitution = (bits.fixed(4) + MIN_SCORE for _ in range(3))
    hp = bits.fixed(10)
    weapon = bits.entry(WEAPONS) or Weapon(bits.text(), *(bits.number() for _ in range(4)))
    armor = bits.entry(ARMORS)
    if armor is None:
        armor_name, bonus, cap = bits.text(), bits.number(), bits.number()
        armor = Armor(armor_name, bonus, cap - 1 if cap else None)
    return Fighter(name, level, strength, dexterity, constitution, hp, weapon, armor)


RULES: Ruleset[Setup, Aftermath, None, Event] = Ruleset(
    name="arena",
    version=1,
    setup_type=Setup,
    event_types=(Initiative, Attack),
    start=start,
    status=status,
    codec=Codec(0, _pack, lambda bits: Setup((_unpack_fighter(bits), _unpack_fighter(bits)))),
)
