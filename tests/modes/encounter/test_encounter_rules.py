"""The fight by worked examples, and its odds against independent models."""

from pathlib import Path

import pytest

import dnd_arena
from dnd_arena.core.dice import Dice, Seed
from dnd_arena.lab import simulation
from dnd_arena.lab.job import Job
from dnd_arena.modes.encounter.rules import fight
from dnd_arena.modes.encounter.rules.fight import Regain, Swing
from dnd_arena.storage.lookup import find_matchup
from tests.modes.encounter import oracles

BLOCKS = Path(__file__).with_name("blocks")
PARTY, TROLL = str(BLOCKS / "party.txt"), str(BLOCKS / "troll.txt")
FIGHTER = 'hp=44,ac=19,init=1,attacks="longsword +9/+4 melee (1d8+5/19-20)"'
RAIDERS = f"{BLOCKS / 'raider.txt'},count=7"
MIXED = (
    "Init +3; AC 14; hp 20; DR 2; Melee sting +6 (1d4-2/15-20/x3 plus 1d6 acid plus 1 fire)\n"
    "Init +3; AC 17; hp 30; fast healing 3; Melee 2 claws +7 (1d6+4) and bite +2 (2d4)\n"
    "Init -2; AC 9; hp 20; Melee slam +12 (9)"
)
STALEMATE = "hp=6,ac=22,regeneration=4,attacks=nip +0 (1d4)"


class Loaded(Dice):
    """Gives these faces, and then only 1s."""

    def __init__(self, faces):
        self.faces = iter(faces)

    def roll(self, sides, count=1):
        return sum(next(self.faces, 1) for _ in range(count))


def events(a, b, faces):
    matchup = find_matchup(a, b, "encounter")
    return fight.start(matchup.start(Seed.of(1)).setup, Loaded(faces))[1]


def swings(a, b, faces):
    """The attacks of a fight in which A acts first."""
    everyone = len(find_matchup(a, b, "encounter").start(Seed.of(1)).setup.members)
    played = events(a, b, [20, 1, *[1, 1] * (everyone - 1), *faces])
    return [event for event in played if isinstance(event, Swing)]


@pytest.mark.parametrize(
    ("attack", "victim", "faces", "damage"),
    [
        ("+50 (1d8)", "ac=5", [1], None),
        ("+0 (1d8)", "ac=50", [20, 19, 4], 4),
        ("+5 (1d8+2)", "ac=15", [10, 4], 6),
        ("+5 (1d8+2)", "ac=15", [9], None),
        ("+5 (1d8+2/19-20)", "ac=15", [19, 10, 4, 5], 13),
        ("+5 (1d8+2/19-20)", "ac=15", [19, 9, 4], 6),
        ("+50 (1d8+2/19-20)", "ac=15", [19, 1, 4], 6),
        ("+0 (1d8/18-20)", "ac=19", [18], None),
        ("+8 (1d12+6/x3 plus 1d6 fire)", "ac=10", [20, 20, 1, 2, 3, 4], 28),
        ("+8 (1d4-3)", "ac=10", [10, 1], 1),
        ("+8 (1d4-3)", "ac=10,dr=1", [10, 1], 0),
        ("+8 (1d8 plus 1d6)", "ac=10,dr=5", [10, 2, 3], 3),
        ("+8 (1d8+1)", "ac=10,dr=5", [20, 10, 4, 4], 5),
    ],
)
def test_one_attack(attack, victim, faces, damage):
    a, b = f"hp=9,ac=9,attacks=axe {attack}", f"hp=99,{victim},attacks=nip +0 (1)"
    assert swings(a, b, faces)[0].damage == damage


@pytest.mark.parametrize(
    ("init", "faces", "order"),
    [(0, [5, 9, 6, 1], (1, 0)), (1, [5, 1, 6, 9], (0, 1)), (0, [5, 1, 5, 2], (1, 0))],
)
def test_initiative_goes_by_the_total_then_the_bonus_then_a_coin(init, faces, order):
    assert events(f"{STALEMATE},init={init}", STALEMATE, faces)[0].order == order


def test_each_attack_goes_to_the_weakest_enemy_still_standing():
    made = swings("hp=9,ac=9,attacks=4 slams +20 (10)", MIXED, [10] * 4)[:4]
    assert [(s.target, s.hp_left) for s in made] == [(1, 12), (1, 4), (1, 0), (3, 10)]


def test_regeneration_stops_at_the_maximum_and_a_stalemate_is_a_draw():
    played = events(STALEMATE, STALEMATE, [20, 1, 1, 1, 20, 1, 3])
    assert [event for event in played if isinstance(event, Regain)] == [Regain(1, 3, 6)]
    assert sum(isinstance(event, Swing) for event in played) == 200
    wall = "hp=5,ac=5,dr=50,attacks=nip +0 (1)"
    assert dnd_arena.fight(wall, wall, mode="encounter").winner is None
    assert dnd_arena.odds(wall, wall, mode="encounter").draw == pytest.approx(1)


def creatures(a, b):
    return [group[0] for group in find_matchup(a, b, "encounter").sides]


@pytest.mark.parametrize(
    ("a", "b"),
    [
        (STALEMATE, f"{STALEMATE},init=3"),
        (
            "hp=14,ac=16,init=2,dr=1,attacks=pick +6/+1 (1d4-1/17-20/x4 plus 1d4 fire)",
            "hp=17,ac=13,init=-1,dr=2,regeneration=2,attacks=2 claws +3 (1d3+1) and bite +30 (2)",
        ),
        ("hp=1,ac=0,init=20,attacks=axe -5 (3d6)", "hp=9,ac=40,attacks=nip +0 (1d2-4)"),
    ],
)
def test_exact_odds_match_a_chain_over_both_creatures(a, b):
    odds = dnd_arena.odds(a, b, mode="encounter")
    expected = oracles.joint_odds(*creatures(a, b))
    assert (odds.win, odds.loss, odds.draw, odds.rounds) == pytest.approx(expected, abs=1e-10)
    assert odds.exact and [each.chance for each in odds.down] == [odds.loss, odds.win]


@pytest.mark.parametrize("foe", ["brute", "beast", "troll", "raider"])
def test_exact_odds_match_icepool(foe):
    b = str(BLOCKS / f"{foe}.txt")
    expected = oracles.icepool_win(*creatures(FIGHTER, b))
    assert dnd_arena.odds(FIGHTER, b, mode="encounter").win == pytest.approx(expected, abs=1e-10)


def test_played_fights_leave_the_winner_the_hit_points_that_the_exact_odds_expect():
    matchup = find_matchup(TROLL, FIGHTER, "encounter")
    expected = sum(hp * p for side in matchup.outlook().winner_hp for hp, p in side.items())
    played = matchup.mode.play_batch(matchup.start(Seed.of(1)).setup, list(range(20_000)))
    assert sum(summary.margin for _, summary in played) / 20_000 == pytest.approx(expected, abs=0.4)


@pytest.mark.parametrize("variant", ["focus", "spread"])
@pytest.mark.parametrize(("a", "b"), [(MIXED, RAIDERS), (PARTY, f"{TROLL},count=2")])
def test_groups_match_an_independent_simulation(a, b, variant):
    odds = dnd_arena.odds(a, b, mode="encounter", variant=variant)
    groups = find_matchup(a, b, "encounter").sides
    win, rounds, *down = oracles.simulated(groups, variant == "spread", 3000)
    # Four standard errors of the difference, at an even chance.
    assert [odds.win, *(c.chance for c in odds.down)] == pytest.approx([win, *down], abs=0.042)
    assert odds.rounds == pytest.approx(rounds, rel=0.03)
    assert not odds.exact and odds.interval[0] > odds.win - 0.01


@pytest.mark.parametrize("variant", ["focus", "spread"])
@pytest.mark.parametrize(
    ("a", "b"), [(MIXED, RAIDERS), (PARTY, MIXED), (f"{STALEMATE},count=2", STALEMATE)]
)
def test_a_batch_ends_each_fight_as_its_seed_does_alone(a, b, variant):
    job, series = Job.find(a, b, "encounter", variant), Seed.of("batch")
    whole = simulation.tally_matches(job.matchup(), series, range(5, 85))
    assert simulation.play(job, series, "python", range(5, 85)) == whole
