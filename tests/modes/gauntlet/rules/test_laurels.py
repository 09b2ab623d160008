"""What a run's deeds are, and which laurels follow from them."""

import pytest
from msgspec.structs import replace

from dnd_arena.core.dice import Dice, Seed
from dnd_arena.modes.gauntlet.mode import MODE
from dnd_arena.modes.gauntlet.rules.actions import Buy, Challenge, Heal, Learn, Place, Yield
from dnd_arena.modes.gauntlet.rules.deeds import Deeds, deeds_of
from dnd_arena.modes.gauntlet.rules.ghosts import ghost_of
from dnd_arena.modes.gauntlet.rules.laurels import (
    all_laurels,
    best_tiers,
    earned_by_last,
    next_goal,
)
from dnd_arena.modes.gauntlet.rules.setup import Setup
from dnd_arena.modes.gauntlet.saved import FinishedRun
from tests.modes.gauntlet.rules.bouts import CONTENT, with_foes

SCHOOLS = [school.name for school in CONTENT.schools]
BOSSES = tuple(foe.name for foe in CONTENT.foes if foe.role == "boss")
TRICKS = tuple(talent.name for talent in CONTENT.talents if talent.trick)
HANDICAPS = tuple(handicap.name for handicap in CONTENT.handicaps)


def death(bout=3, tier=1, school=SCHOOLS[0], day=None, accuracy=None, **deeds):
    return FinishedRun(
        1,
        "Aulus",
        school,
        "Spear",
        tier,
        "dead",
        bout,
        None,
        0,
        "ranked",
        day,
        accuracy,
        Deeds(**deeds),
    )


def title(**options):
    return replace(death(15, **options), fate="champion")


def laurel(name, runs):
    return next(each for each in all_laurels(CONTENT, runs) if each.name == name)


def daily(*days):
    return [death(day=f"2027-03-0{day}", bosses=BOSSES[:1]) for day in days]


# Runs that just earn each laurel, and runs that just do not.
CASES = {
    "Giant Killer": ([death(bosses=BOSSES[:1])], [death(5)]),
    "Crowd Pleaser": ([death(dares=HANDICAPS[:1])], [title()]),
    "Laid to Rest": ([death(beat_ghost=True)], [death(), title()]),
    "Untouched": ([death(won_unhurt=True)], [title()]),
    "By a Thread": ([death(least_hp=9), death(least_hp=3)], [death(least_hp=4), death()]),
    "Thunderbolt": ([death(most_damage=40)], [death(most_damage=39)] * 2),
    "Champion": ([title()], [death(15)]),
    "Daredevil": (
        [title(dares=HANDICAPS[:5])],
        [title(dares=HANDICAPS[:4]), title(dares=HANDICAPS[4:8]), death(dares=HANDICAPS[:5])],
    ),
    "Old Faithful": ([title(kept_weapon=True)], [title(), death(kept_weapon=True)]),
    "Veteran": ([title(tier=3)], [title(tier=2), death(tier=3)]),
    "No Stitches": ([title(shunned_surgeon=True)], [title(), death(shunned_surgeon=True)]),
    "Immortal": ([title(tier=5)], [title(tier=4), death(tier=5)]),
    "Regular": (daily(1, 2, 5), [*daily(1, 2, 2), death(day="2027-03-09"), death(bosses=BOSSES)]),
    "Cool Head": ([death(11, accuracy=0.95)], [death(10, accuracy=1), title(accuracy=0.9499)]),
    "Lanista": (
        [title(school=school) for school in SCHOOLS],
        [death(), *(title(school=school) for school in SCHOOLS[1:] * 2)],
    ),
    "Bag of Tricks": (
        [title(moves=(move,)) for move in TRICKS[:5]],
        [death(moves=TRICKS[4:5]), *(title(moves=(move,)) for move in TRICKS[:4] * 2)],
    ),
    "Headhunter": (
        [death(bosses=(boss,)) for boss in BOSSES],
        [death(bosses=(*BOSSES[1:], "A boss that is gone"))],
    ),
    "Showman": ([death(dares=(each,)) for each in HANDICAPS], [death(dares=HANDICAPS[1:])] * 2),
}


@pytest.mark.parametrize("name", [each.name for each in all_laurels(CONTENT, [])])
def test_each_laurel_is_earned_at_its_mark_and_once(name):
    enough, short = CASES[name]
    assert not laurel(name, []).earned and not laurel(name, short).earned
    assert name in [each.name for each in earned_by_last(CONTENT, enough)]
    assert earned_by_last(CONTENT, [*enough, enough[-1]]) == []


def test_a_collection_says_what_is_missing():
    bosses = laurel("Headhunter", [death(bosses=BOSSES[:2]), death(bosses=BOSSES[1:3])])
    assert (bosses.progress, bosses.missing) == (f"3 of {len(BOSSES)} bosses", BOSSES[3:])


def test_each_school_has_the_tier_of_its_best_title():
    runs = [title(tier=2), title(), death(tier=3), title(school=SCHOOLS[1])]
    assert best_tiers(CONTENT, runs) == dict.fromkeys(SCHOOLS, 0) | {SCHOOLS[0]: 2, SCHOOLS[1]: 1}


def test_the_next_goal_is_near_changes_from_run_to_run_and_ends_with_the_last_laurel():
    goals = {next_goal(CONTENT, [death()] * count).name for count in range(1, 9)}
    assert goals == {"Giant Killer", "Crowd Pleaser", "Laid to Rest"}
    assert next_goal(CONTENT, [death(bosses=BOSSES[1:])]).name == "Headhunter"
    runs = [run for name, (enough, _) in CASES.items() if name != "By a Thread" for run in enough]
    assert next_goal(CONTENT, runs).name == "By a Thread"
    assert next_goal(CONTENT, [*runs, death(least_hp=1)]) is None


@pytest.mark.parametrize("content", [CONTENT, with_foes(hp=6)], ids=["deaths", "titles"])
def test_deeds_agree_with_the_states_that_a_run_went_through(content):
    ghost = ghost_of(content, "Aulus", content.schools[0].weapon, 1, "a lion")
    for seed in range(12):
        match, dice = MODE.new_match(Setup("A", 1, content, ghost), Seed.of(str(seed))), Dice(seed)
        shunned = (Yield, Buy, Heal)[: 1 + seed % 3]
        wins, armed, treated, moves, blows = [], set(), False, [], [0]
        while match.decision:
            before = match.state
            action = dice.choice([a for a in match.decision.actions if not isinstance(a, shunned)])
            after = match.act(action).state
            treated |= isinstance(action, Heal)
            if isinstance(action, Learn) and action.talent in TRICKS:
                moves.append(action.talent)
            if isinstance(action, Challenge):
                armed.add(after.gladiator.weapon.name)
                began = after
            if isinstance(action, Place):
                blows.append(before.bout.foe_hp - after.bout.foe_hp)
                if not after.bout.foe_hp:
                    wins.append((began, after.bout.hp))
        deeds = deeds_of(match.state, match.events)
        assert deeds.most_damage >= max(blows)  # a last blow may deal more than the foe has
        assert replace(deeds, most_damage=0) == Deeds(
            bosses=tuple(state.boss.name for state, _ in wins if state.faces_boss),
            dares=tuple(state.dare.handicap.name for state, _ in wins if state.dare),
            moves=tuple(moves),
            least_hp=min((hp for _, hp in wins), default=None),
            won_unhurt=any(state.bout.hp == hp for state, hp in wins),
            beat_ghost=any(state.bout.foe.name == ghost.foe.name for state, _ in wins),
            kept_weapon=armed == {match.state.gladiator.school.weapon},
            shunned_surgeon=not treated,
        )
