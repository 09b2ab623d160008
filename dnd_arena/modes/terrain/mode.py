"""The terrain mode's `Mode`, with its rules and help."""

from typing import Never, get_args

from dnd_arena.core.lab_profile import COSMETIC, FieldGuide, LabProfile
from dnd_arena.core.mode import ExactOdds, MatchSummary, Mode
from dnd_arena.core.ruleset import Ruleset
from dnd_arena.modes.terrain.rules import duel, odds, sides
from dnd_arena.modes.terrain.rules.character import ATTRIBUTES, Character
from dnd_arena.modes.terrain.rules.codec import CODEC
from dnd_arena.modes.terrain.rules.duel import Duel, Event, Result
from dnd_arena.modes.terrain.rules.narration import narrate

RULES: Ruleset[Duel, Result, Never, Event] = Ruleset(
    name="terrain",
    version=1,
    setup_type=Duel,
    event_types=get_args(Event),
    start=duel.start,
    status=duel.status,
    codec=CODEC,
)

HELP = (
    "# Terrain duels",
    "A character has six attributes from 3 to 18, and each attribute has a terrain: "
    + ", ".join(f"{attribute.terrain} for {attribute.name}" for attribute in ATTRIBUTES)
    + ". In moderate and complex each side draws a different terrain, and both apply to both.",
    "# Simple and moderate",
    "In simple the greater sum of all six wins. In moderate the two terrains cancel their "
    "attributes, and the greater sum of the other four wins. Equal totals draw.",
    "# Complex",
    "The two terrains double their attributes, though not the sum. Divisions round down, and "
    "hit points and attack are at least 1.",
    "Hit points are sum + Constitution - the foe's Intelligence. Attack is sum / 6 + Strength / 4 "
    "- the foe's Wisdom / 4. Dexterity is a shield that soaks damage until it breaks.",
    "The greater Charisma strikes first (a coin breaks a tie), and adds half its Charisma to that "
    "one blow. Then the two take turns, never missing, until one falls.",
)

MODE: Mode[Character, Duel, Result, Never, Event] = Mode(
    title="Terrain duels",
    rules=RULES,
    variants=duel.VARIANTS,
    help=HELP,
    fields=sides.FIELDS,
    prose_fields=("backstory",),
    parse_side=sides.parse_side,
    make_setup=sides.make_setup,
    side_as_used=sides.side_as_used,
    side_names=lambda setup: setup.names,
    describe_setup=lambda setup: setup.variant,
    setup_odds=lambda setup: [odds.odds(setup)],
    narrate=narrate,
    measure=lambda result: MatchSummary(result.round, result.margin),
    exact_odds=ExactOdds(
        odds=lambda a, b, variant: odds.odds(sides.duel_of(a, b, variant)),
        outlook=lambda a, b, variant: odds.outlook(sides.duel_of(a, b, variant)),
    ),
    lab=LabProfile(
        example_sides=(
            "str=16,dex=10,con=14,int=8,wis=12,cha=9",
            "str=10,dex=16,con=12,int=13,wis=9,cha=11",
        ),
        example_axes=("a.str", "b.dex"),
        guides={
            **{attribute.field: FieldGuide(label=attribute.name) for attribute in ATTRIBUTES},
            "name": COSMETIC,
            "backstory": COSMETIC,
        },
    ),
)
