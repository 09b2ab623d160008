"""The Gauntlet on the command line: odds, review, sides and content."""

import json

import pytest

import dnd_arena
from tests.modes.gauntlet.rules.bouts import NOVICE, REFERENCE_FILE, VETERAN, with_foes

pytestmark = pytest.mark.usefixtures("small_gauntlet")
ODDS = ("odds", "--mode", "gauntlet", "--content", REFERENCE_FILE)


@pytest.mark.parametrize(
    ("side", "foe", "value"),
    [(VETERAN, "Brute", 23.592519309), (NOVICE, "Small Brute", 8.703017333)],
)
def test_the_reference_values(cli, side, foe, value):
    assert cli(*ODDS, side, foe, "--json").json["value"] == pytest.approx(value, abs=1e-8)


def test_the_odds_of_one_bout(cli):
    odds = cli(*ODDS, NOVICE, "small brute", "--json").json
    assert list(odds)[:5] == ["win", "loss", "draw", "value", "hp_lost"]
    assert odds["value"] == pytest.approx(12 - odds["hp_lost"] - 12 * odds["loss"])
    assert (odds["win"] + odds["loss"], odds["draw"]) == (pytest.approx(1), 0)
    assert f"{odds['win']:.1%}" in cli(*ODDS, NOVICE, "small brute").out
    assert (
        dnd_arena.odds(NOVICE, "Small Brute", mode="gauntlet", content=REFERENCE_FILE).win
        == odds["win"]
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((VETERAN.replace("hp=30", "hp=201"), "Brute"), "from 1 to 200"),
        ((VETERAN.replace("stamina=3", "stamina=7"), "Brute"), "from 0 to 6"),
        ((VETERAN.replace("5 20", "20d100 20"), "Brute"), "limit is 60"),
        (("hp=40,attack=4", "Brute"), "lacks ac, weapon, damage and stamina"),
        ((VETERAN, "Brut"), "nearest: Brute"),
        ((VETERAN,), "an opponent's name"),
    ],
)
def test_a_bout_past_the_limits_is_refused(cli, arguments, cause):
    assert cause in cli(*ODDS, *arguments).refusal


def test_a_side_chooses_the_player_the_school_and_the_tier(cli):
    fight = ("fight", "--mode", "gauntlet", "--seed", 1, "--json")
    record = cli(*fight, "bot=random,school=tumbler,tier=3,name=Ada").json
    assert (record["setup"]["tier"], record["setup"]["name"]) == (3, "Ada")
    assert record["actions"][0]["school"] == "Tumbler"
    assert "no side B" in cli(*fight, "easy", "hard").refusal


def test_a_review(cli, tmp_path, small_gauntlet):
    small_gauntlet(with_foes(hp=14, threat=22, damage=12))
    path = tmp_path / "run.json"
    cli("fight", "--mode", "gauntlet", "random", "--seed", 1, "--save", path)
    record, bouts = json.loads(path.read_bytes()), cli("review", path, "--json").json["bouts"]
    assert [bout["foe"] for bout in bouts] == [a["foe"] for a in record["actions"] if "foe" in a]
    for bout in bouts:
        assert bout["result"] == pytest.approx(bout["expected"] + bout["luck"] - bout["mistakes"])
        assert bout["mistakes"] == pytest.approx(sum(each["cost"] for each in bout["decisions"]))
        for each in bout["decisions"]:
            assert record["actions"][each["step"] - 1] == each["action"]
            assert (each["best"] == each["action"]) == (each["cost"] <= 1e-9)
            assert bool(each.get("why")) == (each["cost"] >= 0.05)
    assert "The costliest choices" in cli("review", path).out
    cli("fight", "--seed", 1, "--save", path)
    assert "a record of arena" in cli("review", path).refusal


def test_every_mistake_in_content_is_named(cli, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text("""
    [gauntlet.foes.Ogre]
    hp = 501
    intents = [{ name = "Club", threat = 9, damage = 5, ac = 9, next = { Club = 1 } }]
    [gauntlet.foes.Imp]
    hp = 5
    intents = [{ name = "Nip", threat = 9, damage = 5, ac = 9, next = { Nap = 1 } }]
    [gauntlet.talents.Luck]
    effects = [{ when = "pear", attack = 1 }, { when = "hit", attack = 1 }]
    [gauntlet.schools.Mine]
    weapon = "Speer"
    armor = "vest"
    """)
    run = cli("content", "--check", path)
    assert run.status == 2
    for cause in ("Ogre.hp", "nearest: Nip", "nearest: pair", "decided after it", "nearest: Spear"):
        assert cause in run.out + run.err


def test_own_content_plays_and_replays_without_its_file(cli, tmp_path):
    path, record = tmp_path / "mine.toml", tmp_path / "run.json"
    path.write_text("""
    [gauntlet.terms]
    HP = 90
    [gauntlet.weapons.Flail]
    price = 5
    stats = "2d4+1 20/x4"
    [gauntlet.schools.Farmer]
    weapon = "flail"
    armor = "vest"
    effects = [{ when = "keep 1-3", stamina = 1 }]
    """)
    out = cli(
        "fight",
        "--mode",
        "gauntlet",
        "bot=random,school=farmer",
        "--content",
        path,
        "--save",
        record,
    ).out
    path.unlink()
    assert "joins the Farmer school" in out
    assert json.loads(record.read_bytes())["setup"]["content"]["terms"]["hp"] == 90
    assert cli("replay", record, "--verify").status == 0
