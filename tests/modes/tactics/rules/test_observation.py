import json

import msgspec
from msgspec.structs import replace

from dnd_arena.core.dice import Seed
from dnd_arena.core.matchup import Matchup
from dnd_arena.modes.tactics.mode import MODE
from dnd_arena.modes.tactics.rules import actions
from dnd_arena.modes.tactics.rules.actions import Attack, Move
from dnd_arena.modes.tactics.rules.character import Armor
from dnd_arena.modes.tactics.rules.forecast import threats_to
from dnd_arena.modes.tactics.rules.stats import Hand, Stat
from tests.modes.tactics.rules.scenes import HIT, Scene, hold, slow


def as_json(value):
    return json.loads(msgspec.json.encode(value))


def option(scene, action):
    return next(o for o in MODE.observe(scene.state)["options"] if o["action"] == as_json(action))


def test_an_attack_and_then_its_answers_come_with_their_costs_and_chances():
    scene = Scene("Aa", b=[slow(armor=Armor("Mail", 2))]).wait(2).wound(1, Stat.PHYSICAL, 63)
    swing = Attack(actions.MELEE_STANDARD, 1)
    assert option(scene, swing) == {
        "action": {"type": "attack", "name": "Melee: Standard", "target": 1},
        "pips": 1,
        "cover": 0,
        "hit": 0.6,  # 35 + 50 / 2
        "defence": "Melee Parry",
        "stopped": 0.55,  # 30 + 50 / 2
        "lands": 0.27,
        "damage": {"harms": "physical", "low": 8, "high": 13, "mean": 10.5},
        "fells": 0.09,  # 12 or 13, two faces of six
    }
    scene.do(swing, HIT)
    seen = MODE.observe(scene.state)
    assert (seen["seat"], seen["incoming"]["target"], seen["incoming"]["fells"]) == (1, 1, 1 / 3)
    assert option(scene, actions.Defend(actions.Defence.DODGE))["stops"] == 0.5
    assert seen["units"][1]["pools"]["physical"] == {"left": 12, "full": 75}


def test_the_objective_comes_with_its_score():
    scene = Scene("A.a", objective=hold("a1")).wait(2)
    expected = {"type": "hold", "zone": [[0, 0]], "points": 3, "score": [1, 0]}
    assert MODE.observe(scene.state)["objective"] == expected


def test_options_are_the_legal_actions_in_order_and_all_is_json():
    sides = {"team": "Edda+Fenn", "map": "Courtyard"}, {"bot": "hard", "team": "Aldric"}
    for step in Matchup.of(MODE, "leader", *sides).play(Seed.of(2)).steps:
        seen = MODE.observe(step.state)
        legal = step.decision.actions if step.decision else []
        assert [each["action"] for each in seen["options"]] == as_json(legal)
        assert json.loads(json.dumps(seen)) == seen


def test_a_square_is_threatened_if_the_rules_allow_a_move_and_then_an_attack_on_it():
    picture = """
        ...A.#.......b
        .....#..###...
        ..~..#........
        ........#....a
    """
    archer = slow("Yan", in_hand=Hand.RANGED, strength=1, health=1)
    scene = Scene(picture, b=[slow(), archer])
    start = scene.state

    def can_attack(number, square):
        units = (replace(start.units[0], square=square), *start.units[1:])
        units = tuple(unit.at_next_turn() for unit in units)
        state = replace(start, units=units, turn=start.order.index(number))
        moves = [a for a in MODE.rules.status(state).actions if isinstance(a, Move)]
        return any(
            isinstance(action, Attack) and action.name != actions.THROW
            for after in (state, *(MODE.rules.apply(state, move, None)[0] for move in moves))
            for action in MODE.rules.status(after).actions
        )

    free = [s for s, t in start.ground.terrain.items() if t.passable and not start.occupant(s)]
    expected = {square: [n for n in (1, 2) if can_attack(n, square)] for square in free}
    assert {square: threats_to(start, 0, square) for square in free} == expected
    assert {len(enemies) for enemies in expected.values()} == {0, 1, 2}
    moves = [each for each in MODE.observe(start)["options"] if "threatened_by" in each]
    assert all(m["threatened_by"] == expected[tuple(m["action"]["to"])] for m in moves)
    assert any(move["threatened_by"] for move in moves)
