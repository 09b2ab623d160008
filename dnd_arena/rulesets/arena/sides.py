"""A side as the user writes it, and the fighter that a seed makes of it."""

import re
from collections.abc import Sequence
from typing import Self

from msgspec.structs import astuple, replace

from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import Fields, choose, quoted, whole_number
from dnd_arena.core.ruleset import Value
from dnd_arena.core.splitmix import SIDE_A_STREAM, SIDE_B_STREAM, derive
from dnd_arena.core.text import clean_name
from dnd_arena.rulesets.arena import kernel
from dnd_arena.rulesets.arena.fighter import MAX_HP, Fighter
from dnd_arena.rulesets.arena.rules import Setup
from dnd_arena.rulesets.gladiator import gear
from dnd_arena.rulesets.gladiator.gear import ARMORS, WEAPONS, Armor, Weapon
from dnd_arena.rulesets.gladiator.names import draw_name
from dnd_arena.rulesets.gladiator.scores import MAX_SCORE, MIN_SCORE

_SCORES = [str(score) for score in range(MIN_SCORE, MAX_SCORE + 1)]
FIELDS: dict[str, Sequence[str]] = {
    "name": (),
    "level": [str(level) for level in range(1, kernel.MAX_LEVEL + 1)],
    "str": _SCORES,
    "dex": _SCORES,
    "con": _SCORES,
    "hp": (),
    "weapon": list(gear.WEAPONS_BY_NAME),
    "armor": list(gear.ARMORS_BY_NAME),
}


class Side(Value, frozen=True):
    """A Fighter's fields, where None leaves one to be generated as an opponent's is."""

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
        """The kernel's form of this side, with the gear always OPEN: it may not be in a table."""
        strength, dexterity, constitution, hp = (
            kernel.OPEN if figure is None else figure
            for figure in (self.strength, self.dexterity, self.constitution, self.hp)
        )
        return level, strength, dexterity, constitution, hp, kernel.OPEN, kernel.OPEN


def parse_side(fields: Fields) -> Side:
    def number(field: str, low: int, high: int) -> int | None:
        return whole_number(field, fields[field], low, high) if field in fields else None

    return Side(
        clean_name(fields["name"]) if "name" in fields else None,
        number("level", 1, kernel.MAX_LEVEL),
        number("str", MIN_SCORE, MAX_SCORE),
        number("dex", MIN_SCORE, MAX_SCORE),
        number("con", MIN_SCORE, MAX_SCORE),
        number("hp", 1, MAX_HP),
        _parse_weapon(fields["weapon"]) if "weapon" in fields else None,
        _parse_armor(fields["armor"]) if "armor" in fields else None,
    )


def fields_of(fighter: Fighter) -> dict[str, str]:
    """The side that stands for a fighter with table gear."""
    *figures, weapon, armor = astuple(fighter)
    return dict(zip(FIELDS, map(str, [*figures, weapon.name, armor.name]), strict=True))


def levels(a: Side, b: Side) -> tuple[int, int]:
    """A side with no level takes the other's, or else 1."""
    return a.level or b.level or 1, b.level or a.level or 1


def make_setup(a: Side | None, b: Side | None, variant: str, seed: Seed) -> Setup:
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
    return Fighter(
        name, *build[:5], side.weapon or WEAPONS[build[5]], side.armor or ARMORS[build[6]]
    )


def _parse_weapon(text: str) -> Weapon:
    if not re.match(r"\s*d?\d", text, re.IGNORECASE):
        return choose("weapon", text, gear.WEAPONS_BY_NAME)
    own = re.fullmatch(
        r"(\d*)d(\d+)(?: (\d+)(?: ?- ?20)?)?(?: ?/? ?x(\d+))?", " ".join(text.lower().split())
    )
    if not own:
        raise InputError(f"the weapon {quoted(text)} is not of the form 2d8 19-20/x3")
    weapon = Weapon(
        "",
        whole_number("a weapon's dice", own[1] or "1", 1, gear.MAX_DICE),
        whole_number("a die's sides", own[2], 1, gear.MAX_SIDES),
        whole_number("the lowest critical roll", own[3] or "20", 1, 20),
        whole_number("a critical's damage rolls", own[4] or "2", 2, 3),
    )
    return replace(weapon, name=f"{weapon.damage} weapon")


def _parse_armor(text: str) -> Armor:
    if not re.match(r"\s*[+-]?\d", text):
        return choose("armor", text, gear.ARMORS_BY_NAME)
    bonus_text, slash, cap = text.partition("/")
    bonus = whole_number("the armor's bonus", bonus_text, 0, gear.MAX_ARMOR)
    max_dex = whole_number("the armor's Max Dex", cap, 0, gear.MAX_ARMOR) if slash else None
    return Armor(f"+{bonus} armor", bonus, max_dex)
