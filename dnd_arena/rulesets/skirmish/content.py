"""The characters, their foes, the shop and the starting squares."""

from dnd_arena.core.ruleset import Value
from dnd_arena.rulesets.skirmish.units import Armor, Fighter, Item, Kind, Shield, Stats, Weapon

PURSE = 3300
PARTY_SIZE = 3
STEPS = 5
TURN_LIMIT = 100  # between two computer players

# The squares of each seat, in the order of its units.
STARTS = (
    ((2, 5), (3, 6), (2, 6)),
    ((1, 1), (4, 1), (2, 0), (4, 0), (1, 0)),
)

TUNIC = Armor("Tunic", defense=0, penalty=0)  # worn by whoever has bought no armor

PRICES: dict[Item, int] = {
    Weapon("Iron Sword", Kind.SWORD, damage=6, hit=80): 350,
    Weapon("Steel Sword", Kind.SWORD, damage=11, hit=85): 850,
    Weapon("Twin Dirks", Kind.TWIN_SWORDS, damage=5, hit=70): 450,
    Weapon("Twin Sabers", Kind.TWIN_SWORDS, damage=10, hit=70): 950,
    Weapon("Hand Axe", Kind.AXE, damage=7, hit=75): 400,
    Weapon("Great Axe", Kind.AXE, damage=14, hit=70): 900,
    Weapon("Ash Spear", Kind.SPEAR, damage=12, hit=80): 400,
    Weapon("War Pike", Kind.SPEAR, damage=17, hit=80): 900,
    Weapon("Short Bow", Kind.BOW, damage=8, hit=70): 400,
    Weapon("Longbow", Kind.BOW, damage=14, hit=75): 850,
    Weapon("Oak Staff", Kind.STAFF, damage=2, hit=80): 450,
    Weapon("Storm Staff", Kind.STAFF, damage=8, hit=85): 950,
    Armor("Padded Coat", defense=1, penalty=0): 150,
    Armor("Leather", defense=2, penalty=2): 250,
    Armor("Chain Mail", defense=4, penalty=8): 550,
    Armor("Plate", defense=6, penalty=16): 950,
    Shield("Buckler", defense=1): 200,
    Shield("Kite Shield", defense=3): 550,
}
SHOP = {item.name: item for item in PRICES}


class Character(Value, frozen=True):
    fighter: Fighter  # with nothing bought
    blurb: str
    kit: tuple[str, ...]  # costs a third of the purse at most, so any three can afford theirs


def _character(name: str, role: str, stats: Stats, blurb: str, *kit: str) -> Character:
    return Character(Fighter(name, role, stats, TUNIC), blurb, kit)


# Stats are Strength, Dexterity, Constitution, Intelligence, Wisdom, Luck and hit points.
CHARACTERS = {
    character.fighter.name: character
    for character in (
        _character(
            "Brenna", "Knight", Stats(11, 9, 7, 4, 6, 5, 46),
            "Holds the line. Teeth and arrows barely dent her.",
            "Iron Sword", "Buckler", "Chain Mail",
        ),
        _character(
            "Torvald", "Berserker", Stats(14, 6, 4, 2, 3, 5, 48),
            "Hits hardest, when he hits. Easy prey for spells.",
            "Great Axe", "Padded Coat",
        ),
        _character(
            "Kestrel", "Duelist", Stats(7, 16, 5, 11, 6, 8, 34),
            "Seldom misses and is seldom hit, but bruises easily.",
            "Twin Sabers", "Padded Coat",
        ),
        _character(
            "Odo", "Lancer", Stats(7, 10, 7, 6, 8, 18, 38),
            "More luck than muscle: one hit in four is critical.",
            "War Pike", "Padded Coat",
        ),
        _character(
            "Wren", "Archer", Stats(11, 15, 5, 6, 6, 11, 36),
            "Deadly from behind a friend, and helpless at arm's length.",
            "Longbow", "Leather",
        ),
        _character(
            "Isolde", "Mage", Stats(4, 8, 6, 13, 13, 6, 34),
            "Her spells ignore armor. Keep the wolves off her.",
            "Storm Staff", "Padded Coat",
        ),
    )
}  # fmt: skip

SUGGESTED = ("Brenna", "Wren", "Isolde")

_PELT = Armor("Pelt", defense=1, penalty=0)
_BITE = Weapon("Bite", Kind.OTHER, damage=8, hit=75)
_WOLF = Stats(7, 11, 5, 2, 3, 4, 30)

FOES = (
    Fighter("Wolf 1", "Beast", _WOLF, _PELT, (_BITE,)),
    Fighter("Wolf 2", "Beast", _WOLF, _PELT, (_BITE,)),
    Fighter(
        "Chief", "Bandit", Stats(10, 7, 7, 4, 5, 6, 46), Armor("Rusty Mail", 3, 6),
        (Weapon("Notched Axe", Kind.AXE, damage=7, hit=75),),
    ),
    Fighter(
        "Poacher", "Bandit", Stats(7, 10, 4, 5, 5, 7, 26), Armor("Hide Vest", 1, 0),
        (
            Weapon("Hunting Bow", Kind.BOW, damage=8, hit=70),
            Weapon("Knife", Kind.OTHER, damage=4, hit=75),
        ),
    ),
    Fighter(
        "Hexer", "Bandit", Stats(3, 7, 4, 8, 11, 5, 26), TUNIC,
        (Weapon("Bone Staff", Kind.STAFF, damage=6, hit=75),),
    ),
)  # fmt: skip
