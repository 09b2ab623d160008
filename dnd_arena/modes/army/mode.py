"""The army mode: its help, its odds, and the form of a battle in a fight code."""

from functools import partial
from typing import Never, get_args

import msgspec

from dnd_arena.core.bits import BitReader, BitWriter
from dnd_arena.core.lab_profile import COSMETIC, FieldGuide, LabProfile
from dnd_arena.core.mode import ExactOdds, MatchSummary, Mode, Odds, Outlook
from dnd_arena.core.ruleset import Codec, Ruleset
from dnd_arena.modes.army.content import PRESETS, add_units, content_text
from dnd_arena.modes.army.rules import battle, sides
from dnd_arena.modes.army.rules.army import VARIANTS, Army, Battle
from dnd_arena.modes.army.rules.battle import BattleOutcome, Ending, Event
from dnd_arena.modes.army.rules.narration import narrate
from dnd_arena.modes.army.rules.sides import ARMY_NAMES
from dnd_arena.modes.army.rules.units import Catalogue, Unit

# A code holds a place in this table for a unit that is in it, so it only ever grows at the end.
# It stands apart from units.toml so that a change of balance there leaves old codes as they are.
CODED_UNITS = (
    Unit("SCV", 60, 5, 15, 55),
    Unit("Marine", 40, 6, 15, 50),
    Unit("Firebat", 50, 16, 22, 75),
    Unit("Ghost", 45, 10, 22, 55),
    Unit("Vulture", 80, 20, 30, 90),
    Unit("Goliath", 125, 12, 22, 105),
    Unit("Siege Tank", 150, 30, 37, 140),
    Unit("Wraith", 120, 8, 30, 70),
    Unit("Battlecruiser", 500, 25, 30, 255),
)


def _pack(battle: Battle, bits: BitWriter) -> None:
    bits.entry(battle.variant, VARIANTS)
    for army in battle.armies:
        if not bits.entry(army.name, ARMY_NAMES):
            bits.text(army.name)
        bits.number(len(army.units))
        for unit in army.units:
            if not bits.entry(unit, CODED_UNITS):
                bits.text(unit.name)
                for stat in (unit.hit_points, unit.attack, unit.cooldown, unit.cost):
                    bits.number(stat)
        bits.number(len(army.line))
        for place, size in army.line:
            bits.number(place)
            bits.number(size)


def _unpack_unit(bits: BitReader) -> Unit:
    if preset := bits.entry(CODED_UNITS):
        return preset
    spelt_out = [bits.text(), *(bits.number() for _ in range(4))]
    # A Battle divides by these stats as it is built, so they are checked first.
    return msgspec.convert(dict(zip(Unit.__struct_fields__, spelt_out, strict=True)), Unit)


def _unpack_army(bits: BitReader) -> Army:
    name = bits.entry(ARMY_NAMES) or bits.text()
    units = tuple(_unpack_unit(bits) for _ in range(bits.number()))
    return Army(name, units, tuple((bits.number(), bits.number()) for _ in range(bits.number())))


def _unpack(bits: BitReader) -> Battle:
    variant = bits.entry(VARIANTS) or VARIANTS[0]
    return Battle(variant, (_unpack_army(bits), _unpack_army(bits)))


CODEC = Codec(tag=3, pack=_pack, unpack=_unpack)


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
    """Return the army mode in which sides can name these units."""
    return Mode(
        title="Army battles",
        rules=RULES,
        variants=VARIANTS,
        help=HELP,
        fields=sides.fields_of(catalogue),
        bare_field="units",
        parse_side=partial(sides.parse_side, catalogue),
        set_field=sides.set_field,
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
