"""The order in which forecasts are worked out between keys."""

import weakref

import pytest

from dnd_arena.modes.gauntlet.rules.solutions import odds_against, odds_in_steps
from dnd_arena.modes.gauntlet.screens import solving
from dnd_arena.ui import incremental
from dnd_arena.ui.terminal.inputs import Key
from tests.modes.gauntlet.screens.runs import at_gate


@pytest.fixture
def begun(monkeypatch):
    """Each solve's fighter, with a weak reference to its work. A slice of work is one step."""
    solves = []

    def recorded(fighter, foe, hp):
        steps = odds_in_steps(fighter, foe, hp)
        solves.append((fighter, weakref.ref(steps)))
        return steps

    solving.load_solver().join()
    monkeypatch.setattr(solving, "odds_in_steps", recorded)
    monkeypatch.setattr(incremental, "_SLICE_SECONDS", -1)
    return solves


def test_an_interrupted_forecast_lets_go_of_its_arrays_and_is_still_right(begun):
    state = at_gate().screen.state
    gladiator, foes, forecasts = state.gladiator, state.offers, solving.Solving(())
    begun.clear()
    tasks = [forecasts.odds(gladiator, foe) for foe in foes]
    for task in tasks:
        task.work()
    assert [work() is not None for _, work in begun] == [False, False, True]
    expected = [odds_against(gladiator.fighter(), foe, gladiator.hp) for foe in foes]
    assert [task.finish() for task in tasks] == expected


def test_the_market_finishes_one_forecast_and_then_turns_to_the_ware_that_is_pointed_at(begun):
    player = at_gate()
    gladiator, stock = player.screen.state.gladiator, player.screen.state.stock
    begun.clear()
    player.machine.feed(Key("m"))
    while len(begun) < 2:
        player.screen.on_tick()
    player.machine.feed(Key("4"))
    player.settle()
    first_three = gladiator, gladiator.given(stock[0]), gladiator.given(stock[3])
    assert [fighter for fighter, _ in begun[:3]] == [each.fighter() for each in first_three]
    assert len(begun) == 1 + len(stock)


def test_odds_that_are_hidden_are_not_solved_until_they_are_shown(begun):
    player = at_gate()
    stock = player.screen.state.stock
    begun.clear()
    player.hurry(Key("m")).press("o")
    assert len(begun) == 1  # the boss as things stand, which is always shown
    assert "..." not in player.press("o").text
    assert len(begun) == 1 + len(stock)
