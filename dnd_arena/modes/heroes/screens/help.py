"""What `?` says about each screen of the heroes mode, ahead of the mode's rules."""

from dnd_arena.modes.heroes.mode import HELP

CREATION = (
    "# Creating a hero",
    "Choose a name, then a class, then a race, each by its number. The preview follows the cursor. "
    "Esc goes back a step, and the third choice saves the hero.",
    *HELP,
)
SHEET = (
    "# A hero's sheet",
    "The two columns give the hero's stats in a classic duel, where only the class counts, and in "
    "a skilled duel or a trial, where Body and Mind count too.",
    *HELP,
)
CHOOSING = (
    "# Who faces the trials",
    "Each hero has trials of their own to win. Choose one, or press y to make a new one.",
    *HELP,
)
TRIAL_LIST = (
    "# Choosing a trial",
    "The top panel shows the monster under the cursor, and Odds is your exact chance to beat it. "
    "A win opens the next trial. One that is won can be fought again, but pays only once.",
    *HELP,
)
LEVEL_UP = (
    "# Spending skill points",
    "1 puts a point in Body, and 2 in Mind. Each row shows what the point would change. A point "
    "cannot be taken back, and one that is left waits until you return.",
    *HELP,
)
