"""The Gauntlet's rules in brief, in parts that each screen picks from."""

ROUND = (
    "# A round",
    "The foe shows its intent, and you roll two d20s. Choose which die attacks, which defends, "
    "and one move. You see each choice's exact result first: only the damage is still to roll.",
    "The attack hits if die + attack bonus reaches the intent's armor class. A hit rolls your "
    "weapon's damage, and rolls it again if the die is in its critical range. A miss grazes for 1.",
    "The defence holds if die + defence bonus reaches the intent's threat. If it fails and the foe "
    "still lives, you take the damage. A natural 20 always hits, and always holds.",
    "# Stamina",
    "Most moves cost stamina, which is full when a bout starts. Breathe regains it, in place of "
    "an attack: a good use for a round in which the foe does not strike, or the dice are poor.",
)
RUN = (
    "# The run",
    "Fifteen bouts in three acts, and one life. Before each bout you choose among three foes, and "
    "a harder foe pays more. Every fifth is a boss. Nothing is undone once dice are seen.",
    "Wounds carry over, less a little rest. Gold buys gear, charms and the surgeon's care. The "
    "weapons and armors stay for an act, so you can save up, but the charms are new at each gate. "
    "Each level offers a talent, and each boss a trophy.",
    "You may yield once in a run, but never to a boss. The bout then pays nothing.",
)
PATTERNS = (
    "# Patterns",
    "Some intents lead to another if you hit, hold, rest, hit clean or hit hard. A clean hit has "
    "5 to spare. A hard hit is two damage rolls or more in one round, as with Power or a critical.",
    "A blow with a minimum does that much whatever you do, so a long bout is never free. An "
    "intent with thorns costs you hit points if you hit, unless that kills.",
)
STUDIED = (
    "# Studied moves",
    "Many foes watch your last bout. Such a foe has studied the one, two or three moves that you "
    "played most in it, and each of them costs 1 more stamina. Strike and Breathe are never "
    "studied. So you can save a favourite for the boss by doing without it in the bout before.",
)
DARES = (
    "# Dares",
    "Before an act's second and fourth bouts, a patron offers a charm if you will fight under a "
    "handicap. It lasts for that bout only, against whichever foe you choose. Win, and the charm "
    "is yours for the run, and the bout scores double. Refusing costs nothing.",
)
BEST_PLAY = (
    "# Best play",
    "The game solves each bout exactly. A position's value is the hit points that perfect play "
    "expects to have left, with a death counting as minus your maximum. The costs and chances of "
    "death on the screen are those of perfect play: yours will be a little higher.",
)
REVIEW = (
    "# Luck and mistakes",
    "A bout's result is what was expected, plus luck, less mistakes, all in hit points. Luck is "
    "what the dice changed. A mistake is the value of the best choice, less that of yours.",
    "Accuracy is 100% for perfect play, and 0% for mistakes as costly as choosing at random.",
)
HELP = (*RUN, *ROUND, *PATTERNS, *STUDIED, *DARES, *BEST_PLAY)
