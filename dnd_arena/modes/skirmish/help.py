"""The rules as paragraphs for `?`, by topic, so that each screen shows those that concern it."""

TURNS = (
    "# Turns",
    "In your turn each unit, in any order, may move up to 5 steps and then attack. Steps are never "
    "diagonal, pass through allies but not enemies, and end on a free square. A move can be taken "
    "back until dice are rolled. Nobody counter-attacks.",
    "Melee weapons reach 1 step, a staff 1 to 2 and a bow 2 to 3. A bow or staff cannot be used "
    "after a move.",
)
GROUND_AND_GOALS = (
    "# Ground",
    "Rock (#) cannot be entered, though arrows and spells pass over it. Mud (~) takes 2 steps to "
    "enter. Trees (^) add 25 to the Avoid of whoever stands among them. A unit of the party that "
    "ends a move on an exit (>) leaves the map in safety.",
    "# Goals",
    "Defeating every enemy always wins. A side loses at once if its vital unit, marked *, falls. "
    "An enemy that arrives cannot act until its next turn. A guard stays at its post until it can "
    "attack or is hurt.",
)
ATTACKS = (
    "# Attacks",
    "An attack hits if a roll of 1 to 100 is under Hit - Avoid. It deals Damage - Defence, or "
    "Damage - Magic Defence from a staff. A second roll under Critical - Dodge triples that.",
)
STATS = (
    "# Stats",
    "Damage is the weapon's, plus 2 x Strength (sword, axe, bite), Strength + Dexterity (twin "
    "swords, bow), 1.5 x Strength (spear) or 2 x Intelligence (staff).",
    "Hit is 3 x Dexterity + the weapon's. Avoid is 2 x Dexterity + Intelligence - the armor's "
    "penalty.",
    "Defence is Constitution + Strength / 2 + armor + shield. Magic Defence is Wisdom.",
    "Critical is 2 x Luck. Dodge is Luck + Wisdom / 2. Halves round down.",
)
GEAR = (
    "# Gear",
    "A character wears one armor and carries one or two weapons. One with a sword (not twin "
    "swords) may take a shield in place of the second weapon.",
)
RULES = (*TURNS, *GROUND_AND_GOALS, *ATTACKS, *STATS, *GEAR)
