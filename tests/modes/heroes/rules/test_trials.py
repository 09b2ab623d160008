from itertools import combinations_with_replacement, product

import pytest

from dnd_arena.core.codes import fight_code
from dnd_arena.core.dice import Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.match import Match
from dnd_arena.core.ruleset import Outcome
from dnd_arena.modes import match_from_code
from dnd_arena.modes.heroes.mode import RULES
from dnd_arena.modes.heroes.rules.hero import CLASSES, RACES, SKILLS, Hero
from dnd_arena.modes.heroes.rules.odds import odds
from dnd_arena.modes.heroes.rules.trials import TRIALS, after_trial, next_trial, trial_duel

WON, LOST = Outcome(0, "knockout"), Outcome(1, "knockout")
RAGNAR = Hero("Ragnar", "Fighter", "Dwarf")


def after_winning(hero, count):
    for trial in TRIALS[:count]:
        hero = after_trial(hero, trial, WON)
    return hero


@pytest.mark.parametrize(
    ("class_name", "race", "body", "mind", "hit_points", "attack", "damage"),
    [
        ("Fighter", "Dwarf", 15, 8, 20, "9", "10 + 1d10"),
        ("Fighter", "Half-Orc", 17, 6, 22, "8", "10 + 1d10"),
        ("Wizard", "Human", 9, 14, 7, "always hits", "6 + (5 to 10)"),
        ("Wizard", "Elf", 10, 15, 8, "always hits", "6 + (5 to 10)"),
        ("Rogue", "Dwarf", 14, 9, 15, "4", "3 + 1d3, 30% x 3"),  # -1 / 2 is 0, not -1
        ("Ranger", "Half-Orc", 16, 7, 19, "5", "(7 + 1d8) x 2"),
    ],
)
def test_skilled_figures(class_name, race, body, mind, hit_points, attack, damage):
    hero = Hero("Hero", class_name, race)
    assert (hero.level, hero.experience, hero.body, hero.mind) == (1, 0, body, mind)
    who = hero.combatant("skilled")
    figures = (who.hit_points, who.weapon.attack_text, who.weapon.damage_text)
    assert figures == (hit_points, attack, damage)


def test_race_and_skills_do_not_count_in_classic():
    veteran = after_winning(RAGNAR, 5).trained("body").trained("mind").combatant("classic")
    assert (veteran.hit_points, veteran.weapon.attack) == (15, 10)


def test_the_level_comes_with_the_fourth_trial():
    progress = [after_winning(RAGNAR, count) for count in range(1, 6)]
    assert [hero.experience for hero in progress] == [200, 400, 700, 1100, 1600]
    assert [hero.unspent_points for hero in progress] == [0, 0, 0, 2, 2]
    hero = progress[3].trained("body").trained("body")
    assert (hero.level, hero.experience, hero.body, hero.mind) == (2, 1100, 17, 8)
    assert (next_trial(hero), next_trial(progress[4])) == (TRIALS[4], None)
    with pytest.raises(InputError, match="2 skill points"):
        hero.trained("mind")


def test_only_a_first_win_pays():
    hero = after_winning(RAGNAR, 2)
    assert after_trial(hero, TRIALS[2], LOST) == hero
    assert after_trial(hero, TRIALS[1], WON) == hero
    assert after_trial(hero, TRIALS[3], WON) == hero


@pytest.mark.parametrize(("class_name", "race"), list(product(CLASSES, RACES)))
def test_every_hero_has_a_fair_chance_however_the_points_are_spent(class_name, race):
    hero = Hero("Hero", class_name, race)
    assert odds(trial_duel(hero, TRIALS[0])).win >= 0.85
    assert odds(trial_duel(hero, TRIALS[4])).win >= 0.35
    for first, second in combinations_with_replacement(SKILLS, 2):
        veteran = after_winning(hero, 4).trained(first).trained(second)
        assert 0.35 <= odds(trial_duel(veteran, TRIALS[4])).win < 1


@pytest.mark.parametrize("trial", TRIALS, ids=lambda trial: trial.place)
def test_a_trial_replays_from_a_short_code(trial):
    match = Match(RULES, trial_duel(RAGNAR, trial), Seed.of(1))
    code = fight_code(match)
    assert match_from_code(code).setup == match.setup
    assert len(code) <= 72
