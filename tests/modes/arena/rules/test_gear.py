from dnd_arena.modes.gladiator.gear import ARMORS, WEAPONS, gold, price


def test_the_shops_weapons():
    assert [(w.name, w.damage, w.critical, gold(price(w))) for w in WEAPONS] == [
        ("Unarmed Strike", "1d3", "20/x2", "0"),
        ("Brass Knuckles", "1d4", "20/x2", "1"),
        ("Dagger", "1d4", "19-20/x2", "2"),
        ("Mace", "1d6", "20/x2", "5"),
        ("Handaxe", "1d6", "20/x3", "6"),
        ("Shortsword", "1d6", "19-20/x2", "6.5"),
        ("Scimitar", "1d6", "18-20/x2", "7"),
        ("Morningstar", "1d8", "20/x2", "8"),
        ("Spear", "1d8", "20/x3", "9"),
        ("Longsword", "1d8", "19-20/x2", "9.5"),
        ("Greatclub", "1d10", "20/x2", "11"),
        ("Halberd", "1d10", "20/x3", "12"),
        ("Bastard Sword", "1d10", "19-20/x2", "12.5"),
        ("Greataxe", "1d12", "20/x3", "16"),
        ("Greatsword", "2d6", "19-20/x2", "20"),
    ]


def test_the_shops_armor():
    assert [(a.name, a.bonus, a.max_dex, price(a) / 2) for a in ARMORS] == [
        ("Unarmored", 0, None, 0),
        ("Padded Armor", 1, 8, 5),
        ("Leather Armor", 2, 6, 10),
        ("Hide Armor", 3, 4, 15),
        ("Studded Leather", 3, 5, 25),
        ("Scale Mail", 4, 3, 50),
        ("Chain Shirt", 4, 4, 100),
        ("Chainmail", 5, 2, 150),
        ("Breastplate", 5, 3, 200),
        ("Splint Mail", 6, 0, 225),
        ("Banded Mail", 6, 1, 250),
        ("Half-Plate", 7, 0, 600),
        ("Full Plate", 8, 1, 1000),
    ]
