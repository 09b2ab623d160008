from collections import Counter
from itertools import product

import icepool
import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dnd_arena.core.codes import fight_code
from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.match import Match
from dnd_arena.core.matchup import Matchup, read_fields
from dnd_arena.core.narration import transcript
from dnd_arena.modes import match_from_code
from dnd_arena.modes.heroes.mode import MODE, duel_of
from dnd_arena.modes.heroes.rules.duel import VARIANTS, Coin, Duel, Hit, Miss, Standing
from dnd_arena.modes.heroes.rules.hero import CLASSES, RACES, Hero
from dnd_arena.modes.heroes.rules.odds import odds, outlook

heroes = st.builds(
    Hero,
    st.sampled_from(["Ragnar", "Zo\u00eb the  Bold"]),
    st.sampled_from([*CLASSES]),
    st.sampled_from([*RACES]),
)
duels = st.builds(duel_of, heroes, heroes, st.sampled_from(VARIANTS))
seeds = st.integers(0, 2**64 - 1).map(Seed.of)

BEATS = {
    "Fighter": (0.5, 1, 0.945120, 0.579673),
    "Wizard": (0, 0.5, 0.775000, 0.249167),
    "Rogue": (0.054880, 0.225000, 0.5, 0.105566),
    "Ranger": (0.420327, 0.750833, 0.894434, 0.5),
}
DAMAGE = {
    "Fighter": set(range(11, 21)),
    "Wizard": set(range(9, 15)),
    "Rogue": {4, 5, 6, 12, 15, 18},
    "Ranger": set(range(16, 31, 2)),
}


def matchup(a, b, variant="classic"):
    return Matchup.of(MODE, variant, read_fields(MODE, a), read_fields(MODE, b))


def hits_by_a(a, b, fights):
    pair = matchup(a, b)
    events = (event for seed in range(fights) for event in pair.play(Seed.of(seed)).events)
    return [event for event in events if isinstance(event, Hit) and event.attacker == 0]


@pytest.mark.parametrize("row", BEATS)
def test_classic_odds_are_the_reference_table(row):
    chances = [matchup(row, column).odds().win for column in BEATS]
    assert chances == pytest.approx(BEATS[row], abs=5e-7)


@given(heroes, st.sampled_from(VARIANTS))
def test_a_mirror_match_is_exactly_even(hero, variant):
    assert odds(duel_of(hero, hero, variant)).win == 0.5


def test_a_certain_result_is_exactly_certain():
    chances = matchup("wizard", "fighter").odds()
    assert (chances.win, chances.loss, chances.draw) == (0, 1, 0)


@given(duels)
def test_swapping_the_sides_swaps_the_odds(duel):
    forward, backward = odds(duel), odds(Duel(duel.variant, duel.combatants[::-1]))
    assert (forward.win, forward.loss) == pytest.approx((backward.loss, backward.win), abs=1e-12)
    assert forward.win + forward.loss == pytest.approx(1)


def attacks_to_drop(damage, hit_points):
    """The chance of needing each number of attacks, whatever the foe does."""
    total, needed = icepool.Die([0]), {}
    for attacks in range(1, 90):
        before = total.probability(">=", hit_points)
        total = (total + damage).clip(0, hit_points).simplify()
        needed[attacks] = float(total.probability(">=", hit_points) - before)
    return needed


def test_skilled_odds_and_rounds_agree_with_a_race_of_independent_dice():
    d = icepool.d
    # Half-Orc Rogue: Attack 4 - 1, 17 hit points. Elf Ranger: Attack 6 + 1, 16 hit points.
    rogue = (d(20) + 3 >= 17) * (3 + d(3)) * (d(10) <= 3).if_else(3, 1)
    ranger = (d(20) + 7 >= 15) * (7 + d(8)) * 2
    races = list(product(attacks_to_drop(rogue, 16).items(), attacks_to_drop(ranger, 17).items()))
    pair = matchup("rogue,race=half-orc", "ranger,race=elf", "skilled")
    win = sum(p * q * (1 if a < b else 0.5) for (a, p), (b, q) in races if a <= b)
    assert pair.odds().win == pytest.approx(win, abs=1e-8)
    rounds = sum(p * q * min(a, b) for (a, p), (b, q) in races)
    assert pair.outlook().rounds == pytest.approx(rounds, abs=1e-6)


def test_the_fighter_meets_one_missile_if_the_coin_says_so():
    # The Fighter cannot miss Armor 10, and is left with 15 - (9 to 14) if the Wizard goes first.
    ahead = matchup("fighter", "wizard").outlook()
    assert ahead.rounds == 1
    assert ahead.winner_hp[0] == pytest.approx({**dict.fromkeys(range(1, 7), 1 / 12), 15: 0.5})
    assert ahead.winner_hp[1] == {}


def test_played_duels_end_as_often_as_the_outlook_says():
    pair, fights = matchup("rogue,race=dwarf", "wizard,race=elf", "skilled"), 4000
    endings = Counter(pair.play(Seed.of(seed)).state.hit_points for seed in range(fights))
    wins, losses = outlook(duel_of(*pair.sides, "skilled")).winner_hp
    expected = {(hp, 0): p for hp, p in wins.items()} | {(0, hp): p for hp, p in losses.items()}
    assert set(endings) <= set(expected)
    for ending, chance in expected.items():
        assert endings[ending] / fights == pytest.approx(chance, abs=0.025)


@pytest.mark.parametrize("name", DAMAGE)
def test_damage_covers_its_range_and_no_more(name):
    assert {hit.damage for hit in hits_by_a(name, "wizard", 500)} == DAMAGE[name]


def test_the_rogue_triples_three_hits_in_ten():
    hits = hits_by_a("rogue", "rogue", 3000)
    assert sum(hit.tripled for hit in hits) / len(hits) == pytest.approx(0.3, abs=0.02)
    assert all(hit.damage == (3 + hit.damage_roll) * (3 if hit.tripled else 1) for hit in hits)


@given(duels, seeds)
def test_every_round_follows_the_rules(duel, seed):
    match = Match(MODE.rules, duel, seed)
    hit_points, waiting = [who.hit_points for who in duel.combatants], []
    for event in match.events:
        if isinstance(event, Coin):
            waiting = [event.first, 1 - event.first]
        elif isinstance(event, Standing):
            assert event.hit_points == tuple(hit_points)
            assert not waiting or 0 in hit_points
        else:
            assert event.attacker == waiting.pop(0) and min(hit_points) > 0
            target = 1 - event.attacker
            attack = duel.combatants[event.attacker].weapon.attack
            missed = attack is not None and attack + event.roll < duel.combatants[target].armor
            assert missed == isinstance(event, Miss)
            if not missed:
                hit_points[target] = max(hit_points[target] - event.damage, 0)
    assert hit_points[match.outcome.winner] > 0 == hit_points[1 - match.outcome.winner]


@given(duels, seeds)
def test_a_code_holds_the_whole_duel(duel, seed):
    match = Match(MODE.rules, duel, seed)
    again = match_from_code(fight_code(match))
    assert (again.setup, again.events) == (match.setup, match.events)


def test_the_log_shows_both_after_each_round_and_then_the_winner():
    match = matchup("fighter,name=Ragnar", "ranger,name=Elhonna").play(Seed.of(3))
    log = transcript(MODE, match)
    assert sum("Hit points: Ragnar" in text for text in log) == match.state.round
    winner = ("Ragnar", "Elhonna")[match.outcome.winner]
    assert log[-2].startswith(f"{winner} wins with {max(match.state.hit_points)} hit point")


def test_a_duel_that_could_not_end_is_refused():
    setup = msgspec.to_builtins(duel_of(*matchup("rogue", "rogue").sides, "classic"))
    for combatant in setup["combatants"]:
        combatant["armor"] = 25
    with pytest.raises(msgspec.ValidationError, match="neither side can hit"):
        msgspec.convert(setup, Duel)


def test_sides_ignore_case_and_default_to_human():
    a, b = matchup("Class=WIZARD,race=half orc,name=Elhonna", "rogue,skills=split").sides
    assert a == Hero("Elhonna", "Wizard", "Half-Orc")
    assert (b.kind, b.level, b.body, b.mind) == ("Human Rogue", 2, 13, 12)


@pytest.mark.parametrize(
    ("side", "message"),
    [
        ("class=wizzard", r"class 'wizzard' \(nearest: Wizard\); choose from Fighter, Wizard, R"),
        ("rogue,race=orc", r"race 'orc' \(nearest: Half-Orc\)"),
        ("clas=rogue", r"field 'clas' \(nearest: class\)"),
        ("race=elf", "class is missing; choose from Fighter"),
        ("rogue,name=" + "x" * 41, "the limit is 40"),
    ],
)
def test_a_bad_side_is_refused_with_the_way_out(side, message):
    with pytest.raises(InputError, match=message):
        matchup(side, "rogue")
