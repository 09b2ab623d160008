"""A hero: what the player chose, what was earned since, and the stats that follow."""

from typing import Annotated, Literal, Self, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from dnd_arena.core.dice import Dice
from dnd_arena.core.errors import InputError
from dnd_arena.core.ruleset import Value
from dnd_arena.core.text import Name
from dnd_arena.modes.heroes.rules.combatant import Combatant
from dnd_arena.modes.heroes.rules.content import CLASSES, COMPUTER_NAMES, RACES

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
        """A hero of the computer's making, with any name but `unlike`."""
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
        """The hero with one more skill point spent."""
        return replace(self, skills=(*self.skills, skill))

    def combatant(self, variant: str) -> Combatant:
        hero_class = CLASSES[self.class_name]
        hit_points, weapon = hero_class.hit_points, hero_class.weapon
        if variant == "skilled":
            hit_points += self.body - BASE_SCORE
            weapon = weapon.guided(_half_toward_zero(self.mind - BASE_SCORE))
        return Combatant(self.name, self.kind, hit_points, hero_class.armor, weapon)


def _half_toward_zero(number: int) -> int:
    return number // 2 if number >= 0 else -(-number // 2)
