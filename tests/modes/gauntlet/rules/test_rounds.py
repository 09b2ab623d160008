"""A round against worked examples, and every preview against what then happens."""

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from dnd_arena.core.dice import Dice
from dnd_arena.modes.gauntlet.rules.actions import Play
from dnd_arena.modes.gauntlet.rules.bout import begin_bout, choices, play_round, preview
from dnd_arena.modes.gauntlet.rules.damage import Damage
from dnd_arena.modes.gauntlet.rules.describe import least_die, opening_text, perk_text, threat_text
from dnd_arena.modes.gauntlet.rules.foes import Foe, Intent
from dnd_arena.modes.gauntlet.rules.items import Perk
from dnd_arena.modes.gauntlet.rules.moves import (
    BASIC_MOVES,
    DiceCondition,
    Effect,
    Move,
    ResultCondition,
)
from dnd_arena.modes.gauntlet.rules.perks_at_work import perks_at_work
from dnd_arena.modes.gauntlet.rules.setup import named
from tests.modes.gauntlet.rules.bouts import (
    BRUTE,
    CONTENT,
    PERKS,
    fighter,
    gladiator_with,
    position,
)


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
        ({"chip": 2}, "Strike", (10, 12), (3, 10, 6, 1)),
        ({"exposed": 3}, "Power", (14, 13), (12, 26, 0, 0)),
        ({"exposed": 3}, "Strike", (9, 13), (1, 1, 0, 1)),
        ({"thorns": 2}, "Strike", (10, 12), (3, 10, 8, 1)),
        ({"thorns": 2}, "Riposte", (9, 17), (4, 11, 0, 0)),
        ({"soak": 4}, "Power", (14, 13), (2, 12, 0, 0)),
    ],
)
def test_what_an_intent_may_add(fields, move, dice, expected):
    assert (
        outcome(position(intent="Blow", foe=foe_with(**fields), stamina=1), move, *dice) == expected
    )


def test_a_hit_or_a_held_defence_can_change_what_follows():
    bout = position(intent="Blow", foe=foe_with(if_hit={"Lull": 1}, if_held={"Reel": 1}))
    plays = [Play("Strike", *dice) for dice in ((1, 1), (15, 1), (1, 15), (15, 15))]
    following = [play_round(bout, play, Dice(1))[0].intent.name for play in plays]
    assert following == ["Blow", "Lull", "Reel", "Reel"]


def test_a_rest_or_a_hard_hit_can_change_it_too_and_a_hard_hit_counts_first():
    foe = foe_with(if_rested={"Lull": 1}, if_heavy={"Reel": 1}, if_hit={"Lull": 1})
    bout = position(intent="Blow", foe=foe, stamina=1)
    expected = {
        Play("Strike", 1, 1): "Blow",
        Play("Breathe", 20, 1): "Lull",
        Play("Strike", 18, 1): "Lull",
        Play("Riposte", 1, 17): "Blow",
        Play("Strike", 19, 1): "Reel",
        Play("Power", 14, 1): "Reel",
        Play("Riposte", 10, 17): "Reel",
    }
    assert {play: play_round(bout, play, Dice(1))[0].intent.name for play in expected} == expected


@pytest.mark.parametrize(
    ("change", "rolled", "counted"),
    [
        ("flip attack", (3, 9), (18, 9)),
        ("flip defence", (9, 1), (9, 20)),
        ("flip both", (3, 9), (18, 12)),
        ("copy", (16, 2), (16, 16)),
        ("average", (17, 2), (10, 10)),
        ("pool attack", (9, 8), (17, 1)),
        ("pool attack", (19, 8), (20, 1)),
        ("pool defence", (12, 8), (1, 20)),
    ],
)
def test_a_move_that_changes_the_dice_is_a_strike_with_the_new_ones(change, rolled, counted):
    moves = (*BASIC_MOVES, Move(name="Trick", dice=change))
    who = replace(fighter(), moves=moves, effects=(Effect(when=("pair",), extra=7),))
    bout = position(who=who, intent="Smash")
    trick, strike = preview(bout, Play("Trick", *rolled)), preview(bout, Play("Strike", *counted))
    assert trick == strike and (trick.result.attack_die, trick.result.defence_die) == counted


def test_a_block_stops_neither_chip_nor_harm_and_a_kill_spares_both():
    who = replace(fighter(), effects=(Effect(block=9), Effect(move="Lunge", harm=3)))
    bout = position(who=who, intent="Blow", foe=foe_with(chip=2))
    assert [outcome(bout, move, 10, 1)[2] for move in ("Strike", "Lunge")] == [2, 5]
    assert play_round(bout, Play("Lunge", 10, 1), Dice(1))[1].recoil == 3
    assert play_round(replace(bout, foe_hp=1), Play("Lunge", 10, 1), Dice(1))[0].hp == 40


def test_only_the_perks_that_changed_the_result_were_at_work():
    perks = [
        Perk(name="Needed", effects=(Effect(when=("even attack",), attack=2),)),
        Perk(name="Wasted", effects=(Effect(when=("odd defence",), defence=1),)),
        Perk(name="Idle", effects=(Effect(when=("pair",), extra=2),)),
        Perk(name="Rider", effects=(Effect(move="Dodge", extra=2),)),
    ]
    who = replace(fighter(), effects=tuple(each for perk in perks for each in perk.effects))
    assert perks_at_work(perks, position(who=who), Play("Strike", 8, 15)) == perks[:1]
    assert perks_at_work(perks, position(who=who), Play("Dodge", 10, 15)) == perks[3:]


def test_a_clean_hit_has_five_to_spare_whatever_its_damage():
    bout = position(intent="Blow", foe=foe_with(if_clean={"Reel": 1}))
    plays = (("Strike", 15), ("Lunge", 11), ("Strike", 14), ("Power", 18))
    following = [play_round(bout, Play(*play, 1), Dice(1))[0].intent.name for play in plays]
    assert following == ["Reel", "Reel", "Blow", "Blow"]
    assert opening_text(bout.intent, bout.fighter) == "you hit on 10 or more (clean on 15)"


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


PAYING = replace(fighter(), moves=(Move(name="Strike", cost=1, stamina=1),))
# For each condition, a round in which it holds and one in which it does not.
CONDITIONS = {
    "pair": ({"dice": (7, 7)}, {"dice": (7, 8)}),
    "close": ({"dice": (9, 7)}, {"dice": (6, 9)}),
    "far apart": ({"dice": (2, 12)}, {"dice": (12, 3)}),
    "clean hit": ({"dice": (15, 1)}, {"dice": (14, 1)}),
    "clean hold": ({"dice": (1, 14)}, {"dice": (1, 13)}),
    "paid move": ({"who": PAYING}, {}),
    "free move": ({}, {"who": PAYING}),
    "studied move": (
        {"who": replace(fighter(), studied=("Power", "Strike"))},
        {"who": replace(fighter(), studied=("Power",))},
    ),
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
    def stamina_gained(bout):
        who = replace(bout.fighter, effects=(Effect(when=(condition,), stamina=1),))
        return outcome(replace(bout, fighter=who, stamina=1), "Strike", *bout.dice)[3] - 1

    assert [stamina_gained(position(**changes)) for changes in CONDITIONS[condition]] == [1, 0]


def test_a_perk_can_make_a_move_cheaper_or_add_one():
    perks = Perk(name="Knack", effects=(Effect(move="power", cost=-1),)), named(PERKS, "Whirl")
    bout = position(who=gladiator_with(*perks).fighter(), stamina=0)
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
    moves = [move.name for move in gladiator.fighter().moves if move.cost]
    gladiator = replace(gladiator, favourites=tuple(dice.sample(moves, 3)))
    bout = begin_bout(gladiator.fighter(foe), foe, gladiator.hp, dice)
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
        named(PERKS, "Flow"), effects=(Effect(when=("pair", "hit"), move="Power", extra=2),)
    )
    assert perk_text(talent) == "Power, if the dice are a pair and you hit: +2 damage."
    assert perk_text(named(PERKS, "Ring of Fire")) == "Each round: lose 1 hp."
    effects = Effect(when=("hit",), rolls=1), Effect(rolls=1), Effect(when=("held",), counter=2)
    assert perk_text(Perk(name="Knack", effects=effects)) == (
        "If you hit: +1 damage roll. +1 damage roll on a hit. "
        "If you hold off a blow: +2 damage rolls."
    )


@pytest.mark.parametrize("name", ["Greatclub", "Dagger", "Trident"])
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
    assert threat_text(bout.intent, armored) == (
        "4 damage and 2 stamina lost, or 2 if you defend on 13 or more"
    )
