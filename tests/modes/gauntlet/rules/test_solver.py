"""The solver against reference values and a search of the real rules, and the review's sums."""

import statistics
from collections import defaultdict
from functools import cache
from itertools import product

import pytest
from msgspec.structs import replace

from dnd_arena.core.dice import Dice
from dnd_arena.modes.gauntlet.bots.rounds import best_play
from dnd_arena.modes.gauntlet.rules.actions import Challenge, Play, Yield
from dnd_arena.modes.gauntlet.rules.bout import choices
from dnd_arena.modes.gauntlet.rules.foes import Foe, Intent
from dnd_arena.modes.gauntlet.rules.review import accuracy, finished_bouts, review_run
from dnd_arena.modes.gauntlet.rules.ruleset import RULES
from dnd_arena.modes.gauntlet.rules.solver import best_of, solve
from dnd_arena.modes.gladiator.gear import Weapon
from tests.modes.gauntlet.rules.bouts import (
    BRUTE,
    CONTENT,
    NOVICE,
    PERKS,
    VETERAN,
    fighter,
    gladiator_with,
    new_run,
    play_until,
    position,
    reference_foe,
    state_in,
)


@pytest.mark.parametrize(
    ("side", "foe", "value"),
    [
        (VETERAN, "Brute", 35.811381351),
        (VETERAN, "Duelist", 35.391577365),
        (NOVICE, "Brute", -0.039469238),
    ],
)
@pytest.mark.parametrize("with_death", [False, True])
def test_the_reference_values(side, foe, value, with_death):
    who = fighter(side)
    solution = solve(who, reference_foe(foe), who.max_hp, with_death)
    assert solution.start_value(who.max_hp) == pytest.approx(value, abs=1e-9)


class Script(Dice):
    """Gives the faces that it is told to, then 1s, and notes the dice that were asked for."""

    def __init__(self, faces):
        self.faces, self.asked = faces, []

    def roll(self, sides, count=1):
        if sides == 20:  # the next round's dice, which the search goes through itself
            return 1
        self.asked.append(sides)
        return (*self.faces, *[1] * len(self.asked))[len(self.asked) - 1]


def search(start):
    """The value and the chance of death, from every roll put through the real `apply`."""
    state = state_in(start)

    def endings(bout, play):
        at, first = replace(state, bout=bout), Script(())
        found, after = defaultdict(float), RULES.apply(at, play, first)[0].bout
        falls = list(product(*(range(1, sides + 1) for sides in first.asked)))
        for faces in falls:
            after = (
                RULES.apply(at, play, Script(faces))[0].bout if any(f > 1 for f in faces) else after
            )
            found[after.hp, after.stamina, after.foe_hp, after.intent_place] += 1 / len(falls)
        return found

    @cache
    def worth(hp, stamina, foe_hp, place):
        if not (hp and foe_hp):
            return (hp, 0) if hp else (-start.fighter.max_hp, -1)
        value = safety = 0
        for high, low in ((a, b) for a in range(1, 21) for b in range(1, a + 1)):
            bout = replace(
                start, hp=hp, stamina=stamina, foe_hp=foe_hp, intent_place=place, dice=(high, low)
            )
            best = max(
                tuple(
                    round(sum(p * worth(*end)[part] for end, p in ends.items()), 12)
                    for part in (0, 1)
                )
                for ends in (endings(bout, play) for play in choices(bout))
            )
            share = (1 if high == low else 2) / 400
            value, safety = value + share * best[0], safety + share * best[1]
        return value, safety

    value, safety = worth(start.hp, start.stamina, start.foe_hp, start.intent_place)
    return value, -safety


def agrees_with_the_search(who, foe, hp):
    odds = solve(who, foe, hp, with_death=True).odds(hp)
    assert (odds.value, odds.death) == pytest.approx(
        search(position(who=who, foe=foe, intent=foe.intents[0].name, hp=hp)), abs=1e-9
    )
    return odds


def small(who, sides=1, stamina=1):
    """A die of one side leaves no damage to go through, which keeps the search short."""
    return replace(who, weapon=Weapon("Pin", 1, sides, 19, 2), damage=1, max_hp=8, stamina=stamina)


def sparring_foe(hp=4, fury=0, **fields):
    blow = {"name": "Blow", "threat": 19, "damage": 4, "ac": 15, "next": {"Lull": 1}} | fields
    lull = Intent(name="Lull", threat=0, damage=0, ac=19, next={"Blow": 1})
    return Foe(name="Foe", hp=hp, fury=fury, fury_threat=fury, intents=(Intent(**blow), lull))


def with_only(perk):
    """A small fighter with Strike, Breathe and the moves that the perk is about."""
    who = gladiator_with(perk).fighter()
    wanted = {"Strike", "Breathe", perk.move and perk.move.name, *(e.move for e in perk.effects)}
    if any("studied move" in effect.when for effect in perk.effects):
        who, wanted = replace(who, studied=("Lunge",)), {*wanted, "Lunge"}
    moves = tuple(move for move in who.moves if move.name in wanted)
    return small(
        replace(who, moves=moves, effects=perk.effects), stamina=max(1, *(m.cost for m in moves))
    )


@pytest.mark.parametrize(
    "perk", [p for p in PERKS if p.effects or p.move], ids=lambda perk: perk.name
)
def test_each_effect_and_move_agrees_with_a_search(perk):
    pauses = any("opening" in effect.when for effect in perk.effects)
    foe = sparring_foe(hp=3, next={"Lull" if pauses else "Blow": 1})
    # From 4 hit points one blow kills, which halves the search. From 5 it begins above half health.
    hp = 5 if any("bloodied" in effect.when for effect in perk.effects) else 4
    agrees_with_the_search(with_only(perk), foe, hp)


@pytest.mark.parametrize(
    "fields",
    [
        {"drain": 1},
        {"drain": 1, "damage": 0},
        {"chip": 2},
        {"soak": 1},
        {"exposed": 1},
        {"thorns": 1},
        {"if_rested": {"Blow": 1}, "if_heavy": {"Blow": 1, "Lull": 1}},
        {"if_clean": {"Blow": 1}},
        {"fury": 2},
        {"if_hit": {"Blow": 1}},
        {"if_held": {"Blow": 1}, "if_hit": {"Lull": 1}, "next": {"Blow": 1, "Lull": 2}},
    ],
    ids=str,
)
def test_each_kind_of_intent_agrees_with_a_search(fields):
    who = small(fighter())
    who = replace(
        who, moves=tuple(m for m in who.moves if m.name in ("Strike", "Riposte", "Breathe"))
    )
    agrees_with_the_search(who, sparring_foe(hp=3, **fields), 5)


def test_rolled_damage_and_death_agree_with_a_search():
    odds = agrees_with_the_search(small(fighter(NOVICE), sides=2), sparring_foe(hp=4), 4)
    assert 0.1 < odds.death < 0.9


def test_of_equal_choices_the_first_is_taken():
    plays = [Play("Strike", 2, 1), Play("Lunge", 2, 1), Play("Dodge", 2, 1)]
    assert best_of(dict(zip(plays, (1, 2, 2 + 1e-10), strict=True))) == plays[1]
    assert best_of(dict(zip(plays, (1, 2, 2 + 1e-8), strict=True))) == plays[2]
    assert best_play(position(foe_hp=1)) == Play("Strike", 14, 6)


def first_bout(seed, choose):
    content = replace(
        CONTENT, foes=(BRUTE, *(f for f in CONTENT.foes if (f.act, f.role) != (1, "regular")))
    )
    match = new_run(seed, content=content)
    # The same gladiator whatever the seed, so that the bout is solved once.
    match.act(match.decision.actions[0])
    match.steps[-1] = replace(
        match.steps[-1], state=replace(match.state, gladiator=gladiator_with())
    )
    match.act(Challenge("Brute"))
    while match.state.phase == "bout":
        match.act(choose(match.state.bout))
    return match


def test_luck_averages_zero_however_a_bout_is_played():
    dice = Dice(1)
    for choose in (best_play, lambda bout: dice.choice(choices(bout))):
        lucks = [review_run(first_bout(seed, choose).steps)[0].luck for seed in range(100)]
        spread = statistics.stdev(lucks)
        assert spread > 2
        assert abs(statistics.mean(lucks)) < 3.5 * spread / len(lucks) ** 0.5


@pytest.mark.parametrize("level", ["random", "easy", "hard"])
def test_each_review_adds_up(level):
    match = play_until(new_run(2), lambda state: state.number > 5, level)
    reviews = review_run(match.steps)
    assert [review.start.foe for review in reviews] == [past.foe for past in match.state.history]
    for review, past in zip(reviews, match.state.history, strict=True):
        assert review.result == pytest.approx(review.expected + review.luck - review.mistakes)
        ends = {"won": review.start.hp - past.hp_lost, "died": -review.start.fighter.max_hp}
        assert past.result == "yielded" or review.result == ends[past.result]
        assert all(match.steps[each.step].action == each.action for each in review.choices)
    assert (accuracy(reviews) == pytest.approx(1)) == (level == "hard")


def test_a_yield_is_reviewed_at_its_value_and_a_bout_in_progress_not_at_all():
    match = play_until(new_run(), lambda state: state.bout and state.bout.round == 3)
    assert finished_bouts(match.steps) == []
    bout = match.state.bout
    match.act(Yield())
    (review,) = review_run(match.steps)
    values = solve(bout.fighter, bout.foe, bout.hp).choice_values(bout)
    assert review.result == pytest.approx(max(values.values()))
    assert review.result == pytest.approx(review.expected + review.luck - review.mistakes)


def test_a_foe_with_many_times_the_most_damage_agrees_with_a_search():
    who = small(fighter())
    who = replace(who, damage=0, moves=who.moves[:1], stamina=0)
    agrees_with_the_search(who, sparring_foe(hp=12, threat=9, next={"Blow": 1}), 8)
