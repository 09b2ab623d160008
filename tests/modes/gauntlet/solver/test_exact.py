"""The round and the solver against an oracle that shares no code with them."""

import random
from functools import cache

import pytest
from msgspec.structs import replace

from dnd_arena.core.dice import Dice
from dnd_arena.core.errors import InputError
from dnd_arena.modes.gauntlet.bots.rounds import best_for_this_round, best_placing, best_play
from dnd_arena.modes.gauntlet.rules.actions import Place
from dnd_arena.modes.gauntlet.rules.bout import begin_bout, choices, play_round, preview, use_trick
from dnd_arena.modes.gauntlet.rules.tricks import TrickKind, changed
from dnd_arena.modes.gauntlet.solver.solutions import solution_for
from tests.modes.gauntlet.rules.bouts import BRUTE, effect, fighter, foe, intent, position, trick
from tests.modes.gauntlet.solver.oracle import Oracle, Sides, one_round, reachable, true_of_sides

# Each case has some tricks, some effects of the gladiator's, and some traits of the foe's first
# intent. The numbers around them are drawn.
CASES = {
    "healing": (
        [trick("nudge", 2), trick("double")],
        [effect("attack even", heal=2), effect("pair", strikes=1), effect("glancing", block=1)],
        {"thorns": 1, "if_hit": {"B": 1}},
    ),
    "poison": (
        [trick("flip"), trick("copy", cost=2)],
        [effect("all odd", poison=1), effect("poisoned", "hit", stamina=1)],
        {"effects": (effect(turns=True),), "if_held": {"A": 1, "B": 2}},
    ),
    "the last hit": (
        [trick("shift", 5), trick("halve")],
        [effect("hit last round", defence=4), effect("attack 1-4", hits=True)],
        {"drain": 1, "if_clean": {"B": 1}, "if_rested": {"A": 1}},
    ),
    "stamina": (
        [trick("average"), trick("set", 7)],
        [
            effect("stamina 0", attack=5),
            effect("strikes 2+", stamina=1),
            effect("run", doubles=True),
        ],
        {"tax": 1, "if_heavy": {"B": 1}, "effects": (effect("keep 15+", grow=-9),)},
    ),
    "health": (
        [trick("raise", 4)],
        [effect("not bloodied", critical=5), effect("health 1-2", "defence 1-6", ripostes=True)],
        {"soak": 1, "effects": (effect("not defence odd", fails=True), effect("miss", harm=1))},
    ),
    "fury": (
        [trick("nudge", 1, cost=2)],
        [effect("attack spare 0", extra=2), effect("foe bloodied", "lower attacks", holds=True)],
        {"exposed": 1, "effects": (effect("attack even", misses=True),)},
    ),
}


def drawn_bout(case, dice, size=1):
    tricks, effects, traits = CASES[case]

    def drawn(name, **more):
        numbers = {"threat": dice.randint(16, 24), "ac": dice.randint(14, 20)}
        numbers |= {"damage": dice.randint(1, 3) * size, "chip": dice.randint(0, 1)}
        return intent(name=name, next={"A": dice.randint(1, 3), "B": 2}, **numbers | more)

    fury = {"fury": 1, "fury_threat": 2} if case == "fury" else {}
    who = fighter(*effects, tricks=tricks, max_hp=3 * size, stamina=2, damage=1)
    who = replace(who, critical_from=dice.randint(18, 20), critical_strikes=dice.randint(2, 3))
    return who, foe(drawn("A", **traits), drawn("B"), hp=4 * size, **fury)


def drawn_position(who, against, dice):
    poisons = any(each.poison for each in who.effects)
    now = Sides(
        dice.randint(1, who.max_hp),
        dice.randint(1, against.hp),
        dice.randrange(2),
        dice.randint(0, who.stamina),
        poisons and dice.random() < 0.5,
        dice.random() < 0.5,
    )
    fields = now._asdict()
    fields["intent_place"] = fields.pop("intent")
    return now, position(tuple(dice.choices(range(1, 21), k=3)), who, against, **fields)


@cache
def solved(case):
    who, against = drawn_bout(case, random.Random(case))
    return Oracle(who, against), solution_for(who, against, who.max_hp, "odds")


def test_the_cases_have_every_kind_of_trick():
    kinds = {each.does for tricks, _, _ in CASES.values() for each in tricks}
    assert kinds | {"reroll"} == set(TrickKind.__args__)


@pytest.mark.parametrize("case", CASES)
def test_a_round_goes_as_the_oracle_has_it(case):
    dice = random.Random(1)
    for _ in range(30):
        who, against = drawn_bout(case, dice, size=5)
        for _ in range(20):
            now, bout = drawn_position(who, against, dice)
            true = true_of_sides(who, against, now)
            expected = one_round(who, against, against.intents[now.intent], true, *bout.dice)
            after = preview(bout, Place(*bout.dice))
            result = after.result
            assert (result.dealt, result.healed, result.taken, result.stamina) == expected[:4]
            assert (result.kept, result.poisoned) == (
                expected.kept,
                expected.poisons | now.poisoned,
            )
            assert list(map(against.place_of, after.next)) == [each for each, _ in expected.then]


@pytest.mark.parametrize("case", CASES)
def test_the_value_and_the_chance_of_death(case):
    oracle, solution = solved(case)
    for hp in range(1, oracle.who.max_hp + 1):
        value, lives = oracle.start(hp)
        assert solution.odds(hp)[:2] == pytest.approx((value, 1 - lives), abs=1e-9)
        plain = solution_for(oracle.who, oracle.foe, hp)
        assert plain.start_value(hp) == pytest.approx(value, abs=1e-9)
    assert 1e-6 < solution.odds(1).death < 0.999


@pytest.mark.parametrize("case", CASES)
def test_every_choice_and_its_value(case):
    (oracle, solution), dice = solved(case), random.Random(2)
    who, against = oracle.who, oracle.foe
    for _ in range(25):
        now, bout = drawn_position(who, against, dice)
        now = now._replace(hit_last=now.hit_last and "hit last round" in oracle.tested)
        true, hand = true_of_sides(who, against, now), tuple(sorted(bout.dice))
        values, offered = solution.choice_values(bout), {each.name: set() for each in who.tricks}
        assert list(values) == choices(bout)
        for choice, value in values.items():
            if isinstance(choice, Place):
                faces = choice.attack, choice.defence, choice.keep
                result = one_round(who, against, against.intents[now.intent], true, *faces)
                assert value == pytest.approx(oracle.after(now, result)[0], abs=1e-9)
                continue
            paid = oracle.paid(now, next(each for each in who.tricks if each.name == choice.trick))
            after = tuple(sorted(changed(hand, choice.old, choice.new or (0,))))
            worth = oracle.hands(paid)[after] if choice.new else oracle.pairs(paid)[after[1:]]
            assert value == pytest.approx(worth[0], abs=1e-9)
            offered[choice.trick].add(after)
        for each in who.tricks[1:]:
            can_pay = oracle.paid(now, each).stamina >= 0
            assert offered[each.name] == (
                reachable(each.does, each.amount, hand) if can_pay else set()
            )
        assert max(values.values()) == pytest.approx(oracle.hands(now)[hand][0], abs=1e-9)


@pytest.mark.parametrize("case", ["poison", "the last hit", "stamina", "fury"])
def test_expected_wounds_are_those_of_a_gladiator_that_cannot_die(case):
    who, against = drawn_bout(case, random.Random(3))
    sturdy = replace(who, max_hp=20)  # four rounds of the worst blow leave it standing
    wounds = solution_for(sturdy, against, 20, "wounds").start_value(20)
    assert 20 + wounds == pytest.approx(solution_for(sturdy, against, 20).start_value(20), abs=1e-9)
    assert wounds < 0


def test_a_bout_past_the_limit_is_refused_before_any_work():
    intents = [intent(name=name, next={"Cut": 1}) for name in ("Cut", *"BCDEFGH")]
    with pytest.raises(InputError, match=r"5,600,000 positions, and the solver's limit is"):
        solution_for(fighter(max_hp=200, stamina=6), foe(*intents, hp=500), 200)
    # With few positions but many hit points, it is the working arrays that would be too large.
    with pytest.raises(InputError, match=r"needs 150 MB to solve, and the solver's limit is 112"):
        solution_for(fighter(max_hp=200, stamina=6), foe(*intents, hp=12), 200, "odds")


def mistakes_a_bout(choose, hp, *effects, bouts=10):
    who = fighter(effect("pair", strikes=1), *effects, tricks=[trick("flip")])
    against, cost = replace(BRUTE, hp=24), 0
    judge = solution_for(who, against, who.max_hp)
    for seed in range(bouts):
        bout = begin_bout(who, against, hp, dice := Dice(seed))
        while not bout.is_over:
            action, values = choose(bout), judge.choice_values(bout)
            cost += max(values.values()) - values[action]
            bout, _ = (play_round if isinstance(action, Place) else use_trick)(bout, action, dice)
    return cost / bouts


@pytest.mark.parametrize("hp", [30, 14, 5])
def test_hard_gives_up_under_a_tenth_of_a_hit_point_a_bout(hp):
    assert mistakes_a_bout(best_play, hp) < 0.1


def test_hard_knows_that_healing_stops_at_full_health():
    assert mistakes_a_bout(best_play, 30, effect("strikes 3+", heal=3), bouts=20) < 0.1


def test_normal_gives_up_less_than_easy():
    assert mistakes_a_bout(best_for_this_round, 30) < mistakes_a_bout(best_placing, 30)
