import json
import re
import textwrap
from pathlib import Path

import pytest

import dnd_arena
from dnd_arena.core.errors import ContentError, InputError
from dnd_arena.modes import match_from_file
from dnd_arena.modes.skirmish.mode import MODE
from dnd_arena.storage.content import mode_with_content, read_content
from tests.modes.skirmish.rules.scenes import CATALOGUE

MANUAL = Path(__file__).parents[4] / "docs" / "skirmish.rst"
DUEL = """
[skirmish.scenarios.Duel]
map = '''
. . ^
# . .
'''
starts = ["a1"]
enemies = [{ unit = "wolf", at = "c2" }]
"""


def manual_example():
    block = re.search(r"code:: toml\n\n((?:   .*\n|\n)+)", MANUAL.read_text(encoding="utf-8"))
    return textwrap.dedent(block[1])


@pytest.fixture
def write(tmp_path):
    def write(text):
        (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
        return tmp_path / "mine.toml"

    return write


def mistakes(path):
    with pytest.raises(ContentError) as caught:
        mode_with_content("skirmish", read_content([path]))
    return [mistake.partition(": skirmish.")[2] for mistake in caught.value.mistakes]


def test_the_games_own_content_passes_the_checks_and_gives_the_same_fights(write):
    path = write(MODE.content_text())
    assert not mode_with_content("skirmish", read_content([path])).content_flaws
    for name in CATALOGUE.scenarios:
        given = {"a": {"scenario": name}, "mode": "skirmish", "seed": 1}
        own = dnd_arena.fight(**given)
        assert dnd_arena.fight(**given, content=path).json == own.json
        assert json.loads(own.json)["setup"]["title"] == name


def test_a_scenario_of_ones_own_is_played_and_replays_without_its_file(write, tmp_path, cli):
    path, record = write(DUEL), tmp_path / "duel.json"
    cli("fight", "--mode", "skirmish", "--scenario", "duel", "--content", path, "--save", record)
    path.unlink()
    match = match_from_file(record)
    assert match.setup.map == ("..^", "#..") and match.outcome
    assert [unit.fighter.name for unit in match.setup.units] == ["Brenna", "Wolf"]


def test_an_entry_replaces_the_one_of_its_name_wherever_that_is_used(write):
    path = write('[skirmish.weapons]\nbite = { kind = "other", damage = 77, hit = 1 }')
    game = dnd_arena.Game("skirmish", content=path)
    assert game.observe()["units"][3]["weapons"][0]["damage"] == 2 * 7 + 77


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ('"wolf"', '"wolff"', r"Duel.enemies\[1\].unit: unknown unit 'wolff' \(nearest: Wolf\)"),
        ('"c2"', '"d2"', r"Duel.enemies\[1\].at: 'd2' is not a square; they run from a1 to c2"),
        ('"c2"', '"a2"', "Duel: a unit starts on a2, which is rock"),
        ('"c2"', '"a1"', "Duel: two units start on a1"),
        ("# . .", "# .", "Duel.map: row 2 has 2 squares, and row 1 has 3"),
        ("# . .", "# . T", "Duel.map: row 2 has 'T'; the kinds of ground are"),
        (". . ^", ". " * 9, "Duel.map: a map has 2 to 8 columns, not 9"),
        ("starts", 'goal = "hold"\nstarts', "Duel: the goal hold needs a last_turn"),
        ("starts", 'goal = "escap"\nstarts', r"Duel.goal: unknown value 'escap' \(nearest: escape"),
        (". . ^\n# . .\n'''", ". # >\n# . .\n'''\ngoal = 'escape'", "no way from a1 to an exit"),
        ("starts", "gold = 10\nstarts", r"Duel.gold: 10 does not buy .* Brenna .* to 1,100 or"),
        ('["a1"]', '["a1", "b1", "b2"]\ngold = 3000', "no party given.*gold to 3,250 .*set party"),
        ("starts", 'party = ["Odo", "Wren"]\nstarts', "starts has 1 square, but party names 2"),
        ("starts", 'party = "Bren"\nstarts', r"Duel.party: unknown character 'Bren' \(nearest"),
        ('"c2"', str(["c2"] * 17), "it has 17 items; the limit is 16"),
    ],
)
def test_a_mistake_in_a_scenario_is_named(write, old, new, expected):
    (mistake,) = mistakes(write(DUEL.replace(old, new)))
    assert re.search(expected, mistake)


def test_every_mistake_is_named_at_once_and_only_once(write):
    text = """
        [skirmish.weapons]
        Sling = { kind = "bow", damage = 900, hit = 70, price = 10 }
        Plate = { kind = "axe", damage = 9, hit = 70 }
        [skirmish.characters.Pip]
        role = "Scout"
        stats = { str = 1, dex = 1, con = 1, int = 1, wis = 1, luck = 1, hp = 9 }
        gear = ["Sling"]
        upgrades = ["Bite"]
        [skirmish.enemies.Dummy]
        role = "Straw"
        stats = { str = 1, dex = 1, con = 1, int = 1, wis = 1, luck = 1, hp = 9 }
        gear = ["Pelt"]
        [skirmish.campaigns.Short]
        missions = ["The Fjord"]
    """
    assert [mistake.partition(":")[0] for mistake in mistakes(write(text))] == [
        "weapons.Sling.damage",
        "armor.Plate",
        "characters.Pip.upgrades",
        "enemies.Dummy.gear",
        "campaigns.Short.missions",
    ]


def test_a_table_has_a_limit(write):
    shields = "".join(f"S{n} = {{ defense = 1 }}\n" for n in range(199))
    (mistake,) = mistakes(write(f"[skirmish.shields]\n{shields}"))
    assert mistake == "shields: there would be 201; the limit is 200"


@pytest.mark.parametrize("name", ["The Ford", "ford", "2"])
def test_a_scenario_is_named_in_full_in_short_or_by_number(cli, name):
    record = json.loads(cli("fight", "--mode", "skirmish", "--scenario", name, "--json").out)
    assert record["setup"]["title"] == "The Ford"


def test_simulate_takes_a_scenario(cli):
    run = ("simulate", "--mode", "skirmish", "-n", 2, "--seed", 1, "--json")
    flagged, as_field, first = (
        json.loads(cli(*run, *more).out) for more in (["--scenario", "4"], ["scenario=4"], [])
    )
    lengths = [key for key in first if "round" in key]
    assert lengths and all(flagged[key] == as_field[key] != first[key] for key in lengths)


def test_a_scenario_is_refused_where_it_cannot_apply(cli):
    assert "try --mode skirmish" in cli("fight", "--scenario", "2").err
    assert (
        "has a scenario already"
        in cli("fight", "scenario=1", "--mode=skirmish", "--scenario=2").err
    )
    with pytest.raises(InputError, match="name the scenario on side A"):
        dnd_arena.fight("team=Odo+Wren+Brenna", "scenario=3", mode="skirmish")
    with pytest.raises(InputError, match="needs 4 members"):
        dnd_arena.fight("team=Odo+Wren+Brenna,scenario=3", mode="skirmish")


def mission(rows, keys="", enemy='unit = "Wolf", at = "a1"', start="a10"):
    drawing = "\n".join(rows.split())
    return (
        f'[skirmish.scenarios.Far]\nmap = """\n{drawing}\n"""\nstarts = "{start}"\n'
        f"enemies = [{{ {enemy} }}]\n{keys}\n"
    )


OPEN = ".. " * 10
WALLED = ".. " * 5 + "## " + ".. " * 4
LEDGE = ".. ## " + ".. " * 8
WAY_OUT = ".> " + ".. " * 9
LATE = 'unit = "Wolf", at = "a9", arrives = 6'
GOLEM = """
[skirmish.enemies.Golem]
role = "Beast"
stats = {{ str = 1, dex = 1, con = {0}, int = 1, wis = {0}, luck = 1, hp = 999 }}
gear = "Bite"
"""


@pytest.mark.parametrize(
    ("text", "flaw"),
    [
        (mission(WALLED), "Wolf on a1 is walled off"),
        (mission(WALLED, 'party = "Wren"'), "Wolf on a1 is walled off"),
        (mission(LEDGE), "Wolf on a1 is walled off"),
        (mission(LEDGE, 'party = "Wren"'), None),  # her arrows pass over the rock
        (mission(WALLED, 'goal = "hold"\nlast_turn = 4'), None),
        (mission(OPEN, "last_turn = 2"), "cannot attack Wolf on a1 before turn 3"),
        (mission(OPEN, "last_turn = 3"), None),
        (mission(OPEN, "last_turn = 6", LATE), "cannot attack Wolf on a9 before turn 7"),
        (mission(OPEN, "last_turn = 7", LATE), None),
        (mission(OPEN, 'goal = "hold"\nlast_turn = 5', LATE), "due in turn 6, after last_turn"),
        # Ten steps are two moves, which fall in turns 1 and 3.
        (mission(WAY_OUT, 'goal = "escape"\nlast_turn = 2'), "exit from a10 before turn 3"),
        (mission(WAY_OUT, 'goal = "escape"\nlast_turn = 3'), None),
        (mission(OPEN, GOLEM.format(200), 'unit = "Golem", at = "a1"'), "no weapon on offer"),
        (
            mission(OPEN, "last_turn = 9" + GOLEM.format(1), 'unit = "Golem", at = "a1"'),
            "attacks that it needs",
        ),
    ],
    ids=range(14),
)
def test_a_goal_out_of_reach_fails_the_check_but_the_file_still_opens(write, cli, text, flaw):
    path = write(text)
    checked = cli("content", "--check", path)
    played = cli(
        "fight",
        "easy",
        "easy",
        "--mode",
        "skirmish",
        "--scenario",
        "far",
        "--content",
        path,
        "--seed",
        1,
    )
    assert played.status == 0
    if flaw is None:
        assert (checked.status, played.err) == (0, "")
    else:
        assert flaw in checked.refusal
        assert played.err == checked.err
