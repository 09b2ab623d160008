"""The things that a gladiator can have: a school, gear, talents, trophies and a handicap."""

import re
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from dnd_arena.core.errors import InputError
from dnd_arena.core.fields import quoted, whole_number
from dnd_arena.core.text import Name
from dnd_arena.modes.gauntlet.rules.effects import Effects, Move
from dnd_arena.modes.gauntlet.rules.foes import ACTS, Act, Gold, Sentence
from dnd_arena.modes.gauntlet.rules.parts import Amount, Bonus, Part, StaminaChange
from dnd_arena.modes.gauntlet.rules.tricks import Trick
from dnd_arena.modes.gladiator.gear import Armor, Weapon
from dnd_arena.modes.gladiator.notation import OnDoubt, parse_critical, parse_weapon, refuse

MAX_WEAPON_ROLL = 60


def check_weapon(weapon: Weapon) -> None:
    if (most := sum(weapon.each_die)) > MAX_WEAPON_ROLL:
        raise InputError(f"its dice add up to {most:,}; the Gauntlet's limit is {MAX_WEAPON_ROLL}")


def strike_of(weapon: Weapon) -> int:
    """Returns the damage of one strike: the dice's average, rounded up, plus the bonus."""
    return (sum(weapon.each_die) + len(weapon.each_die) + 1) // 2 + weapon.bonus


def parse_strike(text: str, on_doubt: OnDoubt = refuse) -> Weapon:
    """Parses a weapon with fixed damage, such as `5 19-20/x2`. Dice count as their average."""
    fixed = re.fullmatch(r"\s*(\d{1,3})(?:[\s,/]+([^d]*))?", text)
    if fixed:
        # With a space after it, the x of `2 x 5` reads as two strikes of 5, and not as a critical.
        if re.match(r"(?i)[x*\u00d7]\s", fixed[2] or ""):
            raise InputError(f"a weapon strikes once; write {quoted(text)} like 5 19-20/x2")
        damage = whole_number("a strike", fixed[1], 1, MAX_WEAPON_ROLL)
        weapon = Weapon("Weapon", 1, 1, *parse_critical((fixed[2] or "").strip(" /,;"), on_doubt))
    else:
        weapon = parse_weapon(text, on_doubt=on_doubt)
        check_weapon(weapon)
        damage = strike_of(weapon)
    return replace(weapon, dice=1, sides=1, extra_dice=(), bonus=min(max(damage, 1), 100) - 1)


class Perk(Part, frozen=True, kw_only=True):
    """The base of all that a gladiator can have, with what it gives. A talent is a plain perk."""

    name: Name
    hp: Annotated[int, Meta(ge=-50, le=100)] = 0
    stamina: StaminaChange = 0
    damage: Bonus = 0  # added to each strike
    rest: Amount = 0  # more hit points regained after each bout
    move: Move | None = None  # first rules: the move that it teaches
    effects: Effects = ()
    trick: Trick | None = None
    # Later offers lean towards perks that share these themes.
    themes: Annotated[tuple[Name, ...], Meta(max_length=3)] = ()


class Trophy(Perk, frozen=True, kw_only=True):
    """A perk that a beaten boss leaves."""


class Handicap(Perk, frozen=True, kw_only=True):
    """A perk that a dare makes the gladiator bear for one bout."""

    def __post_init__(self) -> None:
        if self.hp or self.rest or self.move or self.trick:
            raise ValueError("a handicap has only stamina, damage and effects")


class Ware(Perk, frozen=True, kw_only=True):
    """A perk that the market may sell in the given acts. A charm is a plain ware."""

    price: Gold
    acts: Annotated[tuple[Act, ...], Meta(max_length=ACTS)] = tuple(range(1, ACTS + 1))


class WeaponWare(Ware, frozen=True, kw_only=True):
    weapon: Weapon

    def __post_init__(self) -> None:
        check_weapon(self.weapon)


class ArmorWare(Ware, frozen=True, kw_only=True):
    armor: Armor


class School(Perk, frozen=True, kw_only=True):
    weapon: Name
    armor: Name
    line: Sentence = ""  # a sentence on how the school wins
