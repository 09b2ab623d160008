"""Skirmish, as the rest of the game sees it."""

from dnd_arena.core.mode import BOT_LEVELS, Bots, MatchSummary, Mode
from dnd_arena.rulesets.skirmish import bots
from dnd_arena.rulesets.skirmish.narration import narrate
from dnd_arena.rulesets.skirmish.rules import RULES, Action, Event
from dnd_arena.rulesets.skirmish.sides import DEFAULT_LEVEL, Side, lay_out, parse_side
from dnd_arena.rulesets.skirmish.state import Setup, State

HELP = (
    "Recruit three of six characters, arm them from 3,300 gold, and defeat two wolves and three "
    "bandits. The last side standing wins.",
    "# Turns",
    "In your turn each unit, in any order, may move up to 5 steps and then attack. Steps are never "
    "diagonal, pass through allies but not enemies, and end on a free square. A move can be taken "
    "back until dice are rolled. Nobody counter-attacks.",
    "Melee weapons reach 1 step, a staff 1 to 2 and a bow 2 to 3. A bow or staff cannot be used "
    "after a move.",
    "# Attacks",
    "An attack hits if a roll of 1 to 100 is under Hit - Avoid. It deals Damage - Defense, or "
    "Damage - Magic Defense from a staff. A second roll under Critical - Dodge triples that.",
    "# Figures",
    "Damage is the weapon's, plus 2 x Strength (sword, axe, bite), Strength + Dexterity (twin "
    "swords, bow), 1.5 x Strength (spear) or 2 x Intelligence (staff).",
    "Hit is 3 x Dexterity + the weapon's. Avoid is 2 x Dexterity + Intelligence - the armor's "
    "penalty.",
    "Defense is Constitution + Strength / 2 + armor + shield. Magic Defense is Wisdom.",
    "Critical is 2 x Luck. Dodge is Luck + Wisdom / 2. Halves round down.",
    "# Gear",
    "A character wears one armor and carries one or two weapons. One with a sword (not twin "
    "swords) may take a shield in place of the second weapon.",
)


def _measure(state: State) -> MatchSummary:
    if state.standing(0) and state.standing(1):
        return MatchSummary(rounds=min(state.turn, state.setup.turn_limit), margin=0)
    return MatchSummary(rounds=state.turn, margin=sum(piece.hp for piece in state.pieces))


MODE: Mode[Side, Setup, State, Action, Event] = Mode(
    title="Skirmish",
    rules=RULES,
    help=HELP,
    fields={"bot": BOT_LEVELS, "team": (), "gear": ()},
    bare_field="bot",
    parse_side=parse_side,
    make_setup=lambda a, b, variant, seed: lay_out(a or Side(), b or Side()),
    side_names=lambda setup: setup.names,
    narrate=narrate,
    round_word="turn",
    measure=_measure,
    bots=Bots(choose=bots.choose, level_of=lambda side: (side and side.bot) or DEFAULT_LEVEL),
)
