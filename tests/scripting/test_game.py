import copy
import cProfile
import json
import pickle
import random
import tracemalloc

import numpy
import pytest

import dnd_arena
from dnd_arena import Game, InputError
from dnd_arena.modes import MODE_NAMES, get_mode

each_mode = pytest.mark.parametrize("mode", [name for name in MODE_NAMES if get_mode(name).bots])


def play(game, steps, seed=0):
    """Random actions. Returns them, and their events."""
    chooser, actions, events = random.Random(seed), [], []
    while game.seat is not None and len(actions) < steps:
        actions.append(chooser.choice(game.legal_actions()))
        events += game.step(actions[-1])
    return actions, events


def finish(game):
    events = []
    while game.seat is not None:
        events += game.step(game.suggest("easy"))
    return events


def verified(fight, tmp_path):
    path = tmp_path / "record.json"
    path.write_text(fight.json, "utf-8")
    return dnd_arena.replay(path)


@each_mode
def test_actions_and_events_are_those_of_the_record(mode, tmp_path):
    game = Game(mode, seed=1)
    opening = json.loads(game.result().json)["events"]
    actions, events = play(game, 60)
    while game.seat is not None:
        actions.append(game.suggest("easy"))
        events += game.step(actions[-1])
    fight = game.result()
    record = json.loads(fight.json)
    assert (record["actions"], record["events"]) == (actions, opening + events)
    assert game.winner == fight.winner == record["outcome"]["winner"]
    assert verified(fight, tmp_path) == fight
    assert (game.seat, game.legal_actions()) == (None, [])
    for attempt in (lambda: game.step(actions[-1]), game.suggest):
        with pytest.raises(InputError, match="the match is over"):
            attempt()


@each_mode
def test_following_the_suggestions_gives_the_computers_fight(mode):
    sides = ["easy"] * get_mode(mode).sides_taken
    game = Game(mode, *sides, seed="dragon")
    finish(game)
    assert game.result() == dnd_arena.fight(*sides, seed="dragon", mode=mode)


@each_mode
def test_what_is_observed_is_json_of_its_own_with_no_seed(small_gauntlet, mode):
    game = Game(mode, seed="secret-seed")
    for steps in (0, 1, 1, 5, 20, None):
        finish(game) if steps is None else play(game, steps)
        view = game.observe()
        text = json.dumps(view, allow_nan=False)
        assert json.loads(text) == view and "secret-seed" not in text
        assert (view["mode"], view["seat"]) == (mode, game.seat) and len(view) > 2
        view.clear()
        assert game.observe() == json.loads(text)


@each_mode
def test_without_forecasts_the_position_is_the_same_and_far_less_is_worked_out(
    small_gauntlet, mode
):
    def calls_made(**options):
        with cProfile.Profile() as profile:
            game.observe(**options)
        return sum(entry.callcount for entry in profile.getstats())

    game = Game(mode, seed="unsolved")
    play(game, 1)
    assert 2 * calls_made(forecasts=False) < calls_made()
    bare, full = game.observe(forecasts=False), game.observe()
    changed = {key for key in full if bare[key] != full[key]}
    assert changed and changed <= {"offers", "bout", "attacks", "danger", "options"}


@pytest.mark.parametrize(
    "action",
    [
        None,
        "end_turn",
        {},
        {"type": "fly"},
        {"type": "move", "unit": 0, "to": [99, 99]},
        {"type": "end_turn", "unti": 0},
        {"type": "concede", "seat": 0, "reason": "resigned"},
        {"type": "reseed", "seed": "1"},
        {"type": object()},
        {1: 2},
    ],
    ids=range(10),
)
def test_an_illegal_action_changes_nothing(action):
    game = Game("skirmish", seed=1)
    before = game.result()
    with pytest.raises(InputError, match=r"is not a legal action for seat 0 \(.*: \{'type'"):
        game.step(action)
    assert game.result() == before


def test_an_action_may_hold_tuples_and_numpy_numbers():
    game = Game("skirmish", seed=1)
    move = next(action for action in game.legal_actions() if action["type"] == "move")
    loose = move | {"unit": numpy.int64(move["unit"]), "to": tuple(move["to"])}
    assert game.clone().step(loose) == game.step(move)


@each_mode
@pytest.mark.parametrize(
    "duplicate", [Game.clone, copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_a_copy_is_independent_and_has_the_same_dice(mode, duplicate):
    game = Game(mode, seed=2).clone("other dice")
    play(game, 10)
    before, twin = game.result(), duplicate(game)
    played = play(twin, 30)
    assert game.result() == before
    assert play(game, 30) == played and game.result() == twin.result()


@each_mode
def test_a_clone_with_a_seed_has_new_dice_and_a_record_that_verifies(mode, tmp_path):
    game = Game(mode, seed=3)
    play(game, 5)
    first, again, other = game.clone(seed=7), game.clone(seed=7), game.clone(seed=8)
    assert (first.observe(), first.legal_actions()) == (game.observe(), game.legal_actions())
    assert finish(first) == finish(again) != finish(other)
    assert verified(first.result(), tmp_path) == first.result()
    assert first.clone(seed=9).result() == first.result()


def test_a_clone_takes_no_more_memory_late_than_early():
    def size_of_clone(steps):
        game = Game("skirmish", seed=1)
        assert len(play(game, steps)[0]) == steps
        tracemalloc.start()
        twins = [game.clone() for _ in range(100)]
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size / len(twins)

    assert size_of_clone(150) < size_of_clone(5) + 100  # a copied history would add 1,160 bytes


def test_bad_arguments_name_the_cause():
    with pytest.raises(InputError, match="arena mode has no decisions"):
        Game("arena")
    with pytest.raises(InputError, match="nearest: hard"):
        Game("tactics").suggest("hrad")
    with pytest.raises(InputError, match="a side is text, a dict or a path, not int"):
        Game("tactics", 1)
