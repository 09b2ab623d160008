"""One bout in the lab: gladiators by name, sweeps of bouts, and what a simulation adds."""

from collections import Counter

import pytest
from msgspec.structs import replace

import dnd_arena
from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.side_text import split_fields
from dnd_arena.lab.simulation import match_seed
from dnd_arena.modes.gauntlet.rules.gladiator import Gladiator
from dnd_arena.modes.gauntlet.rules.setup import named
from dnd_arena.modes.gauntlet.sides import parse_fighter
from tests.modes.gauntlet.rules.bouts import CONTENT, NOVICE, REFERENCE_FILE, with_foes

pytestmark = pytest.mark.usefixtures("small_gauntlet")
OPTIONS = ("--mode", "gauntlet", "--content", REFERENCE_FILE)


def fighter(side):
    return parse_fighter(CONTENT, dict(split_fields(side)))


def test_a_side_by_name_is_the_gladiator_that_a_run_would_make():
    gladiator = Gladiator.recruit(CONTENT, named(CONTENT.schools, "Twin"), (14, 14, 14))
    for name in ("Maul", "Plate", "Low Blow", "Brawn", "Bead", "Chain"):
        gladiator = gladiator.given(named(CONTENT.perks, name))
    side = "school=twin,level=4,weapon=maul,armor=PLATE,talents=low blow+brawn,charms=bead"
    assert fighter(f"{side},trophies=chain") == replace(gladiator, level=4).fighter()


@pytest.mark.parametrize(
    ("weapon", "cause"),
    [("2 x 5", "strikes once"), ("2 * 5", "strikes once"), ("5 x2 +3", "the critical 'x2 \\+3'")],
)
def test_a_count_or_a_bonus_beside_fixed_damage_is_refused_as_it_was_typed(weapon, cause):
    with pytest.raises(InputError, match=cause):
        fighter(f"school=twin,weapon={weapon}")


def test_figures_replace_the_gladiators_own_numbers_and_rewards_add_to_them():
    own = fighter("school=twin,hp=10,stamina=0,damage=2,talents=brawn,trophies=chain+cleaver")
    assert (own.max_hp, own.stamina, own.damage) == (10 + 3, 0 + 1, 4 + 2 + 1)
    plain = fighter(f"{NOVICE},talents=none")
    assert (plain.effects, [trick.name for trick in plain.tricks]) == ((), ["Reroll"])
    assert fighter(f"{NOVICE},talents=flurry").effects == named(CONTENT.talents, "Flurry").effects


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("odds", "school=twin,talents=flury", "Brute"), "nearest: Flurry"),
        (("odds", "school=twin,talents=flurry+Flurry", "Brute"), "given twice"),
        (("odds", "school=twin,weapon=mual", "Brute"), "nearest: Maul"),
        (("odds", "school=twin,ac=12,armor=plate", "Brute"), "ac or armor"),
        (("odds", f"{NOVICE},level=3", "Brute"), "needs a school"),
        (("sweep", NOVICE, "--vary", "a.talents=*"), "an opponent's name"),
        (("sweep", NOVICE, "Brute", "--vary", "b.hp=1,2"), "vary a.hp"),
        (("sweep", NOVICE, "Brute", "--vary", "gauntlet.foes.Brute.hp=9,501"), "from 1 to 500"),
        (("sweep", "school=twin,hp=200", "Brute", "--vary", "gauntlet.foes.Brute.hp=500"), "limit"),
    ],
)
def test_bad_input_is_refused_with_its_cause(cli, arguments, cause):
    assert cause in cli(*arguments, *OPTIONS).refusal


def test_a_sweep_of_content_gives_the_reference_value(cli):
    vary = ("--vary", "gauntlet.foes.Brute.hp=10,20", "--jobs", 1)
    cells = cli("sweep", NOVICE, "Brute", *vary, *OPTIONS, "--json").json["cells"]
    assert cells[1]["value"] == pytest.approx(8.703017333, abs=1e-8)
    assert cells[0]["hp_lost"] < cells[1]["hp_lost"]
    assert f"{cells[1]['hp_lost']:.2f}" in cli("sweep", NOVICE, "Brute", *vary, *OPTIONS).out


def test_a_sweep_of_talents_and_foes_has_the_odds_of_each_bout(cli, tmp_path):
    vary = {"a.talents": "none,flurry", "b.foe": "young rat"}
    rows = dnd_arena.sweep(NOVICE, vary=vary, mode="gauntlet")
    odds = dnd_arena.odds(f"{NOVICE},talents=Flurry", "Young Rat", mode="gauntlet")
    assert (rows[1]["a.talents"], rows[1]["value"]) == ("Flurry", odds.value)
    assert rows[0]["hp_lost"] > rows[1]["hp_lost"]
    options = ("--vary=a.talents=none,flurry", "--vary=b.foe=hydra,old lion")
    options += ("--jobs", 1, "--plot", tmp_path / "bouts.svg")
    pytest.importorskip("matplotlib")
    printed = cli("sweep", NOVICE, "--mode", "gauntlet", *options)
    assert not printed.err
    assert f"{odds.hp_lost - rows[0]['hp_lost']:.2f}" in printed.out.partition("Old Lion ")[2]
    assert "Old Lion" in (tmp_path / "bouts.svg").read_text("utf-8")


def test_a_star_is_every_foe_that_is_no_ghost(small_gauntlet):
    small_gauntlet(with_foes())
    rows = dnd_arena.sweep(NOVICE, vary={"b.foe": "*"}, mode="gauntlet")
    assert [row["b.foe"] for row in rows] == [f.name for f in CONTENT.foes if f.role != "ghost"]


def test_a_simulation_has_the_scores_and_the_killers_of_its_runs(cli):
    seeds = [match_seed(Seed.of(1), place).text for place in range(5)]
    fight = ("fight", "random", "--mode", "gauntlet", "--json", "--seed")
    records = [cli(*fight, seed).json for seed in seeds]
    last_foes = [[a["foe"] for a in record["actions"] if "foe" in a][-1] for record in records]
    result = dnd_arena.simulate("random", n=5, seed=1, mode="gauntlet")
    assert (result.win, result.killers) == (0, Counter(last_foes))
    for key in ("score", "bouts_won"):
        assert getattr(result, key) == sum(record["outcome"][key] for record in records) / 5
    simulate = ("simulate", "random", "--mode", "gauntlet", "-n", 5, "--seed", 1, "--jobs", 1)
    assert cli(*simulate, "--json").json.items() >= result.figures.items()
    assert f"killers.{last_foes[0]}" in cli(*simulate, "--csv").out
    assert last_foes[0] in cli(*simulate).out.partition("Deaths by foe")[2]
