"""The Gauntlet's help text, in parts that each screen picks from."""

BOUT_SCREEN = (
    "# The screen",
    "Press 1, 2 or 3 for the die that attacks, and again for the die that defends. The third is "
    "kept. The screen adds it up, and Enter plays it. Until then you can choose again. You can "
    "also click a die, or click its face on a track.",
    "The tracks show what each face does: under it, the damage that you deal if it attacks, and "
    "the damage that you take if it defends. R is a riposte. A * marks a face that one of your "
    "perks, or the foe, has changed. Your dice are in brackets.",
    "Once the dice are placed, each track counts the other two as they lie. So it shows what a "
    "trick on that die could make.",
    "For a trick, press its letter and then the die. u takes back any trick but a reroll.",
    "Under the tricks is what your perks wait for: ○ if these dice can meet it, and ♦ if your "
    "placing does.",
)
ROUND = (
    "# A round",
    "The foe shows its intent. You have three d20s: two new ones, and the one that you kept. One "
    "attacks, one defends, and one is kept for the next round.",
    "A hit is one strike of your weapon, and a critical is more. A hit with plenty to spare is "
    "clean, and deals a little more. A miss grazes. A 20 always hits, and always holds.",
    "If your defence holds, you take only the chip: the least that the blow does. If it falls just "
    "short, the blow is glancing, and you take half. With plenty to spare you riposte, which is "
    "one more strike. Your damage lands first, and a foe that it kills deals none.",
    "Block takes damage off a blow, but never off its chip. A hit or a hold is exact if it is "
    "made with the lowest face that does it.",
    "# Tricks and stamina",
    "Tricks change the dice before you place them. Each costs stamina, and you may use as many as "
    "you can pay for. You regain 1 after each round, up to your most.",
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
    "A foe's intents come in a known order, so the kept die is a plan. Some intents lead to "
    "another if you hit, miss, hold, hit clean or strike twice.",
    "Many intents ask something of the dice: they turn over or shrink the kept die, punish a "
    "pattern, are hit only by certain faces, or make tricks dearer.",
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
    "expects to have left, with a death counting as minus your maximum.",
)
REVIEW = (
    "# Luck and mistakes",
    "A bout's result is what was expected, plus luck, less mistakes, all in hit points. Luck is "
    "what the dice changed. A mistake is the value of the best choice, less that of yours.",
    "Accuracy is 100% for perfect play, and 0% for mistakes as costly as choosing at random.",
)
HELP = (*RUN, *ROUND, *PATTERNS, *DARES, *BEST_PLAY)
