"""The effects by which rewards, gear and intents change a round."""

from functools import lru_cache
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta
from msgspec.structs import force_setattr

from dnd_arena.core.errors import InputError
from dnd_arena.core.text import SAFE_PATTERN, Name
from dnd_arena.modes.gauntlet.rules.conditions import Condition, Stage, read_condition
from dnd_arena.modes.gauntlet.rules.parts import Amount, Bonus, Few, Part, Stamina, StaminaChange

DiceChange: TypeAlias = Literal[
    "flip attack", "flip defence", "flip both", "copy", "average", "pool attack", "pool defence"
]
_ConditionText = Annotated[str, Meta(max_length=40, pattern=SAFE_PATTERN)]
# The last stage of a round at which each change can be made. One not listed has no limit.
_LAST_STAGE = dict.fromkeys(
    ("attack", "defence", "critical", "hits", "misses", "holds", "fails", "ripostes"), Stage.PLACED
) | dict.fromkeys(("strikes", "doubles"), Stage.COMPARED)


class Changes(Part, frozen=True, kw_only=True):
    """The amounts that an effect, or a move of the first rules, adds to a round."""

    attack: Bonus = 0
    defence: Bonus = 0
    critical: Amount = 0  # faces added to the critical range
    rolls: Few = 0  # first rules: more damage rolls on a hit
    counter: Few = 0  # first rules: damage rolls for holding against an intent with damage
    extra: Amount = 0  # damage added once, and not to each strike
    block: Amount = 0  # damage taken off the foe's blow, but not off its chip
    harm: Amount = 0  # hit points that the gladiator loses, if the foe still lives
    stamina: StaminaChange = 0  # stamina regained


class Move(Changes, frozen=True, kw_only=True):
    """A move, of which a gladiator chose one in each round of the first rules."""

    name: Name
    cost: Stamina = 0
    rests: bool = False  # a rest makes no attack, needs stamina to be short, and regains at least 1
    dice: DiceChange | None = None

    def __post_init__(self) -> None:
        if self.rests and (self.cost or self.stamina < 1):
            raise ValueError("a move that rests costs nothing, and regains at least 1 stamina")


class Effect(Changes, frozen=True, kw_only=True):
    """Changes that apply in each round in which every condition in `when` holds."""

    when: Annotated[tuple[_ConditionText, ...], Meta(max_length=5)] = ()
    move: Name | None = None  # first rules: it counts only with this move
    cost: StaminaChange = 0  # first rules: added to the cost of that move
    hits: bool = False  # the attack hits, whatever the intent's armor class
    misses: bool = False  # the attack misses, unless the die is a 20
    holds: bool = False  # the defence holds, whatever the threat
    fails: bool = False  # the defence takes the whole blow, unless the die is a 20
    ripostes: bool = False  # the defence holds and ripostes
    strikes: Few = 0
    doubles: bool = False  # the round's strikes are doubled; two such effects triple them
    damage: Bonus = 0  # added to each strike
    heal: Amount = 0  # hit points regained, in a round with a strike
    poison: Amount = 0  # damage to the foe in each later round; the strongest counts
    grow: Bonus = 0  # the amount added to the kept die
    turns: bool = False  # the kept die is turned over, after it has grown

    def __post_init__(self) -> None:
        try:
            force_setattr(self, "when", tuple(each.text for each in self.conditions))
        except InputError as error:
            raise ValueError(str(error)) from None
        stage = self.stage
        for name, last in _LAST_STAGE.items():
            if stage > last and getattr(self, name):
                late = next(each.text for each in self.conditions if each.subject.stage > last)
                raise ValueError(f"{name} cannot depend on {late}, which is decided after it")
        if self.cost and (self.when or not self.move):
            raise ValueError("an effect with a cost names a move, and has no `when`")

    @property
    def conditions(self) -> tuple[Condition, ...]:
        return tuple(map(read_condition, self.when))

    @property
    def stage(self) -> Stage:
        """The point in a round at which it is known whether this effect applies."""
        return max((Stage.PLACED, *(each.subject.stage for each in self.conditions)))

    @property
    def minds_health(self) -> bool:
        """Whether it heals or tests the gladiator's health, which a count of wounds ignores."""
        return bool(self.heal) or any(each.name.startswith("health") for each in self.conditions)


Effects = Annotated[tuple[Effect, ...], Meta(max_length=12)]
CHANGES = tuple(name for name in Effect.__struct_fields__ if name not in ("when", "move", "cost"))


@lru_cache(maxsize=512)
def changes_of(changes: Changes) -> tuple[tuple[str, int], ...]:
    """Returns the name and amount of each change that is not 0."""
    return tuple((name, int(amount)) for name in CHANGES if (amount := getattr(changes, name, 0)))
