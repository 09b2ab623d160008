"""How the Lab presents the arena."""

from collections.abc import Iterable

from dnd_arena.core.lab_profile import COSMETIC, FieldGuide, LabProfile
from dnd_arena.modes.gladiator.gear import Armor, Weapon


def lab_profile(weapons: Iterable[Weapon], armors: Iterable[Armor]) -> LabProfile:
    weapon_notes = {weapon.name: f"{weapon.damage:5} {weapon.critical}" for weapon in weapons}
    armor_notes = {armor.name: _protection(armor) for armor in armors}
    return LabProfile(
        example_sides=(
            "level=6,str=16,dex=14,con=14,hp=50,weapon=Longsword,armor=Chainmail",
            "level=10",
        ),
        example_axes=("a.weapon", "b.level"),
        guides={
            "name": COSMETIC,
            "str": FieldGuide(label="Strength"),
            "dex": FieldGuide(label="Dexterity"),
            "con": FieldGuide(label="Constitution"),
            "hp": FieldGuide(label="Hit points", sweep_range="10..200:10"),
            "weapon": FieldGuide(example="2d8 19-20/x3", notes=weapon_notes),
            "armor": FieldGuide(example="+6/+2", notes=armor_notes),
            "ac": FieldGuide(label="Flat AC", sweep_range="10..30:2"),
        },
        averages_open_fields=True,
    )


def _protection(armor: Armor) -> str:
    return f"+{armor.bonus}" + ("" if armor.max_dex is None else f", Max Dex +{armor.max_dex}")
