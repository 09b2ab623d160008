"""The texts that `?` shows: the rules in brief, a glossary, and the help of each screen."""

from dnd_arena.modes.tactics.content.catalogue import FORMULAS
from dnd_arena.modes.tactics.content.maps import LEGEND
from dnd_arena.modes.tactics.rules.objectives import HOLD, LEADER, POINTS_TO_WIN, STANDARD_GAME

_COVERS = ", ".join(f"{terrain.name} {terrain.cover}%" for terrain in LEGEND if terrain.cover)

# By variant: its title, and how it is won.
OBJECTIVES = {
    STANDARD_GAME: ("Knock-out", "Put the whole of the other team out."),
    HOLD: (
        "Hold the zone",
        f"Have more characters in the zone as a round ends to score. {POINTS_TO_WIN} points win.",
    ),
    LEADER: ("Guard the leader", "A team's first character leads it. Put out theirs to win."),
}

HELP = (
    "Two teams of up to three fight until one is out. Characters act from the highest Initiative "
    "down. Each has three pips a turn, some four, and most actions cost one.",
    "Pips are also the only way to defend. End a turn early with the Defensive Stance, and each "
    "pip kept can answer one hit until that character's next turn.",
    "Everyone has three pools of hit points, and emptying any one of them is enough. Look for "
    "the weakest: a knight in plate may have very little sanity.",
    "# Objectives",
    *(f"{title}: {goal[0].lower()}{goal[1:]}" for title, goal in OBJECTIVES.values()),
    "A knock-out wins whatever the objective.",
    "# Which attack?",
    "Standard attacks do the most against an open target.",
    f"Aimed attacks cost two pips, add {FORMULAS.aimed_bonus} to the chance and halve the "
    "defender's. Use them on a target that kept pips.",
    f"Heavy attacks cost two pips and take {FORMULAS.heavy_penalty} off the chance, but double "
    "the damage before armor. Use them on thick armor.",
    "A throw costs two pips and the weapon. Punch, Kick and Slap need no weapon, and a Slap "
    "deals social damage.",
    "# Glossary",
    "Accuracy: points added to the chance of an attack. No chance, before cover, is under "
    f"{FORMULAS.least_chance}% or over {FORMULAS.greatest_chance}%.",
    "Ammunition: each shot or spell from a ranged weapon spends one. Reload refills it.",
    "Armor: comes off every blow of its kind. Most armor stops only physical damage.",
    "Attributes: Willpower, Intelligence and Sanity are mental; Strength, Dexterity and Health "
    "are physical; Force of Character, Charisma and Self-esteem are social. 25 is ordinary.",
    "Boon: a magical weapon's gift to its bearer or a friend, such as Stoneskin. It lasts a few "
    "turns.",
    f"Cover: cuts the chance of a shot or throw by its percentage ({_COVERS}). An obstacle on "
    "the line of fire counts in full beside the target, not at all beside the shooter, and half "
    "elsewhere. A wall anywhere on the line blocks every attack.",
    "Defences: Dodge and Shield Block answer any attack; the three parries answer only melee and "
    "unarmed ones. You choose after a hit. Each costs a pip, and success stops all the damage.",
    "Defensive Stance: ends the turn for free and keeps the pips that are left for defences.",
    "Drain: damage to an attribute, which no armor stops. A character with an attribute at 0 dies.",
    "Heal: gives some points back to every damaged pool and attribute of the healer or a "
    "neighbour. It needs Magic and a charge, and cannot bring back a character who is out.",
    "Initiative: (Intelligence + Dexterity + Self-esteem) / 3. The highest acts first.",
    "Movement: (Dexterity + Health + Strength) / 9 squares for one pip, through friends but "
    "around enemies. Steps and ranges are never diagonal.",
    "Pips: what actions and defences cost. They come back as a character's turn begins.",
    "Pools: mental, physical and social hit points. With one of them empty a character is out: "
    "insane, incapacitated, or without the will to live.",
    "Range: the least and greatest number of steps to a target. Bows and halberds cannot strike "
    "a neighbour: step back, swap weapons or kick.",
    "Round: one turn for every character who is still in.",
    f"Skills: from 0 to 100. An attack's chance is {FORMULAS.attack_base}% plus half its skill.",
    "Spell: an attack that a magical weapon grants. Its chance comes from Magic.",
    "Traits: every change to a character, from wounds and spent pips to spells. Some are "
    "permanent and some last a few turns.",
)


_RULES = ("# The rules", *HELP)

MENU = (
    "# This menu",
    "A quick start draws both teams and plays the computer at once: a knock-out on the Courtyard, "
    "or an objective on a map made for that game. Against the computer and Hot-seat open a lobby, "
    "where you choose. Online plays a person on another machine.",
    "Every action is saved. A game that you left is under Continue a game.",
    *_RULES,
)
LOBBY = (
    "# The lobby",
    "Pick up to three characters under Team Management, and then Start Game. The other entries go "
    "to their next option each time that you choose them, and the lobby remembers them.",
    "The map any is one of the named maps, drawn as the game starts, and random is a new one. In "
    "a map's picture, 1 and 2 are where the teams start, and ░ is the zone to hold.",
    *_RULES,
)
PICKER = (
    "# Picking a team",
    "A character's letter, or Enter, adds or drops it. Tab turns to its traits, skills and "
    "equipment; in plain mode, type look and its name. y accepts a team of one to three.",
    "When the objective is to guard the leader, the first that you pick leads. Both teams may "
    "field the same character.",
    *_RULES,
)
ORDERS = (
    "# Giving an order",
    "Pick an action by its key or a click, choose its target with Tab or the arrows, read the "
    "chance and damage at the right, and confirm with Enter, the same key or a second click.",
    "Or put the cursor on a character and press Enter (or right-click it) for a menu of what can "
    "be done to it. On an empty square, Enter or a second click moves there.",
    "Each dot after an action is a pip. One in brackets cannot be used now: pick it to see why. "
    "u takes back an action that rolled no dice. Esc cancels, or offers to leave or resign.",
)
WATCHING = (
    "# The other side's turn",
    "Each of its actions is shown in turn. Enter skips to your next decision, Space pauses, and + "
    "and - change the speed. Esc offers to leave or resign.",
)
MAP = (
    "# The map",
    "[A] is a character of the first team, (A) one of the second, and x one who is out. A hurt "
    "one shows the tenths left of its most hurt pool: [A6 has six. ♦ marks a leader. (A► at the "
    "edge points to an enemy who is out of view.",
    "The line under the map has the colours of the active character's reach and range. Without "
    "colour, it can move to +, its range begins and ends at :, and • is both.",
    "v shows where enemies could attack after one Move, with the weapon in their hand: ! for one "
    "of them, 2 or 3 for more. Red, or :, is such a square beyond one Move of yours. i sums up "
    "the last round, and PageUp scrolls the log.",
    '"," is brush, which can be walked through. ~~~ is water, ═══ a fence, ▄█▄ a boulder, /▲\\ a '
    "tree, ▓▓▓ a wall and ░░░ the zone to hold. With the cursor on a square, the panel at the "
    "right gives each enemy's distance and cover from there, and yours from that enemy.",
    "W, A, S and D pan, as does dragging with Ctrl held. Q and E turn the view. C opens the team "
    "view.",
)
DEFENDING = (
    "# Choosing a defence",
    "An attack is on target, and your character kept a pip. A defence spends that pip, and if it "
    "works, it stops all of the damage. They are listed best first, each with its chance.",
    "Decline takes the blow and saves the pip for a worse one. Automatic chooses the best defence "
    "from now on; the Esc menu turns that off again.",
)
TEAM_VIEW = (
    "# The team view",
    "Everything about one character, as it stands now. Tab turns between attributes, traits, "
    "skills and equipment. C shows the next character, V the other team, and Esc closes the view.",
)
TYPED = (
    "# Giving an order",
    "Type an order and its target: move c4, standard dara, heal edda, swap, stance. The chance "
    "and damage follow; y confirms. With no target the nearest is taken, and move with a name "
    "goes toward that character. Two letters of a name are enough.",
    "A name alone lists what can be done to that character, and look c4 describes a square. "
    "team or team dara shows a character in full, and orders lists every order, with the reason "
    "if it is unavailable. undo takes back an action that rolled no dice, and resign gives up.",
    "On the map a character is its initial and its team's number, such as D1. danger marks the "
    "squares that enemies could attack after one Move, until you type it again. recap sums "
    "up the last round.",
)


ONLINE: tuple[str, ...] = (
    "# Finding an opponent",
    "One of you hosts a game, or runs dnd-arena serve, and the other joins that address. Each "
    "picks a team and presses Start Game. With no room you meet the next player who waits; with a "
    "room, only the friend who gives the same one.",
    "# The game that you play",
    "Either of you may ask for a map or an objective. If you ask for different ones, the server "
    "tosses a coin.",
    "# A rematch",
    "After a match, f offers one or accepts it. You swap seats, and the score goes on. Start Game "
    "in the lobby does the same, so you can change your team first.",
    "# The clocks",
    "Unless the server says otherwise, you have three minutes for each order and thirty seconds "
    "for a defence. The line under the battle shows what is left. A late order loses the match; "
    "for a late defence, the likeliest one is played.",
    "# If you are cut off",
    "The game reconnects by itself. If you quit, start it again to go back to your seat. You have "
    "two minutes, and your opponent sees that you are away.",
    "# Fair dice",
    "The server rolls every die from a secret seed, and promises that seed at the start by its "
    "hash. At the end your game checks every roll, and saves the match under Replays.",
)
