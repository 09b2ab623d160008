"""The review: its sums, its words, and what it says of the choices between bouts."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from dnd_arena.core.dice import Dice
from dnd_arena.core.sliced_work import result_of
from dnd_arena.core.text import unstyled
from dnd_arena.modes.gauntlet.explain import line_text, why_better
from dnd_arena.modes.gauntlet.hindsight import offers_in_steps
from dnd_arena.modes.gauntlet.report import offer_lines
from dnd_arena.modes.gauntlet.review import accuracy, best_line, review_run
from dnd_arena.modes.gauntlet.rules.actions import Place, UseTrick, Yield
from dnd_arena.modes.gauntlet.rules.bout import choices
from dnd_arena.modes.gauntlet.rules.items import Perk
from dnd_arena.modes.gauntlet.solver.solutions import best_of, judge_in_steps
from tests.modes.gauntlet.rules.bouts import (
    CONTENT,
    effect,
    fighter,
    foe,
    intent,
    new_run,
    play_until,
    position,
    run_in_bout,
    trick,
    with_foes,
)


def first_bout(choose, seed=1):
    match = run_in_bout(seed)
    while match.state.phase == "bout":
        match.act(choose(match.state.bout))
    (review,) = review_run(match.steps)
    return match.state.bout, review


def best_choice(bout):
    return best_of(result_of(judge_in_steps(bout)).choice_values(bout))


@settings(max_examples=6)
@given(st.integers(0, 2**32))
def test_a_result_is_what_was_expected_plus_luck_less_mistakes(seed):
    dice = Dice(seed)
    end, review = first_bout(lambda bout: dice.choice(choices(bout)), seed)
    assert review.result == (end.hp or -end.fighter.max_hp)
    assert review.result == pytest.approx(review.expected + review.luck - review.mistakes)
    assert min(choice.cost for choice in review.choices) >= 0


def test_best_play_has_no_mistakes_and_full_accuracy():
    _, review = first_bout(best_choice)
    assert (review.mistakes, accuracy([review])) == pytest.approx((0, 1), abs=1e-8)
    assert all(choice.best_line == choice.line for choice in review.choices)


def test_only_a_roll_is_luck_and_a_yield_keeps_the_value_that_it_had():
    match = run_in_bout()
    start, nudge = match.state.bout, match.decision.actions[-2]
    (review,) = review_run(match.play_back([nudge, Yield()]).steps)
    values = result_of(judge_in_steps(start)).choice_values(start)
    assert review.luck == pytest.approx(max(values.values()) - review.expected)
    assert review.result == pytest.approx(values[nudge])


def test_the_best_line_goes_on_through_tricks_to_the_placing():
    bout = position((8, 2, 1), fighter(tricks=[trick("nudge", 1)]), foe(hp=5))
    line = best_line(result_of(judge_in_steps(bout)), bout)
    assert line_text(line) == "Nudge 8 to 9; Nudge 9 to 10; attack 10, defend 2, keep 1"


NUDGE, REROLL = UseTrick("Nudge", (9,), (11,)), UseTrick("Reroll", (3,), ())
WARY = foe(intent(if_hit={"Smash": 1}), intent(name="Smash"))


# A 10 hits for 5, and a 15 for 7. An 11 holds off the 9 damage, and a 7 makes it 5.
@pytest.mark.parametrize(
    ("changes", "played", "best", "why"),
    [
        (
            {"foe_hp": 7},
            [(9, 15, 3)],
            [(15, 9, 3)],
            "It wins the bout at once, so the foe's blow never lands.",
        ),
        ({"hp": 9}, [(15, 3, 9)], [(15, 9, 3)], "It survives the round."),
        ({}, [(15, 3, 9)], [(15, 9, 3)], "It loses 4 hp less, though it keeps only 3."),
        ({}, [(9, 15, 3)], [(3, 15, 9)], "It meets Cut with a kept 9, not 3."),
        (
            {},
            [(15, 9, 3)],
            [NUDGE, (15, 11, 3)],
            "It loses 5 hp less, though it has 1 less stamina.",
        ),
        (
            {"against": WARY},
            [(15, 9, 3)],
            [(9, 15, 3)],
            "It loses 5 hp less and leads to Cut, not Smash, though it deals 1 less.",
        ),
        (
            {},
            [REROLL],
            [(15, 9, 3)],
            "It deals 7 and takes 5 for certain, with no stamina spent on a gamble.",
        ),
        ({}, [(15, 9, 3)], [REROLL], "Rerolling the 3 improves this round on 11 faces of 20."),
    ],
)
def test_why_a_line_was_better(changes, played, best, why):
    bout = position((15, 9, 3), fighter(tricks=[trick("nudge", 2)]), **changes)
    lines = [[Place(*a) if isinstance(a, tuple) else a for a in line] for line in (played, best)]
    assert why_better(bout, *lines) == why


def test_each_option_between_bouts_is_valued_after_the_run():
    """Every foe falls in a second round, and its one blow deals 3 unless the defence is a 20."""
    talents = (
        Perk(name="Wall", effects=(effect(block=3),)),
        Perk(name="Fence", effects=(effect(block=1),)),
        Perk(name="Pillow", rest=1),
    )
    content = replace(with_foes(hp=2, threat=60, damage=3), talents=talents)
    content = replace(content, schools=(replace(CONTENT.schools[0], trick=None),))
    blind = replace(content.schools[0], effects=(effect(misses=True),))
    rules = replace(content.round, tricks=())
    match = new_run(content=replace(content, schools=(blind,), round=rules))
    play_until(match, lambda state: state.gladiator.talents).concede(0)
    *_, offers = filter(None, offers_in_steps(match.steps))
    foes, talent = offers
    no_20 = 0.95**3
    assert (foes.kind, foes.bout, foes.taken) == ("foe", 1, match.state.history[0].foe.name)
    assert list(foes.worth.values()) == pytest.approx([3 * no_20] * 3)
    assert talent.worth == pytest.approx({"Wall": 3 * no_20, "Fence": no_20, "Pillow": 0})
    shown = unstyled(offer_lines(offers)[-1])
    assert f"► {talent.taken}" in shown
    assert shown.replace("► ", "").endswith("Wall +2.6, Fence +0.9, Pillow 0.0")
