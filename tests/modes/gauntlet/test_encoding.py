"""The numbers of the Gauntlet's environments, against `observe()` and the manual's formulas."""

import random
from typing import get_args

import gymnasium
import numpy as np
import pytest
from msgspec.structs import replace
from pytest import approx

from dnd_arena import InputError
from dnd_arena.modes.gauntlet.encoding.bout import BOUT_ACTIONS, numbered_choices
from dnd_arena.modes.gauntlet.rules.actions import Place, UseTrick
from dnd_arena.modes.gauntlet.rules.bout import Bout, choices
from dnd_arena.modes.gauntlet.rules.tricks import TrickKind
from dnd_arena.modes.gauntlet.sides import parse_fighter
from tests.modes.gauntlet.rules.bouts import CONTENT, VETERAN, foe, trick, with_foes

AMOUNTS = {"nudge": 3, "raise": 4, "set": 13, "shift": 5}


def bout_with(dice, *tricks):
    fields = dict(field.split("=") for field in VETERAN.split(","))
    fighter = replace(parse_fighter(CONTENT, fields), tricks=tricks)
    return Bout(fighter, foe(), 30, 3, 40, 0, dice)


def positions(name, seed):
    """Each position of an episode of random play that never yields."""
    env, chooser = gymnasium.make(f"dnd_arena.rl:{name}"), random.Random(seed)
    observation, reward, over = env.reset(seed=seed)[0], 0, False
    while not over:
        yield env, env.split(observation), reward
        numbers = [n for n, action in env.legal_actions().items() if action["type"] != "yield"]
        observation, reward, over, _, _ = env.step(chooser.choice(numbers))
    yield env, env.split(observation), reward


def test_a_worked_example_of_the_numbers_in_a_round():
    numbered = numbered_choices(
        bout_with((17, 2, 9), trick("reroll"), trick("nudge", 2), trick("copy"))
    )
    assert [numbered[0], numbered[5]] == [Place(2, 9, 17), Place(17, 9, 2)]
    assert numbered[6 + 2] == UseTrick("Reroll", (17,), ())
    assert numbered[24 + 3 * 4 + 1] == UseTrick("Nudge", (9,), (11,))
    assert 24 + 3 * 1 + 0 not in numbered  # 2 cannot go down by 2
    assert numbered[42 + 1] == UseTrick("Copy", (2, 17), (17, 17))


@pytest.mark.parametrize("kind", get_args(TrickKind))
@pytest.mark.parametrize("dice", [(12, 4, 8), (7, 20, 7), (10, 10, 10), (1, 20, 19)])
def test_each_choice_has_one_number(kind, dice):
    others = trick("flip"), trick("reroll"), trick("nudge", 3)
    last = replace(trick(kind, AMOUNTS.get(kind, 0)), name="Last")
    bout = bout_with(dice, *others, last)
    numbered = numbered_choices(bout)
    assert sorted(map(repr, numbered.values())) == sorted(map(repr, choices(bout)))
    assert max(numbered) < BOUT_ACTIONS


def test_a_whole_run_has_every_action_and_its_rewards_add_up_to_the_score(small_gauntlet):
    no_rest = replace(CONTENT, terms=replace(CONTENT.terms, rest=0))
    small_gauntlet(with_foes(hp=9, threat=40, content=no_rest))
    first = {"place": 0, "trick": 6, "yield": 78, "leave_sand": 79, "enlist": 80}
    first |= {"challenge": 104, "buy": 110, "heal": 120, "learn": 122, "take_trophy": 122}
    total, kinds = 0, set()
    for env, parts, reward in positions("Gauntlet-v0", 1):
        view, legal, total = env.game.observe(forecasts=False), env.legal_actions(), total + reward
        assert sorted(map(repr, legal.values())) == sorted(map(repr, env.game.legal_actions()))
        assert parts["run"][[0, 2]] == approx([view["bout_number"] / 15, view["gold"] / 100])
        assert parts["owned"].sum() == len(view.get("perks", ()))
        prices = [ware["price"] / 100 for ware in view.get("market", ())]
        assert parts["market"][:, 1] == approx(prices + [0] * (10 - len(prices)))
        assert parts["offers"].any() == ("offers" in view)
        assert parts["dare"].any() == bool(view.get("dare"))
        for number, action in legal.items():
            kinds.add(kind := action["type"])
            assert first[kind] == max(start for start in first.values() if start <= number)
            if kind == "buy":
                assert view["market"][number - 110]["name"] == action["item"]
            elif kind == "challenge":
                dare, place = divmod(number - 104, 3)
                assert (view["offers"][place]["foe"]["name"], dare) == (
                    action["foe"],
                    action["dare"],
                )
    assert kinds == set(first) and view["phase"] == "champion"
    assert total == approx(view["score"] / 1000) and total > 1


def test_the_placings_are_those_that_observe_gives(small_gauntlet):
    for seed in range(5):
        for env, parts, _ in while_it_lasts(positions("GauntletBout-v0", seed)):
            view = env.game.observe()
            bout, legal = view["bout"], list(env.legal_actions().items())
            assert parts["gladiator"][0] == approx(view["hp"] / 50)
            dice = [face / 20 for face in sorted(bout["dice"])]
            assert parts["round"][:5] == approx([*dice, bout["foe_hp"] / 50, bout["stamina"] / 3])
            for option in bout["options"]:
                row = parts["placings"][next(n for n, it in legal if it == option["action"])]
                dealt = min(option["mean_damage"], bout["foe_hp"])
                assert row[[0, 3]] == approx([dealt / 10, option["kept"] / 20])
                flags = [option[key] for key in ("hit", "held", "kill_chance", "death_chance")]
                assert row[4:8].tolist() == flags
                (coming,) = (it for it in bout["foe"]["intents"] if it["name"] in option["next"])
                assert row[10] == approx(coming["damage"] / 10)


def while_it_lasts(steps):
    return (step for step in steps if step[0].action_masks().any())


def test_a_bouts_rewards_are_its_hit_points_and_a_death_costs_the_maximum_again(small_gauntlet):
    for damage, dies in ((1, False), (200, True)):
        small_gauntlet(with_foes(hp=30, threat=60, damage=damage))
        steps = list(positions("GauntletBout-v0", 1))
        view, total = steps[0][0].game.observe(), sum(reward for _, _, reward in steps)
        full = view["fighter"]["max_hp"]
        assert (view["phase"] == "dead") == dies
        assert total == (-2 * full if dies else view["hp"] - full) < 0


def test_best_play_earns_the_exact_value_on_average(small_gauntlet):
    env, surprises = gymnasium.make("dnd_arena.rl:GauntletBout-v0"), []
    for seed in range(12):
        env.reset(seed=seed)
        expected, earned, over = env.exact_values().max(), 0, False
        while not over:
            values = env.exact_values()
            assert np.array_equal(np.isfinite(values), env.action_masks())
            _, reward, over, _, _ = env.step(values.argmax())
            earned += reward
        assert reward == approx(values.max())  # the last blow leaves nothing to chance
        surprises.append(earned - expected)
    assert abs(np.mean(surprises)) < 3 * np.std(surprises) / len(surprises) ** 0.5


def test_a_whole_run_has_no_exact_values():
    env = gymnasium.make("dnd_arena.rl:Gauntlet-v0")
    env.reset(seed=1)
    with pytest.raises(InputError, match="not solved exactly"):
        env.exact_values()
