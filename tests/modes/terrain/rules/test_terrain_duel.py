from collections import Counter
from itertools import combinations

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from dnd_arena.core.codes import fight_code
from dnd_arena.core.dice import Dice, Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.match import Match
from dnd_arena.core.matchup import Matchup, read_fields
from dnd_arena.core.narration import transcript
from dnd_arena.modes import match_from_code
from dnd_arena.modes.terrain.mode import MODE, odds, outlook
from dnd_arena.modes.terrain.rules.character import Character, roll_scores
from dnd_arena.modes.terrain.rules.duel import VARIANTS, CombatStats, Duel, Initiative, TerrainDrawn

TERRAINS = ["Underwater", "Icelands", "Space", "Methlab", "Darkness", "Volcano"]
ADA = Character("Ada", (16, 10, 14, 8, 12, 9), "A diver")
BO = Character("Bo", (9, 14, 10, 17, 8, 13))
WEAKEST, STRONGEST = Character("Weak", (3,) * 6), Character("Strong", (18,) * 6)
SIDE = "name=Ada,str=16,dex=10,con=14,int=8,wis=12,cha=9"

characters = st.builds(
    Character,
    st.sampled_from(["Ada", "\u674e"]),
    st.tuples(*[st.integers(3, 18)] * 6),
    st.sampled_from(["", "A diver, once."]),
)
duels = st.builds(Duel, st.sampled_from(VARIANTS), st.tuples(characters, characters))
seeds = st.integers(0, 2**64 - 1).map(Seed.of)


def events_of(match, kind):
    return [event for event in match.events if isinstance(event, kind)]


def on_terrains(duel, terrains):
    matches = (Match(MODE.rules, duel, Seed.of(seed)) for seed in range(1000))
    return next(m for m in matches if [e.terrain for e in events_of(m, TerrainDrawn)] == terrains)


def winner_by_division(duel, boosted, first):
    """An oracle that trades no blows: whoever needs fewer wins, and a tie goes to the first."""
    scores = [who.scores for who in duel.characters]
    skills = [[n * (2 if i in boosted else 1) for i, n in enumerate(each)] for each in scores]
    blows = []
    for side in (0, 1):
        own, foe = skills[side], skills[1 - side]
        attack = max(1, sum(scores[side]) // 6 + own[0] // 4 - foe[4] // 4)
        wall = max(1, sum(scores[1 - side]) + foe[2] - own[3]) + foe[1]
        wall -= own[5] // 2 if side == first else 0
        blows.append(max(1, -(-wall // attack)))
    return first if blows[first] <= blows[1 - first] else 1 - first


@pytest.mark.parametrize(
    ("variant", "fifteenths"),
    [("simple", (0, 15, 0)), ("moderate", (5, 9, 1)), ("complex", (7, 8, 0))],
)
def test_the_reference_pair(variant, fifteenths):
    chances = odds(Duel(variant, (ADA, BO)))
    assert (chances.win, chances.loss, chances.draw) == tuple(n / 15 for n in fifteenths)


@given(duels)
def test_swapping_the_sides_swaps_the_odds(duel):
    forward, backward = odds(duel), odds(Duel(duel.variant, duel.characters[::-1]))
    assert (forward.win, forward.loss, forward.draw) == (backward.loss, backward.win, backward.draw)
    wins, losses = outlook(duel).winner_hp
    assert (sum(wins.values()), sum(losses.values())) == pytest.approx((forward.win, forward.loss))


@given(characters, characters, seeds)
@example(WEAKEST, STRONGEST, Seed.of(0))
@example(ADA, ADA, Seed.of(0))
def test_complex_agrees_with_the_oracle(a, b, seed):
    duel = Duel("complex", (a, b))
    firsts = [side for side in (0, 1) if (a, b)[side].scores[5] == max(a.scores[5], b.scores[5])]
    pairs = combinations(range(6), 2)
    winners = [winner_by_division(duel, pair, first) for pair in pairs for first in firsts]
    assert odds(duel).win == winners.count(0) / len(winners)

    match = Match(MODE.rules, duel, seed)
    boosted = [TERRAINS.index(event.terrain) for event in events_of(match, TerrainDrawn)]
    [initiative] = events_of(match, Initiative)
    assert initiative.first in firsts and initiative.by_coin == (len(firsts) == 2)
    assert match.outcome.winner == winner_by_division(duel, boosted, initiative.first)


def test_the_log_explains_each_figure():
    log = transcript(MODE, on_terrains(Duel("complex", (ADA, BO)), ["Underwater", "Volcano"]))
    assert log[1] == "  A diver"
    assert "Ada draws Underwater: Strength is doubled for both." in log
    assert "  Hit points 66 = sum 69 + Con 14 - foe's Int 17" in log
    assert "  Attack 17 = 11 (sum 69 / 6) + 8 (Str 16 x 2 / 4) - 2 (foe's Wis 8 / 4)" in log
    opening = "Bo hits for 25 (13 from Charisma). Ada's shield soaks 10 and breaks; 51 left."
    assert f"Round 1. {opening}" in log


def test_moderate_leaves_out_both_terrains_for_both():
    match = on_terrains(Duel("moderate", (ADA, BO)), ["Methlab", "Icelands"])
    assert transcript(MODE, match)[-4:-1] == [
        "Ada adds up 16 + 14 + 12 + 9 = 51 hit points.",
        "Bo adds up 9 + 10 + 8 + 13 = 40 hit points.",
        "Ada wins by 11.",
    ]


def test_hit_points_and_attack_are_at_least_one():
    match = on_terrains(Duel("complex", (WEAKEST, STRONGEST)), ["Methlab", "Darkness"])
    assert events_of(match, CombatStats)[0] == CombatStats(0, hit_points=1, attack=1, shield=3)


def test_equal_totals_draw_and_simple_has_no_terrain():
    match = Match(MODE.rules, Duel("simple", (ADA, ADA)), Seed.of(1))
    assert match.outcome.winner is None and not events_of(match, TerrainDrawn)


def test_the_dice_are_fair_to_terrains_and_to_a_tie():
    matches = [Match(MODE.rules, Duel("complex", (ADA, ADA)), Seed.of(n)) for n in range(1500)]
    pairs = Counter(frozenset(e.terrain for e in events_of(m, TerrainDrawn)) for m in matches)
    assert set(pairs) == set(map(frozenset, combinations(TERRAINS, 2)))
    assert all(65 < count < 135 for count in pairs.values())
    assert 690 < sum(events_of(match, Initiative)[0].first for match in matches) < 810


def test_rolled_scores_are_3d6():
    dice = Dice(1)
    scores = Counter(score for _ in range(2000) for score in roll_scores(dice))
    assert set(scores) == set(range(3, 19))
    assert (scores[10] + scores[11]) / scores.total() == pytest.approx(54 / 216, abs=0.015)


@given(duels, seeds)
def test_a_code_holds_the_whole_duel(duel, seed):
    match = Match(MODE.rules, duel, seed)
    again = match_from_code(fight_code(match))
    assert (again.setup, again.events) == (match.setup, match.events)


def test_a_backstory_keeps_its_commas_and_loses_its_escapes():
    side = MODE.parse_side(read_fields(MODE, SIDE + ",backstory=A diver,\nonce\x1b"))
    assert side == Character("Ada", ADA.scores, "A diver, once")


@pytest.mark.parametrize(
    ("side", "message"),
    [
        ("str=19", r"str must be a whole number from 3 to 18, not '19' \(nearest: 18\)"),
        ("cha=2", r"nearest: 3"),
        ("wisdom=9", r"field 'wisdom' \(nearest: wis\)"),
        ("str=9,dex=9,con=9,int=9", "add wis and cha"),
        (SIDE + ",backstory=" + "x" * 2001, "2,001 characters; the limit is 2,000"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_side_is_refused_with_the_way_out(side, message):
    with pytest.raises(InputError, match=message):
        Matchup.of(MODE, "complex", read_fields(MODE, side), None)
