"""Conditions: how they are read, when they hold, and why some are refused."""

import re

import pytest

from dnd_arena.core.errors import InputError
from dnd_arena.modes.gauntlet.rules.conditions import SUBJECTS, contradict, read_condition
from tests.modes.gauntlet.rules.bouts import ahead, effect, foe, intent, trick

# A round in which each condition just holds, and one in which it just does not: the dice as they
# are placed, or how the sides stand. A 10 hits and an 11 holds; they have 30 and 40 hit points.
EDGES = {
    "attack 1-3": ((3, 9, 9), (4, 3, 3)),
    "defence 17+": ((1, 17, 1), (17, 16, 17)),
    "keep 13": ((1, 1, 13), (13, 13, 14)),
    "any 7": ((1, 1, 7), (6, 8, 14)),
    "all odd": ((1, 3, 19), (1, 3, 20)),
    "both even": ((2, 4, 1), (2, 3, 4)),
    "sum 21": ((1, 20, 5), (1, 19, 1)),
    "gap 0-2": ((7, 5, 20), (5, 8, 6)),
    "pair": ((4, 9, 4), (4, 5, 6)),
    "triple": ((4, 4, 4), (4, 4, 5)),
    "run": ((10, 8, 9), (8, 9, 11)),
    "rising": ((1, 2, 9), (1, 2, 2)),
    "higher attacks": ((6, 5, 9), (5, 5, 1)),
    "lower attacks": ((5, 6, 1), (5, 5, 9)),
    "hit": ((10, 1, 1), (9, 20, 20)),
    "miss": ((9, 1, 1), (10, 1, 1)),
    "clean hit": ((15, 1, 1), (14, 1, 1)),
    "critical": ((20, 1, 1), (19, 20, 20)),
    "attack spare 0": ((10, 1, 1), (11, 11, 1)),
    "held": ((1, 11, 1), (20, 10, 20)),
    "glancing": ((1, 7, 1), (1, 6, 1)),
    "struck": ((1, 10, 1), (1, 11, 1)),
    "riposte": ((1, 15, 1), (1, 14, 1)),
    "defence spare 0-1": ((1, 12, 1), (1, 10, 1)),
    "strikes 2+": ((10, 15, 1), (19, 14, 1)),
    "opening": ({"against": foe(intent(damage=0))}, {}),
    "stamina 0": ({"stamina": 0}, {"stamina": 1}),
    "health 1-5": ({"hp": 5}, {"hp": 6}),
    "health 0-10%": ({"hp": 3}, {"hp": 4}),
    "health 100%": ({"hp": 30}, {"hp": 29}),
    "bloodied": ({"hp": 15}, {"hp": 16}),
    "foe health 30+": ({"foe_hp": 30}, {"foe_hp": 29}),
    "foe bloodied": ({"foe_hp": 20}, {"foe_hp": 21}),
    "hit last round": ({"hit_last": True}, {}),
    "poisoned": ({"poisoned": True}, {}),
}


def holds(text, example):
    dice, sides = ((1, 1, 1), example) if isinstance(example, dict) else (example, {})
    return bool(ahead(dice, effect(text, extra=1), **sides).result.counted)


@pytest.mark.parametrize("text", EDGES)
def test_a_condition_and_its_negation_at_their_edge(text):
    assert [holds(text, example) for example in EDGES[text]] == [True, False]
    assert [holds(f"not {text}", example) for example in EDGES[text]] == [False, True]


def test_every_subject_has_an_example_but_those_of_the_first_rules():
    untried = SUBJECTS.keys() - {read_condition(text).name for text in EDGES}
    assert untried == {"paid move", "free move", "studied move"}


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("  NOT   Bloodied ", "unless your health is 50% or less"),
        ("while not bloodied", "unless your health is 50% or less"),
        ("with no stamina left", "0 stamina left"),
        ("if you hit last round", "you hit last round"),
        ("Defense 1 to 3", "defend with 1-3"),
        ("attack 1\u20133", "attack with 1-3"),
        ("keep 17 +", "keep 17+"),
        ("clean_hit", "a clean hit"),
        ("foe-health 75 %+", "the foe's health is 75%+"),
        ("attack spare 0", "an exact hit"),
    ],
)
def test_a_condition_reads_however_it_is_typed_and_again_as_it_is_stored(typed, words):
    condition = read_condition(typed)
    assert condition.words == words and read_condition(condition.text) == condition


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("pear", "nearest: pair"),
        ("third round", "the exact solver remembers nothing else"),
        ("attack", "needs numbers, as in attack 1-3"),
        ("pair 3", "takes no numbers"),
        ("attack 5-2", "has no range"),
        ("attack 1-3+", "has no range"),
        ("stamina 50%", "only health takes %"),
        ("attack > 5", "is not of the form"),
        ("", "is not of the form"),
    ],
)
def test_a_condition_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        read_condition(text)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: effect("hit", attack=1), "attack cannot depend on hit"),
        (lambda: effect("pair", "strikes 2+", doubles=True), "cannot depend on strikes 2"),
        (lambda: trick("flip", cost=0), "repeated without end"),
        (lambda: trick("flip", 2), "takes no amount"),
        (lambda: trick("shift"), "needs an amount"),
        (lambda: trick("nudge", 4), "at most 3"),
        (lambda: intent(effects=(effect(poison=1),)), "only the gladiator can poison"),
        (lambda: intent(chip=10), "more than damage"),
    ],
)
def test_what_could_not_be_solved_is_refused_with_the_reason(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()


def test_plain_opposites_contradict_each_other():
    assert contradict(["hit", "pair", "miss"]) and contradict(["not pair", "pair"])
    assert not contradict(["hit", "not pair", "struck"])
