"""The army mode's `Mode`, with its rules and help."""

from functools import partial
from typing import Never, get_args

from dnd_arena.core.lab_profile import COSMETIC, FieldGuide, LabProfile
from dnd_arena.core.mode import ExactOdds, MatchSummary, Mode, Odds, Outlook
from dnd_arena.core.ruleset import Ruleset
from dnd_arena.modes.army.content.catalogue import PRESETS, add_units, content_text
from dnd_arena.modes.army.rules import battle, sides
from dnd_arena.modes.army.rules.army import VARIANTS, Army, Battle
from dnd_arena.modes.army.rules.battle import BattleOutcome, Ending, Event
from dnd_arena.modes.army.rules.codec import CODEC
from dnd_arena.modes.army.rules.narration import narrate
from dnd_arena.modes.army.rules.units import Catalogue

RULES: Ruleset[Battle, Ending, Never, Event] = Ruleset(
    name="army",
    version=1,
    setup_type=Battle,
    event_types=get_args(Event),
    outcome_type=BattleOutcome,
    start=battle.start,
    status=battle.status,
    codec=CODEC,
)

HELP = (
    "# Army battles",
    "There are no dice. A clock counts ticks, and a unit with cooldown 15 fires on ticks 15, 30, "
    "45 and so on. Whoever is alive as a tick starts fires in it, so both sides can fall together. "
    "The log counts only the damage that lands.",
    "# Line",
    "An army is any mix of units, in the order that you choose. Every shot hits the enemy's front "
    "unit, and damage beyond a kill is lost. Put sturdy units in front of those that hit hard.",
    "# Stack",
    "An army is one kind of unit. Its shots land as one volley, and damage beyond a kill carries "
    "into the next unit.",
)

LAB = LabProfile(
    example_sides=("units=2 goliaths", "units=4 marines"),
    example_axes=("a.count", "b.count"),
    guides={
        "units": FieldGuide(example="1 goliath, 4 marines", combines=True),
        "count": FieldGuide(sweep_range="1..16"),
        "name": COSMETIC,
    },
)


def _odds(a: Army, b: Army, variant: str) -> Odds:
    ending, _ = battle.fight(sides.battle_of(a, b, variant))
    winner = battle.status(ending).winner
    return Odds(win=float(winner == 0), loss=float(winner == 1), draw=float(winner is None))


def _outlook(a: Army, b: Army, variant: str) -> Outlook:
    ending, _ = battle.fight(sides.battle_of(a, b, variant))
    left_a, left_b = ({left: 1.0} if left else {} for left in ending.hit_points)
    return Outlook(float(ending.rounds), (left_a, left_b))


def mode_with(catalogue: Catalogue) -> Mode[Army, Battle, Ending, Never, Event]:
    """The mode in which sides can name these units."""
    return Mode(
        title="Army battles",
        rules=RULES,
        variants=VARIANTS,
        help=HELP,
        fields=sides.fields_of(catalogue),
        bare_field="units",
        parse_side=partial(sides.parse_side, catalogue),
        add_content=lambda section: mode_with(add_units(catalogue, section)),
        content_text=content_text,
        content=catalogue,
        make_setup=partial(sides.make_setup, catalogue),
        side_as_used=sides.side_as_used,
        side_names=lambda setup: setup.names,
        describe_setup=lambda setup: " vs. ".join(f"{army.cost:,}" for army in setup.armies),
        narrate=narrate,
        measure=lambda ending: MatchSummary(ending.rounds, max(ending.hit_points)),
        exact_odds=ExactOdds(_odds, _outlook),
        lab=LAB,
    )


MODE = mode_with(PRESETS)
