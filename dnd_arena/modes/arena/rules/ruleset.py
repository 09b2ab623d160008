"""The arena's rule set: the kernel's duel, with an event for everything that happens."""

from dataclasses import replace

from dnd_arena.core.bits import BitWriter
from dnd_arena.core.dice import Dice, Seed
from dnd_arena.core.ruleset import Codec, Outcome, Ruleset, Tagged, Value
from dnd_arena.core.splitmix import FIGHT_STREAM
from dnd_arena.core.text import distinct_names
from dnd_arena.modes.arena.rules import kernel
from dnd_arena.modes.arena.rules.codec import pack_fighter, unpack_fighter
from dnd_arena.modes.arena.rules.fighter import Fighter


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
    """The seat that wins a match, found without making its events."""
    a, b = setup.fighters
    return kernel.duel(seed.stream(FIGHT_STREAM).state, a.combatant(), b.combatant(), None)[0]


def status(aftermath: Aftermath) -> Outcome:
    return Outcome(aftermath.winner, "death")


def _pack(setup: Setup, bits: BitWriter) -> None:
    for fighter in setup.fighters:
        pack_fighter(fighter, bits)


RULES: Ruleset[Setup, Aftermath, None, Event] = Ruleset(
    name="arena",
    version=1,
    setup_type=Setup,
    event_types=(Initiative, Attack),
    start=start,
    status=status,
    codec=Codec(0, _pack, lambda bits: Setup((unpack_fighter(bits), unpack_fighter(bits)))),
)

# The same duel, with wider scores and more kinds of gear. It has a number of its own so that a
# game that knows only version 1 refuses such a record, and does not play some other fight.
EXTENDED_RULES = replace(RULES, version=2)


def rules_for(setup: Setup) -> Ruleset[Setup, Aftermath, None, Event]:
    """The earliest rules that can play a setup."""
    return RULES if all(map(_suits_version_1, setup.fighters)) else EXTENDED_RULES


def _suits_version_1(fighter: Fighter) -> bool:
    weapon = fighter.weapon
    return (
        all(8 <= score <= 20 for score in fighter.scores)
        and not (weapon.bonus or weapon.extra_dice or weapon.critical_rolls > 3)
        and fighter.armor.ac is None
    )
