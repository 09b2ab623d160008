"""Weapons, armor and shields."""

from dnd_arena.rulesets.tactics.character import Armor, Blow, Boon, Shield, Spell, Trait, Weapon
from dnd_arena.rulesets.tactics.stats import Skill, Stat

_UNWIELDY = Blow(4, 9, 2, 4, accuracy=-15)  # what was never meant to be thrown


def _shot(low: int, high: int, min_range: int, max_range: int) -> Blow:
    return Blow(low, high, min_range, max_range, power=Stat.DEXTERITY)


LONGSWORD = Weapon("Longsword", Skill.SWORD, Blow(9, 14), Blow(12, 19, 2, 4, accuracy=-10))
RAPIER = Weapon("Rapier", Skill.SWORD, Blow(5, 10, power=Stat.DEXTERITY), _UNWIELDY)
GREAT_AXE = Weapon("Great Axe", Skill.AXE, Blow(7, 16), Blow(20, 31, 2, 5))
HALBERD = Weapon("Halberd", Skill.POLEARM, Blow(10, 16, 2, 3), _UNWIELDY)
QUARTERSTAFF = Weapon("Quarterstaff", Skill.POLEARM, Blow(5, 9, 1, 2), _UNWIELDY)
CUDGEL = Weapon("Cudgel", Skill.MACE, Blow(6, 11), Blow(15, 22, 2, 6, accuracy=10))
KNIFE = Weapon("Knife", Skill.DAGGER, Blow(4, 8, power=Stat.DEXTERITY), Blow(13, 19, 2, 6))

LONGBOW = Weapon("Longbow", Skill.BOW, _shot(8, 14, 3, 14), _UNWIELDY, ammo=4)
SHORT_BOW = Weapon("Short Bow", Skill.BOW, _shot(5, 10, 2, 10), _UNWIELDY, ammo=4)
CROSSBOW = Weapon("Crossbow", Skill.BOW, _shot(18, 25, 2, 12), _UNWIELDY, ammo=1)
HATCHETS = Weapon("Hatchets", Skill.AXE, Blow(6, 11, 2, 6), Blow(15, 22, 2, 6), ammo=2)
JAVELINS = Weapon("Javelins", Skill.SPEAR, Blow(8, 13, 3, 9), Blow(16, 23, 2, 7), ammo=2)
DARTS = Weapon("Darts", Skill.DAGGER, _shot(3, 7, 2, 7), _UNWIELDY, ammo=3)
COBBLES = Weapon("Cobbles", Skill.BRAWLING, Blow(2, 7, 2, 7), Blow(11, 18, 2, 4), ammo=2)

LEECHFANG = Weapon(
    "Leechfang",
    Skill.DAGGER,
    Blow(4, 8, power=Stat.DEXTERITY),
    Blow(13, 19, 2, 6, power=Stat.DEXTERITY),
    spell=Spell("Wither", 2, Blow(3, 6, harms=Stat.STRENGTH, power=Stat.INTELLIGENCE)),
)
WARDING_MACE = Weapon(
    "Warding Mace",
    Skill.MACE,
    Blow(7, 12),
    _UNWIELDY,
    boon=Boon(1, 4, Trait("Stoneskin", Stat.ARMOR, 3, turns=3)),
)
BANNER_SPEAR = Weapon(
    "Banner Spear",
    Skill.SPEAR,
    Blow(7, 12, 1, 2),
    Blow(18, 27, 2, 7),
    boon=Boon(1, 5, Trait("Rally", Stat.ACCURACY, 15, turns=3)),
)
DREAD_WAND = Weapon(
    "Dread Wand",
    Skill.MAGIC,
    Blow(4, 9, 2, 9, power=Stat.INTELLIGENCE),
    _UNWIELDY,
    ammo=4,
    spell=Spell("Nightmare", 1, Blow(7, 12, 2, 9, harms=Stat.MENTAL, power=Stat.WILLPOWER)),
)
MOCKING_LUTE = Weapon(
    "Mocking Lute",
    Skill.MAGIC,
    Blow(3, 8, 2, 8, power=Stat.CHARISMA),
    _UNWIELDY,
    ammo=4,
    spell=Spell("Ridicule", 1, Blow(8, 13, 2, 8, harms=Stat.SOCIAL, power=Stat.CHARISMA)),
    boon=Boon(1, 6, Trait("Jig", Stat.DEXTERITY, 15, turns=3)),
)

PLATE = Armor("Plate", 5)
CHAIN_MAIL = Armor("Chain Mail", 4)
CUIRASS = Armor("Cuirass", 3)
LEATHER = Armor("Leather", 2)
MOTLEY = Armor("Motley", 1, social=3)
WARDED_ROBE = Armor("Warded Robe", 1, mental=3)

KITE_SHIELD = Shield("Kite Shield", 10)
ROUND_SHIELD = Shield("Round Shield", 5)
