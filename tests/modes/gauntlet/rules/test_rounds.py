"""The round, by worked examples and by what must always hold.

The gladiator has +4 attack, +5 defence and strikes for 5. The foe's Cut has armor class 14, threat
16 and 9 damage, so a 10 hits it and an 11 holds it.
"""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from dnd_arena.core.dice import Dice
from dnd_arena.core.errors import IllegalActionError
from dnd_arena.modes.gauntlet.rules.actions import Place, UseTrick
from dnd_arena.modes.gauntlet.rules.bout import begin_bout, choices, play_round, preview, use_trick
from dnd_arena.modes.gauntlet.rules.tracks import faces_text, tracks
from dnd_arena.modes.gauntlet.rules.tricks import uses_of
from tests.modes.gauntlet.rules.bouts import (
    BRUTE,
    ahead,
    effect,
    fighter,
    foe,
    intent,
    position,
    run_in_bout,
    trick,
)


def cut(**changes):
    return foe(intent(**changes), intent(name="Other"))


def test_a_bout_starts_with_three_new_dice_two_stamina_and_the_first_intent():
    bout, dice = begin_bout(fighter(), BRUTE, 17, Dice(4)), Dice(4)
    assert bout.dice == (dice.roll(20), dice.roll(20), dice.roll(20))
    assert (bout.hp, bout.stamina, bout.foe_hp, bout.intent.name) == (17, 2, 48, "Jab")
    assert begin_bout(fighter(stamina=1), BRUTE, 17, Dice(4)).stamina == 1


def test_the_kept_die_comes_back_beside_two_new_ones():
    following = [play_round(position(), Place(3, 14, 6), Dice(n))[0].dice for n in range(200)]
    assert [set(column) for column in zip(*following, strict=True)] == [{6}, *[{*range(1, 21)}] * 2]


def test_the_next_intent_is_drawn_by_its_weights():
    jab = position(against=BRUTE)
    names = [play_round(jab, Place(*jab.dice), Dice(n))[0].intent.name for n in range(1000)]
    assert set(names) == {"Jab", "Windup"} and names.count("Jab") == pytest.approx(300, abs=45)


@pytest.mark.parametrize(("dice", "count"), [((1, 2, 3), 6), ((2, 2, 3), 3), ((2, 2, 2), 1)])
def test_each_different_placing_is_a_choice(dice, count):
    assert len(choices(position(dice, stamina=0))) == count


@pytest.mark.parametrize(("die", "dealt"), [(1, 1), (9, 1), (10, 5), (14, 5), (15, 7), (20, 12)])
def test_an_attack_grazes_hits_is_clean_or_is_critical(die, dealt):
    assert ahead((die, 1, 1)).foe_hp == 40 - dealt


def test_only_a_20_hits_any_armor_and_a_critical_must_hit():
    keen = position(who=fighter(critical_from=18, critical_strikes=3), against=cut(ac=40))
    assert [preview(keen, Place(die, 1, 1)).result.dealt for die in (19, 20)] == [1, 15]
    keen = replace(keen, foe=cut(ac=20))
    assert [preview(keen, Place(die, 1, 1)).result.dealt for die in (17, 18)] == [5, 15]


@pytest.mark.parametrize(
    ("die", "taken", "dealt"),
    [(6, 9, 1), (7, 6, 1), (10, 6, 1), (11, 2, 1), (14, 2, 1), (15, 2, 6)],
)
def test_a_defence_fails_glances_holds_or_ripostes(die, taken, dealt):
    after = ahead((1, die, 1), against=cut(chip=2))
    assert (after.hp, after.foe_hp) == (30 - taken, 40 - dealt)


def test_a_20_holds_any_threat_and_nothing_ripostes_against_a_foe_that_does_not_strike():
    assert [ahead((1, die, 1), against=cut(threat=50))[1:3] for die in (19, 20)] == [
        (21, 39),
        (30, 34),
    ]
    assert ahead((1, 20, 1), against=cut(threat=0, damage=0)).foe_hp == 39


@pytest.mark.parametrize(("foe_hp", "hp"), [(5, 9), (6, 0)])
def test_a_foe_that_is_killed_deals_nothing(foe_hp, hp):
    assert ahead((10, 1, 1), against=cut(thorns=3), foe_hp=foe_hp, hp=9).hp == hp


def test_one_stamina_is_regained_up_to_the_most():
    assert [ahead((1, 1, 1), stamina=stamina).stamina for stamina in range(4)] == [1, 2, 3, 3]
    assert [ahead((1, die, 1), against=cut(drain=4)).stamina for die in (10, 11)] == [0, 3]


def test_every_number_of_the_round_is_content():
    numbers = {"graze": 2, "clean_margin": 1, "clean_bonus": 4, "regain": 0}
    rules = replace(fighter().rules, **numbers, glancing_margin=1, riposte_margin=1)
    bout = position(who=fighter(rules=rules))
    outcomes = [preview(bout, Place(*dice))[1:4] for dice in ((1, 9, 1), (11, 10, 1), (10, 12, 1))]
    assert outcomes == [(21, 38, 2), (25, 31, 2), (30, 30, 2)]


@pytest.mark.parametrize(
    ("does", "amount", "results"),
    [
        ("nudge", 1, "2:1 2:3 11:10 11:12 20:19"),
        ("raise", 10, "2:12 11:20"),
        ("flip", 0, "2:19 11:10 20:1"),
        ("double", 0, "2:4"),
        ("halve", 0, "2:1 11:6 20:10"),
        ("set", 11, "2:11 20:11"),
        ("shift", 10, "2,11:12,1 2,20:12,10 11,20:20,10 20,11:20,1"),
        ("average", 0, "2,11:7,7 2,20:11,11 11,2:7,7 11,20:16,16 20,2:11,11 20,11:16,16"),
        ("copy", 0, "2,11:11,11 2,20:20,20 11,2:2,2 11,20:20,20 20,2:2,2 20,11:11,11"),
    ],
)
def test_what_each_trick_can_do(does, amount, results):
    uses = uses_of(trick(does, amount), (2, 11, 20))
    shown = (":".join(",".join(map(str, faces)) for faces in (use.old, use.new)) for use in uses)
    assert " ".join(shown) == results


def test_a_trick_costs_its_price_and_the_tax_and_may_be_used_again():
    bout = position(who=fighter(tricks=[trick("flip")], stamina=6), against=cut(tax=1), stamina=5)
    for old in (6, 15):
        flip = UseTrick("Flip", (old,), (21 - old,))
        assert flip in choices(bout)
        bout, _ = use_trick(bout, flip, Dice(1))
    assert (bout.dice, bout.stamina, len(choices(bout))) == ((14, 6, 3), 1, 6)


@pytest.mark.parametrize(
    ("dice", "effects", "expected"),
    [
        ((2, 1, 1), [effect("attack 1-3", hits=True)], {"dealt": 5}),
        ((19, 1, 1), [effect(misses=True, hits=True)], {"dealt": 1}),
        ((20, 1, 1), [effect(misses=True)], {"dealt": 12}),
        ((1, 2, 1), [effect(holds=True)], {"dealt": 1, "taken": 0}),
        ((1, 2, 1), [effect(ripostes=True)], {"dealt": 6, "taken": 0}),
        ((1, 19, 1), [effect(fails=True)], {"dealt": 1, "taken": 9}),
        ((8, 9, 1), [effect(attack=2, defence=2)], {"dealt": 5, "taken": 0}),
        ((17, 1, 1), [effect(critical=3)], {"dealt": 12}),
        ((10, 15, 1), [effect(doubles=True), effect(strikes=1)], {"strikes": 6}),
        ((10, 1, 1), [effect(doubles=True), effect("pair", doubles=True)], {"strikes": 3}),
        ((10, 15, 1), [effect("strikes 2+", damage=2, extra=3)], {"dealt": 17}),
        ((10, 1, 1), [effect(damage=-9)], {"dealt": 1}),
        ((1, 1, 1), [effect(block=20, harm=2, heal=5)], {"taken": 2, "healed": 0}),
        ((1, 1, 17), [effect(grow=5)], {"kept": 20}),
        ((1, 1, 3), [effect(grow=2, turns=True)], {"kept": 16}),
        ((1, 1, 3), [effect(turns=True), effect("pair", turns=True)], {"kept": 3}),
    ],
)
def test_each_change_that_an_effect_can_make(dice, effects, expected):
    result = ahead(dice, *effects).result
    assert {name: getattr(result, name) for name in expected} == expected


def test_healing_comes_before_the_blow_and_stops_at_full_health():
    assert [ahead((10, 1, 1), effect(heal=4), hp=hp).hp for hp in (5, 6, 28)] == [0, 1, 21]


def test_poison_works_from_the_next_round_and_only_the_strongest():
    bout = position((10, 1, 1), fighter(effect("hit", poison=2), effect("critical", poison=3)))
    bout, blows = play_round(bout, Place(10, 1, 1), Dice(1))
    assert (blows.dealt, bout.hit_last, preview(bout, Place(1, 1, 1)).result.dealt) == (5, True, 4)


def test_fury_begins_in_the_round_after_the_foe_is_brought_to_half():
    angry = foe(fury=3, fury_threat=2)
    assert [ahead((10, 11, 1), against=angry, foe_hp=hp).taken for hp in (21, 20)] == [0, 6]


@pytest.mark.parametrize(
    ("dice", "then"),
    [
        ((1, 1, 1), "A"),
        ((10, 1, 1), "B"),
        ((10, 11, 1), "C"),
        ((15, 11, 1), "D"),
        ((15, 15, 1), "E"),
    ],
)
def test_of_the_reactions_that_a_round_sets_off_the_last_counts(dice, then):
    fields = zip(("if_rested", "if_hit", "if_held", "if_clean", "if_heavy"), "ABCDE", strict=True)
    wary = intent(**{field: {name: 1} for field, name in fields})
    assert ahead(dice, against=foe(wary, *(intent(name=name) for name in "ABCDE"))).next == {
        then: 1
    }


def test_a_trick_that_rolls_nothing_can_be_undone_but_not_a_reroll_or_a_round():
    match = run_in_bout()
    before, nudge = match.state, match.decision.actions[-2]
    assert nudge.trick == "Nudge" and match.act(nudge).state != before
    match.undo(0)
    assert match.state == before
    for action in (UseTrick("Reroll", before.bout.dice[:1], ()), None):
        match.act(action or match.decision.actions[0])
        with pytest.raises(IllegalActionError, match="nothing to take back"):
            match.undo(0)


def test_nothing_done_before_a_roll_changes_it():
    def rolled(seed, nudge, die):
        match = run_in_bout(seed)
        match.play_back([match.decision.actions[-2]] if nudge else [])
        (used,) = match.act(UseTrick("Reroll", (match.state.bout.dice[die],), ())).events
        return used.new, match.act(match.decision.actions[0]).state.bout.dice[1:]

    rolls = [
        {rolled(seed, nudge, die) for nudge in (0, 1) for die in range(3)} for seed in range(5)
    ]
    assert [len(each) for each in rolls] == [1] * 5 and len(set.union(*rolls)) == 5


def test_a_second_reroll_is_a_new_roll():
    def twice(match):
        for _ in range(2):
            yield match.act(UseTrick("Reroll", match.state.bout.dice[:1], ())).events[0].new

    assert sum(len(set(twice(run_in_bout(seed)))) == 2 for seed in range(20)) > 15


ONE_DIE = [
    effect("attack 1-4", hits=True, extra=2),
    effect("attack odd", misses=True),
    effect("attack spare 0-1", strikes=1),
    effect("clean hit", extra=3),
    effect("defence 1-3", ripostes=True),
    effect("defence even", fails=True),
    effect("glancing", block=2),
    effect("keep 15+", grow=-4),
    effect("keep odd", turns=True),
    effect("stamina 0", damage=2),
    effect("bloodied", defence=3),
]
PATTERNS = [effect("pair", doubles=True), effect("all odd", heal=3, poison=2, stamina=6)]
faces = st.integers(1, 20)
intents = st.builds(
    intent,
    threat=st.integers(0, 30),
    damage=st.integers(2, 12),
    chip=st.integers(0, 2),
    ac=st.integers(5, 30),
    drain=st.integers(0, 3),
    tax=st.integers(0, 1),
    soak=st.integers(0, 9),
)


@given(intents, faces, faces, st.integers(1, 20), st.integers(15, 20), st.integers(1, 4))
def test_damage_is_in_range_and_a_critical_multiplies_strikes(cut, a, d, damage, keen, times):
    who = fighter(damage=damage, critical_from=keen, critical_strikes=times)
    for attack in (a, keen, 20):
        result = preview(position(who=who, against=foe(cut)), Place(attack, d, 1)).result
        strikes = (times if attack >= keen else 1) * result.hit + result.riposte
        assert result.dealt - strikes * max(damage - cut.soak, 1) in (
            (0, 2) if result.hit else (1,)
        )
        assert cut.chip <= result.taken <= cut.damage


@given(intents, st.lists(st.sampled_from(ONE_DIE + PATTERNS), max_size=5), st.integers(0, 2**32))
def test_any_bout_ends_in_range_and_each_round_is_its_preview(cut, effects, seed):
    who, dice = fighter(*effects, tricks=[trick("shift", 4), trick("halve")]), Dice(seed)
    bout = begin_bout(who, foe(cut), 30, dice)
    while not bout.is_over:
        before, action = bout, dice.choice(choices(bout))
        if isinstance(action, UseTrick):
            bout, _ = use_trick(bout, action, dice)
            assert bout.stamina < before.stamina and bout.foe_hp == before.foe_hp
        else:
            seen, (bout, blows) = preview(bout, action), play_round(bout, action, dice)
            assert (bout.hp, bout.foe_hp, bout.stamina, blows.taken, blows.healed) == seen[1:6]
            assert bout.foe_hp < before.foe_hp and (bout.hp or bout.foe_hp)
            assert bout.is_over or bout.dice[0] == seen.result.kept
        assert 0 <= bout.stamina <= 3 and 0 <= bout.hp <= 30
        assert set(bout.dice) <= set(range(1, 21))


@given(
    intents, st.lists(st.sampled_from(ONE_DIE), max_size=4), st.integers(0, 3), st.integers(1, 30)
)
def test_the_tracks_add_up_to_the_preview_when_no_pattern_counts(cut, effects, stamina, hp):
    bout = position(who=fighter(*effects), against=foe(cut), stamina=stamina, hp=hp)
    attack, defence, keep = tracks(bout.fighter, bout.intent, bout.situation)
    for a, d, k in ((face, face * 7 % 20, face * 3 % 20) for face in range(20)):
        result = preview(bout, Place(a + 1, d + 1, k + 1)).result
        assert (result.hit, result.held) == (attack[a].works, defence[d].works)
        assert result.dealt == attack[a].amount + defence[d].riposte
        assert (result.taken, result.kept) == (defence[d].amount, keep[k].amount)


@pytest.mark.parametrize(
    ("listed", "text"),
    [
        (range(11, 21), "11+"),
        ([1, 2, 3, 13, 20], "1-3, 13, 20"),
        (range(2, 21, 2), "even"),
        ([*range(1, 20, 2), 20], "odd"),
        (range(10, 21, 2), "even 10+"),
        ([], "none"),
    ],
)
def test_faces_in_words(listed, text):
    assert faces_text(listed) == text
