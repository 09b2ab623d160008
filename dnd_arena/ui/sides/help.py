"""What `?` says about the screens that heroes, terrain duels and army battles share."""

SAVED_LIST = (
    "# Your saved list",
    "Everything that you have made in this mode is here, the latest first. Choose one to see its "
    "sheet, fight with it, rename it or delete it. y makes a new one.",
)
CHOOSING = (
    "# Choosing who fights",
    "Choose one that you have saved, or press y to make a new one. Where z is offered, it lets "
    "the computer make one, which is not saved. Nothing starts until you have seen both sides.",
)
DETAILS = (
    "# A sheet",
    "The top panel has the stats, and the menu what you can do. A new name that is taken gets a "
    "number, so nothing is overwritten. Deleting asks first, and leaves past replays as they are.",
)
LOBBY = (
    "# Before the fight",
    "The two sides face each other. A number key starts the fight under that variant. Its row has "
    "each side's exact chance to win, once the odds are shown. a and b replace a side.",
)
