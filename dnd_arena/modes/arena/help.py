"""The arena's rules in brief. The main menu shows them without loading the mode."""

HELP = (
    "# The career",
    "Roll a gladiator, buy gear and climb twenty levels of opponents. Beating a level opens the "
    "next, and beating level 20 makes you Champion. Hit points come back after every fight, but "
    "at 0 you are dead for good.",
    "An opponent of your own level pays 300 experience and 25 gold. Each level above adds as much "
    "again, and each level below about halves it. The odds shown are exact.",
    "# Scores",
    "Strength adds to attacks and damage, Dexterity to armor class and initiative, and "
    "Constitution to hit points. Each adds its modifier: half of what the score has over 10.",
    "# Combat",
    "Initiative, d20 + DexMod, is rolled once and decides who strikes first in every round.",
    "An attack is d20 + level + StrMod. It hits if it reaches the target's armor class (AC): 10 + "
    "armor bonus + DexMod, which the armor's Max Dex caps. A natural 20 always hits.",
    "A hit deals the weapon's dice + StrMod, at least 1. A hit in the weapon's critical range, "
    "such as 19-20/x2, rolls that damage twice; with x3, three times.",
)
