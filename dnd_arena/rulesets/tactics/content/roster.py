"""The characters that a team is picked from. No two share an initial, which marks them on the map.

Attributes read mental, physical, social; and within each, strength, agility, health.
"""

from dnd_arena.rulesets.tactics.character import Attributes, Character, Skills, Trait
from dnd_arena.rulesets.tactics.content import armory
from dnd_arena.rulesets.tactics.stats import Hand, Stat

_QUICK = Trait("Quick", Stat.PIPS, 1)

_ENTRIES = (
    (
        "Holds the line behind steel and a shield, but his nerves are poor.",
        Character(
            name="Aldric",
            role="Knight",
            attributes=Attributes(20, 20, 17, 30, 17, 27, 28, 24, 26),
            skills=Skills(sword=70, shield=70, bow=30, brawling=20),
            melee=armory.LONGSWORD,
            ranged=armory.CROSSBOW,
            armor=armory.PLATE,
            shield=armory.KITE_SHIELD,
        ),
    ),
    (
        "Hits harder than anyone, and cannot bear to be laughed at.",
        Character(
            name="Brynja",
            role="Berserker",
            attributes=Attributes(24, 18, 20, 35, 24, 30, 24, 17, 17),
            skills=Skills(axe=70, brawling=45),
            melee=armory.GREAT_AXE,
            ranged=armory.HATCHETS,
            armor=armory.LEATHER,
        ),
    ),
    (
        "Has four pips, and a dagger that drains Strength until its victim dies.",
        Character(
            name="Corvin",
            role="Assassin",
            attributes=Attributes(24, 29, 22, 21, 33, 23, 19, 24, 21),
            skills=Skills(dagger=80, magic=50),
            traits=(_QUICK,),
            melee=armory.LEECHFANG,
            ranged=armory.DARTS,
            armor=armory.LEATHER,
            heals=1,
        ),
    ),
    (
        "Outranges everyone. Keep her in cover and enemies at a distance.",
        Character(
            name="Dara",
            role="Ranger",
            attributes=Attributes(25, 27, 25, 22, 32, 24, 20, 20, 22),
            skills=Skills(bow=80, dagger=50),
            melee=armory.KNIFE,
            ranged=armory.LONGBOW,
            in_hand=Hand.RANGED,
            armor=armory.LEATHER,
        ),
    ),
    (
        "The best healer. Her mace turns a friend's skin to stone.",
        Character(
            name="Edda",
            role="Cleric",
            attributes=Attributes(30, 24, 28, 25, 18, 25, 25, 26, 25),
            skills=Skills(mace=60, shield=50, magic=70, bow=40),
            melee=armory.WARDING_MACE,
            ranged=armory.SHORT_BOW,
            armor=armory.CHAIN_MAIL,
            shield=armory.ROUND_SHIELD,
            heals=3,
        ),
    ),
    (
        "Wounds pride, which no plate protects, and has a famous slap.",
        Character(
            name="Fenn",
            role="Jester",
            attributes=Attributes(23, 28, 23, 22, 30, 28, 35, 35, 30),
            skills=Skills(magic=80, sword=55, brawling=55),
            melee=armory.RAPIER,
            ranged=armory.MOCKING_LUTE,
            in_hand=Hand.RANGED,
            armor=armory.MOTLEY,
            heals=2,
        ),
    ),
    (
        "A mountain who needs no weapon. Thinking is not his strength.",
        Character(
            name="Goro",
            role="Brawler",
            attributes=Attributes(20, 16, 18, 35, 22, 35, 24, 20, 28),
            skills=Skills(brawling=85, mace=40),
            traits=(Trait("Iron Fists", Stat.UNARMED, 3),),
            melee=armory.CUDGEL,
            ranged=armory.COBBLES,
            armor=armory.LEATHER,
        ),
    ),
    (
        "Has four pips to strike or parry with, and almost no armor.",
        Character(
            name="Hana",
            role="Monk",
            attributes=Attributes(30, 25, 28, 24, 33, 24, 20, 22, 22),
            skills=Skills(karate=75, polearm=45, dagger=40),
            traits=(_QUICK,),
            melee=armory.QUARTERSTAFF,
            ranged=armory.DARTS,
            armor=armory.WARDED_ROBE,
        ),
    ),
    (
        "Drives the armored insane from afar. Frail if they reach her.",
        Character(
            name="Isolde",
            role="Witch",
            attributes=Attributes(35, 33, 28, 18, 24, 24, 24, 26, 22),
            skills=Skills(magic=85, dagger=30),
            melee=armory.KNIFE,
            ranged=armory.DREAD_WAND,
            in_hand=Hand.RANGED,
            armor=armory.WARDED_ROBE,
            heals=2,
        ),
    ),
    (
        "Rallies the team's aim, and fights from a step away behind her shield.",
        Character(
            name="Livia",
            role="Hoplite",
            attributes=Attributes(24, 24, 22, 27, 25, 26, 28, 28, 24),
            skills=Skills(spear=70, shield=60),
            melee=armory.BANNER_SPEAR,
            ranged=armory.JAVELINS,
            armor=armory.CUIRASS,
            shield=armory.ROUND_SHIELD,
        ),
    ),
    (
        "Strikes from two or three squares, over fences, but not at arm's length.",
        Character(
            name="Oswin",
            role="Halberdier",
            attributes=Attributes(24, 22, 23, 30, 20, 26, 21, 19, 19),
            skills=Skills(polearm=70, bow=55, brawling=40),
            melee=armory.HALBERD,
            ranged=armory.CROSSBOW,
            in_hand=Hand.RANGED,
            armor=armory.CHAIN_MAIL,
        ),
    ),
)

ROSTER = {character.name: character for _, character in _ENTRIES}
SKETCHES = {character.name: sketch for sketch, character in _ENTRIES}
