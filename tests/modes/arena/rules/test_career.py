from collections import Counter

import icepool
import pytest
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from msgspec.structs import replace

from dnd_arena.core.codes import fight_code
from dnd_arena.core.errors import IllegalActionError
from dnd_arena.modes import match_from_code
from dnd_arena.modes.arena.rules.career import Career, CareerSeed, experience_for
from dnd_arena.modes.gladiator.gear import ARMORS, WEAPONS, WEAPONS_BY_NAME, price
from dnd_arena.storage.database import decode, encode
from tests.modes.arena.rules.fighters import MODIFIERS, fighter, seeds

SHORTSWORD = WEAPONS_BY_NAME["Shortsword"]


def titan(level=1, constitution=10, seed="titan", **progress):
    """A career whose fighter all but cannot lose, with every level open."""
    body = fighter(level, (20, 20, constitution), 700, "Greatsword", "Full Plate")
    progress = {"experience": experience_for(level), "best_win": 19} | progress
    return Career(CareerSeed(seed), body, **progress)


def test_scores_are_4d4_plus_4():
    recruits = [CareerSeed("stats").recruit(roll) for roll in range(2000)]
    rolled = Counter(s for r in recruits for s in (r.strength, r.dexterity, r.constitution))
    die = 4 @ icepool.d4 + 4
    expected = {score: 6000 * float(die.probability(score)) for score in die.outcomes()}
    assert set(rolled) == set(range(8, 21))
    # Chi-squared with 12 degrees of freedom exceeds 32.9 once in a thousand.
    assert sum((rolled[score] - n) ** 2 / n for score, n in expected.items()) < 32.9
    assert all(r.hp == 10 + MODIFIERS[r.constitution] for r in recruits)


def test_a_new_character_has_nothing():
    career = Career(CareerSeed("new"), CareerSeed("new").recruit(1))
    body = career.fighter
    assert (body.level, body.weapon.name, body.armor.name) == (1, "Unarmed Strike", "Unarmored")
    assert (career.gold, career.experience, career.highest_open) == (0, 0, 1)
    assert CareerSeed("new").recruit(1, "Ada") == replace(body, name="Ada") != body


def test_the_experience_for_each_level():
    assert [experience_for(level) for level in (1, 2, 3, 11, 12)] == [0, 1000, 3000, 55000, 66000]


@pytest.mark.parametrize(
    ("above", "experience", "gold"),
    [
        *[(0, 300, 25), (-1, 150, 12), (-2, 75, 6), (-3, 35, 3), (-4, 15, 1)],
        *[(-5, 5, 0.5), (-9, 5, 0.5), (1, 600, 50), (4, 1500, 125)],
    ],
)
@pytest.mark.parametrize("capped", [False, True])
def test_rewards(above, experience, gold, capped):
    before = titan(10, capped_pay=capped)
    after, _ = before.fight(10 + above)
    if capped and above > 0:
        experience, gold = 300, 25
    assert (after.experience - before.experience, after.gold / 2) == (experience, gold)


@pytest.mark.parametrize(
    ("level", "experience", "foe", "reached"),
    [(1, 699, 1, 1), (1, 700, 1, 2), (1, 0, 10, 3), (19, 10**6, 19, 20), (20, 10**6, 20, 20)],
)
def test_levels_come_after_a_fight_several_at_once_up_to_20(level, experience, foe, reached):
    after, _ = titan(level, experience=experience).fight(foe)
    assert after.fighter.level == reached
    gained = reached - level
    assert gained <= after.fighter.hp - 700 <= 10 * gained  # and the fight's wounds have healed


@pytest.mark.parametrize(("constitution", "gains"), [(8, range(1, 10)), (15, range(3, 13))])
def test_a_level_adds_d10_and_the_constitution_modifier(constitution, gains):
    careers = (titan(1, constitution, str(seed), experience=999) for seed in range(120))
    assert {career.fight(1)[0].fighter.hp - 700 for career in careers} == set(gains)


def test_the_ladder_opens_one_level_at_a_time_and_ends_in_a_champion():
    career = titan(15, best_win=0)
    for level in range(1, 21):
        assert (career.highest_open, career.champion_after) == (level, None)
        for closed in (0, level + 1):
            with pytest.raises(IllegalActionError, match="not open"):
                career.fight(closed)
        career, duel = career.fight(level)
        assert duel.setup.fighters[1].level == level
    career = career.fight(20)[0].fight(1)[0]
    assert (career.highest_open, career.champion_after, career.fights) == (20, 20, 22)


def test_death_pays_nothing_and_is_for_good():
    doomed = replace(titan(), fighter=fighter(hp=1), gold=99)
    dead, duel = doomed.fight(20)
    assert dead == replace(doomed, fate="dead", fights=1, slain_by=duel.setup.fighters[1])
    for ended in (dead, doomed.retire()):
        for act, *arguments in ((ended.fight, 1), (ended.equip, SHORTSWORD), (ended.retire,)):
            with pytest.raises(IllegalActionError, match=f"Ada is {ended.fate}"):
                act(*arguments)


def test_a_purchase_is_equipped_stays_owned_and_is_worn_again_free():
    with pytest.raises(IllegalActionError, match=r"needs 0\.5 more gold"):
        titan(gold=12).equip(SHORTSWORD)
    bought = titan(gold=13).equip(SHORTSWORD)
    assert (bought.fighter.weapon, bought.gold) == (SHORTSWORD, 0)
    assert bought.equip(WEAPONS[0]).fighter.weapon == WEAPONS[0]
    assert bought.equip(WEAPONS[0]).equip(SHORTSWORD) == bought


def test_each_fight_has_its_own_seed_and_a_code_that_keeps_the_careers_secret():
    second, first_duel = titan(seed="secret").fight(1)
    others = [second, replace(titan(), origin=CareerSeed("secret", 2))]
    assert len({first_duel.seed, *(career.fight(1)[1].seed for career in others)}) == 3
    assert first_duel.seed.text.isdecimal()
    assert match_from_code(fight_code(first_duel)).events == first_duel.events


def test_only_a_drawn_seed_that_was_always_saved_is_ranked():
    assert titan().ranked
    assert not titan(always_saved=False).ranked
    assert not replace(titan(), origin=CareerSeed("42", chosen=True)).ranked


class AnyCareer(RuleBasedStateMachine):
    @initialize(seed=seeds, roll=st.integers(1, 99))
    def create(self, seed, roll):
        origin = CareerSeed(str(seed))
        self.career, self.earned = Career(origin, origin.recruit(roll)), 0

    @precondition(lambda self: self.career.alive)
    @rule(data=st.data())
    def fight(self, data):
        before = self.career
        level = data.draw(st.integers(1, before.highest_open))
        self.career, duel = before.fight(level)
        assert self.career.alive == (duel.outcome.winner == 0)
        opened = self.career.alive and level == before.highest_open
        assert self.career.highest_open == before.highest_open + opened
        self.earned += before.reward(level).gold * self.career.alive

    @rule(item=st.sampled_from(WEAPONS + ARMORS))
    def shop(self, item):
        career = self.career
        if career.alive and (item.name in career.owned or price(item) <= career.gold):
            self.career = career.equip(item)
            assert item in (self.career.fighter.weapon, self.career.fighter.armor)
        else:
            with pytest.raises(IllegalActionError):
                career.equip(item)

    @invariant()
    def the_books_balance(self):
        career = self.career
        spent = sum(price(item) for item in WEAPONS + ARMORS if item.name in career.owned)
        assert 0 <= career.gold == self.earned - spent
        level = career.fighter.level
        assert experience_for(level) <= career.experience < experience_for(level + 1)
        assert decode(encode(career), Career, "careers", 1) == career


TestAnyCareer = AnyCareer.TestCase
