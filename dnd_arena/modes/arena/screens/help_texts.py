"""What `?` says on each of the career's screens, before the rules."""

from dnd_arena.modes.arena.help import HELP
from dnd_arena.ui.unranked import UNRANKED_HELP

CREATE = (
    "# Creating a character",
    "Give a name, or take the one that is offered, and roll for stats. The character exists once "
    "you keep a roll. Until you leave this menu you can still rename it or roll again.",
    *HELP,
)
ROLL = (
    "# This roll",
    "Each score is 4d4+4, from 8 to 20, and never changes. Rolling again costs nothing. First "
    "fight is your exact chance against level 1 with bare hands.",
    *HELP,
)
SHEET = (
    "# The sheet",
    "The number in brackets after a score is its modifier. Attack shows what is added to your d20, "
    "and the damage of one hit. Best win is the highest level that you have beaten.",
    *HELP,
)
SHOP = (
    "# The shops",
    "What you buy is equipped at once and stays yours: choose it again to put it back on for "
    "nothing. Nothing is sold back.",
    "Odds is your exact chance against the highest open level with that item equipped.",
    "From level 18, opponents hit the best standard armor even on a roll of 1, so no armor changes "
    "the odds there.",
    "Gear marked * comes from your content files. Buying it leaves the career unranked.",
    *HELP,
)
LADDER = (
    "# The ladder",
    "Choose the level of your next opponent, who is rolled only then. To win is your exact chance "
    "over every opponent that the level can produce, and Risk is the rest: your chance to die.",
    "Risks add up: of those who take twenty fights at a risk of 4%, more than half die.",
    *HELP,
)
SCENE = (
    "# The sand",
    "The crowd backs the fighter on the left. Under each fighter is its latest attack: the d20 "
    "against the target's armor class, then the damage roll. The log has every attack, with its "
    "dice in brackets. A wide window also shows both fighters' sheets.",
)
_LUCK = (
    "Luck sets the damage that each side dealt against the average for as many attacks. The "
    "fight's code replays it anywhere; the fight is also under Replays on the main menu."
)
VICTORY = (
    "# After a win",
    "Your pay is saved and your hit points are back. The odds shown are for your next fight, with "
    "any new level counted. The shop returns here, with the odds for your new gear.",
    _LUCK,
    *HELP,
)
DEATH = (
    "# After a death",
    "This gladiator is now in the Hall of Fame, where you can watch this fight again. Starting the "
    "game with --seed and the career's seed gives a new character the same dice.",
    _LUCK,
    *HELP,
)
CHAMPION = (
    "# Champion",
    "You have beaten level 20. The Hall of Fame ranks Champions by the fights that it took, and "
    "later fights do not change that place.",
)
HALL_OF_FAME = (
    "# The Hall of Fame",
    "Choose a gladiator to see its sheet. There, or here, w replays its last fight.",
    "Champions come first, by the fewest fights that it took. The others follow by the highest "
    "level that they beat, and then by experience.",
    UNRANKED_HELP,
)
