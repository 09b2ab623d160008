"""The rules in brief, and a glossary."""

from dnd_arena.modes.tactics.content.drawing import LEGEND
from dnd_arena.modes.tactics.content.formulas import FORMULAS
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
