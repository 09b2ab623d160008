"""The encounter mode's `Mode`, with its rules and help."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Never, get_args

from dnd_arena.core.lab_profile import COSMETIC, FieldGuide, LabProfile
from dnd_arena.core.mode import ExactOdds, MatchSummary, Mode
from dnd_arena.core.ruleset import Ruleset
from dnd_arena.modes.encounter.rules import fight, narration, sides
from dnd_arena.modes.encounter.rules.codec import CODEC
from dnd_arena.modes.encounter.rules.creatures import VARIANTS, Encounter, Group, size_of
from dnd_arena.modes.encounter.rules.fight import Ending, Event

if TYPE_CHECKING:
    from dnd_arena.modes.encounter.rules.odds import Answer

RULES: Ruleset[Encounter, Ending, Never, Event] = Ruleset(
    name="encounter",
    version=1,
    setup_type=Encounter,
    event_types=get_args(Event),
    start=fight.start,
    status=fight.status,
    codec=CODEC,
)

HELP = (
    "# Encounters",
    "Your own stat blocks fight by the 3.5 rules. Each creature rolls initiative once. On its turn "
    "it regenerates, and then makes a full attack. All are in reach, and nobody is flat-footed.",
    "A natural 1 misses and a natural 20 hits. A threat is critical if a second roll hits too. A "
    "hit deals at least 1; then damage reduction comes off, and extra dice are added. At 0 hit "
    "points a creature is out. After 100 rounds the fight is a draw.",
    "In focus, each attack goes to the enemy with the fewest hit points. In spread, it goes to one "
    "at random. Spells and special abilities are not counted, and the odds page names them.",
    "If a side is several pasted blocks, a field that you set applies to each of them.",
)

LAB = LabProfile(
    match_noun=("fight", "fights"),
    default_matches=10_000,
    default_matches_per_cell=10_000,
    smallest_batch=5000,
    example_sides=sides.EXAMPLES,
    example_axes=("b.count", "b.hp"),
    pasted="stat blocks",
    guides={
        **dict.fromkeys(("name", "special", "blocks"), COSMETIC),
        "hp": FieldGuide(label="Hit points", sweep_range="10..100:10"),
        "ac": FieldGuide(label="Armor class", sweep_range="10..30:2"),
        "init": FieldGuide(label="Initiative", lowest=-20),
        "attacks": FieldGuide(example="2 claws +9 (1d6+5) and bite +4 (1d8+2)", combines=True),
        "dr": FieldGuide(label="Damage reduction", sweep_range="0..15", lowest=0),
        "regeneration": FieldGuide(sweep_range="0..15", lowest=0),
        "count": FieldGuide(sweep_range="1..6"),
    },
)


# numpy is imported only when odds are asked for, so that a fight or a menu starts quickly.
def _in_steps(a: Group, b: Group, variant: str) -> Iterator["Answer | None"]:
    from dnd_arena.modes.encounter.rules.odds import answer_in_steps

    return answer_in_steps(sides.encounter_of(a, b, variant))


def _answer(a: Group, b: Group, variant: str) -> "Answer":
    return next(filter(None, _in_steps(a, b, variant)))


def _play_batch(setup: Encounter, seeds: list[int]) -> Iterator[tuple[int | None, MatchSummary]]:
    from dnd_arena.modes.encounter.rules.odds import play_batch

    return play_batch(setup, seeds)


def _measure(ending: Ending) -> MatchSummary:
    margin = 0 if ending.winner is None else sum(ending.hit_points)
    return MatchSummary(ending.rounds, margin, tuple(not left for left in ending.hit_points))


MODE: Mode[Group, Encounter, Ending, Never, Event] = Mode(
    title="Encounter",
    rules=RULES,
    variants=VARIANTS,
    help=HELP,
    fields=sides.FIELDS,
    prose_fields=sides.PROSE_FIELDS,
    read_side=sides.read_side,
    parse_side=sides.parse_side,
    make_setup=lambda a, b, variant, _: sides.encounter_of(a, b, variant),
    side_as_used=lambda both, variant, seat: narration.as_read(
        sides.encounter_of(*both, variant).groups[seat]
    ),
    side_heading=sides.heading,
    side_names=narration.side_names,
    members=lambda setup: [(member.seat, member.name) for member in setup.members],
    describe_setup=lambda setup: " vs. ".join(str(size_of(group)) for group in setup.groups),
    narrate=narration.narrate,
    measure=_measure,
    play_batch=_play_batch,
    exact_odds=ExactOdds(
        odds=lambda *fight: _answer(*fight)[0],
        outlook=lambda *fight: _answer(*fight)[1],
        odds_in_steps=lambda *fight: (step and step[0] for step in _in_steps(*fight)),
        outlook_in_steps=lambda *fight: (step and step[1] for step in _in_steps(*fight)),
        covers=lambda a, b: size_of(a) == size_of(b) == 1,
    ),
    lab=LAB,
)
