"""Characters, and the terrain that goes with each of their attributes."""

from typing import Annotated, NamedTuple, Self

from msgspec import Meta

from dnd_arena.core.dice import Dice
from dnd_arena.core.errors import InputError
from dnd_arena.core.ruleset import Value
from dnd_arena.core.text import SAFE_PATTERN, Name, single_line

LOWEST, HIGHEST = 3, 18
BACKSTORY_LIMIT = 2000

Score = Annotated[int, Meta(ge=LOWEST, le=HIGHEST)]
Backstory = Annotated[str, Meta(max_length=BACKSTORY_LIMIT, pattern=SAFE_PATTERN)]


class Attribute(NamedTuple):
    field: str
    name: str
    terrain: str
    use: str  # what its skill does in a complex duel


ATTRIBUTES = (
    Attribute("str", "Strength", "Underwater", "raises attack"),
    Attribute("dex", "Dexterity", "Icelands", "is the shield"),
    Attribute("con", "Constitution", "Space", "raises hit points"),
    Attribute("int", "Intelligence", "Methlab", "cuts the foe's hit points"),
    Attribute("wis", "Wisdom", "Darkness", "cuts the foe's attack"),
    Attribute("cha", "Charisma", "Volcano", "strikes first, and harder"),
)
STRENGTH, DEXTERITY, CONSTITUTION, INTELLIGENCE, WISDOM, CHARISMA = ATTRIBUTES
BY_TERRAIN = {attribute.terrain: attribute for attribute in ATTRIBUTES}

# Never change this table: codes hold places in it, and what a seed draws depends on its length.
WANDERERS = (
    ("Marisol", "A pearl diver who came up with more than pearls."),
    ("Torvald", "Walked out of the ice, alone, forty years late."),
    ("Juno", "A stowaway from a ship that never landed."),
    ("Quill", "Expelled from three academies, each now a crater."),
    ("Nyx", "Raised in a mine, and still squints at the moon."),
    ("Ember", "Talked a volcano out of erupting, once."),
    ("Oskar", "A lighthouse keeper with nothing left to keep."),
    ("Pell", "Owes money on every world that has any."),
)


class Character(Value, frozen=True):
    name: Name
    scores: Annotated[tuple[Score, ...], Meta(min_length=6, max_length=6)]  # as in ATTRIBUTES
    backstory: Backstory = ""

    @classmethod
    def drawn(cls, dice: Dice, unlike: str = "") -> Self:
        """Make a random character for the computer, with any name but `unlike`."""
        name, backstory = dice.choice([entry for entry in WANDERERS if entry[0] != unlike])
        return cls(name, roll_scores(dice), backstory)

    @property
    def total(self) -> int:
        return sum(self.scores)

    def score(self, attribute: Attribute) -> int:
        return self.scores[ATTRIBUTES.index(attribute)]


def roll_scores(dice: Dice) -> tuple[int, ...]:
    return tuple(dice.roll(6, count=3) for _ in ATTRIBUTES)


def clean_backstory(text: str) -> str:
    backstory = single_line(text)
    if len(backstory) > BACKSTORY_LIMIT:
        raise InputError(
            f"the backstory has {len(backstory):,} characters; the limit is {BACKSTORY_LIMIT:,}"
        )
    return backstory
