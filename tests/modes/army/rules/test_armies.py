import pickle
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dnd_arena.core.content import Section
from dnd_arena.core.dice import Dice, Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.matchup import Matchup, read_fields
from dnd_arena.modes.army.content import PRESETS, as_content
from dnd_arena.modes.army.mode import MODE
from dnd_arena.modes.army.rules.army import VARIANTS
from dnd_arena.modes.army.rules.sides import recruit
from dnd_arena.modes.army.rules.units import Unit, fair_cost

ZERGLING = '[[unit]]\nname = "Zergling"\nhit_points = 35\nattack = 5\ncooldown = 8\n'


def army(text, mode=MODE):
    return mode.parse_side(read_fields(mode, text))


def listing(text, mode=MODE):
    return [(unit.name, size) for unit, size in army(text, mode).squads]


def with_units(toml):
    section = Section("units.toml", as_content(tomllib.loads(toml)))
    mode = MODE.add_content(section)
    section.raise_mistakes()
    return mode


@pytest.mark.parametrize(
    "text",
    [
        "1 goliath, 4 marines",
        "Goliath+4 MARINE",
        " 1 goliaths,2 marines, 2 x marine,",
        "name=Mine,units=1 goliath, 4marines",
    ],
)
def test_an_army_reads_however_it_is_typed(text):
    assert listing(text) == [("Goliath", 1), ("Marine", 4)]


def test_counts_may_group_their_thousands():
    assert listing("2 siege-tanks,120,000 SCVs") == [("Siege Tank", 2), ("SCV", 120_000)]


def test_count_sizes_an_army_of_one_kind():
    assert listing("marines,count=3") == listing("3 marines,count=3") == [("Marine", 3)]


def test_a_side_file_lists_its_squads(tmp_path):
    path = tmp_path / "side.toml"
    path.write_text('name = "Mine"\nunits = ["1 goliath", "4 marines", "1 goliath"]\n')
    assert listing(str(path)) == [("Goliath", 1), ("Marine", 4), ("Goliath", 1)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("4 marnes", r"unit 'marnes' \(nearest: Marine\); choose from SCV, Marine"),
        ("0 marines", r"count of Marine must be a whole number from 1 to 1,000,000.*nearest: 1"),
        ("-2 marines", "from 1 to 1,000,000"),
        ("1.5 marines", "not '1.5'"),
        ("1000001 marines", "nearest: 1,000,000"),
        ("1,0000 marines", "not '1,0000'"),
        ("1,50 marines", "'1' names no unit"),
        ("600000 marines, 600000 ghosts", "1,200,000 units; the limit is 1,000,000"),
        ("name=Nobody", "an army needs units"),
        ("3 marines,count=5", "two counts"),
        ("1 marine,count=5", "two counts"),
        ("marine, ghost,count=2", "one kind of unit"),
    ],
)
def test_a_bad_army_is_refused_with_a_hint(text, message):
    with pytest.raises(InputError, match=message):
        army(text)


def test_stack_refuses_a_mixed_army():
    pair = Matchup.of(MODE, "stack", {"units": "marine"}, {"units": "marine, 2 ghosts"})
    with pytest.raises(InputError, match="side B has 1 Marine and 2 Ghosts; use the variant line"):
        pair.odds()


def test_the_cost_formula_gives_every_presets_cost():
    costs = [fair_cost(unit.hit_points, unit.attack, unit.cooldown) for unit in PRESETS.values()]
    assert costs == [55, 50, 75, 55, 90, 105, 140, 70, 255]
    assert (fair_cost(1, 1, 10_000), fair_cost(10_000, 10_000, 1)) == (1, 10_000)


def test_own_units_join_the_presets_and_travel_with_their_army():
    side = army("6 zerglings, 1 marine", with_units(ZERGLING))
    assert side.units == (Unit("Zergling", 35, 5, 8, 60), PRESETS["Marine"])
    assert pickle.loads(pickle.dumps(side)) == side
    assert "Zergling" not in MODE.fields["units"]


def test_an_own_unit_replaces_the_preset_of_its_name():
    mode = with_units('[[Unit]]\nName = "marine"\nHP = 55\nattack = 6\ncooldown = 15\ncost = 1')
    assert army("Marine", mode).units == (Unit("marine", 55, 6, 15, 1),)


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        (ZERGLING.replace("= 8", "= 0"), r"Zergling.cooldown: .* from 1 to 10,000.*nearest: 1"),
        (ZERGLING.replace("= 35", "= 10001"), "hit_points: .*nearest: 10,000"),
        (ZERGLING.replace("= 5", "= 5.5"), "attack: it must be a whole number"),
        (ZERGLING.replace("cooldown", "cooldwn"), r"'cooldwn' \(nearest: cooldown\)"),
        (ZERGLING.replace("[[unit]]", "[[unti]]"), r"'unti' \(nearest: unit\)"),
        (ZERGLING.replace("attack = 5\n", ""), "Zergling.attack: it is missing"),
        (ZERGLING.replace("Zergling", "2 Fast"), "must start with a letter"),
        (ZERGLING * 2, "unit 2: the name 'Zergling' is used twice"),
        ("unit = 3", "no units found"),
        ("", "no units found"),
    ],
    ids=range(10),
)
def test_a_bad_units_file_is_refused_with_a_hint(toml, message):
    with pytest.raises(InputError, match=message):
        with_units(toml)


@given(st.sampled_from(VARIANTS), st.integers(50, 5000) | st.just(40_000_000), st.integers(0, 999))
def test_the_computer_spends_its_budget_and_no_more(variant, budget, state):
    built = recruit(PRESETS, variant, budget, Dice(state))
    change = budget - built.cost
    if variant == "stack":
        assert len(built.line) == 1 and 0 <= change < built.units[0].cost
    else:
        assert 0 <= change < 50


def test_the_computer_keeps_to_the_limit_on_units():
    assert recruit(PRESETS, "line", 10**10, Dice(1)).size == 1_000_000
    with pytest.raises(InputError, match="buys nothing; the cheapest unit is 50"):
        recruit(PRESETS, "line", 49, Dice(1))


def test_the_computers_order_beats_the_same_army_reversed():
    built = [recruit(PRESETS, "line", 1000, Dice(state)) for state in range(60)]
    odds = [MODE.exact_odds.odds(a, a.of("B", a.squads[::-1]), "line") for a in built]
    assert sum(each.win for each in odds) > 5 * sum(each.loss for each in odds)


def test_a_side_left_out_is_built_to_the_others_cost():
    a, b = MODE.make_setup(army("100 marines"), None, "line", Seed.of(1)).armies
    assert 4950 < b.cost <= a.cost == 5000
