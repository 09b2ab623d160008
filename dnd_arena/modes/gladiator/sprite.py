"""Small pictures of fighters, made from what they wear and wield."""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from dnd_arena.core.text import Role
from dnd_arena.modes.gladiator.gear import Armor, Weapon
from dnd_arena.ui.widgets import Art

WIDTH = 14


class Pose(Enum):
    READY = auto()
    STRIKING = auto()
    FALLEN = auto()
    VICTORIOUS = auto()


class _Arm(NamedTuple):
    upright: tuple[str, str, str]  # from the tip to the hand
    level: str


_FIST = _Arm(("", "", "o"), "o")
_BLADE = _Arm((" |", " |", "-+-"), "+-----")
# By a word in the weapon's name; the first that matches counts.
_ARMS = {
    "Unarmed": _FIST,
    "Knuckles": _Arm(("", "", "@"), "@"),
    "Dagger": _Arm(("", " !", "_+"), "+--"),
    "Shortsword": _Arm(("", " |", "-+-"), "+---"),
    "Scimitar": _Arm(("  )", " /", "-+"), "+---'"),
    "Greataxe": _Arm(("(|)", " |", "_|"), "----D"),
    "axe": _Arm(("", " |)", "_|"), "--D"),
    "Halberd": _Arm((" |>", " |", "_|"), "----7>"),
    "Spear": _Arm((" ^", " |", "_|"), "----->"),
    "Morningstar": _Arm((" *", " |", "_|"), "---*"),
    "Mace": _Arm(("", " O", "_|"), "---O"),
    "club": _Arm(("(_)", " |", "_|"), "--==O"),
}
# A helmet and a chest, for an armor bonus of at least this much.
_OUTFITS = ((6, "_A_", "[#]"), (4, "_n_", "[%]"), (1, ",,,", "(:)"), (0, ",,,", "( )"))
_MIRROR = str.maketrans("/\\()[]<>D7", "\\/)(][><CF")


@lru_cache(maxsize=64)
def gladiator_sprite(
    weapon: Weapon, armor: Armor, pose: Pose, role: Role, facing_left: bool = False
) -> Art:
    arm = next((arm for word, arm in _ARMS.items() if word in weapon.name), _BLADE)
    helmet, chest = next(rest for bonus, *rest in _OUTFITS if armor.bonus >= bonus)
    tip, shaft, hand = arm.upright
    rows = {
        Pose.READY: (
            f"  {helmet}  {tip}",
            f"  (o)  {shaft}",
            f" /{chest}\\_{hand}",
            "  / \\",
            " _| |_",
        ),
        Pose.STRIKING: (
            f"    {helmet}",
            "    (o)",
            f" \\_{chest}=={arm.level}",
            "   /  \\",
            " _/   |_",
        ),
        Pose.FALLEN: ("", "", "", "", f"(x){chest}==<  ."),
        Pose.VICTORIOUS: (
            f"  {helmet}{tip if tip.strip() else shaft if shaft.strip() else ' ' + hand}",
            " \\(^)/",
            f"  {chest}",
            "  / \\",
            " _| |_",
        ),
    }[pose]
    padded = (row.ljust(WIDTH) for row in rows)
    return Art(*(role(row[::-1].translate(_MIRROR) if facing_left else row) for row in padded))
