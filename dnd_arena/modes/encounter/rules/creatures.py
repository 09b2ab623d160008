"""Creatures and their attacks, with the limits that every encounter keeps to."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, NamedTuple

from msgspec import Meta

from dnd_arena.core.errors import InputError
from dnd_arena.core.ruleset import Value
from dnd_arena.core.text import SAFE_PATTERN, Name

VARIANTS = ("focus", "spread")  # fight codes hold places in it, so it only grows at the end
ROUND_LIMIT = 100

CREATURE_LIMIT = 30  # on a side
ATTACK_LIMIT = 20  # of one creature in a turn
SIDE_ATTACK_LIMIT = 120  # of a whole side in a round
HP_LIMIT = 5000
DICE_LIMIT = 40
SIDES_LIMIT = 100
EXTRA_LIMIT = 3  # terms after `plus`
BONUS_LIMIT = 200  # either way; also for armor class, damage reduction and regeneration
MULTIPLIER_LIMIT = 6
NOTE_LENGTH, NOTE_LIMIT = 80, 100

Bonus = Annotated[int, Meta(ge=-BONUS_LIMIT, le=BONUS_LIMIT)]
Amount = Annotated[int, Meta(ge=0, le=BONUS_LIMIT)]
Note = Annotated[str, Meta(max_length=NOTE_LENGTH, pattern=SAFE_PATTERN)]


class Roll(Value, frozen=True):
    """Damage such as 2d6+3. A fixed amount has no dice."""

    count: Annotated[int, Meta(ge=0, le=DICE_LIMIT)]
    sides: Annotated[int, Meta(ge=1, le=SIDES_LIMIT)]
    bonus: Bonus

    def __str__(self) -> str:
        bonus = f"{self.bonus:+}" if self.bonus else ""
        return f"{self.count}d{self.sides}{bonus}" if self.count else str(self.bonus)


class Attack(Value, frozen=True):
    """One weapon, which attacks once a turn for each of its bonuses."""

    name: Name
    bonuses: Annotated[tuple[Bonus, ...], Meta(min_length=1, max_length=ATTACK_LIMIT)]
    damage: Roll
    threat: Annotated[int, Meta(ge=2, le=20)] = 20  # the lowest roll that may be critical
    multiplier: Annotated[int, Meta(ge=2, le=MULTIPLIER_LIMIT)] = 2
    extra: Annotated[tuple[Roll, ...], Meta(max_length=EXTRA_LIMIT)] = ()

    def __post_init__(self) -> None:
        if any(roll.count + roll.bonus < 0 for roll in self.extra):
            raise InputError("extra damage must not be able to fall below 0")

    def __str__(self) -> str:
        threat = f"/{self.threat}-20" if self.threat < 20 else ""
        multiplier = f"/x{self.multiplier}" if self.multiplier > 2 else ""
        extra = "".join(f" plus {roll}" for roll in self.extra)
        bonuses = "/".join(f"{bonus:+}" for bonus in self.bonuses)
        return f"{self.name} {bonuses} ({self.damage}{threat}{multiplier}{extra})"


class Creature(Value, frozen=True):
    """One stat block, which stands for `count` creatures."""

    name: Name
    hp: Annotated[int, Meta(ge=1, le=HP_LIMIT)]
    ac: Amount
    init: Bonus
    attacks: Annotated[tuple[Attack, ...], Meta(min_length=1)]
    dr: Amount = 0
    regeneration: Amount = 0
    count: Annotated[int, Meta(ge=1, le=CREATURE_LIMIT)] = 1
    not_counted: Annotated[tuple[Note, ...], Meta(max_length=NOTE_LIMIT)] = ()

    def __post_init__(self) -> None:
        if len(self.swings) > ATTACK_LIMIT:
            raise InputError(
                f"{len(self.swings)} attacks a turn are over the limit of {ATTACK_LIMIT}"
            )

    @property
    def swings(self) -> list[tuple[Attack, int]]:
        """Each attack roll of a turn, in order, as its weapon and its bonus."""
        return [(attack, bonus) for attack in self.attacks for bonus in attack.bonuses]


Group = Annotated[tuple[Creature, ...], Meta(min_length=1)]


def size_of(group: Sequence[Creature]) -> int:
    return sum(creature.count for creature in group)


def check_group(group: Sequence[Creature]) -> None:
    """Refuse a side that has too many creatures or attacks."""
    if size_of(group) > CREATURE_LIMIT:
        raise InputError(
            f"{size_of(group)} creatures are over the limit of {CREATURE_LIMIT} a side"
        )
    if (attacks := sum(each.count * len(each.swings) for each in group)) > SIDE_ATTACK_LIMIT:
        raise InputError(
            f"{attacks} attacks a round are over the limit of {SIDE_ATTACK_LIMIT} a side"
        )


class Member(NamedTuple):
    """One creature in a fight. Events name it by its place in `Encounter.members`."""

    seat: int
    name: str
    creature: Creature


class Encounter(Value, frozen=True):
    variant: str
    groups: tuple[Group, Group]

    def __post_init__(self) -> None:
        if self.variant not in VARIANTS:
            raise InputError(f"the variant must be {' or '.join(VARIANTS)}")
        for group in self.groups:
            check_group(group)

    @property
    def members(self) -> list[Member]:
        """Side A's creatures and then side B's. Those that share a name are numbered."""
        everyone = [
            Member(seat, creature.name, creature)
            for seat, group in enumerate(self.groups)
            for creature in group
            for _ in range(creature.count)
        ]
        total, seen = Counter(member.name for member in everyone), Counter[str]()
        for place, (seat, name, creature) in enumerate(everyone):
            seen[name] += 1
            if total[name] > 1:
                everyone[place] = Member(seat, f"{name} {seen[name]}", creature)
        return everyone
