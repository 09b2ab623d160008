"""The names of a character's stats, skills, weapon slots and ways to go out."""

from enum import StrEnum


class Stat(StrEnum):
    """A number that traits can change."""

    WILLPOWER = "willpower"
    INTELLIGENCE = "intelligence"
    SANITY = "sanity"
    STRENGTH = "strength"
    DEXTERITY = "dexterity"
    HEALTH = "health"
    FORCE = "force"
    CHARISMA = "charisma"
    ESTEEM = "esteem"

    MENTAL = "mental"
    PHYSICAL = "physical"
    SOCIAL = "social"

    PIPS = "pips"
    AMMO = "ammo"
    HEALS = "heals"
    ACCURACY = "accuracy"  # added to the percentage of every attack
    ARMOR = "armor"  # added to the armor against physical damage
    UNARMED = "unarmed"  # added to the physical damage of unarmed attacks

    @property
    def label(self) -> str:
        if self in ATTRIBUTES:
            return _LONG_NAMES.get(self, self.capitalize())
        return _LONG_NAMES.get(self, self.value)


_LONG_NAMES = {
    Stat.FORCE: "Force of Character",
    Stat.ESTEEM: "Self-esteem",
    Stat.UNARMED: "unarmed damage",
}

# Each pool of hit points, with its strength, agility and health.
DOMAINS = {
    Stat.MENTAL: (Stat.WILLPOWER, Stat.INTELLIGENCE, Stat.SANITY),
    Stat.PHYSICAL: (Stat.STRENGTH, Stat.DEXTERITY, Stat.HEALTH),
    Stat.SOCIAL: (Stat.FORCE, Stat.CHARISMA, Stat.ESTEEM),
}
POOLS = tuple(DOMAINS)
ATTRIBUTES = tuple(attribute for domain in DOMAINS.values() for attribute in domain)
HARMABLE = (*POOLS, *ATTRIBUTES)


class Skill(StrEnum):
    AXE = "axe"
    BOW = "bow"
    DAGGER = "dagger"
    MACE = "mace"
    POLEARM = "polearm"
    SHIELD = "shield"
    SPEAR = "spear"
    SWORD = "sword"
    BRAWLING = "brawling"
    KARATE = "karate"
    MAGIC = "magic"

    @property
    def label(self) -> str:
        return self.capitalize()


class Hand(StrEnum):
    """One of a character's two weapons."""

    MELEE = "melee"
    RANGED = "ranged"

    @property
    def other(self) -> "Hand":
        return Hand.RANGED if self is Hand.MELEE else Hand.MELEE


class Fate(StrEnum):
    """The four ways to be out of the game."""

    INSANE = "insane"
    INCAPACITATED = "incapacitated"
    DESPAIRING = "despairing"
    DEAD = "dead"


FATE_OF_POOL = {
    Stat.MENTAL: Fate.INSANE,
    Stat.PHYSICAL: Fate.INCAPACITATED,
    Stat.SOCIAL: Fate.DESPAIRING,
}
