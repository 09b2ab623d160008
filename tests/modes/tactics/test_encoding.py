"""The numbers of `Tactics-v0`, against `observe()` and the manual's formulas."""

import pytest
from pytest import approx

from dnd_arena import rl
from dnd_arena.modes.tactics.content.catalogue import STANDARD

ATTACKS = ["Melee: Standard", "Melee: Aimed", "Melee: Heavy", "Ranged: Standard", "Ranged: Aimed"]
ATTACKS += ["Ranged: Throw", "Punch", "Kick", "Slap", "Karate Chop", "Karate Kick"]
DEFENCES = ["Dodge", "Brawling Parry", "Melee Parry", "Karate Parry", "Shield Block"]
NAMES = list(STANDARD.roster)


def number_in_the_manual(action, slots):
    match action:
        case {"type": "move", "to": [x, y]}:
            return 26 * y + x
        case {"type": "attack", "name": name, "target": target}:
            return 676 + 3 * [*ATTACKS, name].index(name) + slots[target]
        case {"type": kind, "target": target}:
            return {"boost": 712, "heal": 715}[kind] + slots[target]
        case {"type": "defend", "defence": defence}:
            return 721 + DEFENCES.index(defence)
    return {"swap": 718, "reload": 719, "stance": 720, "decline": 726}[action["type"]]


@pytest.mark.parametrize(
    ("a", "b", "variant"),
    [
        (NAMES[:1], NAMES[1:4], "standard"),
        (NAMES[4:7], NAMES[7:9], "hold"),
        (NAMES[8:], NAMES[:2], "leader"),
    ],
)
def test_the_numbers_are_those_of_the_manual(a, b, variant):
    env = rl.env("tactics", a={"team": "+".join(a)}, b={"team": "+".join(b)}, variant=variant)
    env.reset(seed=1)
    slots = [*range(len(a)), *range(len(b))]
    for step in range(120):
        if env.game.seat is None:
            break
        legal = env.legal_actions()
        assert list(legal) == [number_in_the_manual(action, slots) for action in legal.values()]
        if step % 7 == 0 or 726 in legal:
            view = env.game.observe(forecasts=False)
            for seat in (0, 1):
                check_observation(env.split(env.observe(f"player_{seat}")), view, seat, slots)
        env.step(number_in_the_manual(env.game.suggest("easy"), slots))


def check_observation(parts, view, seat, slots):
    legend = {each["symbol"]: each for each in view["map"]["legend"]}
    rows, incoming = view["map"]["rows"], view["incoming"] or {}
    passable = [[legend[mark]["passable"] for mark in row] for row in rows]
    assert parts["map"][0, : len(rows), : len(rows[0])].tolist() == passable
    assert parts["map"][0].sum() == sum(map(sum, passable))
    zone = (view["objective"] or {}).get("zone", [])
    assert sorted(map(list, zip(*parts["map"][2].T.nonzero(), strict=True))) == zone
    assert (parts["game"][0], parts["incoming"][0]) == (seat, bool(incoming))
    assert parts["units"].any(axis=2).sum() == len(slots)
    for number, unit in enumerate(view["units"]):
        row, (x, y) = parts["units"][int(unit["seat"] != seat), slots[number]], unit["square"]
        assert (row[0], row[2]) == (number == view["active"], number == incoming.get("target"))
        assert row[3:7] == approx([x / 26, y / 26, int(not unit["out"]), unit["pips"] / 10])
        assert row[14:17] == approx([pool["left"] / 50 for pool in unit["pools"].values()])
        assert row[23:32] == approx([score / 20 for score in unit["attributes"].values()])
