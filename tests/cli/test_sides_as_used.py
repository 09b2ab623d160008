"""No number in a side or a content file is dropped in silence. Figures follow the manual."""

import pytest

from dnd_arena.core.errors import ContentWarning
from dnd_arena.lab.job import Job
from dnd_arena.modes.arena.rules.fighter import Fighter
from dnd_arena.modes.arena.rules.sides import changed_fields, parse_side
from dnd_arena.modes.gladiator.gear import Armor, Weapon

ADA = "str=16,dex=10,con=14,int=8,wis=12,cha=9"
VETERAN = "hp=40,attack=4,ac=15,weapon=1d8+1,damage=2,stamina=3"


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        (
            ("level=9,str=21,dex=14,hp=50,weapon=1d6+5,armor=+3/+1", "ac=13"),
            "attack +14, AC 14, hp 50\n   damage 1d6+10 (of which +5 for Strength), critical 20/x2",
        ),
        (("level=9,str=10,weapon=1d6+5 x3", "level=9"), "critical 20/x3"),
        # At level 10 a score is 10 to 13, so there are 10 + 9 x 1 to 11 + 9 x 11 hit points.
        (
            ("level=1", "level=10,weapon=1d6+5,ac=13"),
            "attack +10 to +11, AC 13, hp 19 to 110\n"
            "   damage 1d6+5 to 1d6+6 (of which +0 to +1 for rolled Strength)",
        ),
        (("fighter,race=dwarf", "rogue", "--mode", "heroes"), "attack 10, armor 18, hp 15"),
        (
            ("fighter,race=dwarf", "rogue", "--mode", "heroes", "--variant", "skilled"),
            "attack 9, armor 18, hp 20, damage 10 + 1d10",
        ),
        ((ADA, ADA, "--mode", "terrain"), "attack 9 to 16, shield 10 to 20, hp 67 to 89"),
        ((ADA, ADA, "--mode", "terrain", "--variant", "moderate"), "hp 39 to 52"),
        (
            ("marines,count=5", "ghost", "--mode", "army"),
            "5 Marines: attack 6, cooldown 15, hp 40",
        ),
    ],
)
def test_odds_and_simulate_show_a_side_as_it_was_used(cli, arguments, shown):
    assert shown in cli("odds", *arguments).out
    assert shown in cli("simulate", *arguments, "-n", 1).out
    for command in (["odds"], ["simulate", "-n", 1]):
        sides = cli(*command, *arguments, "--json").json["sides"]
        assert any(shown in "\n   ".join(lines) for lines in sides)


def test_a_sweep_shows_its_sides_as_used_and_a_varied_count_replaces_the_typed_one(cli):
    sweep = ("sweep", "3 marines", "2 ghosts", "--mode", "army", "--vary", "a.count=4..6")
    out = cli(*sweep).out
    assert "First cell: 4 Marines: attack 6" in out and "Last cell: 6 Marines" in out
    assert "\n   2 Ghosts: attack" in out and "3 marines" not in out
    sizes = [cell["sides"][0][0].split(":")[0] for cell in cli(*sweep, "--json").json["cells"]]
    assert sizes == ["4 Marines", "5 Marines", "6 Marines"]


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        (
            ("simulate", "random", "easy", "--mode", "skirmish", "-n", 1),
            "Brenna: hit 107, damage 26, avoid 14, defence 17, hp 46",
        ),
        (
            ("simulate", "easy,team=Aldric", "easy,team=Goro", "--mode", "tactics", "-n", 1),
            "armor 5, pools 54/84/80",
        ),
        (
            ("odds", VETERAN, "young rat", "--mode", "gauntlet"),
            "attack +4, AC 15, hp 40, 8 a strike, critical 20/x2",
        ),
    ],
)
def test_so_do_the_modes_with_decisions(cli, arguments, shown, small_gauntlet):
    assert shown in cli(*arguments).out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("odds", "level=9", "level=9,weapon=2 claws +9 melee (1d6+5)"), "'2' and '+9'"),
        (("fight", "armor=+6/+2,ac=12"), "the armor '+6/+2' cannot be used"),
        (("sweep", "--vary", "a.weapon=1..3 claws 1d6"), "'1' in '1 claws'"),
        (("sweep", "--vary", "a.hp=50,1,050"), "'1,050' would be two values"),
        (("odds", VETERAN.replace("1d8", "2 x 1d8"), "pip", "--mode", "gauntlet"), "'2' in"),
    ],
)
def test_a_number_that_cannot_be_used_is_refused_by_name(cli, arguments, cause):
    assert cause in cli(*arguments).refusal


def test_an_exact_sweep_says_that_it_plays_no_matches(cli):
    assert "not used" in cli("sweep", "--vary", "a.level=1,2", "-n", 5).err


def test_me_keeps_gear_with_a_number_in_its_name_and_takes_a_flat_armor_class():
    weapon, armor = Weapon("+1 Sword", 1, 8, 19, 2, 1), Armor("Mark 2", 7, 3)
    fighter = Fighter("Ada", 3, 12, 12, 12, 20, weapon, armor)
    side = parse_side(changed_fields(fighter, {}))
    assert (side.weapon, side.armor) == (weapon, armor)
    assert parse_side(changed_fields(fighter, {"ac": "13"})).armor.ac == 13


@pytest.mark.parametrize(
    ("mode", "entry", "cause"),
    [
        ("arena", 'weapons.Pick = { damage = "1d6", critical = 4, price = 1 }', "'4' alone"),
        ("gauntlet", 'weapons.Claws = { price = 9, acts = 1, stats = "2 x 1d6" }', "'2' in"),
        ("gauntlet", 'armors.Mail = { price = 9, acts = 1, stats = "mail +1 +5/+2" }', "'+1' in"),
        ("army", "units.Ox = { hp = 5, HP = 50, attack = 1, cooldown = 1 }", "given twice"),
    ],
)
def test_such_a_number_in_content_fails_the_check_and_is_named_as_the_file_opens(
    cli, tmp_path, mode, entry, cause
):
    path = tmp_path / "mine.toml"
    path.write_text(f"[{mode}]\n{entry}\n", encoding="utf-8")
    assert cause in cli("content", "--check", path).refusal
    with pytest.warns(ContentWarning) as warned:
        assert Job.find(mode=mode, content=[path]).find_mode().has_user_content
    assert cause in str(warned[0].message)
