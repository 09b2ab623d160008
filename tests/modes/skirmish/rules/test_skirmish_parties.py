import json
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dnd_arena
from dnd_arena.core.errors import InputError
from dnd_arena.core.record import read_record
from dnd_arena.modes import find_rules
from dnd_arena.modes.skirmish.mode import MODE
from dnd_arena.modes.skirmish.rules.catalogue import TUNIC
from dnd_arena.modes.skirmish.rules.units import Armor, Kind, Shield, Weapon
from tests.contract.goldens import GOLDEN
from tests.modes.skirmish.rules.scenes import CATALOGUE, MARKET, standard_setup

SHOP, CHARACTERS = MARKET.stock, CATALOGUE.characters
PRICES = {item: MARKET.price(item) for item in SHOP.values()}


def knight_with(*items):
    party = MARKET.recruit((), "Brenna")
    for item in items:
        party = MARKET.buy(party, 0, SHOP[item])
    return party


def names(party):
    return [item.name for item in party[0].gear]


def test_the_content_is_what_the_rules_ask_for():
    stock = Counter(item.kind if isinstance(item, Weapon) else type(item) for item in PRICES)
    assert stock == {**{kind: 2 for kind in Kind if kind is not Kind.OTHER}, Armor: 4, Shield: 2}
    assert len({character.role for character in CHARACTERS.values()}) == 6
    assert Counter(unit.fighter.role for unit in standard_setup().units[3:]) == {
        "Beast": 2,
        "Bandit": 3,
    }


def test_the_purse_forces_choices_yet_covers_any_three_sets_of_usual_gear():
    assert max(sum(PRICES[item] for item in MARKET.usual_gear(n)) for n in CHARACTERS) <= 1100
    top_weapons = sorted(price for item, price in PRICES.items() if isinstance(item, Weapon))[6:]
    assert 3 * (min(top_weapons) + PRICES[SHOP["Chain Mail"]]) > MARKET.gold_left(()) == 3300


@pytest.mark.parametrize(
    ("held", "wanted", "reason"),
    [
        ([], "Buckler", "a shield needs a sword"),
        (["Twin Dirks"], "Buckler", "twin swords do not count"),
        (["Iron Sword", "Short Bow"], "Buckler", "second weapon's place"),
        (["Iron Sword", "Buckler"], "Short Bow", "second weapon's place"),
        (["Hand Axe", "Short Bow"], "Oak Staff", "more than two weapons"),
        (["Hand Axe"], "Hand Axe", "already has"),
    ],
)
def test_an_illegal_purchase_is_refused_with_its_reason(held, wanted, reason):
    with pytest.raises(InputError, match=reason):
        MARKET.buy(knight_with(*held), 0, SHOP[wanted])


def test_a_purchase_past_the_purse_says_how_much_is_missing():
    with pytest.raises(InputError, match="400 gold short of the Plate"):
        MARKET.buy(MARKET.suggested_party(), 0, SHOP["Plate"])


def test_an_upgrade_refunds_what_it_replaces():
    party = knight_with("Iron Sword", "Buckler", "Leather", "Steel Sword", "Kite Shield", "Plate")
    assert names(party) == ["Steel Sword", "Kite Shield", "Plate"]
    assert MARKET.gold_left(party) == 3300 - 850 - 550 - 950


def test_a_sword_cannot_be_returned_from_under_its_shield():
    with pytest.raises(InputError, match="return the shield first"):
        MARKET.refund(knight_with("Iron Sword", "Buckler"), 0, SHOP["Iron Sword"])


@given(st.lists(st.tuples(st.integers(0, 2), st.sampled_from(list(PRICES))), max_size=40))
def test_no_run_of_purchases_makes_an_illegal_party(purchases):
    party = MARKET.suggested_party()
    for member, item in purchases:
        trade = MARKET.refund if item in party[member].gear else MARKET.buy
        try:
            party = trade(party, member, item)
        except InputError:
            continue
        assert sum(PRICES[i] for member in party for i in member.gear if i != TUNIC) <= 3300
        for recruit in party:
            kinds = [weapon.kind for weapon in recruit.weapons]
            assert kinds == [Kind.SWORD] if recruit.shield else len(kinds) <= 2


def test_a_side_names_its_team_and_gear_loosely():
    side = MODE.parse_side(
        {"bot": "HARD", "team": "odo+ WREN+brenna", "gear": "buckler/iron-sword++"}
    )
    assert side.bot == "hard"
    assert [member.name for member in side.party] == ["Odo", "Wren", "Brenna"]
    assert names(side.party) == ["Iron Sword", "Buckler", "Tunic"]
    assert names(side.party[1:]) == ["Short Bow", "Twin Dirks", "Leather"]


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"bot": "hart"}, "nearest: hard"),
        ({"team": "Odo+Wren+Izolde"}, "nearest: Isolde"),
        ({"team": "Odo+Wren"}, "needs 3 members"),
        ({"team": "Odo+Wren+Odo"}, "already in the party"),
        ({"team": "Odo+Wren+Brenna+Isolde"}, "no room for Isolde"),
        ({"gear": "longbow"}, "a list for each"),
        ({"gear": "plate++"}, "Brenna needs a weapon"),
        ({"gear": "hand axe/plate/leather++"}, "no room for both"),
        ({"gear": "great axe/plate++"}, "gold short"),
    ],
)
def test_a_bad_side_is_refused(fields, reason):
    with pytest.raises(InputError, match=reason):
        MODE.parse_side(fields)


def test_a_rival_party_has_names_of_its_own():
    setup = standard_setup(b=MODE.parse_side({"team": "Odo+Wren+Torvald"}))
    assert [unit.fighter.name for unit in setup.units[3:]] == ["Odo", "Wren II", "Torvald"]


SWORD = {"name": "Sword", "kind": "sword", "damage": 1, "hit": 1}
HERO = ("units", 0, "fighter")


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (("units",), []),
        (("units", 0, "seat"), 1),  # a sixth foe, which version 2 allows
        (("units", 0, "seat"), 2),
        (("units", 0, "start"), [6, 0]),
        (("units", 0, "start"), [0, -1]),
        (("units", 0, "start"), [1, 1]),  # a wolf's square
        ((*HERO, "name"), "\x1b[2J"),
        ((*HERO, "stats", "hp"), 0),
        ((*HERO, "stats", "strength"), 10**30),
        ((*HERO, "stats", "luck"), -1),
        ((*HERO, "weapons"), [SWORD] * 2),  # as well as a shield
        (("units", 1, "fighter", "weapons"), []),
        (("units", 1, "fighter", "weapons"), [SWORD] * 3),
        (("steps",), 10**9),
        (("turn_limit",), 10**9),
        (("turn_limit",), None),
        (("bots",), ["hard", "godlike"]),
    ],
)
def test_an_absurd_setup_in_a_record_is_refused(path, value):
    assert_refused((GOLDEN / "records" / "skirmish-1-standard.json").read_bytes(), path, value)
    if (path, value) != (("units", 0, "seat"), 1):
        assert_refused(dnd_arena.fight(mode="skirmish", seed=1).json, path, value)


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (("map",), []),
        (("map",), ["." * 9] * 7),
        (("map",), ["." * 6] * 11),
        (("map", 3), "....."),
        (("map", 3), "..\x1b..."),
        (("map", 5), "..#..."),  # under Brenna
        (("map", 3), "..>..."),  # an exit, though the goal is not to escape
        (("goal",), "escape"),
        (("goal",), "hold"),
        (("units", 0, "arrives"), 3),
        (("units", 3, "steps"), 0),
        (("shelter",), -1),
    ],
)
def test_absurd_ground_or_goals_in_a_record_are_refused(path, value):
    assert_refused(dnd_arena.fight(mode="skirmish", seed=1).json, path, value)


def assert_refused(text, path, value):
    record = json.loads(text)
    part = record["setup"]
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = value
    with pytest.raises(InputError, match="damaged or edited"):
        read_record(json.dumps(record), find_rules)
