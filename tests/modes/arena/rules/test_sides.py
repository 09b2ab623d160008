from statistics import mean

import pytest
from hypothesis import given
from msgspec.structs import replace

from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.matchup import read_fields
from dnd_arena.modes.arena.mode import MODE
from dnd_arena.modes.arena.rules.sides import Side, fields_of, make_setup, parse_side
from dnd_arena.modes.gladiator.gear import ARMORS, WEAPONS, price
from tests.modes.arena.rules.fighters import MODIFIERS, fighter, seeds


def side(text):
    return parse_side(read_fields(MODE, text))


def pair(a, b, seed):
    return make_setup(a, b, "standard", Seed.of(seed)).fighters


def test_a_whole_side():
    caspian = fighter(4, (15, 14, 12), 31, "Shortsword", "Scale Mail", "Caspian")
    text = "name=Caspian,level=4,str=15,dex=14,con=12,hp=31,weapon=shortsword,armor=scale mail"
    assert pair(side(text), None, 1)[0] == caspian
    assert parse_side(fields_of(caspian)) == side(text)


@pytest.mark.parametrize(
    ("text", "damage", "critical"),
    [
        ("2d8 19-20/x3", "2d8", "19-20/x3"),
        ("2D8  19 - 20 / X3", "2d8", "19-20/x3"),
        ("d12 x3", "1d12", "20/x3"),
        ("Scythe 2d4, 20/x4", "2d4", "20/x4"),
        ("rapier", "1d6", "18-20/x2"),
        ("1d8+1d6+1", "1d8+1d6+1", "20/x2"),
        ("20d100", "20d100", "20/x2"),
    ],
)
def test_own_weapons(text, damage, critical):
    weapon = side(f"weapon={text}").weapon
    assert (weapon.damage, weapon.critical) == (damage, critical)


@pytest.mark.parametrize(("text", "stats"), [("+6/+2", (6, 2)), ("6/0", (6, 0)), ("3", (3, None))])
def test_own_armor(text, stats):
    armor = side(f"armor={text}").armor
    assert (armor.bonus, armor.max_dex) == stats


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("level=0", "level .* 1 to 20"),
        ("level=21", "nearest: 20"),
        ("str=2", "str .* 3 to 30"),
        ("dex=31", "dex .* 3 to 30"),
        ("ac=0", "ac .* 1 to 100"),
        ("hp=1001", "1 to 1,000"),
        ("weapon=21d6", "dice .* 1 to 20"),
        ("weapon=1d101", "sides .* 1 to 100"),
        ("weapon=1d6 20/x7", "2 to 6"),
        ("weapon=1d6+", "form 2d8 19-20/x3"),
        ("weapon=longsord", "nearest: Longsword"),
        ("armor=-1", "bonus .* 0 to 100"),
        ("armor=ful plate", "nearest: Full Plate"),
        ("armour=chainmail", "nearest: armor"),
        ("strength=12", "nearest: str"),
        ("constitution=12", "nearest: con"),
        ("name=" + "x" * 41, "limit is 40"),
        ("caspian", "field=value"),
    ],
)
def test_a_bad_side_names_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        side(text)


@pytest.mark.parametrize("rest", ["dex=3", "dex=30", "armor=full plate"])
def test_a_flat_armor_class_is_the_whole_of_it(rest):
    assert pair(side(f"level=20,ac=13,{rest}"), None, 1)[0].armor_class == 13


@pytest.mark.parametrize(
    "text",
    [
        "str=8,con=20,weapon=Axe 2d8 19-20/x3,armor=+6/+2",
        *("str=7", "con=21", "weapon=scythe", "ac=13", "weapon=1d8-1", "weapon=1d8+1d6"),
    ],
)
def test_any_side_plays_under_the_second_rules_and_survives_its_code(cli, text):
    record = cli("fight", "level=3", text, "--seed", 1, "--json").json
    assert record["rules"] == 2
    assert cli("replay", record["code"], "--json").json == record


def three_dearest(items, gold):
    return set(sorted((item for item in items if price(item) <= 2 * gold), key=price)[-3:])


@pytest.mark.parametrize("level", range(1, 21))
def test_opponents(level):
    made = [who for seed in range(100) for who in pair(Side(level=level), None, seed)]
    for score in ("strength", "dexterity", "constitution"):
        assert {getattr(who, score) - level // 5 for who in made} == {8, 9, 10, 11}
    assert {who.weapon for who in made} == three_dearest(WEAPONS, level)
    assert {who.armor for who in made} == three_dearest(ARMORS, 3 * (level - 1) ** 2)

    def expected_hp(toughness):
        return 10 + toughness + (level - 1) * mean(max(1, n + toughness) for n in range(1, 11))

    # A d10's deviation is under 3, and the mean of 200 strays by under four standard errors.
    errors = [who.hp - expected_hp(MODIFIERS[who.constitution]) for who in made]
    assert abs(mean(errors)) <= 4 * 3 * ((level - 1) / 200) ** 0.5


def test_a_level_adds_at_least_one_hit_point():
    frail = Side(level=2, constitution=8)
    assert {pair(frail, None, seed)[0].hp for seed in range(200)} == set(range(10, 19))


@given(seeds)
def test_fixing_one_value_shifts_no_other(seed):
    a, b = pair(side("level=7"), side("level=9"), seed)
    assert pair(side("level=7,str=20"), side("level=9"), seed) == (replace(a, strength=20), b)
    assert a.name != b.name


def test_a_side_with_no_level_takes_the_others_or_1():
    def levels(a, b, seed=1):
        return [who.level for who in pair(a, b, seed)]

    assert levels(Side(), Side(level=6)) == levels(Side(level=6), None) == [6, 6]
    assert levels(Side(strength=12), Side()) == [1, 1]
    assert {tuple(levels(None, None, n)) for n in range(200)} == {(n, n) for n in range(1, 21)}
