"""The heroes mode's `Mode`, with its rules and help."""

from typing import Never

from dnd_arena.core.lab_profile import COSMETIC, LabProfile
from dnd_arena.core.mode import ExactOdds, MatchSummary, Mode
from dnd_arena.core.ruleset import Ruleset
from dnd_arena.modes.heroes.rules import duel, odds, sides
from dnd_arena.modes.heroes.rules.codec import CODEC
from dnd_arena.modes.heroes.rules.duel import Coin, Duel, Event, Hit, Miss, Standing
from dnd_arena.modes.heroes.rules.hero import Hero
from dnd_arena.modes.heroes.rules.narration import narrate

RULES: Ruleset[Duel, Standing, Never, Event] = Ruleset(
    name="heroes",
    version=1,
    setup_type=Duel,
    event_types=(Coin, Miss, Hit, Standing),
    start=duel.start,
    status=duel.status,
    codec=CODEC,
)

HELP = (
    "# Heroes",
    "A hero is a class and a race. The class gives the weapon, Attack, Armor and hit points. "
    "Body and Mind start at 10, and both class and race change them.",
    "# The duel",
    "Every round a coin picks who attacks first, and the other answers if still standing. "
    "An attack hits when d20 + Attack reaches the target's Armor. At 0 hit points a hero drops.",
    "In classic only the class counts. In skilled each point of Body over 10 is a hit point, and "
    "every two points of Mind over 10 add 1 to Attack, or to a Wizard's damage. Scores under 10 "
    "take away as much.",
    "# The trials",
    "Five monsters wait in turn, fought under skilled and at full health. A win pays experience "
    "once; a loss costs nothing, so try again. At 1,000 experience the hero reaches level 2, the "
    "highest, and has 2 skill points for Body or Mind.",
)

MODE: Mode[Hero, Duel, Standing, Never, Event] = Mode(
    title="Heroes",
    rules=RULES,
    variants=duel.VARIANTS,
    help=HELP,
    fields=sides.FIELDS,
    bare_field="class",
    parse_side=sides.parse_side,
    make_setup=sides.make_setup,
    side_as_used=sides.side_as_used,
    side_names=lambda setup: setup.names,
    describe_setup=lambda setup: setup.variant,
    setup_odds=lambda setup: [odds.odds(setup)],
    narrate=narrate,
    measure=lambda standing: MatchSummary(standing.round, max(standing.hit_points)),
    exact_odds=ExactOdds(
        odds=lambda a, b, variant: odds.odds(sides.duel_of(a, b, variant)),
        outlook=lambda a, b, variant: odds.outlook(sides.duel_of(a, b, variant)),
    ),
    lab=LabProfile(
        example_sides=("class=Wizard,race=Elf", "class=Ranger,race=Human"),
        example_axes=("a.class", "b.class"),
        guides={"name": COSMETIC},
    ),
)
