"""What `?` says of each tactics screen. The rules follow it."""

from dnd_arena.modes.tactics.help import HELP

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
