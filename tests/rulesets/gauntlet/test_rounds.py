"""A round against worked examples, and every preview against what then happens."""

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from dnd_arena.core.dice import Dice
from dnd_arena.rulesets.gauntlet.actions import Play
from dnd_arena.rulesets.gauntlet.bout import begin_bout, choices, play_round, preview
from dnd_arena.rulesets.gauntlet.damage import Damage
from dnd_arena.rulesets.gauntlet.describe import least_die, perk_text, threat_text
from dnd_arena.rulesets.gauntlet.foes import Foe, Intent
from dnd_arena.rulesets.gauntlet.moves import DiceCondition, Effect, ResultCondition
from dnd_arena.rulesets.gauntlet.setup import named
from tests.rulesets.gauntlet.bouts import BRUTE, CONTENT, PERKS, fighter, gladiator_with, position


def outcome(bout, move, attack, defence):
    ahead = preview(bout, Play(move, attack, defence))
    return ahead.damage.least, ahead.damage.most, bout.hp - ahead.hp, ahead.stamina


def foe_with(**fields):
    blow = {"name": "Blow", "threat": 18, "damage": 6, "ac": 14, "next": {"Blow": 1}} | fields
    lull = Intent(name="Lull", threat=0, damage=0, ac=10, next={"Blow": 1})
    return Foe(name="Foe", hp=40, intents=(Intent(**blow), lull, replace(lull, name="Reel")))


# The veteran has +4 to attack, +5 to defence, 1d8+2 and 19-20/x2. A Jab is threat 14 and AC 14.
@pytest.mark.parametrize(
    ("intent", "move", "attack", "defence", "expected"),
    [
        ("Jab", "Strike", 10, 9, (3, 10, 0, 2)),
        ("Jab", "Strike", 9, 8, (1, 1, 5, 2)),
        ("Jab", "Strike", 19, 8, (6, 20, 5, 2)),
        ("Jab", "Lunge", 6, 9, (3, 10, 0, 1)),
        ("Jab", "Lunge", 5, 9, (1, 1, 0, 1)),
        ("Jab", "Dodge", 10, 5, (3, 10, 0, 1)),
        ("Jab", "Dodge", 10, 4, (3, 10, 5, 1)),
        ("Jab", "Power", 14, 9, (6, 20, 0, 1)),
        ("Jab", "Power", 13, 9, (1, 1, 0, 1)),
        ("Jab", "Power", 20, 9, (9, 30, 0, 1)),
        ("Jab", "Riposte", 10, 13, (6, 20, 0, 1)),
        ("Jab", "Riposte", 2, 13, (4, 11, 0, 1)),
        ("Jab", "Riposte", 10, 12, (3, 10, 5, 1)),
        ("Windup", "Riposte", 2, 20, (1, 1, 0, 1)),
        ("Smash", "Breathe", 20, 13, (0, 0, 0, 3)),
        ("Smash", "Breathe", 20, 12, (0, 0, 14, 3)),
    ],
)
def test_the_six_moves(intent, move, attack, defence, expected):
    assert outcome(position(intent=intent, stamina=2), move, attack, defence) == expected


def test_only_a_natural_20_meets_an_impossible_target_and_a_critical_must_hit():
    bout = position(intent="Blow", foe=foe_with(threat=60, ac=60))
    assert outcome(bout, "Strike", 20, 20) == (6, 20, 0, 3)
    assert outcome(bout, "Strike", 19, 19) == (1, 1, 6, 3)


def test_moves_need_their_stamina_and_breathing_needs_some_to_be_missing():
    def moves(stamina, dice=(14, 6)):
        return [play.move for play in choices(position(dice, stamina=stamina))]

    assert moves(0) == ["Strike", "Strike", "Breathe", "Breathe"]
    assert moves(3, (9, 9)) == ["Strike", "Lunge", "Dodge", "Power", "Riposte"]


def test_a_foe_that_falls_does_not_strike_back():
    after, blow = play_round(
        position(intent="Smash", hp=1, foe_hp=1), Play("Strike", 1, 1), Dice(1)
    )
    assert (after.hp, after.foe_hp, blow.taken, blow.held) == (1, 0, 0, None)


@pytest.mark.parametrize(
    ("fields", "move", "dice", "expected"),
    [
        ({"drain": 2}, "Strike", (10, 12), (3, 10, 6, 0)),
        ({"drain": 2}, "Strike", (10, 13), (3, 10, 0, 1)),
        ({"drain": 6}, "Breathe", (10, 1), (0, 0, 6, 2)),
        ({"chip": 2}, "Strike", (10, 13), (3, 10, 2, 1)),
        ({"soak": 4}, "Power", (14, 13), (2, 12, 0, 0)),
    ],
)
def test_drain_chip_and_soak(fields, move, dice, expected):
    assert (
        outcome(position(intent="Blow", foe=foe_with(**fields), stamina=1), move, *dice) == expected
    )


def test_a_hit_or_a_held_defence_can_change_what_follows():
    bout = position(intent="Blow", foe=foe_with(if_hit={"Lull": 1}, if_held={"Reel": 1}))
    plays = [Play("Strike", *dice) for dice in ((1, 1), (15, 1), (1, 15), (15, 15))]
    following = [play_round(bout, play, Dice(1))[0].intent.name for play in plays]
    assert following == ["Blow", "Lull", "Reel", "Reel"]


def test_intents_are_drawn_by_their_weights():
    drawn = [
        play_round(position(), Play("Strike", 14, 6), Dice(n))[0].intent.name for n in range(2000)
    ]
    assert drawn.count("Windup") == pytest.approx(1400, abs=4 * 20.5)
    assert set(drawn) == {"Jab", "Windup"}


def test_fury_begins_at_half_health():
    foe = replace(foe_with(), fury=3, fury_threat=2)
    calm, furious = (position(intent="Blow", foe=foe, foe_hp=hp) for hp in (21, 20))
    assert [outcome(bout, "Strike", 1, 14)[2] for bout in (calm, furious)] == [0, 9]


# For each condition, a round in which it holds and one in which it does not.
CONDITIONS = {
    "pair": ({"dice": (7, 7)}, {"dice": (7, 8)}),
    "both low": ({"dice": (10, 10)}, {"dice": (10, 11)}),
    "low attack": ({"dice": (5, 9)}, {"dice": (6, 1)}),
    "low defence": ({"dice": (9, 5)}, {"dice": (1, 6)}),
    "higher attacks": ({"dice": (9, 8)}, {"dice": (9, 9)}),
    "lower attacks": ({"dice": (8, 9)}, {"dice": (9, 9)}),
    "even attack": ({"dice": (8, 9)}, {"dice": (9, 8)}),
    "odd defence": ({"dice": (8, 9)}, {"dice": (9, 8)}),
    "opening": ({"intent": "Windup"}, {}),
    "bloodied": ({"hp": 20}, {"hp": 21}),
    "foe bloodied": ({"foe_hp": 24}, {"foe_hp": 25}),
    "hit": ({"dice": (10, 1)}, {"dice": (9, 1)}),
    "miss": ({"dice": (9, 1)}, {"dice": (10, 1)}),
    "critical": ({"dice": (19, 1)}, {"dice": (18, 1)}),
    "held": ({"dice": (1, 9)}, {"dice": (1, 9), "intent": "Windup"}),
    "struck": ({"dice": (1, 8)}, {"dice": (1, 9)}),
}


@pytest.mark.parametrize("condition", [*DiceCondition.__args__, *ResultCondition.__args__])
def test_each_condition(condition):
    who = replace(fighter(), effects=(Effect(when=(condition,), stamina=1),))
    bouts = [position(who=who, stamina=0, **changes) for changes in CONDITIONS[condition]]
    assert [outcome(bout, "Strike", *bout.dice)[3] for bout in bouts] == [1, 0]


def test_a_talent_can_make_a_move_cheaper_or_add_one():
    talents = (named(CONTENT.talents, name) for name in ("Heavy Hand", "Whirlwind"))
    bout = position(who=gladiator_with(*talents).fighter(), stamina=0)
    assert "Power" in {play.move for play in choices(bout)}
    assert bout.fighter.moves[-1].name == "Whirl"


@pytest.mark.parametrize("ware", CONTENT.weapons, ids=lambda ware: ware.name)
def test_damage_and_criticals_agree_with_icepool(ware):
    weapon = ware.weapon
    for bonus, rolls in ((2, 1), (-3, weapon.critical_rolls)):
        one = (weapon.dice @ icepool.d(weapon.sides) + bonus).map(lambda total: max(total, 1))
        die, damage = rolls @ one + 1, Damage(weapon, bonus, rolls, 1)
        assert damage.chances == pytest.approx(
            {n: float(die.probability(n)) for n in die.outcomes()}
        )
        rolled = [damage.roll(Dice(seed)) for seed in range(300)]
        assert set(rolled) <= set(die.outcomes())
        assert sum(rolled) / 300 == pytest.approx(float(die.mean()), abs=4 * float(die.sd()) / 17)


def check_a_bout(gladiator, foe, seed):
    dice = Dice(seed)
    bout = begin_bout(gladiator.fighter(), foe, gladiator.hp, dice)
    while not bout.is_over:
        play = dice.choice(choices(bout))
        ahead = preview(bout, play)
        after, blow = play_round(bout, play, dice)
        assert blow.dealt in ahead.damage.chances
        assert after.foe_hp == max(bout.foe_hp - blow.dealt, 0)
        assert after.hp == (ahead.hp if after.foe_hp else bout.hp) <= bout.hp
        assert 0 <= after.stamina == ahead.stamina <= bout.fighter.stamina
        assert after.is_over or after.intent.name in ahead.follow_ups
        assert ahead.kill_chance > 0 if after.foe_hp == 0 else ahead.kill_chance < 1
        assert ahead.death_chance > 0 if after.hp == 0 else ahead.death_chance < 1
        # This is why every bout ends.
        assert after.foe_hp < bout.foe_hp or after.stamina > bout.stamina
        bout = after


@pytest.mark.parametrize("perk", PERKS, ids=lambda perk: perk.name)
def test_a_preview_is_what_happens_against_every_foe(perk):
    for seed, foe in enumerate(CONTENT.foes):
        check_a_bout(gladiator_with(perk), foe, seed)


@given(
    st.lists(st.sampled_from(PERKS), max_size=12),
    st.sampled_from(CONTENT.foes),
    st.integers(0, 2**32),
)
def test_so_it_is_for_any_build(perks, foe, seed):
    check_a_bout(gladiator_with(*perks), foe, seed)


def test_words_follow_from_the_numbers():
    assert threat_text(BRUTE.intents[2], fighter()) == "14 damage unless you defend on 13 or more"
    talent = replace(
        CONTENT.talents[0], effects=(Effect(when=("pair", "hit"), move="Power", extra=2),)
    )
    assert perk_text(talent) == "Power, if the dice are a pair and you hit: +2 damage."


@pytest.mark.parametrize("name", ["Greatclub", "Dagger", "Trident", "Gorgon Boss"])
def test_the_dice_that_are_asked_for_count_what_always_applies(name):
    who = gladiator_with(named(PERKS, name)).fighter()
    bout = position(who=who, intent="Smash")
    hits, holds = least_die(bout.intent.ac, who.attack), least_die(bout.intent.threat, who.ac - 10)
    enough, short = (preview(bout, Play("Strike", hits - n, holds - n)).result for n in (0, 1))
    assert (enough.hit, enough.held, short.hit, short.held) == (True, True, False, False)


def test_the_log_and_the_intent_give_what_is_really_lost():
    bout = position(intent="Blow", foe=foe_with(drain=2, chip=2), stamina=1)
    assert play_round(bout, Play("Strike", 1, 1), Dice(1))[1].drained == 1
    assert play_round(bout, Play("Breathe", 1, 1), Dice(1))[1].drained == 1
    armored = replace(fighter(), effects=(Effect(block=2),))
    assert threat_text(bout.intent, armored).startswith("4 damage and 2 stamina lost")
    assert "even then" not in threat_text(bout.intent, armored)
