"""A character as it enters a match: attributes, skills, traits and equipment."""

from typing import Annotated

from msgspec import Meta

from dnd_arena.core.errors import InputError
from dnd_arena.core.ruleset import Value
from dnd_arena.core.text import Name
from dnd_arena.modes.tactics.rules.actions import PIP_COSTS
from dnd_arena.modes.tactics.rules.stats import ATTRIBUTES, HARMABLE, Hand, Skill, Stat

Score = Annotated[int, Meta(ge=1, le=100)]
Amount = Annotated[int, Meta(ge=0, le=100)]
Modifier = Annotated[int, Meta(ge=-100, le=100)]
PipCost = Annotated[int, Meta(ge=1, le=3)]

BASE_PIPS = 3
_BOOSTABLE = (*ATTRIBUTES, Stat.ACCURACY, Stat.ARMOR, Stat.UNARMED)


def require(condition: object, problem: str) -> None:
    """Raise InputError unless the condition holds. msgspec adds the place in the file."""
    if not condition:
        raise InputError(problem)


class Trait(Value, frozen=True):
    """A change to one stat. A timed trait ends as its bearer's `turns`-th next turn begins."""

    name: Name
    stat: Stat
    amount: int
    turns: Score | None = None


class Attributes(Value, frozen=True):
    willpower: Score
    intelligence: Score
    sanity: Score
    strength: Score
    dexterity: Score
    health: Score
    force: Score
    charisma: Score
    esteem: Score


class Skills(Value, frozen=True, omit_defaults=True):
    axe: Amount = 0
    bow: Amount = 0
    dagger: Amount = 0
    mace: Amount = 0
    polearm: Amount = 0
    shield: Amount = 0
    spear: Amount = 0
    sword: Amount = 0
    brawling: Amount = 0
    karate: Amount = 0
    magic: Amount = 0

    def of(self, skill: Skill) -> int:
        level: int = getattr(self, skill)
        return level


class Blow(Value, frozen=True):
    """The numbers of one way to attack, before the attacker's own are added."""

    low: Amount
    high: Amount
    min_range: Score = 1
    max_range: Score = 1
    accuracy: Modifier = 0
    harms: Stat = Stat.PHYSICAL
    power: Stat = Stat.STRENGTH  # the attribute that adds to the damage

    def __post_init__(self) -> None:
        require(self.low <= self.high, "the least damage is above the greatest")
        require(self.min_range <= self.max_range, "the minimum range is above the maximum")
        require(self.harms in HARMABLE, "an attack harms a pool or an attribute")
        require(self.power in ATTRIBUTES, "an attack draws its power from an attribute")


class Spell(Value, frozen=True):
    """An attack that a magical weapon grants."""

    name: Name
    pips: PipCost
    blow: Blow


class Boon(Value, frozen=True):
    """A timed trait that a magical weapon can grant its bearer or a friend."""

    pips: PipCost
    max_range: Amount
    trait: Trait

    def __post_init__(self) -> None:
        trait = self.trait
        require(trait.turns is not None, "a boon lasts some turns")
        require(trait.stat in _BOOSTABLE, f"a boon cannot raise {trait.stat}")
        require(1 <= trait.amount <= 100, "a boon adds from 1 to 100")


class Weapon(Value, frozen=True):
    name: Name
    skill: Skill
    blow: Blow
    thrown: Blow
    ammo: Amount = 0
    spell: Spell | None = None
    boon: Boon | None = None

    def __post_init__(self) -> None:
        names = [*PIP_COSTS]
        names += [self.spell.name] if self.spell else []
        names += [self.boon.trait.name] if self.boon else []
        require(len(set(names)) == len(names), "a weapon's action has the name of another")


class Armor(Value, frozen=True):
    """Body armor, with the points that it takes off each kind of damage."""

    name: Name
    physical: Amount
    mental: Amount = 0
    social: Amount = 0


class Shield(Value, frozen=True):
    name: Name
    block: Amount  # added to the percentage of a Shield Block


class Character(Value, frozen=True, cache_hash=True, kw_only=True):
    name: Name
    role: Name
    attributes: Attributes
    skills: Skills
    traits: Annotated[tuple[Trait, ...], Meta(max_length=4)] = ()
    melee: Weapon
    ranged: Weapon
    in_hand: Hand = Hand.MELEE
    armor: Armor
    shield: Shield | None = None
    heals: Amount = 0

    def __post_init__(self) -> None:
        require(self.ranged.ammo > 0, "a ranged weapon holds ammunition")
        require(self.melee.ammo == 0, "a melee weapon holds no ammunition")
        for trait in self.traits:
            require(trait.turns is None, "an inborn trait is permanent")
            require(trait.stat in (*_BOOSTABLE, Stat.PIPS), f"no inborn trait sets {trait.stat}")
            require(1 <= trait.amount <= 100, "an inborn trait adds from 1 to 100")
        extra_pips = sum(trait.amount for trait in self.traits if trait.stat is Stat.PIPS)
        require(extra_pips <= 1, f"a character has {BASE_PIPS} or {BASE_PIPS + 1} pips")

    def weapon(self, hand: Hand) -> Weapon:
        return self.melee if hand is Hand.MELEE else self.ranged
