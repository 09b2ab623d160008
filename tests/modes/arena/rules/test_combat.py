from itertools import product

import pytest
from hypothesis import given

from dnd_arena.core.dice import Seed
from dnd_arena.core.narration import log_entries, transcript
from dnd_arena.core.splitmix import FIGHT_STREAM
from dnd_arena.core.text import Role
from dnd_arena.modes.arena.mode import MODE
from dnd_arena.modes.arena.rules.kernel import hits
from dnd_arena.modes.arena.rules.ruleset import Attack, Initiative, Setup
from dnd_arena.modes.gladiator.gear import ARMORS_BY_NAME, WEAPONS
from tests.modes.arena.rules.fighters import MODIFIERS, armor_class, dice_of, duel, duels, fighter


def attacks(match):
    """Each attack, with its attacker and its target."""
    both = match.setup.fighters
    return [(event, both[event.attacker], both[1 - event.attacker]) for event in match.events[1:]]


def test_modifiers_truncate_toward_zero():
    assert {s: fighter(scores=(s, 10, 10)).strength_modifier for s in range(3, 31)} == MODIFIERS


def test_the_worked_examples():
    caspian = fighter(4, (14, 14, 10), weapon="Shortsword", armor="Scale Mail")
    assert (caspian.armor_class, caspian.damage_range, caspian.attack_bonus) == (16, (3, 8), 6)


def test_a_natural_20_always_hits_and_a_1_is_not_special():
    assert hits(20, 0, 99) and not hits(19, 0, 20)
    assert hits(1, 9, 10) and not hits(1, 8, 10)


def test_max_dex_caps_a_bonus_and_leaves_a_penalty():
    assert fighter(scores=(10, 20, 10), armor="Full Plate").armor_class == 19
    assert fighter(scores=(10, 8, 10), armor="Half-Plate").armor_class == 16
    for armor, dexterity in product(ARMORS_BY_NAME, MODIFIERS):
        wearer = fighter(scores=(10, dexterity, 10), armor=armor)
        assert wearer.armor_class == armor_class(wearer)


@pytest.mark.parametrize("weapon", WEAPONS, ids=lambda weapon: weapon.name)
def test_damage_fills_its_range_for_every_strength(weapon):
    for strength in (3, *range(8, 21), 30):
        str_mod = MODIFIERS[strength]
        striker = fighter(20, (strength, 10, 10), 1000, weapon.name)
        dealt = {
            attack.damage
            for seed in range(2)
            for attack in duel(striker, striker, seed).events[1:]
            if attack.hit and not attack.critical
        }
        low, high = max(1, weapon.dice + str_mod), max(1, weapon.dice * weapon.sides + str_mod)
        assert striker.damage_range == (low, high)
        assert dealt == set(range(low, high + 1))


@given(duels)
def test_an_attack_hits_exactly_when_it_reaches_armor_class_or_is_a_20(match):
    for attack, attacker, target in attacks(match):
        total = attack.roll + attacker.level + MODIFIERS[attacker.strength]
        assert attack.hit == (total >= armor_class(target) or attack.roll == 20)


@given(duels)
def test_a_critical_is_a_hit_in_range_and_makes_several_damage_rolls(match):
    for attack, attacker, _ in attacks(match):
        weapon = attacker.weapon
        dice, bonus = dice_of(weapon), MODIFIERS[attacker.strength] + weapon.bonus
        assert attack.critical == (attack.hit and attack.roll >= weapon.critical_from)
        rolls = weapon.critical_rolls if attack.critical else int(attack.hit)
        assert len(attack.damage_rolls) == rolls
        assert all(len(dice) <= r <= sum(dice) for r in attack.damage_rolls)
        assert attack.damage == sum(max(1, roll + bonus) for roll in attack.damage_rolls)


@given(duels)
def test_the_sides_alternate_until_one_is_at_zero(match):
    hp = [who.hp for who in match.setup.fighters]
    seat = match.events[0].first
    for count, attack in enumerate(match.events[1:]):
        assert min(hp) > 0
        assert (attack.attacker, attack.round) == (seat, count // 2 + 1)
        seat = 1 - seat
        hp[seat] = max(0, hp[seat] - attack.damage)
        assert attack.hp_left == hp[seat]
    assert (hp[seat], match.outcome.winner) == (0, 1 - seat)
    measure = MODE.measure(match.state)
    assert (measure.rounds, measure.margin) == (match.events[-1].round, hp[1 - seat])


def test_the_longest_fight_that_the_limits_allow_ends_and_can_be_recorded(cli):
    side = "str=8,hp=1000,weapon=1d1,armor=+100"
    record = cli("fight", side, side, "--seed", 1, "--json").json
    assert record["events"][-1]["hp_left"] == 0
    assert record["events"][-1]["round"] == pytest.approx(10_000, rel=0.2)


@pytest.mark.parametrize("dexterities", [(10, 11), (8, 14), (20, 18)])
def test_initiative_ties_go_to_the_higher_modifier_or_are_rolled_again(dexterities):
    a, b = (fighter(scores=(10, dexterity, 10), hp=1) for dexterity in dexterities)
    ties = 0
    for seed in range(300):
        dice = Seed.of(seed).stream(FIGHT_STREAM)
        ranks = [(), ()]
        while ranks[0] == ranks[1]:
            rolls = dice.roll(20), dice.roll(20)
            ranks = [
                (r + MODIFIERS[d], MODIFIERS[d]) for r, d in zip(rolls, dexterities, strict=True)
            ]
            ties += ranks[0][0] == ranks[1][0]
        assert duel(a, b, seed).events[0] == Initiative(rolls, ranks.index(max(ranks)))
    assert ties > 5


def test_the_log():
    caspian = fighter(4, (15, 14, 12), 31, "Shortsword", "Scale Mail", "Caspian")
    setup = Setup((caspian, fighter(4, hp=11, name="Gorm")))
    events = [
        Initiative((7, 12), 1),
        Attack(1, 1, 12, True, False, (6,), 6, 25),
        Attack(1, 0, 3, False, False, (), 0, 11),
        Attack(2, 1, 1, False, False, (), 0, 25),
        Attack(2, 0, 19, True, True, (5, 2), 11, 0),
    ]
    lines = [text for entry in log_entries(MODE, setup, events) for text in entry.lines]
    assert ["".join(span.text for span in text) for text in lines[2:]] == [
        "Gorm strikes first. (initiative 12+0 vs 7+2)",
        "Round 1 (Caspian vs. Level 4); 31hp remaining",
        "> Gorm's Mace hits for 6 damage. (12+4 vs AC 16; 6)",
        "> Caspian's Shortsword misses. (3+6 vs AC 10)",
        "Round 2 (Caspian vs. Level 4); 25hp remaining",
        "> Gorm's Mace misses. (1+4 vs AC 16)",
        "> Caspian's Shortsword: critical hit for 11 damage! (19+6 vs AC 10; 5+2, 2+2)",
        "Gorm dies.",
    ]
    assert (lines[4][0].role, lines[8][0].role) == (Role.DAMAGE_TAKEN, Role.DAMAGE_DEALT)


def test_the_log_says_when_a_roll_was_raised_to_1():
    setup = Setup((fighter(scores=(8, 10, 10), weapon="Dagger"), fighter(name="Gorm")))
    events = [
        Initiative((9, 2), 0),
        Attack(1, 0, 15, True, False, (1,), 1, 9),
        Attack(1, 0, 15, True, False, (2,), 1, 8),
        Attack(1, 0, 19, True, True, (1, 4), 4, 4),
    ]
    notes = [entry.lines[-1][-1].text for entry in log_entries(MODE, setup, events)[1:]]
    assert [note.partition("; ")[2] for note in notes] == [
        "1-1, at least 1)",
        "2-1)",
        "1-1, 4-1, each at least 1)",
    ]


def test_namesakes_are_told_apart():
    match = duel(fighter(20, hp=99), fighter(hp=1))
    assert transcript(MODE, match)[-2:] == ["Ada (B) dies.", "Winner: Ada (A) (Ada (B) died)"]
