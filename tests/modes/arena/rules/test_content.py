import pytest
from msgspec import json
from msgspec.structs import replace

from dnd_arena.core.errors import ContentError, IllegalActionError
from dnd_arena.modes.arena.rules.career import Career, CareerSeed
from dnd_arena.modes.arena.rules.catalogue import STANDARD
from dnd_arena.modes.arena.rules.sides import Side, fields_of, parse_side
from dnd_arena.modes.gladiator.gear import ARMORS_BY_NAME, WEAPONS_BY_NAME, Armor, Weapon
from dnd_arena.storage.content import mode_with_content, read_content

GEAR = """
[arena.weapons]
Flamberge = { damage = "1d8+1d6", critical = "18-20/x3", price = 30.5 }
greataxe = { damage = "1d4", price = 1 }

[arena.armor]
"Dragon Hide" = { bonus = 9, max_dex = 2, price = 40 }
"Full Plate" = { bonus = 8, max_dex = 1, price = 0 }
"""
FLAMBERGE = Weapon("Flamberge", 1, 8, 18, 3, 0, ((1, 6),))
DRAGON_HIDE = Armor("Dragon Hide", 9, 2)
ORIGIN = CareerSeed("content")
RICH = Career(ORIGIN, ORIGIN.recruit(1), gold=200)


@pytest.fixture
def path(tmp_path):
    file = tmp_path / "gear.toml"
    file.write_text(GEAR, encoding="utf-8")
    return file


def catalogue_of(path):
    return mode_with_content("arena", read_content([path])).content


def test_new_gear_goes_last_and_a_namesake_takes_its_place(path):
    catalogue = catalogue_of(path)
    *_, axe, sword, new = catalogue.weapons.items()
    assert (axe, new) == ((Weapon("greataxe", 1, 4, 20, 2), 2), (FLAMBERGE, 61))
    assert sword[0].name == "Greatsword"
    assert list(catalogue.armors.items())[-2:] == [
        (ARMORS_BY_NAME["Full Plate"], 0),
        (DRAGON_HIDE, 80),
    ]


def test_own_gear_takes_the_name_of_a_weapon_that_is_not_sold(path):
    path.write_text('[arena.weapons."Battle Axe"]\ndamage = "3d4"\nprice = 9', encoding="utf-8")
    assert parse_side({"weapon": "battleaxe"}, catalogue_of(path)).weapon.damage == "3d4"


def test_the_games_own_gear_reads_back_the_same(cli, path):
    path.write_text(cli("content", "arena").out, encoding="utf-8")
    catalogue = catalogue_of(path)
    assert list(catalogue.weapons.items()) == list(STANDARD.weapons.items())
    assert list(catalogue.armors.items()) == list(STANDARD.armors.items())


def test_a_fight_with_content_replays_without_it(cli, path):
    sides = "level=5,weapon=flamberge,armor=dragon hide", "level=6"
    record = cli("fight", *sides, "--content", path, "--seed", 3, "--json").json
    assert record["setup"]["fighters"][0]["weapon"]["extra_dice"] == [[1, 6]]
    path.unlink()
    assert cli("replay", record["code"], "--json").json["events"] == record["events"]


def test_opponents_keep_the_standard_gear(cli, path):
    for seed in range(6):
        fight = ("fight", "level=16", "--seed", seed, "--json")
        assert cli(*fight, "--content", path).out == cli(*fight).out


def test_the_worth_of_own_gear_comes_with_its_price(cli, path):
    odds = ("odds", "level=1,str=12,dex=12,hp=9", "level=1", "--content", path)
    prices = {change["name"]: change["price"] for change in cli(*odds, "--json").json["worth"]}
    assert (prices["Flamberge"], prices["Shortsword"], prices["+1 level"]) == (30.5, 6.5, None)
    assert ["Flamberge", "30.5"] in [row.split()[:2] for row in cli(*odds).out.splitlines()]


def test_every_mistake_is_named_at_once(path):
    path.write_text(
        """
        [arena.weapons.Axe]
        damage = "1d8 or so"
        critcal = "x3"
        price = 2.3
        [arena.weapons."Old d6"]
        damage = "1d6"
        critical = "x9"
        [arena.armor.Coat]
        bonus = 101
        price = -1
        [arena.shields]
        """,
        encoding="utf-8",
    )
    with pytest.raises(ContentError) as caught:
        catalogue_of(path)
    found = dict(mistake.split(": ", 2)[1:] for mistake in caught.value.mistakes)
    expected = {
        "arena.shields": "unknown kind of content",
        "arena.weapons.Axe.damage": "not of the form 2d6",
        "arena.weapons.Axe.critcal": "nearest: critical",
        "arena.weapons.Axe.price": "nearest: 2.5",
        "arena.weapons.Old d6.name": "read as dice",
        "arena.weapons.Old d6.critical": "nearest: 6",
        "arena.weapons.Old d6.price": "missing",
        "arena.armor.Coat.bonus": "nearest: 100",
        "arena.armor.Coat.price": "nearest: 0",
    }
    assert found.keys() == expected.keys()
    assert [key for key in expected if expected[key] not in found[key]] == []


def test_a_career_is_ranked_until_it_buys_what_a_file_added_or_changed(path):
    catalogue = catalogue_of(path)
    assert RICH.equip(WEAPONS_BY_NAME["Mace"], catalogue).ranked
    for item in (FLAMBERGE, DRAGON_HIDE, ARMORS_BY_NAME["Full Plate"]):
        assert not RICH.equip(item, catalogue).ranked


def test_bought_gear_outlives_its_file(path):
    catalogue = catalogue_of(path)
    career = RICH.equip(FLAMBERGE, catalogue).equip(DRAGON_HIDE, catalogue)
    assert parse_side(fields_of(career.fighter)) == Side.of(career.fighter)
    loaded = json.decode(json.encode(career.equip(RICH.fighter.weapon)), type=Career)
    assert loaded.equip(FLAMBERGE) == career
    assert career.gold == 200 - 61 - 80
    assert career.fight(1)[1].rules.version == 2
    with pytest.raises(IllegalActionError, match="not on sale"):
        RICH.equip(FLAMBERGE)


def test_owning_an_item_is_not_owning_its_namesake():
    mace = WEAPONS_BY_NAME["Mace"]
    assert not RICH.equip(mace).owns(replace(mace, sides=100))
