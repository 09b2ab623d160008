"""The classes and races, and the hero that a player makes from them."""

from typing import Annotated, Literal, Self, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from dnd_arena.core.dice import Dice
from dnd_arena.core.errors import InputError
from dnd_arena.core.ruleset import Value
from dnd_arena.core.text import Name
from dnd_arena.modes.heroes.rules.combatant import Combatant, Weapon


class HeroClass(Value, frozen=True, kw_only=True):
    name: str
    body: int
    mind: int
    weapon: Weapon
    armor: int
    hit_points: int
    strength: str
    weakness: str


class Race(Value, frozen=True):
    name: str
    body: int
    mind: int
    nature: str


_CLASSES = (
    HeroClass(
        name="Fighter",
        body=3,
        mind=0,
        weapon=Weapon("Battleaxe", attack=10, bonus=10, low=1, high=10),
        armor=18,
        hit_points=15,
        strength="best armor and hit points",
        weakness="a dull mind",
    ),
    HeroClass(
        name="Wizard",
        body=-1,
        mind=4,
        weapon=Weapon("Magic Missile", attack=None, bonus=4, low=5, high=10),
        armor=10,
        hit_points=8,
        strength="never misses",
        weakness="falls to one good blow",
    ),
    HeroClass(
        name="Rogue",
        body=2,
        mind=1,
        weapon=Weapon("Dagger", attack=4, bonus=3, low=1, high=3, triple_percent=30),
        armor=15,
        hit_points=11,
        strength="30% of hits are tripled",
        weakness="poor aim, small blade",
    ),
    HeroClass(
        name="Ranger",
        body=2,
        mind=1,
        weapon=Weapon("Two Longswords", attack=6, bonus=7, low=1, high=8, blades=2),
        armor=17,
        hit_points=13,
        strength="the heaviest blows",
        weakness="often misses good armor",
    ),
)
_RACES = (
    Race("Human", 0, 0, "even in all things"),
    Race("Dwarf", 2, -2, "stout and stubborn"),
    Race("Elf", 1, 1, "lithe and keen"),
    Race("Half-Orc", 4, -4, "all muscle"),
)

CLASSES = {hero_class.name: hero_class for hero_class in _CLASSES}
RACES = {race.name: race for race in _RACES}
STOCK_NAMES = {"Ragnar": "male", "Elhonna": "female"}
COMPUTER_NAMES = ("Brannoc", "Isolde", "Thorgar", "Sable", "Maelis", "Korrin", "Yrsa", "Fenwick")


Skill: TypeAlias = Literal["body", "mind"]
Count = Annotated[int, Meta(ge=0)]

SKILLS: tuple[Skill, ...] = ("body", "mind")
BASE_SCORE = 10
LEVEL_UP_EXPERIENCE = 1000
SKILL_POINTS = 2


class Hero(Value, frozen=True):
    name: Name
    class_name: str
    race_name: str
    experience: Count = 0
    trials_won: Count = 0
    skills: tuple[Skill, ...] = ()  # where each skill point went

    def __post_init__(self) -> None:
        if self.class_name not in CLASSES or self.race_name not in RACES:
            raise InputError("this hero's class or race is unknown")
        if self.unspent_points < 0:
            raise InputError(f"a hero has {SKILL_POINTS} skill points, and only from level 2")

    @classmethod
    def drawn(cls, dice: Dice, unlike: str = "") -> Self:
        """Make a random hero for the computer, with any name but `unlike`."""
        name = dice.choice([name for name in COMPUTER_NAMES if name != unlike])
        return cls(name, dice.choice([*CLASSES]), dice.choice([*RACES]))

    @property
    def kind(self) -> str:
        return f"{self.race_name} {self.class_name}"

    @property
    def level(self) -> int:
        return 2 if self.experience >= LEVEL_UP_EXPERIENCE else 1

    @property
    def unspent_points(self) -> int:
        return SKILL_POINTS * (self.level - 1) - len(self.skills)

    @property
    def body(self) -> int:
        change = CLASSES[self.class_name].body + RACES[self.race_name].body
        return BASE_SCORE + change + self.skills.count("body")

    @property
    def mind(self) -> int:
        change = CLASSES[self.class_name].mind + RACES[self.race_name].mind
        return BASE_SCORE + change + self.skills.count("mind")

    def trained(self, skill: Skill) -> Self:
        """Return the hero with one more skill point spent on `skill`."""
        return replace(self, skills=(*self.skills, skill))

    def combatant(self, variant: str) -> Combatant:
        """Return the stats that the hero takes into a duel of this variant."""
        hero_class = CLASSES[self.class_name]
        hit_points, weapon = hero_class.hit_points, hero_class.weapon
        if variant == "skilled":
            hit_points += self.body - BASE_SCORE
            weapon = weapon.with_bonus(_half_toward_zero(self.mind - BASE_SCORE))
        return Combatant(self.name, self.kind, hit_points, hero_class.armor, weapon)


def _half_toward_zero(number: int) -> int:
    return number // 2 if number >= 0 else -(-number // 2)
