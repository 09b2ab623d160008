"""What `?` says on each skirmish screen."""

from dnd_arena.modes.skirmish import mode as rules
from dnd_arena.modes.skirmish.rules.campaign import KILL_XP, LEVEL_XP, SURVIVAL_XP
from dnd_arena.ui.unranked import UNRANKED_HELP

_MAP = (
    "# The map",
    "▲ marks the party and ▼ its enemies, each with its hit points. The chosen unit, in [ ], can "
    "move to any ○, and from a ♦ it can then attack. On an enemy is the chance to hit it.",
    "Move the cursor with the arrows (or h, j, k and l) and press Enter on a friend to choose it, "
    "on a square to move, or on an enemy to attack, walking to the safest square beside it if "
    "need be. Tab or a digit chooses a unit, a goes from target to target, w changes weapon, and u "
    "takes a move back.",
    "With the mouse, click a friend or a square. Click an enemy once for the odds and again to "
    "attack. A right click only moves the cursor.",
)
_TYPED_ORDERS = (
    "# Orders",
    "Name a unit and a square to move it (brenna c4), or a unit and an enemy to attack (brenna "
    "wolf 1), walking up to it if need be. A unit's square will do for its name (c6 b2). Add a "
    "weapon's name to use that one. A unit alone chooses it, and may then be left out.",
)
_DANGER = (
    "# Danger",
    "d shows the damage that the chosen unit can expect on each square within its reach, and its "
    "chance of dying there, if every enemy that can get at it attacks it. Its friends show their "
    "own where they stand, with ! if they could die.",
)
_STARS = (
    "# Stars",
    "A mission earns a star for the win, one if nobody falls, and one for the feat that its "
    "briefing names.",
)
_CARRY_OVER = (
    "# The campaign",
    "Survivors keep their gear and gold, and heal between missions. The fallen stay dead, and "
    f"their gear is lost. A survivor gains {SURVIVAL_XP} experience, and {KILL_XP} for each enemy "
    f"that it felled; every {LEVEL_XP} is a level.",
    "After a lost mission you may end the campaign, or try again with the company as it set out. "
    "Each retry makes the enemy a step easier for the rest of the campaign, down to easy.",
)

WATCHING = (
    "# The map",
    "▲ marks the party and ▼ its enemies, each with its hit points. Tab or a click shows a unit's "
    "stats. d shows the damage that each of the party can expect where it stands, with ! if it "
    "could die.",
)
MENU = (
    "# Skirmish",
    "The campaign takes one company through a series of missions. A quick battle plays the mission "
    "chosen here alone, with its suggested party; or recruit and equip a party of your own for it. "
    "The enemy's level applies to those battles, and a campaign asks for its own.",
    *rules.TURNS,
)
MISSIONS = (
    "# Missions",
    "Any mission can be played alone, with a party made for it.",
    *rules.GROUND_AND_GOALS,
)
RECRUITING = (
    "# Recruiting",
    "Choose a character to recruit, and again to dismiss with a full refund. Recruits take the "
    "map's starting squares in the order in which they joined.",
    *rules.STATS,
)
SHOP = (
    "# The shop",
    "Choose an item to buy it, and again to return it. Everything is bought back at its full "
    "price, as is whatever a purchase replaces. Each line shows the stats that the member would "
    "have with that item. Left, Right or a digit also choose the member.",
    "w gives the member their usual gear. y does that for everyone, and spends the rest of the "
    "gold on upgrades. If there is more on sale than a page holds, > turns the page.",
    *rules.GEAR,
    *rules.STATS,
)
NEW_CAMPAIGN = (*_CARRY_OVER, *_STARS)
BRIEFING = (
    "# The briefing",
    "On the map, digits are where your members start, * is someone to keep alive, and letters are "
    "enemies. Refit for each mission: the shop buys gear back at its full price.",
    *NEW_CAMPAIGN,
    *rules.GROUND_AND_GOALS,
)
HIRING = (
    "# Hiring",
    "While a mission has a free starting square, you can pay someone's fee to join for good. They "
    "come at the mission's level, and buy their usual gear from your purse if it allows.",
    *rules.STATS,
)
COMPANY = (
    "# The company",
    "Members take the map's starting squares in this order. Choose one to move them to the top.",
    *rules.STATS,
)
ENEMIES = (*rules.ATTACKS, *rules.STATS)
RESULT = (
    "# The result",
    "Dealt and Taken are hit points. Expected is what the same attacks deal on average, so a "
    "higher Dealt was luck. The battle is saved under Replays on the main menu.",
)
MISSION_RESULT = (*RESULT, *NEW_CAMPAIGN)
HALL_OF_FAME = (
    "# The Hall of Fame",
    "Campaigns rank by the missions won, then by the difficulty at the end, stars, fewest retries "
    "and fewest turns.",
    UNRANKED_HELP,
    *_STARS,
)


def battle_help(goal: str, plain: bool) -> tuple[str, ...]:
    return ("# Your goal", goal, *(_TYPED_ORDERS if plain else _MAP), *_DANGER, *rules.HELP)
