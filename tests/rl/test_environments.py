"""What every environment must do, whatever its mode."""

import copy
import json
import pickle
import random
import subprocess
import sys
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import dnd_arena
from dnd_arena import Game, InputError, rl
from dnd_arena.modes import MODE_NAMES, get_mode
from dnd_arena.rl import one_seat
from dnd_arena.rl.episode import ENVIRONMENTS

each_environment = pytest.mark.parametrize("name", ENVIRONMENTS)
DUELS = [name for name, (mode, _) in ENVIRONMENTS.items() if get_mode(mode).sides_taken == 2]
each_duel = pytest.mark.parametrize("name", DUELS)


def mode_of(name):
    return ENVIRONMENTS[name][0]


def make(name, **options):
    quick = {"opponent": "easy"} if name in DUELS else {}
    return gymnasium.make(f"dnd_arena.rl:{name}", **quick | options)


def number_of(env, action):
    return next(number for number, each in env.legal_actions().items() if each == action)


def play_out(env, seed):
    """Random actions to the end of an episode. Yields each step's results."""
    env.reset(seed=seed)
    chooser, over = random.Random(seed), False
    while not over:
        results = env.step(chooser.choice(np.flatnonzero(env.action_masks())))
        yield results
        over = results[2]


def test_every_mode_with_decisions_has_an_environment():
    assert {mode_of(name) for name in ENVIRONMENTS} == {m for m in MODE_NAMES if get_mode(m).bots}


@each_environment
def test_gymnasiums_checker_has_no_warning(name):
    with warnings.catch_warnings(action="error"):
        check_env(make(name, render_mode="ansi"))


@each_duel
def test_pettingzoos_tests_have_no_warning(name):
    with warnings.catch_warnings(action="error"):
        api_test(rl.env(mode_of(name), render_mode="ansi"), num_cycles=100)
        seed_test(lambda: rl.env(mode_of(name)), num_cycles=50)


@pytest.mark.parametrize(
    ("name", "kind"), [*((name, "sync") for name in ENVIRONMENTS), ("GauntletBout-v0", "async")]
)
def test_a_vector_environment_steps_as_its_members_would_alone(name, kind):
    options = {"opponent": "random"} if name in DUELS else {}
    spawn = {"context": "spawn"} if kind == "async" else {}
    envs = gymnasium.make_vec(f"dnd_arena.rl:{name}", 2, kind, spawn, **options)
    alone = make(name, **options)
    try:
        observations, infos = envs.reset(seed=5)
        expected, over = alone.reset(seed=6)[0], False
        for _ in range(40):
            assert np.array_equal(observations[1], expected)
            assert np.array_equal(infos["action_mask"], envs.call("action_masks"))
            actions = infos["action_mask"].argmax(axis=1)
            observations, _, _, _, infos = envs.step(actions)
            expected, _, over = (alone.reset()[0], 0, False) if over else alone.step(actions[1])[:3]
    finally:
        envs.close()


@each_environment
def test_an_episode_is_its_seeds_game_and_its_record_replays(name, cli, tmp_path):
    env = make(name)
    for observation, _, _, truncated, info in play_out(env, 3):
        assert observation in env.observation_space and not truncated and not info["refused"]
    assert not info["action_mask"].any()
    fight = env.game.result()
    game = Game(mode_of(name), b="easy" if name in DUELS else None, seed=3)
    for action in json.loads(fight.json)["actions"]:
        game.step(action)
    assert game.result() == fight
    (path := tmp_path / "episode.json").write_text(fight.json, "utf-8")
    assert cli("replay", path, "--verify").status == 0
    assert env.step(0)[1:4] == (0, True, False)


@each_duel
@pytest.mark.parametrize("seat", [0, 1])
def test_the_opponent_is_the_computer_and_the_reward_is_the_result(name, seat):
    env, rewards, over = make(name, seat=seat), [], False
    env.reset(seed=1)
    while not over:
        assert env.game.seat == seat
        _, reward, over, _, _ = env.step(number_of(env, env.game.suggest("easy")))
        rewards.append(reward)
    fight = dnd_arena.fight("easy", "easy", seed=1, mode=mode_of(name))
    assert json.loads(env.game.result().json)["actions"] == json.loads(fight.json)["actions"]
    assert not any(rewards[:-1]) and rewards[-1] == (1 if fight.winner == seat else -1)


@each_duel
def test_with_both_seats_each_legal_action_has_a_number_and_each_seat_its_reward(name):
    env, game, earned = rl.env(mode_of(name)), Game(mode_of(name), seed=2), {}
    env.reset(seed=2)
    for agent in env.agent_iter():
        observation, earned[agent], over, _, info = env.last()
        if over:
            env.step(None)
            continue
        legal = env.legal_actions()
        assert agent == f"player_{game.seat}" and observation in env.observation_space(agent)
        assert list(legal.values()) == game.legal_actions()
        assert sorted(legal) == np.flatnonzero(info["action_mask"]).tolist()
        assert not env.infos[f"player_{1 - game.seat}"]["action_mask"].any()
        action = game.suggest("easy")
        env.step(number_of(env, action))
        game.step(action)
    assert env.game.result() == game.result()
    assert earned == {f"player_{game.winner}": 1, f"player_{1 - game.winner}": -1}


@each_environment
def test_a_forbidden_action_changes_nothing(name, monkeypatch):
    monkeypatch.setattr(one_seat, "MOST_REFUSALS", 3)
    env = make(name)
    first, info = env.reset(seed=1)
    before, forbidden = env.game.result(), info["action_mask"].argmin()
    for attempt in (1, 2, 3):
        observation, reward, over, truncated, after = env.step(forbidden)
        assert (reward, over, truncated, after["refused"]) == (0, False, attempt == 3, True)
        assert np.array_equal(observation, first) and env.game.result() == before
    assert not env.step(info["action_mask"].argmax())[3]


def test_a_forbidden_action_leaves_the_turn_with_its_agent():
    env = rl.env("tactics")
    env.reset(seed=1)
    agent, before = env.agent_selection, env.game.result()
    env.step(env.action_masks().argmin())
    assert (env.agent_selection, env.game.result()) == (agent, before) and env.last()[4]["refused"]


@each_environment
def test_the_observation_does_not_depend_on_dice_still_to_be_rolled(name):
    env, seen = make(name), []
    spy = rl.bot(name, lambda observation, mask: (seen.append(observation), mask.argmax())[1])
    for _, (observation, _, over, _, _) in zip(range(15), play_out(env, 4), strict=False):
        if not over:
            spy(env.game.clone(seed="other dice"))
            assert np.array_equal(seen.pop(), observation)


@each_environment
def test_editing_what_was_returned_changes_nothing(name):
    env = make(name)
    observation, info = env.reset(seed=1)
    kept, mask = observation.copy(), env.action_masks()
    observation[:], info["action_mask"][:], env.action_masks()[:] = 7, 1, True
    env.legal_actions().clear()
    env.game.step(env.game.legal_actions()[0])
    again, _, _, _, info = env.step(mask.argmin())
    assert np.array_equal(again, kept) and np.array_equal(info["action_mask"], mask)


@each_environment
@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_as_the_original_does(name, duplicate):
    env = make(name)
    next(play_out(env, 1))
    twin, action = duplicate(env), env.action_masks().argmax()
    assert np.array_equal(twin.step(action)[0], env.step(action)[0])
    assert np.array_equal(twin.reset()[0], env.reset()[0])


@each_environment
def test_resets_without_a_seed_give_other_games(name):
    env = make(name)
    env.reset(seed=1)
    assert len({(env.reset(), env.game.result().seed)[1] for _ in range(3)} - {"1"}) == 3


@each_environment
def test_a_policy_plays_as_a_bot_on_the_command_line_as_it_does_in_its_environment(
    name, cli, tmp_path, monkeypatch
):
    monkeypatch.setattr("sys.path", [*sys.path])
    (tmp_path / "agent.py").write_text(
        "from dnd_arena import rl\n"
        "def policy(observation, mask):\n"
        "    return mask.nonzero()[0][int(observation.sum() * 100) % mask.sum()]\n"
        f"choose = rl.bot({name!r}, policy, otherwise='random')\n"
    )
    sides = [f"bot={tmp_path / 'agent.py'}:choose", *["easy"] * (name in DUELS)]
    record = cli("fight", *sides, "--mode", mode_of(name), "--seed", 1, "--json").json
    assert record["outcome"]
    if name != "GauntletBout-v0":  # in which the bot's random choices have dice of their own
        env, over = make(name), False
        observation = env.reset(seed=1)[0]
        while not over:
            legal = np.flatnonzero(env.action_masks())
            observation, _, over, _, _ = env.step(legal[int(observation.sum() * 100) % len(legal)])
        assert json.loads(env.game.result().json)["actions"] == record["actions"]


def first_legal(observation, mask):
    return mask.argmax()


def test_a_policys_bot_can_be_copied_for_a_worker():
    bot, game = rl.bot("Tactics-v0", first_legal), Game("tactics", seed=1)
    assert pickle.loads(pickle.dumps(bot))(game) == bot(game)


@each_environment
def test_every_position_renders_as_plain_text(name):
    env = make(name, render_mode="ansi")
    steps = play_out(env, 1)
    texts = [env.render() for _ in zip(range(12), steps, strict=False)]
    list(steps)
    assert len({*texts, env.render()}) > 3 and all("\x1b" not in text for text in texts)
    assert make(name).render() is None


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: make("Tactics-v0", opponent="hrad"), "nearest: hard"),
        (lambda: make("Tactics-v0", b="hard"), "side B has a bot already"),
        (lambda: make("Tactics-v0", seat=2), "the seat in Tactics-v0 is 0 or 1, not '2'"),
        (lambda: make("Tactics-v0", a="map=Ruins", b="map=random"), "different maps"),
        (lambda: make("Gauntlet-v0", opponent="easy"), "has no opponent"),
        (lambda: make("Gauntlet-v0", a="tier=9"), "side A: tier"),
        (lambda: rl.env("tactics", render_mode="human"), "render mode"),
        (lambda: rl.env("gauntlet"), r"use gymnasium.make\(\"dnd_arena.rl:Gauntlet-v0"),
        (lambda: rl.env("arena"), "has no decisions"),
        (lambda: rl.bot("Tactic-v0", max), "nearest: Tactics-v0"),
        (lambda: rl.bot("Tactics-v0", max)(Game("skirmish")), "plays tactics, not skirmish"),
        (lambda: rl.bot("Tactics-v0", lambda _, mask: mask.argmin())(Game("tactics")), "forbids"),
    ],
)
def test_bad_input_names_the_cause(attempt, message):
    with pytest.raises(InputError, match=message):
        attempt()


@pytest.mark.parametrize("action", [-1, 727, 1.0, None, "1", np.zeros(2, int)], ids=repr)
def test_an_action_outside_the_space_is_an_error(action):
    env = make("Tactics-v0")
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(action)
    env.reset(seed=1)
    with pytest.raises(InputError, match="a whole number from 0 to 726"):
        env.step(action)


def test_without_the_extra_the_error_says_how_to_install_it():
    code = "import sys; sys.modules['gymnasium'] = None; import dnd_arena.rl"
    error = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    last = error.splitlines()[-1]
    assert last.startswith("ModuleNotFoundError: dnd_arena.rl needs gymnasium")
    assert "-m pip install" in last and ".[rl]" in last
