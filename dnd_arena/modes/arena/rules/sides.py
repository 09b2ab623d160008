"""A side as the user writes it, and the fighter that a seed makes of it."""

from collections.abc import Sequence
from typing import Self

from msgspec.structs import astuple

from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import Fields, fold_name, quoted, whole_number
from dnd_arena.core.ruleset import Value
from dnd_arena.core.splitmix import SIDE_A_STREAM, SIDE_B_STREAM, derive
from dnd_arena.core.text import clean_name
from dnd_arena.modes.arena.rules import kernel
from dnd_arena.modes.arena.rules.catalogue import STANDARD, Catalogue
from dnd_arena.modes.arena.rules.fighter import HIGHEST_SCORE, LOWEST_SCORE, MAX_HP, Fighter
from dnd_arena.modes.arena.rules.frozen_gear import FROZEN_ARMORS, FROZEN_WEAPONS
from dnd_arena.modes.arena.rules.ruleset import Setup
from dnd_arena.modes.gladiator.gear import MAX_ARMOR, Armor, Item, Weapon
from dnd_arena.modes.gladiator.names import draw_name
from dnd_arena.modes.gladiator.notation import notation_of, parse_armor, parse_weapon
from dnd_arena.modes.gladiator.scores import MAX_SCORE, MIN_SCORE


def side_fields(catalogue: Catalogue) -> dict[str, Sequence[str]]:
    """Return each field of a side, with the values that `*` stands for in a sweep."""
    rolled_scores = [str(score) for score in range(MIN_SCORE, MAX_SCORE + 1)]
    return {
        "name": (),
        "level": [str(level) for level in range(1, kernel.MAX_LEVEL + 1)],
        "str": rolled_scores,
        "dex": rolled_scores,
        "con": rolled_scores,
        "hp": (),
        "weapon": [weapon.name for weapon in catalogue.weapons],
        "armor": [armor.name for armor in catalogue.armors],
        "ac": (),
    }


FIELDS = side_fields(STANDARD)


class Side(Value, frozen=True):
    """Holds a Fighter's fields. One that is None gets rolled, as an opponent's does."""

    name: str | None = None
    level: int | None = None
    strength: int | None = None
    dexterity: int | None = None
    constitution: int | None = None
    hp: int | None = None
    weapon: Weapon | None = None
    armor: Armor | None = None

    @classmethod
    def of(cls, fighter: Fighter) -> Self:
        return cls(*astuple(fighter))

    def build(self, level: int) -> kernel.Build:
        """Return the side as a kernel tuple. Gear stays OPEN, as it may be in no table."""
        strength, dexterity, constitution, hp = (
            kernel.OPEN if value is None else value
            for value in (self.strength, self.dexterity, self.constitution, self.hp)
        )
        return level, strength, dexterity, constitution, hp, kernel.OPEN, kernel.OPEN


def parse_side(fields: Fields, catalogue: Catalogue = STANDARD) -> Side:
    def number(field: str, low: int, high: int) -> int | None:
        return whole_number(field, fields[field], low, high) if field in fields else None

    armor = parse_armor(fields["armor"], catalogue.armors_by_name) if "armor" in fields else None
    if flat_class := number("ac", 1, MAX_ARMOR):
        if armor and fold_name(fields["armor"]) not in map(fold_name, catalogue.armors_by_name):
            raise InputError(
                f"ac={flat_class} is the whole armor class, so the armor "
                f"{quoted(fields['armor'])} cannot be used; give one or the other"
            )
        armor = Armor(armor.name if armor else "Natural Armor", 0, None, flat_class)
    return Side(
        clean_name(fields["name"]) if "name" in fields else None,
        number("level", 1, kernel.MAX_LEVEL),
        number("str", LOWEST_SCORE, HIGHEST_SCORE),
        number("dex", LOWEST_SCORE, HIGHEST_SCORE),
        number("con", LOWEST_SCORE, HIGHEST_SCORE),
        number("hp", 1, MAX_HP),
        parse_weapon(fields["weapon"], catalogue.weapons_by_name) if "weapon" in fields else None,
        armor,
    )


def fields_of(fighter: Fighter) -> dict[str, str]:
    """Write a career's fighter as a side's fields, which need no content file."""

    def text(item: Item) -> str:
        return notation_of(item) if STANDARD.price(item) is None else item.name

    values = [*astuple(fighter)[:-2], text(fighter.weapon), text(fighter.armor)]
    return dict(zip(FIELDS, map(str, values), strict=False))


def changed_fields(fighter: Fighter, changes: Fields) -> dict[str, str]:
    """Return the fighter's fields with `changes`. A flat `ac` replaces a custom armor."""
    fields = fields_of(fighter)
    if "ac" in changes and STANDARD.price(fighter.armor) is None:
        del fields["armor"]
    return {**fields, **changes}


def levels(a: Side, b: Side) -> tuple[int, int]:
    """Return both sides' levels. A side with none takes the other's, or else 1."""
    return a.level or b.level or 1, b.level or a.level or 1


def make_setup(a: Side | None, b: Side | None, variant: str, seed: Seed) -> Setup:
    """Returns the two fighters, drawing from the seed whatever a side leaves open."""
    if a is None and b is None:
        a = Side(level=kernel.drawn_level(seed.number))
    a, b = a or Side(), b or Side()
    a_level, b_level = levels(a, b)
    a_name = a.name or draw_name(seed.keyed("name", 0), taken=b.name)
    b_name = b.name or draw_name(seed.keyed("name", 1), taken=a_name)
    return Setup(
        (
            _fighter(a, a_name, a_level, derive(seed.number, SIDE_A_STREAM)),
            _fighter(b, b_name, b_level, derive(seed.number, SIDE_B_STREAM)),
        )
    )


def _fighter(side: Side, name: str, level: int, state: int) -> Fighter:
    build = kernel.generate(state, side.build(level))
    weapon, armor = side.weapon or FROZEN_WEAPONS[build[5]], side.armor or FROZEN_ARMORS[build[6]]
    return Fighter(name, *build[:5], weapon, armor)
