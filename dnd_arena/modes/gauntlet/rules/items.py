"""What a gladiator can have: a school, gear, talents, trophies and a handicap."""

from typing import Annotated

from msgspec import Meta

from dnd_arena.core.errors import InputError
from dnd_arena.core.text import Name
from dnd_arena.modes.gauntlet.rules.foes import ACTS, Act, Gold, Sentence
from dnd_arena.modes.gauntlet.rules.moves import Amount, Bonus, Effect, Move, Part, StaminaChange
from dnd_arena.modes.gladiator.gear import Armor, Weapon

MAX_WEAPON_ROLL = 60


def check_weapon(weapon: Weapon) -> None:
    if (most := sum(weapon.each_die)) > MAX_WEAPON_ROLL:
        raise InputError(f"its dice add up to {most:,}; the Gauntlet's limit is {MAX_WEAPON_ROLL}")


class Perk(Part, frozen=True, kw_only=True):
    """What anything that a gladiator has may give. A talent is a perk and no more."""

    name: Name
    hp: Annotated[int, Meta(ge=-50, le=100)] = 0
    stamina: StaminaChange = 0
    damage: Bonus = 0  # added to each damage roll
    rest: Amount = 0  # more hit points regained after each bout
    move: Move | None = None
    effects: Annotated[tuple[Effect, ...], Meta(max_length=4)] = ()


class Trophy(Perk, frozen=True, kw_only=True):
    """What a beaten boss leaves."""


class Handicap(Perk, frozen=True, kw_only=True):
    """What a dare asks the gladiator to bear for one bout."""

    def __post_init__(self) -> None:
        if self.hp or self.rest or self.move:
            raise ValueError("a handicap has only stamina, damage and effects")


class Ware(Perk, frozen=True, kw_only=True):
    """What the market may sell in the given acts. A charm is a ware and no more."""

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
    line: Sentence = ""  # its way to win
