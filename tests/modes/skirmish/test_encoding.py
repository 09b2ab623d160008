"""The numbers of `Skirmish-v0`, against `observe()` and the manual's formulas."""

import pytest
from pytest import approx

from dnd_arena import rl
from dnd_arena.modes.skirmish.mode import MODE


@pytest.mark.parametrize("scenario", MODE.content.scenarios)
def test_the_numbers_are_those_of_the_manual(scenario):
    env = rl.env("skirmish", a={"scenario": scenario})
    env.reset(seed=1)
    for _ in range(12):
        view = env.game.observe(forecasts=False)
        if view["seat"] is None:
            break
        sides = [[unit for unit in view["units"] if unit["seat"] == seat] for seat in (0, 1)]
        slot = {unit["unit"]: place for side in sides for place, unit in enumerate(side)}
        for number, action in env.legal_actions().items():
            if action["type"] == "move":
                assert number == 80 * slot[action["unit"]] + 8 * action["to"][1] + action["to"][0]
            elif action["type"] == "attack":
                pair = 32 * slot[action["unit"]] + 2 * slot[action["target"]]
                assert number == 1280 + pair + action["weapon"]
            else:
                assert number == 1792
        for seat in (0, 1):
            check_observation(env.split(env.observe(f"player_{seat}")), view, seat, slot)
        chosen = env.game.suggest("easy")
        env.step(next(number for number, it in env.legal_actions().items() if it == chosen))


def check_observation(parts, view, seat, slot):
    assert parts["battle"][[0, 2]] == approx([view["turn"] / 20, seat])
    assert parts["map"].sum() == len("".join(view["map"]))
    marks = parts["map"].argmax(axis=0)[: len(view["map"]), : len(view["map"][0])]
    assert ["".join(".#~^>"[mark] for mark in row) for row in marks] == view["map"]
    assert parts["stats"].any(axis=2).sum() == len(view["units"])
    for unit in view["units"]:
        place, (x, y) = (int(unit["seat"] != seat), slot[unit["unit"]]), unit["square"]
        now = [unit["on_map"], x / 10, y / 10, unit["hp"] / 100, unit["moved"], unit["attacked"]]
        assert parts["units"][place] == approx([*map(float, now)])
        stats = unit["max_hp"], unit["avoid"], unit["weapons"][0]["damage"]
        assert parts["stats"][place][[0, 3, 10]] == approx([each / 100 for each in stats])
