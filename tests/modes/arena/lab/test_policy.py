import pytest
from msgspec.structs import replace

from dnd_arena.modes.arena.lab.careers import Policy, choose_level, play_career, recruit, shop
from dnd_arena.modes.arena.lab.quick_odds import ERROR, chance, estimate, is_safe
from dnd_arena.modes.arena.rules.career import Career, CareerSeed
from tests.modes.arena.lab.plain_careers import plain_career

ORIGIN = CareerSeed("lab")
PLAIN = Career(ORIGIN, replace(ORIGIN.recruit(1), strength=14, dexterity=14, hp=12))


def test_the_roll_kept_has_the_best_odds_in_the_first_fight():
    best = max(chance(ORIGIN.recruit(roll), 1) for roll in range(1, 9))
    assert (
        chance(recruit(ORIGIN, Policy(rolls=8)).fighter, 1) == best > chance(ORIGIN.recruit(1), 1)
    )


@pytest.mark.parametrize(
    ("gold", "weapon", "armor", "left"),
    [
        (0, "Unarmed Strike", "Unarmored", 0),
        (25, "Greatsword", "Padded Armor", 0),
        (140, "Greatsword", "Scale Mail", 70),  # a Chain Shirt is no better at Dexterity 14
        (1020, "Greatsword", "Full Plate", 0),
    ],
)
def test_shopping_is_greedy_and_wastes_nothing(gold, weapon, armor, left):
    career = shop(replace(PLAIN, gold=2 * gold))
    fighter = career.fighter
    assert (fighter.weapon.name, fighter.armor.name, career.gold) == (weapon, armor, 2 * left)
    assert shop(career) == career


def test_the_level_is_the_highest_open_one_that_is_safe_enough():
    career = replace(PLAIN, best_win=4)
    assert choose_level(career, 0) == 5
    assert choose_level(career, chance(career.fighter, 3)) == 3
    assert choose_level(career, chance(career.fighter, 3) + 1e-9) == 2
    assert choose_level(career, 1) == 1


def test_with_no_level_left_to_gain_it_takes_the_risk():
    veteran = replace(PLAIN, fighter=replace(PLAIN.fighter, level=20), best_win=19)
    assert choose_level(veteran, 1) == 20


def test_a_career_is_the_one_that_the_game_would_play():
    career = Career(ORIGIN, ORIGIN.recruit(1, "Recruit"))
    for lived in play_career(ORIGIN, Policy(rolls=1, least_odds=0)):
        career, _ = shop(career).fight(career.highest_open)
        assert lived == career
    assert career.fate == "dead"


@pytest.mark.parametrize("policy", [Policy(), Policy(200, 0.995), Policy(5, 0.9, capped_pay=True)])
def test_the_short_cuts_change_no_career(policy):
    origin = CareerSeed("2")
    *_, last = play_career(origin, policy)
    assert last == plain_career(origin, policy)


def test_an_estimate_is_within_its_error_and_a_close_call_is_exact():
    for career in list(play_career(CareerSeed("2"), Policy(200, 0.995)))[::15]:
        fighter, level = career.fighter, career.highest_open
        exact = chance(fighter, level)
        assert estimate(fighter, level) == pytest.approx(exact, abs=ERROR)
        assert is_safe(fighter, level, exact) and not is_safe(fighter, level, exact + 1e-12)
