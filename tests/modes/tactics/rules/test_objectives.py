import msgspec
import pytest
from msgspec.structs import replace

from dnd_arena.core.dice import Dice, Seed
from dnd_arena.core.errors import InputError
from dnd_arena.core.ruleset import Outcome
from dnd_arena.core.text import unstyled
from dnd_arena.modes.tactics.bots import choose
from dnd_arena.modes.tactics.mode import MODE
from dnd_arena.modes.tactics.rules import actions, events
from dnd_arena.modes.tactics.rules.actions import Attack, Move
from dnd_arena.modes.tactics.rules.objectives import GuardLeader
from dnd_arena.modes.tactics.rules.stats import Stat
from dnd_arena.modes.tactics.sides import Side, rematch_setup
from tests.modes.tactics.rules.scenes import HIT, LEAST, Scene, at, hold, person, setup_of, slow

PAIR = [slow(), slow("Yan")]


def counts(scene):
    return [(e.inside, e.score) for e in scene.events if isinstance(e, events.ZoneCounted)]


def test_the_larger_number_in_the_zone_scores_as_each_round_ends():
    scene = Scene("A.a.b", b=PAIR, objective=hold("b1", "c1", "d1", points=2))
    scene.do(Move(at("b1")))
    assert not counts(scene.wait(2))
    scene.wait(3).do(Move(at("d1")))
    assert counts(scene.wait()) == [((1, 1), (0, 0)), ((1, 2), (0, 1))]
    assert scene.wait(3).status == Outcome(1, "held the zone")
    assert scene.state.round == 3 and isinstance(scene.events[-1], events.ZoneCounted)
    log = [unstyled(entry.lines) for entry in MODE.narrate(scene.setup, scene.events, 0)]
    assert "The zone is contested. The score stays 0-0." in log
    assert log[-1] == "Blue holds the zone, 2 against 1. The score is 0-2."


def test_a_character_that_is_out_holds_nothing():
    scene = Scene("Aa.b", b=PAIR, objective=hold("a1", "b1")).wound(1, Stat.MENTAL, 99)
    assert counts(scene.wait(2)) == [((1, 0), (1, 0))]


@pytest.mark.parametrize(
    ("points", "outcome"), [(1, Outcome(0, "held the zone")), (2, Outcome(None, "round limit"))]
)
def test_the_last_round_is_scored_before_it_makes_a_draw(points, outcome):
    scene = Scene("A.a", round_limit=1, objective=hold("a1", points=points))
    assert scene.wait(2).status == outcome


@pytest.mark.parametrize(
    ("team", "target", "outcome"),
    [
        (PAIR, 1, Outcome(0, "put out the leader")),
        (PAIR, 2, None),
        ([slow()], 1, Outcome(0, "last team standing")),
    ],
)
def test_a_team_loses_with_its_first_character(team, target, outcome):
    scene = Scene("aAb", b=team, objective=GuardLeader()).wound(target, Stat.PHYSICAL, 74)
    scene.do(Attack(actions.MELEE_STANDARD, target), HIT, LEAST)
    assert (scene.status if isinstance(scene.status, Outcome) else None) == outcome
    assert MODE.measure(scene.state).margin == (75 if outcome else 0)


def test_only_an_objective_needs_version_2():
    def setup(variant):
        return MODE.make_setup(Side(map="random"), None, variant, Seed.of(1))

    assert [MODE.rules_for(setup(variant)).version for variant in MODE.variants] == [1, 2, 2]
    assert b"objective" not in msgspec.json.encode(setup("standard"))
    assert events.ZoneCounted not in MODE.rules.event_types


@pytest.mark.parametrize("square", ["c1", "d1", "z9"])
def test_a_zone_that_cannot_be_walked_to_is_refused(square):
    with pytest.raises(InputError, match="no path leads"):
        setup_of("Aa#.", objective=hold(square))


def test_a_rematch_changes_only_a_generated_map():
    named, generated = (
        MODE.make_setup(Side(map=name), None, "hold", Seed.of(1)) for name in ("Ford", "random")
    )
    assert rematch_setup(named, Seed.of(2)) == named
    fresh = MODE.make_setup(Side(map="random"), None, "hold", Seed.of(2))
    assert rematch_setup(generated, Seed.of(2)) == replace(fresh, teams=generated.teams)


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_the_computer_goes_to_the_zone_rather_than_at_a_distant_enemy(level):
    scene, dice = Scene("....A" + "." * 20 + "a", objective=hold("a1", "b1")), Dice(1)
    while scene.state.active == 0:
        action = choose(level, scene.state, scene.status, dice)
        scene.state, _ = MODE.rules.apply(scene.state, action, dice)
    assert scene.state.in_zone(0) == 1


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_the_computer_attacks_the_leader_rather_than_a_weaker_guard(level):
    scene = Scene("aAb", b=PAIR, objective=GuardLeader()).wound(2, Stat.PHYSICAL, 15)
    assert {choose(level, scene.state, scene.status, Dice(n)).target for n in range(6)} == {1}


def test_a_leader_keeps_back_where_another_character_would_charge():
    def steps_taken(objective):
        scene = Scene("A" + "." * 17 + "ab", [person()], PAIR, objective=objective)
        while scene.state.active == 0:
            action = choose("normal", scene.state, scene.status, Dice(1))
            scene.state, _ = MODE.rules.apply(scene.state, action, Dice(1))
        return scene.units[0].square[0]

    assert steps_taken(GuardLeader()) < steps_taken(None)
